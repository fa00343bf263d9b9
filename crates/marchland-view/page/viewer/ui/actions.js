// The buttons at the top right, and the card that tells how to use the tool in hand.

/** @import { Viewer } from "../viewer.js" */

import { fetchText } from "../data/fetch.js";
import { byId, el, fill, iconButton, openDialog, toast } from "./dom.js";
import { nudgeMiddle } from "./gestures.js";
import { routeTool } from "./route.js";

const CONTROLS = [
  ["Move", "Drag, or the arrow keys"],
  ["Zoom", "Scroll, pinch, double-click, or + and −"],
  ["Whole map", "Home"],
  ["Search", "/"],
  ["Back out", "Esc"],
  ["Your own data", "Drop a CSV with a column of keys on the map"],
];

/** @param {Viewer} viewer */
export function addActions(viewer) {
  const route = iconButton("route", "Route", () =>
    viewer.setTool(viewer.tool?.name === "Route" ? undefined : routeTool(viewer)),
  );
  const faults = iconButton("faults", "Faults", () =>
    viewer.focus.faults ? viewer.setFocus({}) : viewer.show({ wantsFaults: true }).catch(toast),
  );
  const changes = iconButton("changes", "Changes", () => viewer.setFocus({ changes: !viewer.focus.changes }));
  fill(
    byId("actions"),
    route,
    faults,
    changes,
    iconButton("layers", "Layers", () => openLayers(viewer)),
    iconButton("out", "Zoom out", () => nudgeMiddle(viewer, 1 / 2)),
    iconButton("in", "Zoom in", () => nudgeMiddle(viewer, 2)),
    iconButton("help", "Help and credits", () => openHelp(viewer).catch(toast)),
  );
  viewer.on(["focus", "tool"], () => {
    route.ariaPressed = String(viewer.tool?.name === "Route");
    faults.ariaPressed = String(Boolean(viewer.focus.faults));
    changes.ariaPressed = String(Boolean(viewer.focus.changes));
    changes.hidden = !viewer.atlas.about.changes;
  });
  viewer.on(["tool"], () => {
    const { tool } = viewer;
    const card = byId("tool");
    card.hidden = !tool;
    document.body.classList.toggle("aiming", Boolean(tool));
    if (!tool) return;
    const options = tool.options && el("div", { className: "options" }, ...tool.options());
    fill(
      card,
      el("p", {}, el("b", {}, tool.name), tool.hint()),
      options,
      iconButton("close", "Put down", () => viewer.setTool()),
    );
  });
}

/** @param {Viewer} viewer */
function openLayers({ stage }) {
  /** @param {keyof typeof stage.layers} layer @param {string} title */
  const toggle = (layer, title) => {
    const onchange = () => {
      stage.layers[layer] = !stage.layers[layer];
      stage.redraw(layer === "closures" || layer === "fading");
    };
    return el(
      "label",
      { className: "check" },
      el("input", { type: "checkbox", checked: stage.layers[layer], onchange }),
      title,
    );
  };
  openDialog(
    "Layers",
    toggle("names", "Names"),
    toggle("capitals", "Capitals"),
    toggle("towns", "Towns"),
    toggle("ports", "Ports"),
    toggle("roads", "Roads"),
    toggle("rivers", "Rivers"),
    toggle("crossings", "Straits (red), canals (blue) and sea routes (dotted)"),
    toggle("closures", "Closed borders (dark red)"),
    toggle("fading", "Fade the land outside the playable area"),
  );
}

/** @param {Viewer} viewer */
async function openHelp({ atlas }) {
  const credits = (await fetchText(`${atlas.address}credits.txt`)).split("\n").filter((line) => /^[^#]/.test(line));
  openDialog(
    "Help",
    el("dl", {}, ...CONTROLS.flatMap(([what, how]) => [el("dt", {}, what), el("dd", {}, how)])),
    el("h3", {}, "Credits"),
    ...credits.map((line) => el("p", { className: "credit" }, withoutMarkdown(line))),
  );
}

/**
 * A line of `CREDITS.md` has a bullet, links, and a backslash before each sign that is to stay text.
 * @param {string} line
 */
function withoutMarkdown(line) {
  const escapeOrLink = /\\(.)|\[(.*?)\]\((.*?)\)/g;
  return line.replace(/^- /, "").replace(escapeOrLink, (_, sign, text, address) => sign ?? `${text}, ${address}`);
}
