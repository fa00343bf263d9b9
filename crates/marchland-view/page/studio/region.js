// The dialog in which a part of the Earth is chosen.

/** @import { Site } from "./site.js" */

import { button, el, fill, openDialog } from "../viewer/ui/dom.js";
import { BoxOnEarth } from "./box.js";
import { unpack } from "./site.js";

/** @typedef {{ name: string, bounds: number[], method: string, count: number }} Region */

const FIRST_BOX = [-11, 35, 19, 52];
const EDGES = ["West", "South", "East", "North"];
/** What each method makes, and how many to begin with. */
const METHODS = {
  grow: { title: "Locations with natural borders", count: 600 },
  merge: { title: "Regions of real provinces", count: 60 },
};

/** @param {Site} site @param {(region: Region) => void} choose */
export function chooseRegion(site, choose) {
  const edges = EDGES.map((_, side) => {
    const most = side % 2 ? 90 : 180;
    return el("input", { type: "number", step: "any", min: `${-most}`, max: `${most}`, required: true });
  });
  const bounds = () => edges.map((edge) => edge.valueAsNumber);
  const write = (/** @type {number[]} */ box) => {
    for (const [side, edge] of edges.entries()) edge.value = String(box[side]);
    check();
  };
  const check = () => {
    const [west, south, east, north] = bounds();
    edges[2].setCustomValidity(west === east ? "East must differ from west." : "");
    edges[3].setCustomValidity(north <= south ? "North must be greater than south." : "");
  };
  const earth = new BoxOnEarth(FIRST_BOX, write);
  for (const edge of edges) {
    edge.oninput = () => {
      check();
      if (bounds().every(Number.isFinite)) earth.setBox(bounds());
    };
  }
  write(FIRST_BOX);

  const name = el("input", { value: "my-map", required: true, autocomplete: "off" });
  const count = el("input", { type: "number", min: "2", max: "50000", value: `${METHODS.grow.count}`, required: true });
  const method = el("select", {}, ...Object.entries(METHODS).map(([key, { title }]) => new Option(title, key)));
  method.onchange = () => {
    count.value = String(METHODS[/** @type {keyof typeof METHODS} */ (method.value)].count);
  };
  const labelled = (/** @type {string} */ text, /** @type {HTMLElement} */ field) => el("label", {}, text, field);
  const hint = el("span", {}, "Drag a box over the land that you want.");
  const zooms = [button("Zoom to the box", () => earth.zoomToBox()), button("Whole Earth", () => earth.zoomOut())];
  const form = el(
    "form",
    {},
    earth.canvas,
    el("div", { className: "buttons" }, hint, ...zooms),
    el("div", { className: "fields" }, ...edges.map((edge, side) => labelled(EDGES[side], edge))),
    el(
      "div",
      { className: "fields" },
      labelled("Cut into", method),
      labelled("How many", count),
      labelled("Name", name),
    ),
    el("button", { className: "primary" }, "Build"),
  );
  const dialog = openDialog("A part of the Earth", form);
  dialog.classList.add("region");
  form.onsubmit = (event) => {
    event.preventDefault();
    dialog.close();
    choose({ name: name.value, bounds: bounds(), method: method.value, count: count.valueAsNumber });
  };
  unpack(site.earth.path)
    .then(async (file) => earth.setLand(await file.json()))
    .catch(() => fill(hint, "The picture of the Earth could not be loaded. Type the box's edges."));
}
