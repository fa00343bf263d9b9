/** @import { Atlas, Point } from "../data/atlas.js" */
/** @import { Lineage } from "../data/patch.js" */

import { fetchFile } from "../data/fetch.js";
import { Texture } from "./gl.js";

/** Each takes a megabyte, twice over. */
const MOST_TILES = 96;
const MOST_REQUESTS = 4;
/** A tile that has missed more patches than this is cheaper to fetch again. */
const MOST_PATCHES = 8;

/**
 * @typedef {object} Slot A tile's place, in texels of its level. Across the seam, `left` is beyond the image.
 * @property {string} name
 * @property {number} left
 * @property {number} top
 * @property {number} width
 * @property {number} height
 */

/** @typedef {{ ids: Int32Array, width: number, side: Point }} Sketch The whole image in one tile, and its texels' size. */

/**
 * @typedef {object} Tile
 * @property {Int32Array} ids
 * @property {number} edition How many patches there had been when `ids` was last right.
 * @property {Texture} texture
 * @property {boolean} isUploaded Whether the texture is as `ids` is.
 */

/** The image of ids, of which only the tiles in use are held. A tile takes up a patch when it is next used. */
export class Tiles {
  /** From the least recently used. @type {Map<string, Tile>} */
  #held = new Map();
  #edition = 0;
  /** The latest ones, in order. @type {Lineage[]} */
  #patches = [];
  /** @type {Map<string, Promise<void>>} */
  #requests = new Map();

  /** @param {WebGL2RenderingContext} gl @param {Atlas} atlas */
  constructor(gl, atlas) {
    this.gl = gl;
    this.atlas = atlas;
    this.coarsest = atlas.about.sizes.length - 1;
  }

  /**
   * The texels of a level to a pixel of the image, across and down.
   * @param {number} level @returns {Point}
   */
  density(level) {
    const { sizes } = this.atlas.about;
    return [sizes[level][0] / sizes[0][0], sizes[level][1] / sizes[0][1]];
  }

  /**
   * The tiles of a level that show some of a part of the image.
   * @param {number} level @param {number[]} bounds
   */
  slots(level, bounds) {
    const { sizes, tileSide } = this.atlas.about;
    const [width, height] = sizes[level];
    const [west, north, east, south] = bounds.map((edge, index) => edge * this.density(level)[index % 2]);
    /** @param {number} from @param {number} to @param {number} size */
    const spans = (from, to, size) =>
      Array.from({ length: Math.ceil(size / tileSide) }, (_, index) => [
        index,
        Math.min(tileSide, size - index * tileSide),
      ]).filter(([index, length]) => index * tileSide < to && index * tileSide + length > from);
    /** @type {Slot[]} */
    const slots = [];
    for (const shift of this.atlas.grid.wrap_x ? [-width, 0, width] : [0]) {
      for (const [column, across] of spans(west - shift, east - shift, width)) {
        for (const [row, down] of spans(north, south, height)) {
          const name = `${level}-${column}-${row}`;
          slots.push({ name, left: shift + column * tileSide, top: row * tileSide, width: across, height: down });
        }
      }
    }
    return slots;
  }

  /**
   * Goes over to a patched map.
   * @param {Atlas} atlas @param {Lineage} lineage
   */
  advance(atlas, lineage) {
    this.atlas = atlas;
    this.#edition++;
    this.#patches = [...this.#patches, lineage].slice(-MOST_PATCHES);
    this.#current(`${this.coarsest}-0-0`);
    for (const [name, { edition }] of this.#held) if (this.#edition - edition > MOST_PATCHES) this.#drop(name);
  }

  /**
   * A tile, if it is held, with every patch taken up.
   * @param {string} name
   */
  #current(name) {
    const tile = this.#held.get(name);
    if (!tile || tile.edition === this.#edition) return tile;
    for (const { heirs, isRenumbered, strokes } of this.#patches.slice(tile.edition - this.#edition)) {
      const own = strokes[name] ?? [];
      if (isRenumbered) renumber(tile.ids, heirs);
      for (let at = 0; at < own.length; at += 3) tile.ids.fill(own[at + 2], own[at], own[at] + own[at + 1]);
      if (isRenumbered || own.length > 0) tile.isUploaded = false;
    }
    tile.edition = this.#edition;
    return tile;
  }

  /** @param {string} name */
  #drop(name) {
    this.#held.get(name)?.texture.dispose();
    this.#held.delete(name);
  }

  /** @param {Slot} slot */
  texture({ name, width, height }) {
    const tile = this.#current(name);
    if (!tile) return undefined;
    this.#held.delete(name);
    this.#held.set(name, tile);
    if (!tile.isUploaded) tile.texture.fill(width, height, tile.ids);
    tile.isUploaded = true;
    return tile.texture;
  }

