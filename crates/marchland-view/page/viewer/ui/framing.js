// Brings a part of the map into the part of the screen that the cards leave free.

/** @import { Atlas } from "../data/atlas.js" */
/** @import { Box } from "../data/extent.js" */
/** @import { Stage } from "../draw/stage.js" */

import { boxAround } from "../data/extent.js";

/** Screen pixels between what is framed and the cards. */
const MARGIN = 28;
/** However little is framed, the view is as wide as this many of its locations, to show where that is. */
const LEAST_SIDES = 3.5;
/** From nearer than this, the image's pixels show. */
const CLOSEST = 24;

/** @param {Stage} stage @param {Atlas} atlas @param {number[]} ids */
export function frameLocations(stage, atlas, ids) {
  if (ids.length === 0) return;
  const sides = Float32Array.from(ids, (id) => atlas.sides[id]).sort();
  frameBox(stage, boxAround(atlas, ids), LEAST_SIDES * sides[sides.length >> 1]);
}

/** @param {Stage} stage @param {Box} box @param {number} leastSide In pixels of the image. */
export function frameBox(stage, [west, north, east, south], leastSide) {
  const { camera } = stage;
  const [across, down] = [east - west, south - north].map((side) => Math.max(side, leastSide));
  const scaleIn = (/** @type {Box} */ [left, top, right, bottom]) =>
    Math.min((right - left - 2 * MARGIN) / across, (bottom - top - 2 * MARGIN) / down);
  const areaOf = (/** @type {Box} */ [left, top, right, bottom]) => (right - left) * (bottom - top);
  const [free = /** @type {Box} */ ([0, 0, camera.width, camera.height])] = freeBoxes(camera).sort(
    (a, b) => scaleIn(b) - scaleIn(a) || areaOf(b) - areaOf(a),
  );
  const scale = camera.allowed(Math.min(scaleIn(free), CLOSEST));
  const [aside, below] = [free[0] + free[2] - camera.width, free[1] + free[3] - camera.height];
  stage.flyTo((west + east - aside / scale) / 2, (north + south - below / scale) / 2, scale);
}

/**
 * The boxes on screen that reach from card to card, or to the screen's edge, and have no card in them.
 * @param {{ width: number, height: number }} screen
 */
function freeBoxes({ width, height }) {
  // Messages soon go, and so do not count.
  const cards = [...document.querySelectorAll("#frame > .card, #tool")]
    .map((card) => card.getBoundingClientRect())
    .filter((card) => card.width > 0);
  /** @type {Box[]} */
  const boxes = [];
  for (const left of [0, ...cards.map((card) => card.right)]) {
    for (const right of [width, ...cards.map((card) => card.left)].filter((right) => right > left)) {
      const between = cards.filter((card) => card.left < right && card.right > left);
      for (const top of [0, ...between.map((card) => card.bottom)]) {
        const bottom = Math.min(height, ...between.filter((card) => card.bottom > top).map((card) => card.top));
        if (bottom > top) boxes.push([left, top, right, bottom]);
      }
    }
  }
  return boxes;
}
