// A map's tables, as `src/scene/atlas.rs` writes them. Every column here is indexed by location id, from 1.

import { fetchJson } from "./fetch.js";
import { Links } from "./links.js";

/** @typedef {[number, number]} Point */
/** @typedef {{ words: string[], codes: ArrayLike<number> }} Categories A column of words; code 0 is the empty one. */
/** @typedef {(number | null)[]} Numbers */
/** @typedef {{ level: string, key: string, name: string, kind: string, parent: string }} Group */
/** @typedef {Categories & { name: string, groups: (Group | undefined)[] }} Level Each location's group, by code. */
/** @typedef {"added" | "removed" | "reshaped" | "altered"} ChangeKind */
/** @typedef {{ kind: ChangeKind, key: string, name: string, at: Point, notes: string[] }} Change */
/**
 * @typedef {Record<"key" | "name", string[]>
 *   & Record<"serial" | "lon" | "lat" | "area_km2", number[]>
 *   & Record<"elevation_m" | "coastal" | "population" | "population_estimated" | "value", Numbers>
 *   & Record<"kind" | "class" | "terrain" | "vegetation" | "climate" | "country" | "owner" | "parent", Categories>
 * } Columns
 */
/**
 * @typedef {object} AtlasFile
 * @property {string} name
 * @property {string} method
 * @property {number} year
 * @property {{ width: number, height: number, wrap_x: boolean, proj: string | null }} grid
 * @property {string[]} levels
 * @property {number} tileSide
 * @property {Point[]} sizes Of each level of tiles, from the finest.
 * @property {{ relief: string | null, rivers: string | null }} digests
 * @property {Change[] | null} changes
 * @property {[string, string, string, string, string][]} groups
 * @property {Columns} columns
 * @property {Record<string, Categories>} extra
 * @property {Record<"x" | "y" | "middleX" | "middleY" | "pixels", number[]>} shapes
 */

/** @param {Categories} column @param {number} id */
export const wordOf = (column, id) => column.words[column.codes[id]];

export class Atlas {
  /** @param {string} address The folder of a scene. */
  static async load(address) {
    const [file, links] = await Promise.all([fetchJson(`${address}atlas.json`), fetchJson(`${address}links.json`)]);
    return new Atlas(address, file, links);
  }

  /** @type {Map<string, number> | undefined} */
  #ids;

  /** @param {string} address @param {AtlasFile} file @param {import("./links.js").LinksFile} links */
  constructor(address, file, links) {
    for (const column of [file.columns, file.extra, file.shapes].flatMap(Object.values)) {
      (column.codes ?? column).unshift(0);
    }
    this.address = address;
    this.about = file;
    this.grid = file.grid;
    this.columns = file.columns;
    this.extra = file.extra;
    this.shapes = file.shapes;
    /** One more than the last id. */
    this.end = file.columns.key.length;
    this.links = new Links(links, this.end);
    this.isLand = this.having(file.columns.kind, "land");
    this.isLake = this.having(file.columns.kind, "lake");
    this.isImpassable = this.having(file.columns.class, "impassable");
    this.levels = levelsOf(file);
    /** The width of each location, were it a square, in pixels of the image. */
    this.sides = new Float32Array(file.shapes.pixels).map(Math.sqrt);
    const onLand = this.sides.filter((_, id) => this.isLand[id]).sort();
    /** That of a usual land location. */
    this.usualSide = onLand[onLand.length >> 1] || 32;
  }

  /** @param {Categories} column @param {string} word */
  having({ words, codes }, word) {
    const code = words.indexOf(word);
    return new Uint8Array(this.end).map((_, id) => Number(codes[id] === code));
  }

  /** @param {(id: number) => boolean} isWanted */
  where(isWanted) {
    const ids = [];
    for (let id = 1; id < this.end; id++) if (isWanted(id)) ids.push(id);
    return ids;
  }

  /** @param {Categories} column @param {number} code */
  members(column, code) {
    return this.where((id) => column.codes[id] === code);
  }

  /**
   * The id that goes with a key, or 0.
   * @param {string | null | undefined} key
   */
  idOf(key) {
    if (!key) return 0;
    this.#ids ??= new Map(this.columns.key.map((known, id) => [known, id]));
    return this.#ids.get(key) ?? 0;
  }

  /** @param {number} id @returns {Point} */
  point(id) {
    return [this.shapes.x[id], this.shapes.y[id]];
  }

  /** @param {number} id @returns {Point} */
  middle(id) {
    return [this.shapes.middleX[id] + 0.5, this.shapes.middleY[id] + 0.5];
  }

  /**
   * The scale of the image at a location; off the map, at the one in the middle of the table.
   * @param {number} id
   */
  kmPerPixel(id) {
    const known = this.shapes.pixels[id] ? id : this.end >> 1;
    return Math.sqrt(this.columns.area_km2[known] / this.shapes.pixels[known]) || 1;
  }

  /**
   * The copy of a column of the image that is nearest to another, across the seam.
   * @param {number} x @param {number} near
   */
  unwrap(x, near) {
    const { width, wrap_x } = this.grid;
    return wrap_x ? x + Math.round((near - x) / width) * width : x;
  }
}

/** @param {AtlasFile} file @returns {Level[]} */
function levelsOf(file) {
  const all = file.groups.map(([level, key, name, kind, parent]) => ({ level, key, name, kind, parent }));
  let { words: keysAbove, codes } = file.columns.parent;
  return file.levels.map((name) => {
    const groups = [undefined, ...all.filter((group) => group.level === name)];
    const byKey = new Map(groups.map((group, code) => [group?.key, code]));
    const above = keysAbove.map((key) => byKey.get(key) ?? 0);
    codes = new Uint32Array(codes).map((code) => above[code]);
    keysAbove = groups.map((group) => group?.parent ?? "");
    return { name, groups, codes, words: groups.map((group) => group?.name ?? "") };
  });
}
