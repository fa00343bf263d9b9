// The tool that asks for a route's ends, and the panel's page that lists its steps.

/** @import { Journey } from "../data/journey.js" */
/** @import { Tool, Viewer } from "../viewer.js" */

import { WAYS } from "../data/route.js";
import { button, el, switcher } from "./dom.js";
import { heading, linkRow, list } from "./page-parts.js";
import { counted, grouped } from "./words.js";

/** @param {Viewer} viewer @param {number} [from] @returns {Tool} */
export function routeTool(viewer, from) {
  /** @param {number} id */
  const choose = (id) => {
    // A rebuild may have renumbered the start, or taken it away.
    const [start] = tool.picked ?? [];
    if (!id || id === start) return;
    viewer.setTool(start ? undefined : routeTool(viewer, id));
    if (start) viewer.showRoute({ from: start, to: id });
  };
  /** @type {Tool} */
  const tool = {
    name: "Route",
    picked: from ? [from] : [],
    hint() {
      const [start] = tool.picked ?? [];
      if (!start) return "Click where it starts, or search.";
      return `From ${viewer.atlas.columns.name[start]}. Click where it ends, or search.`;
    },
    click: choose,
    found(id) {
      choose(id);
      if (viewer.tool) viewer.frame([id]);
    },
  };
  return tool;
}

/** @param {Viewer} viewer @param {Journey} route */
export function routePage(viewer, route) {
  const { from, to, way = "", legs } = route;
  const { name } = viewer.atlas.columns;
  const { step } = viewer.focus;
  /** @param {number} [id] */
  const look = (id) => {
    viewer.setFocus({ route, step: id });
    viewer.frameFocus();
  };
  /** @param {import("../data/links.js").Link} leg */
  const line = (leg) =>
    Object.assign(
      linkRow(viewer, leg, () => look(leg.to === step ? undefined : leg.to)),
      { ariaCurrent: leg.to === step ? "step" : null },
    );
  return [
    heading(`${name[from]} to ${name[to]}`, summary(route)),
    el(
      "div",
      { className: "options" },
      switcher(WAYS, way, (other) => viewer.showRoute({ from, to, way: other })),
      legs && button("Whole route", () => look()),
    ),
    ...[from, to].map((id, end) => {
      const coast = route.ends?.[end] ?? id;
      return (
        coast !== id && el("p", {}, `${name[id]} is inland, so the route uses the nearest coast, at ${name[coast]}.`)
      );
    }),
    list("Steps", legs ?? [], line, Infinity),
  ];
}

/** @param {Journey} route */
function summary({ legs, refusal = "there is no way", failure }) {
  if (failure) return `no way could be looked for: ${failure}`;
  if (legs === undefined) return "finding the way…";
  if (legs === null) return refusal;
  return `${grouped(legs.reduce((sum, leg) => sum + leg.km, 0))} km in ${counted(legs.length, "step")}`;
}
