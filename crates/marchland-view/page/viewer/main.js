// Puts the parts of the page together, and keeps it on the latest map.

import { Atlas } from "./data/atlas.js";
import { Stage } from "./draw/stage.js";
import { addEditor } from "./edit/editor.js";
import { Session } from "./session.js";
import { addActions } from "./ui/actions.js";
import { addAddress } from "./ui/address.js";
import { byId, toast } from "./ui/dom.js";
import { addGestures } from "./ui/gestures.js";
import { addModeBar } from "./ui/mode-bar.js";
import { addPanel } from "./ui/panel.js";
import { addProgress } from "./ui/progress.js";
import { addSearchBox } from "./ui/search-box.js";
import { Viewer } from "./viewer.js";

/** @param {() => void} [onFirstMap] Is called once that is on screen. */
export async function main(onFirstMap) {
  const session = await Session.open();
  addProgress(session);
  const [stage, first] = await Promise.all([Stage.create(byId("map")), session.nextMap().then(Atlas.load)]);
  stage.addEventListener("error", (event) => toast(/** @type {ErrorEvent} */ (event).error));
  (await stage.prepare(first))();
  session.addEventListener("change", () => stage.followCourses(session.state.roads));
  const viewer = new Viewer(stage, first);
  for (const add of [addGestures, addSearchBox, addModeBar, addPanel, addActions]) add(viewer);
  if (session.state.recipe) addEditor(viewer, session);
  addAddress(viewer);
  byId("curtain").hidden = true;
  stage.drawn().then(onFirstMap);

  for (let address = first.address; ; ) {
    session.shown = address;
    address = await session.nextMap();
    performance.mark("mapped");
    try {
      const isNext = session.state.map === address && session.state.patches === viewer.atlas.address;
      const atlas = await (isNext ? viewer.atlas.patched(address) : Atlas.load(address));
      (await stage.prepare(atlas))();
      viewer.setAtlas(atlas);
      stage.drawn().then(() => {
        performance.mark("shown");
        session.acknowledge(atlas.address);
      });
    } catch (error) {
      toast(error);
    }
  }
}
