// A map's tables, as `src/scene/atlas.rs` writes them. Every column here is indexed by location id, from 1.

/** @import { Lineage, Patch } from "./patch.js" */
/** @import { Territory } from "./territory.js" */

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
 * @typedef {Record<"key" | "name" | "port", string[]>
 *   & Record<"serial" | "lon" | "lat" | "area_km2", number[]>
 *   & Record<"elevation_m" | "population" | "town_population" | "value", Numbers>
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
 * @property {boolean} isPolitical Whether the recipe says who holds the land.
 * @property {Faction[]} factions
 */
/**
 * @typedef {object} Faction
 * @property {string} key
 * @property {string} name It is the `owner` of its locations.
 * @property {string} shortName
 * @property {number | null} colour
 * @property {string} capital A location's key.
 * @property {boolean} isPlayer
 * @property {Record<string, string>} extra
 */
/** @typedef {[string, number][]} Palette Words, each with its colour. */
/** @typedef {[string, string, string, string, string]} GroupRow */
/**
 * @typedef {object} Tables
 * @property {Change[] | null} changes
 * @property {GroupRow[]} groups
 * @property {Columns} columns
 * @property {Record<string, Categories>} extra
 * @property {Record<"x" | "y" | "middleX" | "middleY" | "pixels", number[]> & Record<"portX" | "portY", Numbers>} shapes
 */
/** @typedef {About & Tables} AtlasFile */

/** The usual side of a location is known to this part of a pixel, and up to this many pixels. */
const SIDE_STEPS = 16;
const LONGEST_USUAL_SIDE = 4096;
/** A map with no more land locations than this is drawn as a board: every name, and every link. */
const LARGEST_BOARD = 120;

/** @param {Categories} column @param {number} id */
export const wordOf = (column, id) => column.words[column.codes[id]];

export class Atlas {
  /** @param {string} address The folder of a scene. */
  static async load(address) {
    const [file, links] = await Promise.all([fetchJson(`${address}atlas.json`), fetchJson(`${address}links.json`)]);
    for (const column of [file.columns, file.extra, file.shapes].flatMap(Object.values)) {
      (column.codes ?? column).unshift(0);
    }
    return new Atlas(address, file, new Links(links, file.columns.key.length));
  }

  /** @type {Map<string, number> | undefined} */
  #ids;
  /** By the code of the owner. */
  #factions;

  /** @param {string} address @param {AtlasFile} file @param {Links} links @param {Lineage} [lineage] */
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
    this.links = links;
    this.isLand = this.having(file.columns.kind, "land");
    this.isLake = this.having(file.columns.kind, "lake");
    this.isImpassable = this.having(file.columns.class, "impassable");
    /** Land beyond the playable area. */
    this.isOutside = this.having(file.extra.outside ?? { words: [], codes: [] }, "true");
    for (let id = 1; id < this.end; id++) this.isOutside[id] &= this.isImpassable[id];
    this.levels = levelsOf(file);
    this.landCount = this.isLand.reduce((sum, isLand) => sum + isLand, 0);
    this.isBoard = this.landCount <= LARGEST_BOARD;
    /** Those of a board, which matter more there than who holds what. */
    this.continents = this.levels.find(({ name }) => this.isBoard && name === "continent");
    const byName = new Map(file.factions.map((faction) => [faction.name, faction]));
    this.#factions = file.columns.owner.words.map((name) => byName.get(name));
    /** The width of each location, were it a square, in pixels of the image. */
    this.sides = sidesOf(file.shapes.pixels);
    /** That of a usual land location. */
    this.usualSide = medianSide(this.sides, this.isLand) || 32;
  }

  /**
   * The next build, from its patch. This one stays as it is.
   * @param {string} address
   */
  async patched(address) {
    /** @type {Patch} */
    const patch = await fetchJson(`${address}patch.json`);
    const lineage = lineageOf(this.about, this.address, patch);
    const edges = patchedLinks(this.links.file, patch, lineage);
    const { length } = patch.locations;
    const links = edges === this.links.file && length === this.end ? this.links : new Links(edges, length);
    return new Atlas(address, patchedAtlas(this.about, patch), links, lineage);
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

  /** @param {number} id @returns {Point | undefined} */
  harbour(id) {
    const { portX, portY } = this.shapes;
    return portX[id] === null ? undefined : [portX[id], portY[id] ?? 0];
  }

  /** @param {number} id */
  factionOf(id) {
    return this.#factions[this.columns.owner.codes[id]];
  }

  /**
   * The faction whose land a territory is, if it is that.
   * @param {Territory} [territory]
   */
  factionIn(territory) {
    return territory?.column === this.columns.owner ? this.#factions[territory.code] : undefined;
  }

  /** @param {Faction} faction @returns {Territory} */
  landOf(faction) {
    return { column: this.columns.owner, code: this.#factions.indexOf(faction) };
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

/** @param {number[]} pixels */
function sidesOf(pixels) {
  const sides = new Float32Array(pixels);
  for (let id = 0; id < sides.length; id++) sides[id] = Math.sqrt(sides[id]);
  return sides;
}

/**
 * Found by counting, which is several times quicker than sorting.
 * @param {Float32Array} sides @param {Uint8Array} isCounted
 */
function medianSide(sides, isCounted) {
  const counts = new Uint32Array(SIDE_STEPS * LONGEST_USUAL_SIDE + 1);
  let total = 0;
  for (let id = 1; id < sides.length; id++) {
    counts[Math.round(SIDE_STEPS * Math.min(sides[id], LONGEST_USUAL_SIDE))] += isCounted[id];
    total += isCounted[id];
  }
  let step = 0;
  for (let seen = counts[0]; seen < total && seen <= total >> 1; seen += counts[step]) step++;
  return step / SIDE_STEPS;
}

/** @param {AtlasFile} file @returns {Level[]} */
function levelsOf(file) {
  const lists = file.levels.map((name) => groupsOf(file.groups, name));
  let { words: keysAbove, codes } = file.columns.parent;
  return file.levels.map((name, level) => {
    const { groups, byKey, words, parents } = lists[level];
    codes = lookedUp(
      codes,
      keysAbove.map((key) => byKey.get(key) ?? 0),
    );
    keysAbove = parents;
    return { name, groups, codes, words };
  });
}

/** @typedef {{ groups: (Group | undefined)[], byKey: Map<string, number>, words: string[], parents: string[] }} GroupList */
/** Most patches leave the groups as they are. @type {WeakMap<GroupRow[], Map<string, GroupList>>} */
const groupLists = new WeakMap();

/**
 * The groups of one level, by code.
 * @param {GroupRow[]} rows @param {string} wanted
 */
function groupsOf(rows, wanted) {
  const lists = groupLists.get(rows) ?? new Map();
  groupLists.set(rows, lists);
  if (!lists.has(wanted)) {
    /** @type {GroupList} */
    const list = { groups: [undefined], byKey: new Map(), words: [""], parents: [""] };
    for (const [level, key, name, kind, parent] of rows.filter((row) => row[0] === wanted)) {
      list.byKey.set(key, list.groups.length);
      list.groups.push({ level, key, name, kind, parent });
      list.words.push(name);
      list.parents.push(parent);
    }
    lists.set(wanted, list);
  }
  return /** @type {GroupList} */ (lists.get(wanted));
}

/** @param {ArrayLike<number>} codes @param {number[]} table */
function lookedUp(codes, table) {
  const found = new Uint32Array(codes);
  for (let id = 0; id < found.length; id++) found[id] = table[found[id]];
  return found;
}
