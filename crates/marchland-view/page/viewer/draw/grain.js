const SIDE = 256;

/** A repeating picture of lit ridges, which stands in for the relief that is too fine for the map's heights. */
export function grain() {
  const heights = new Float32Array(SIDE * SIDE);
  for (const cells of [9, 19, 41]) addRidges(heights, cells);
  const picture = new ImageData(SIDE, SIDE);
  for (let index = 0; index < heights.length; index++) {
    const southEast = ((index + SIDE) & 0xff00) | ((index + 1) & 0xff);
    picture.data[4 * index] = 128 + 7000 * (heights[southEast] - heights[index]);
    picture.data[4 * index + 3] = 255;
  }
  return picture;
}

/**
 * Adds Perlin's noise, folded where it crosses zero.
 * @param {Float32Array} heights @param {number} cells Along a side.
 */
function addRidges(heights, cells) {
  const angles = Array.from({ length: cells * cells }, (_, knot) => 43758.5453 * Math.sin(knot + cells));
  const [east, south] = [angles.map(Math.cos), angles.map(Math.sin)];
  /**
   * The height at a position of the slope through a knot.
   * @type {(column: number, row: number, x: number, y: number) => number}
   */
  const slope = (column, row, x, y) => {
    const knot = (row % cells) * cells + (column % cells);
    return east[knot] * (x - column) + south[knot] * (y - row);
  };
  for (let index = 0; index < heights.length; index++) {
    const x = ((index % SIDE) * cells) / SIDE;
    const y = (Math.floor(index / SIDE) * cells) / SIDE;
    const column = Math.floor(x);
    const row = Math.floor(y);
    const upper = blend(slope(column, row, x, y), slope(column + 1, row, x, y), x - column);
    const lower = blend(slope(column, row + 1, x, y), slope(column + 1, row + 1, x, y), x - column);
    heights[index] -= Math.abs(blend(upper, lower, y - row)) / cells;
  }
}

/** @param {number} from @param {number} to @param {number} share */
function blend(from, to, share) {
  return from + (to - from) * share * share * (3 - 2 * share);
}
