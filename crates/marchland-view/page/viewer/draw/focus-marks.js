// How the map shows what is in focus: marks on the ground, and lines and pins over it.

/** @import { Atlas } from "../data/atlas.js" */
/** @import { Focus } from "../viewer.js" */
/** @import { Stage } from "./stage.js" */

import { stopsOf } from "../data/journey.js";
import { drawPin, strokeEdged, trace, traceLines } from "./lines.js";
import { Mark } from "./table.js";

/** More faults than this would take too long to draw in each frame. */
const MOST_PINS = 2000;

/**
 * By id.
 * @param {Atlas} atlas @param {Focus} focus @param {number[]} picked Those of the tool in hand.
 */
export function marksOf(atlas, focus, picked) {
  const marks = new Uint8Array(atlas.end);
  /** @param {number[]} ids @param {number} mark */
  const mark = (ids, mark) => {
    for (const id of ids) if (id) marks[id] = mark;
  };
  const { location = 0, territory, selection, route, step = 0, faults, changes } = focus;
  if (selection) mark(selection.ids(atlas), Mark.selected);
  if (territory) mark(atlas.members(territory.column, territory.code), Mark.selected);
  if (route) mark(stopsOf(route), Mark.route);
  if (faults)
    mark(
      faults.map((fault) => atlas.idOf(fault.location)),
      Mark.fault,
    );
  for (const { kind, key } of (changes && atlas.about.changes) || []) {
    if (kind !== "removed") mark([atlas.idOf(key)], Mark[kind]);
  }
  mark([location, step, ...picked], Mark.selected);
  return marks;
}

/** @param {CanvasRenderingContext2D} pen @param {Stage} stage @param {Atlas} atlas @param {Focus} focus */
export function drawFocus(pen, { camera, roads }, atlas, { route, road, faults = [], changes }) {
  if (road) {
    traceLines(pen, camera, atlas, roads.named.get(road) ?? [], 1, true);
    strokeEdged(pen, "#ff7a3d", 4);
  }
  if (route?.legs) {
    pen.beginPath();
    trace(pen, camera, atlas, [
      atlas.point(route.ends?.[0] ?? route.from),
      ...route.legs.flatMap((leg) => roads.way(leg)),
    ]);
    // A highway is yellow too, but has no such casing.
    strokeEdged(pen, "#2a1d14", 6.5);
    strokeEdged(pen, "#ffd75e", 3.5);
    for (const end of [route.from, route.to]) drawPin(pen, camera.toScreen(atlas.point(end)), 4, "#fff6dc");
  }
  for (const { pixel } of faults.slice(0, MOST_PINS)) {
    if (pixel) drawPin(pen, camera.toScreen([pixel[0] + 0.5, pixel[1] + 0.5]), 10, "#ff4a55");
  }
  for (const { kind, at } of (changes && atlas.about.changes) || []) {
    if (kind === "removed") drawPin(pen, camera.toScreen(at), 4, "#ff4a55");
  }
}
