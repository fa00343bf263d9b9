// Where on the image some locations are.

/** @import { Atlas } from "./atlas.js" */

/** @typedef {[number, number, number, number]} Box West, north, east and south. Across the seam, east is beyond the image. */

/** A location is seldom square, so it reaches further from its middle than half of its side. */
const REACH = 0.8;

/**
 * The box around some locations. On a world that wraps, it leaves out the widest gap between them.
 * @param {Atlas} atlas @param {number[]} ids At least one. @returns {Box}
 */
export function boxAround(atlas, ids) {
  const { middleX, middleY } = atlas.shapes;
  const first = atlas.grid.wrap_x ? afterWidestGap(Float64Array.from(ids, (id) => middleX[id]).sort(), atlas.grid) : 0;
  /** @type {Box} */
  const box = [Infinity, Infinity, -Infinity, -Infinity];
  for (const id of ids) {
    const [x, y] = [middleX[id] + (middleX[id] < first ? atlas.grid.width : 0), middleY[id]];
    const reach = REACH * atlas.sides[id];
    box[0] = Math.min(box[0], x - reach);
    box[1] = Math.min(box[1], y - reach);
    box[2] = Math.max(box[2], x + reach);
    box[3] = Math.max(box[3], y + reach);
  }
  return box;
}

/** @param {Float64Array} sorted @param {{ width: number }} grid */
function afterWidestGap(sorted, { width }) {
  let [first, widest] = [sorted[0], sorted[0] + width - sorted[sorted.length - 1]];
  for (let index = 1; index < sorted.length; index++) {
    const gap = sorted[index] - sorted[index - 1];
    if (gap > widest) [first, widest] = [sorted[index], gap];
  }
  return first;
}

/**
 * How far apart two boxes are, the short way round.
 * @param {Atlas} atlas @param {Box} a @param {Box} b
 */
export function gapBetween(atlas, a, b) {
  const middle = (b[0] + b[2]) / 2;
  const shift = atlas.unwrap(middle, (a[0] + a[2]) / 2) - middle;
  return Math.hypot(Math.max(b[0] + shift - a[2], a[0] - b[2] - shift, 0), Math.max(b[1] - a[3], a[1] - b[3], 0));
}
