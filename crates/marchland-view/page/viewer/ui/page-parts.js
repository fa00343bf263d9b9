// What the panel's pages are made of.

/** @import { Viewer } from "../viewer.js" */
/** @import { Child } from "./dom.js" */

import { ROAD_WORDS } from "../data/roads.js";
import { el, row } from "./dom.js";
import { compact, grouped, sentence } from "./words.js";

const MOST_ROWS = 200;

/** @param {string} title @param {string} subtitle */
export const heading = (title, subtitle) => el("header", {}, el("h2", {}, title), el("p", {}, sentence(subtitle)));

/** @param {Viewer} viewer @param {Child[]} own */
export function actions(viewer, ...own) {
  const buttons = [...own, ...viewer.focusActions()];
  return buttons.length > 0 && el("div", { className: "buttons" }, ...buttons);
}

/**
 * Those that are empty are left out.
 * @param {[string, string | null | false | undefined][]} pairs
 */
export function facts(pairs) {
  return el("dl", {}, ...pairs.flatMap(([term, value]) => (value ? [el("dt", {}, term), el("dd", {}, value)] : [])));
}

/** @template Item @param {string} title @param {Item[]} items @param {(item: Item) => Child} line */
export function list(title, items, line, most = MOST_ROWS) {
  const rest = items.length > most && el("p", {}, `and ${grouped(items.length - most)} more`);
  return (
    items.length > 0 &&
    el("section", { ariaLabel: title }, el("h3", {}, title), ...items.slice(0, most).map(line), rest)
  );
}

/** @param {Viewer} viewer @param {import("../data/links.js").Link} link @param {() => void} onclick */
export function linkRow(viewer, { to, kind, name, river, waterway, road, isClosed, km }, onclick) {
  const border = ROAD_WORDS[road ?? 0] || waterway || (river && "river");
  const how = isClosed ? "closed" : name || (kind === "border" ? border : kind);
  return row(viewer.atlas.columns.name[to], `${how ? `${how} · ` : ""}${grouped(km)}\u00a0km`, onclick);
}

/** @param {Viewer} viewer @param {number[]} ids @returns {[string, string | false][]} */
export function totals({ atlas: { columns } }, ids) {
  const people = ids.reduce((sum, id) => sum + (columns.population[id] ?? 0), 0);
  return [
    ["People", people > 0 && grouped(people)],
    ["Area", `${grouped(ids.reduce((sum, id) => sum + columns.area_km2[id], 0))} km²`],
  ];
}

/**
 * From the most peopled down.
 * @param {Viewer} viewer @param {number[]} ids
 */
export function locationList(viewer, ids) {
  const { name, population } = viewer.atlas.columns;
  const people = (/** @type {number} */ id) => population[id] ?? 0;
  const line = (/** @type {number} */ id) =>
    row(name[id], people(id) ? compact(people(id)) : "", () => viewer.visit(id));
  return list(
    "Locations",
    ids.toSorted((a, b) => people(b) - people(a)),
    line,
  );
}
