// A map's tables, as `src/scene/atlas.rs` writes them. Every column here is indexed by location id, from 1.

/** @import { LinksFile } from "./links.js" */
/** @import { Lineage, Patch } from "./patch.js" */

import { fetchJson } from "./fetch.js";
import { Links } from "./links.js";
import { lineageOf, patchedAtlas, patchedLinks } from "./patch.js";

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
 *   & Record<"elevation_m" | "population" | "value", Numbers>
 *   & Record<"coastal" | "population_estimated", (boolean | null)[]>
 *   & Record<"kind" | "class" | "terrain" | "vegetation" | "climate" | "country" | "owner" | "parent", Categories>
 * } Columns
 */
/**
 * @typedef {object} About
 * @property {string} name
 * @property {string} method
 * @property {number} year
 * @property {{ width: number, height: number, wrap_x: boolean, proj: string | null }} grid
 * @property {string[]} levels
 * @property {number} tileSide
 * @property {Point[]} sizes Of each level of tiles, from the finest.
 * @property {{ relief: string | null, rivers: string | null }} digests
 * @property {{ owners: Record<string, Palette>, types: Palette }} colours Those of `owners` are by column.
 */
/** @typedef {[string, number][]} Palette Words, each with its colour. */
/** @typedef {[string, string, string, string, string]} GroupRow */
/**
 * @typedef {object} Tables
 * @property {Change[] | null} changes
 * @property {GroupRow[]} groups
 * @property {Columns} columns
 * @property {Record<string, Categories>} extra
 * @property {Record<"x" | "y" | "middleX" | "middleY" | "pixels", number[]>} shapes
 */
/** @typedef {About & Tables} AtlasFile */

/** @param {Categories} column @param {number} id */
export const wordOf = (column, id) => column.words[column.codes[id]];

export class Atlas {
  /** @param {string} address The folder of a scene. */
  static async load(address) {
    const [file, links] = await Promise.all([fetchJson(`${address}atlas.json`), fetchJson(`${address}links.json`)]);
    for (const column of [file.columns, file.extra, file.shapes].flatMap(Object.values)) {
      (column.codes ?? column).unshift(0);
    }
    return new Atlas(address, file, links);
  }

  /** @type {Map<string, number> | undefined} */
  #ids;

  /** @param {string} address @param {AtlasFile} file @param {LinksFile} links @param {Lineage} [lineage] */
  constructor(address, file, links, lineage) {
    /** Only a patched map has one. */
    this.lineage = lineage;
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
    this.sides = new Float32Array(file.shapes.pixels);
    const onLand = new Float32Array(this.end);
    let lands = 0;
    for (let id = 1; id < this.end; id++) {
      this.sides[id] = Math.sqrt(this.sides[id]);
      if (this.isLand[id]) onLand[lands++] = this.sides[id];
    }
    /** That of a usual land location. */
    this.usualSide = onLand.subarray(0, lands).sort()[lands >> 1] || 32;
  }

  /**
   * The next build, from its patch. This one stays as it is.
   * @param {string} address
   */
  async patched(address) {
    /** @type {Patch} */
    const patch = await fetchJson(`${address}patch.json`);
    const lineage = lineageOf(patch, this.address, this.end);
    return new Atlas(address, patchedAtlas(this.about, patch), patchedLinks(this.links.file, patch, lineage), lineage);
  }

  /**
   * The id here of a location of an earlier build, or 0.
   * @param {Atlas} old @param {number} id
   */
  heirOf(old, id) {
    return this.lineage?.from === old.address ? this.lineage.heirs[id] : this.idOf(old.columns.key[id]);
  }

  /** @param {Categories} column @param {string} word */
  having({ words, codes }, word) {
    const code = words.indexOf(word);
    const flags = new Uint8Array(this.end);
    for (let id = 1; id < this.end; id++) if (codes[id] === code) flags[id] = 1;
    return flags;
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
    const own = new Uint32Array(codes);
    for (let id = 0; id < own.length; id++) own[id] = above[own[id]];
    codes = own;
    keysAbove = groups.map((group) => group?.parent ?? "");
    return { name, groups, codes, words: groups.map((group) => group?.name ?? "") };
  });
}
