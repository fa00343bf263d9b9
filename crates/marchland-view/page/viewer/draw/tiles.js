/** @import { Atlas, Point } from "../data/atlas.js" */

import { fetchFile } from "../data/fetch.js";
import { Texture } from "./gl.js";

/** Each takes a megabyte, twice over. */
const MOST_TILES = 96;
const MOST_REQUESTS = 4;

/**
 * @typedef {object} Slot A tile's place, in texels of its level. Across the seam, `left` is beyond the image.
 * @property {string} name
 * @property {number} left
 * @property {number} top
 * @property {number} width
 * @property {number} height
 */

/** @typedef {{ ids: Int32Array, width: number, side: Point }} Sketch The whole image in one tile, and its texels' size. */

/** The image of ids, of which only the tiles in use are held. */
export class Tiles {
  /** From the least recently used. @type {Map<string, { ids: Int32Array, texture: Texture }>} */
  #held = new Map();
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

  /** @param {Slot} slot */
  texture({ name }) {
    const tile = this.#held.get(name);
    if (tile && this.#held.delete(name)) this.#held.set(name, tile);
    return tile?.texture;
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
    this.#held.set(name, { ids, texture: new Texture(this.gl, "ids").fill(width, height, ids) });
    for (const [oldest, { texture }] of this.#held) {
      if (this.#held.size <= MOST_TILES) break;
      if (oldest === `${this.coarsest}-0-0`) continue;
      texture.dispose();
      this.#held.delete(oldest);
    }
  }

  /**
   * The id at a position in the image, from the finest tile that is held.
   * @param {Point} position
   */
  idAt([unwrapped, y]) {
    const x = this.atlas.unwrap(unwrapped, this.atlas.grid.width / 2);
    for (let level = 0; level <= this.coarsest; level++) {
      const [slot] = this.slots(level, [x, y, x + 1e-6, y + 1e-6]);
      const tile = slot && this.#held.get(slot.name);
      const [across, down] = this.density(level);
      if (tile) return tile.ids[Math.floor(y * down - slot.top) * slot.width + Math.floor(x * across - slot.left)] ?? 0;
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
