// Where the name of a territory goes: along a parabola fitted to each large piece of it.

/** @import { Atlas, Categories, Point } from "../data/atlas.js" */
/** @import { Territory } from "../data/territory.js" */
/** @import { Sketch } from "./tiles.js" */

import { wordOf } from "../data/atlas.js";
import { mainBody } from "../data/territory.js";
import { offshoreBanners } from "./offshore.js";

/**
 * @typedef {object} Banner Lengths are pixels of the image.
 * @property {string} word Its territory's.
 * @property {string} text
 * @property {number} x
 * @property {number} y
 * @property {number} angle Of its axis.
 * @property {number} bend It leaves its axis by this times the square of the way along.
 * @property {number} length
 * @property {number} size Of its letters.
 * @property {Point} [heart] A point well inside its land, near its middle.
 */

/**
 * A connected part of a territory, as squares: their middles and their areas. Columns run on across the seam.
 * @typedef {{ code: number, ids: Set<number>, xs: number[], ys: number[], areas: number[], total: number }} Piece
 */

/** A piece that is smaller than this share of the largest goes unnamed, unless it has the capital. */
const LEAST_SHARE = 0.2;

/** @type {WeakMap<Categories, Banner[]>} */
const known = new WeakMap();

/**
 * From the largest letters down.
 * @param {Atlas} atlas @param {Sketch} sketch @param {Categories} territories
 */
export function bannersOf(atlas, sketch, territories) {
  const onLand = () => layOut(atlas, sketch, territories, () => true).sort(bySize);
  const offshore = () => offshoreBanners(atlas, sketch, territories);
  const banners = known.get(territories) ?? (territories === atlas.continents ? offshore() : onLand());
  known.set(territories, banners);
  return banners;
}

/**
 * The one for a territory's main body, however small a part of it that is. Water has none.
 * @param {Atlas} atlas @param {Sketch} sketch @param {Territory} territory
 */
export function mainBanner(atlas, sketch, territory) {
  const codes = new Uint8Array(atlas.end);
  const body = mainBody(atlas, territory);
  for (const id of body) codes[id] = 1;
  const largestIn = (/** @type {Cells} */ cells) =>
    pieces(atlas, cells, codes, [false, true]).sort((a, b) => b.total - a.total)[0];
  // An islet may be too small for the sketch.
  const piece = largestIn(cellsOf(atlas, sketch)) ?? largestIn(locations(atlas));
  return piece && bannerOn(atlas, piece, territory);
}

/**
 * Hands on to a patched map the banners of the territories that the patch has left alone.
 * @param {Atlas} atlas @param {Sketch} sketch @param {Categories} territories
 * @param {{ atlas: Atlas, territories: Categories }} old
 */
export function inheritBanners(atlas, sketch, territories, old) {
  const banners = known.get(old.territories);
  if (!banners || !atlas.lineage || territories === atlas.continents) return;
  const { origins, removed, touched } = atlas.lineage;
  const stale = new Set([...touched].map((id) => wordOf(territories, id)));
  for (const id of removed) stale.add(wordOf(old.territories, id));
  for (let id = 1; id < atlas.end; id++) {
    const was = origins[id];
    const isSame =
      wordOf(territories, id) === wordOf(old.territories, was) &&
      atlas.isLand[id] === old.atlas.isLand[was] &&
      atlas.links.countOf(id) === old.atlas.links.countOf(was);
    if (!isSame) stale.add(wordOf(territories, id)).add(wordOf(old.territories, was));
  }
  // A faction's capital or its short name may have changed alone.
  const capitals = new Map(old.atlas.about.factions.map(({ name, capital }) => [name, capital]));
  for (const { name, capital } of atlas.about.factions) if (capitals.get(name) !== capital) stale.add(name);
  for (const { word, text } of territories === atlas.columns.owner ? banners : []) {
    if (textOf(atlas, territories, territories.words.indexOf(word)) !== text) stale.add(word);
  }
  const fresh = layOut(atlas, sketch, territories, (word) => stale.has(word));
  known.set(territories, [...banners.filter(({ word }) => !stale.has(word)), ...fresh].sort(bySize));
}

/** @param {Banner} a @param {Banner} b */
const bySize = (a, b) => b.size - a.size || a.x - b.x;

/** @param {Atlas} atlas @param {Sketch} sketch @param {Categories} territories @param {(word: string) => boolean} isWanted */
function layOut(atlas, sketch, territories, isWanted) {
  const { words, codes } = territories;
  const wanted = words.map((word, code) => code > 0 && isWanted(word));
  const all = pieces(atlas, cellsOf(atlas, sketch), codes, wanted);
  const largest = new Float64Array(words.length);
  for (const { code, total } of all) largest[code] = Math.max(largest[code], total);
  // A merged region's islands are pieces too, so the largest with the capital in it is its home.
  /** @type {Map<number, Piece>} */
  const homes = new Map();
  for (const piece of all) {
    const capital = atlas.idOf(atlas.factionIn({ column: territories, code: piece.code })?.capital);
    if (piece.ids.has(capital) && piece.total > (homes.get(piece.code)?.total ?? 0)) homes.set(piece.code, piece);
  }
  return all
    .filter((piece) => piece.total > LEAST_SHARE * largest[piece.code] || piece === homes.get(piece.code))
    .map((piece) => bannerOn(atlas, piece, { column: territories, code: piece.code }));
}

