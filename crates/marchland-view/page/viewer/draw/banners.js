// Where the name of a territory goes: along a parabola fitted to each large piece of it.

/** @import { Atlas, Categories } from "../data/atlas.js" */

/**
 * @typedef {object} Banner Lengths are pixels of the image.
 * @property {string} text
 * @property {number} x
 * @property {number} y
 * @property {number} angle Of its axis.
 * @property {number} bend It leaves its axis by this times the square of the way along.
 * @property {number} length
 * @property {number} size Of its letters.
 */

/** A piece that is smaller than this share of the largest goes unnamed. */
const LEAST_SHARE = 0.2;

/** @type {WeakMap<Categories, Banner[]>} */
const known = new WeakMap();

/**
 * From the largest letters down.
 * @param {Atlas} atlas @param {Categories} territories
 */
export function bannersOf(atlas, territories) {
  let banners = known.get(territories);
  if (!banners) {
    const all = pieces(atlas, territories.codes);
    const largest = new Float64Array(territories.words.length);
    for (const { code, pixels } of all) largest[code] = Math.max(largest[code], pixels);
    banners = all
      .filter(({ code, pixels }) => pixels > LEAST_SHARE * largest[code])
      .map((piece) => fit(atlas, piece, territories.words[piece.code]))
      .sort((a, b) => b.size - a.size);
    known.set(territories, banners);
  }
  return banners;
}

/**
 * The connected pieces of each territory on land.
 * @param {Atlas} atlas @param {ArrayLike<number>} codes
 */
function pieces(atlas, codes) {
  const { starts, targets } = atlas.links;
  const { middleX, pixels } = atlas.shapes;
  const { sides, isLand } = atlas;
  const isSeen = new Uint8Array(atlas.end);
  const found = [];
  for (let seed = 1; seed < atlas.end; seed++) {
    if (isSeen[seed] || !codes[seed] || !isLand[seed]) continue;
    // Columns run on across the seam.
    const piece = { code: codes[seed], ids: [seed], xs: [middleX[seed]], pixels: 0 };
    isSeen[seed] = 1;
    for (let index = 0; index < piece.ids.length; index++) {
      const id = piece.ids[index];
      piece.pixels += pixels[id];
      for (let slot = starts[id]; slot < starts[id + 1]; slot++) {
        const next = targets[slot];
        if (isSeen[next] || codes[next] !== piece.code) continue;
        // A sea route joins nothing that one name could span.
        const x = atlas.unwrap(middleX[next], piece.xs[index]);
        if (Math.abs(x - piece.xs[index]) > 2 * (sides[id] + sides[next])) continue;
        isSeen[next] = 1;
        piece.ids.push(next);
        piece.xs.push(x);
      }
    }
    found.push(piece);
  }
  return found;
}

/** @param {Atlas} atlas @param {ReturnType<typeof pieces>[number]} piece @param {string} text @returns {Banner} */
function fit(atlas, { ids, xs, pixels: total }, text) {
  const { middleY, pixels } = atlas.shapes;
  let [x, y, own] = [0, 0, 0];
  for (let index = 0; index < ids.length; index++) {
    const weight = pixels[ids[index]] / total;
    x += weight * xs[index];
    y += weight * middleY[ids[index]];
    // The variance within a location, taken as a square.
    own += (weight * pixels[ids[index]]) / 12;
  }
  /**
   * The mean of a function of the offsets from the centre.
   * @param {(dx: number, dy: number) => number} term
   */
  const mean = (term) => {
    let sum = 0;
    for (let index = 0; index < ids.length; index++) {
      sum += pixels[ids[index]] * term(xs[index] - x, middleY[ids[index]] - y);
    }
    return sum / total;
  };
  // Level text reads best, so a roundish piece counts as wide.
  const wider = mean((dx, dy) => 1.3 * dx * dx - dy * dy) + 0.5 * own;
  const angle = Math.atan2(2 * mean((dx, dy) => dx * dy), wider) / 2;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const spread = mean((dx, dy) => (dx * cos + dy * sin) ** 2);
  const bow = (/** @type {number} */ dx, /** @type {number} */ dy) => (dx * cos + dy * sin) ** 2 - spread;
  const length = 2.65 * Math.sqrt(spread + own);
  const fitted =
    ids.length < 5 ? 0 : mean((dx, dy) => bow(dx, dy) * (dy * cos - dx * sin)) / mean((dx, dy) => bow(dx, dy) ** 2);
  const bend = Math.min(Math.max(fitted || 0, -0.55 / length), 0.55 / length);
  const size = Math.min((0.36 * total) / length, length / (0.8 * text.length + 0.4), length / 5.5);
  const back = bend * spread;
  return { text, x: x + back * sin, y: y - back * cos, angle, bend, length, size };
}
