/** @import { Viewer } from "../viewer.js" */

import { byId, el, fill } from "./dom.js";
import { capitalised } from "./words.js";

/**
 * The map's name, and the year on screen.
 * @param {Viewer} viewer
 */
export function addTitle(viewer) {
  viewer.on(["mode"], () => {
    const { name, year } = viewer.atlas.about;
    const bare = name.replace(new RegExp(`[-_ ]*(?<!\\d)${Math.abs(year)}(?!\\d)`), "").replace(/^[-_ ]+/, "");
    const shown = String(viewer.owners.year);
    fill(byId("title"), el("span", {}, capitalised(bare) || shown), bare !== "" && el("small", {}, shown));
    document.title = `${capitalised(name)} · Marchland`;
  });
}
