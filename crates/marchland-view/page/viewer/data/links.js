/** @import { Point } from "./atlas.js" */

/**
 * @typedef {object} Detail How an edge differs from a plain border.
 * @property {string} [kind]
 * @property {string} [name]
 * @property {number} [river]
 * @property {string} [waterway]
 * @property {number} [road] Its size.
 * @property {boolean} [isClosed]
 * @property {Point[]} [shores]
 */
/** @typedef {{ a: number[], b: number[], km: number[], details: (Detail | null)[] }} LinksFile */
/** @typedef {Detail & { kind: string, name: string, from: number, to: number, km: number }} Link */

/** The edges, as adjacency lists: those of `id` are in the slots from `starts[id]` to `starts[id + 1]`. */
export class Links {
  #edges;

  /** @param {LinksFile} file @param {number} end One more than the last id. */
  constructor(file, end) {
    const { a, b } = file;
    const starts = new Uint32Array(end + 1);
    for (let edge = 0; edge < a.length; edge++) {
      starts[a[edge] + 1]++;
      starts[b[edge] + 1]++;
    }
    for (let id = 1; id <= end; id++) starts[id] += starts[id - 1];
    this.starts = starts;
    this.file = file;
    const targets = new Uint32Array(2 * a.length);
    const edges = new Uint32Array(2 * a.length);
    const free = starts.slice();
    for (let edge = 0; edge < a.length; edge++) {
      const fromA = free[a[edge]]++;
      const fromB = free[b[edge]]++;
      targets[fromA] = b[edge];
      targets[fromB] = a[edge];
      edges[fromA] = edges[fromB] = edge;
    }
    this.targets = targets;
    this.#edges = edges;
    /** The straits, canals and sea routes. */
    this.crossings = this.where(({ kind }) => Boolean(kind));
    this.closed = this.where(({ isClosed }) => Boolean(isClosed));
  }

  /**
   * Those that are more than plain borders, and of a sort.
   * @param {(detail: Detail) => boolean} isWanted
   */
  where(isWanted) {
    const { a, details } = this.file;
    const found = [];
    for (let edge = 0; edge < a.length; edge++) {
      const detail = details[edge];
      if (detail && isWanted(detail)) found.push(this.#link(edge, a[edge]));
    }
    return found;
  }

  /** @param {string} name */
  ofRoad(name) {
    return this.where((detail) => Boolean(detail.road) && detail.name === name);
  }

  /** @param {number} id */
  countOf(id) {
    return this.starts[id + 1] - this.starts[id];
  }

  /** @param {number} id */
  of(id) {
    return Array.from(this.#edges.subarray(this.starts[id], this.starts[id + 1]), (edge) => this.#link(edge, id));
  }

  /** @param {number} edge @param {number} from @returns {Link} */
  #link(edge, from) {
    const { a, b, km, details } = this.file;
    const { kind = "border", name = "", river, waterway, road, isClosed, shores } = details[edge] ?? {};
    return { kind, name, river, waterway, road, isClosed, shores, from, to: a[edge] + b[edge] - from, km: km[edge] };
  }
}