  /**
   * Boxes in the image around what a window shows of some locations, and of a patch's strokes.
   * @param {{ level: number, slots: Slot[], left: number, top: number, width: number, height: number }} window
   * @param {Uint8Array} isWanted By id. @param {Lineage["strokes"]} strokes
   */
  boxesOf(window, isWanted, strokes) {
    const density = this.density(window.level);
    const boxes = [];
    for (const { name, left, top, width, height } of window.slots) {
      const box = [Infinity, Infinity, -Infinity, -Infinity];
      /** @param {number} texel @param {number} length */
      const cover = (texel, length) => {
        const [x, y] = [left + (texel % width), top + Math.floor(texel / width)];
        box[0] = Math.min(box[0], x);
        box[1] = Math.min(box[1], y);
        box[2] = Math.max(box[2], x + length);
        box[3] = Math.max(box[3], y + 1);
      };
      const own = strokes[name] ?? [];
      for (let at = 0; at < own.length; at += 3) cover(own[at], own[at + 1]);
      const tile = this.#current(name);
      const [from, to] = [Math.max(window.left - left, 0), Math.min(window.left + window.width - left, width)];
      const bottom = Math.min(window.top + window.height - top, height);
      for (let y = Math.max(window.top - top, 0); tile && y < bottom; y++) {
        findWanted(tile.ids, y * width + from, y * width + to, isWanted, cover);
      }
      if (box[0] < box[2]) boxes.push(box.map((edge, index) => edge / density[index % 2]));
    }
    return boxes;
  }

  /**
   * Asks for a few of the missing tiles, so that a view that is passed over costs little.
   * Unless none is missing, it returns a promise of the next one.
   * @param {Slot[]} slots
   */
  request(slots) {
    const missing = slots.filter((slot) => !this.#held.has(slot.name));
    for (const slot of missing) {
      if (this.#requests.size >= MOST_REQUESTS || this.#requests.has(slot.name)) continue;
      this.#requests.set(
        slot.name,
        this.#load(slot).finally(() => this.#requests.delete(slot.name)),
      );
    }
    return missing.length ? Promise.race(this.#requests.values()) : undefined;
  }

  /**
   * Resolves when all are held.
   * @param {Slot[]} slots
   */
  async require(slots) {
    for (let arrival = this.request(slots); arrival; arrival = this.request(slots)) await arrival;
  }

  /** @param {Slot} slot */
  async #load({ name, width, height }) {
    const edition = this.#edition;
    const { body } = await fetchFile(`${this.atlas.address}ids/${name}.bin`);
    const runs = new Uint32Array(
      await new Response(body?.pipeThrough(new DecompressionStream("deflate"))).arrayBuffer(),
    );
    const ids = new Int32Array(width * height);
    for (let index = 0, end = 0; index < runs.length; index++) {
      const start = end;
      end += (runs[index] & 255) + 1;
      ids.fill(runs[index] >>> 8, start, end);
    }
    if (this.#edition - edition > MOST_PATCHES) return;
    this.#held.set(name, { ids, edition, texture: new Texture(this.gl, "ids"), isUploaded: false });
    for (const oldest of this.#held.keys()) {
      if (this.#held.size <= MOST_TILES) break;
      if (oldest !== `${this.coarsest}-0-0`) this.#drop(oldest);
    }
  }

  /**
   * The id at a position in the image, from the finest tile that is held.
   * @param {Point} position
   */
  idAt([unwrapped, y]) {
    const x = this.atlas.unwrap(unwrapped, this.atlas.grid.width / 2);
    const { sizes, tileSide } = this.atlas.about;
    if (x < 0 || y < 0 || x >= sizes[0][0] || y >= sizes[0][1]) return 0;
    for (let level = 0; level <= this.coarsest; level++) {
      const [across, down] = this.density(level);
      const [left, top] = [Math.floor(x * across), Math.floor(y * down)];
      const [column, row] = [Math.floor(left / tileSide), Math.floor(top / tileSide)];
      const tile = this.#current(`${level}-${column}-${row}`);
      const width = Math.min(tileSide, sizes[level][0] - column * tileSide);
      if (tile) return tile.ids[(top % tileSide) * width + (left % tileSide)] ?? 0;
    }
    return 0;
  }

  /** The coarsest tile, which is never let go. @returns {Sketch} */
  sketch() {
    const [across, down] = this.density(this.coarsest);
    const { ids = new Int32Array() } = this.#held.get(`${this.coarsest}-0-0`) ?? {};
    return { ids, width: this.atlas.about.sizes[this.coarsest][0], side: [1 / across, 1 / down] };
  }

  dispose() {
    for (const { texture } of this.#held.values()) texture.dispose();
    this.#held.clear();
  }
}

/** @param {Int32Array} ids @param {Int32Array} heirs */
function renumber(ids, heirs) {
  for (let texel = 0; texel < ids.length; texel++) ids[texel] = heirs[ids[texel]];
}

/**
 * Reports the stretch from the first wanted id among some texels to the last, if there is one.
 * @param {Int32Array} ids @param {number} start @param {number} end @param {Uint8Array} isWanted
 * @param {(texel: number, length: number) => void} report
 */
function findWanted(ids, start, end, isWanted, report) {
  let [first, last] = [start, end - 1];
  while (first < end && isWanted[ids[first]] === 0) first++;
  while (last > first && isWanted[ids[last]] === 0) last--;
  if (first < end) report(first, last + 1 - first);
}