/** @param {Atlas} atlas @param {Piece} piece @param {Territory} territory @returns {Banner} */
function bannerOn(atlas, piece, { column, code }) {
  const curve = fit(piece, textOf(atlas, column, code));
  /** The large and the near are the likeliest to have room. @param {number} id */
  const gap = (id) => {
    const [x, y] = atlas.middle(id);
    return Math.hypot(atlas.unwrap(x, curve.x) - curve.x, y - curve.y) - atlas.sides[id];
  };
  const heart = [...piece.ids].reduce((best, id) => (gap(id) < gap(best) ? id : best));
  return { word: column.words[code], ...curve, heart: atlas.middle(heart) };
}

/** @param {Atlas} atlas @param {Categories} column @param {number} code */
const textOf = (atlas, column, code) => atlas.factionIn({ column, code })?.shortName || column.words[code];

/**
 * @typedef {object} Cells Numbered parts of the map.
 * @property {number} count
 * @property {(cell: number) => number} id
 * @property {(cell: number) => number} x
 * @property {(cell: number) => number} y
 * @property {(cell: number) => number} area
 * @property {(cell: number, visit: (next: number) => void) => void} around
 */

/**
 * Merged regions are too few and too sprawling to stand for a country's shape.
 * @param {Atlas} atlas @param {Sketch} sketch
 */
const cellsOf = (atlas, sketch) => (atlas.about.method === "merge" ? texels(sketch) : locations(atlas));

/** @param {Atlas} atlas @returns {Cells} */
function locations({ end, shapes, links: { starts, targets } }) {
  return {
    count: end,
    id: (id) => id,
    x: (id) => shapes.middleX[id],
    y: (id) => shapes.middleY[id],
    area: (id) => shapes.pixels[id],
    around(id, visit) {
      for (let slot = starts[id]; slot < starts[id + 1]; slot++) visit(targets[slot]);
    },
  };
}

/** @param {Sketch} sketch @returns {Cells} */
function texels({ ids, width, side }) {
  return {
    count: ids.length,
    id: (texel) => ids[texel] ?? 0,
    x: (texel) => ((texel % width) + 0.5) * side[0],
    y: (texel) => (Math.floor(texel / width) + 0.5) * side[1],
    area: () => side[0] * side[1],
    around(texel, visit) {
      if (texel % width > 0) visit(texel - 1);
      if (texel % width < width - 1) visit(texel + 1);
      visit(texel - width);
      visit(texel + width);
    },
  };
}

/**
 * The pieces on land of each territory whose code is wanted.
 * @param {Atlas} atlas @param {Cells} cells @param {ArrayLike<number>} codes @param {boolean[]} wanted
 */
function pieces(atlas, cells, codes, wanted) {
  const isSeen = new Uint8Array(cells.count);
  /** @type {Piece[]} */
  const found = [];
  for (let seed = 0; seed < cells.count; seed++) {
    const code = codes[cells.id(seed)];
    if (isSeen[seed] || !wanted[code] || !atlas.isLand[cells.id(seed)] || atlas.isOutside[cells.id(seed)]) continue;
    /** @type {Piece} */
    const piece = { code, ids: new Set(), xs: [], ys: [], areas: [], total: 0 };
    /** @type {number[]} */
    const queue = [];
    let near = cells.x(seed);
    /** @param {number} cell */
    const visit = (cell) => {
      if (isSeen[cell] || codes[cells.id(cell)] !== code) return;
      isSeen[cell] = 1;
      queue.push(cell);
      piece.ids.add(cells.id(cell));
      piece.xs.push(atlas.unwrap(cells.x(cell), near));
      piece.ys.push(cells.y(cell));
      piece.areas.push(cells.area(cell));
      piece.total += cells.area(cell);
    };
    visit(seed);
    for (let index = 0; index < queue.length; index++) {
      near = piece.xs[index];
      cells.around(queue[index], visit);
    }
    found.push(piece);
  }
  return found;
}

/** @param {Piece} piece @param {string} text */
function fit({ xs, ys, areas, total }, text) {
  let [x, y, own] = [0, 0, 0];
  for (let index = 0; index < areas.length; index++) {
    const weight = areas[index] / total;
    x += weight * xs[index];
    y += weight * ys[index];
    // The variance within a square.
    own += (weight * areas[index]) / 12;
  }
  /**
   * The mean of a function of the offsets from the centre.
   * @param {(dx: number, dy: number) => number} term
   */
  const mean = (term) => {
    let sum = 0;
    for (let index = 0; index < areas.length; index++) sum += areas[index] * term(xs[index] - x, ys[index] - y);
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
    areas.length < 5 ? 0 : mean((dx, dy) => bow(dx, dy) * (dy * cos - dx * sin)) / mean((dx, dy) => bow(dx, dy) ** 2);
  const bend = Math.min(Math.max(fitted || 0, -0.55 / length), 0.55 / length);
  const size = Math.min((0.36 * total) / length, length / (0.8 * text.length + 0.4), length / 5.5);
  const back = bend * spread;
  return { text, x: x + back * sin, y: y - back * cos, angle, bend, length, size };
}
