/** @typedef {{ kind: string, name: string, river: number | null, waterway: string }} Detail */
/** @typedef {{ a: number[], b: number[], km: number[], details: (Detail | null)[] }} LinksFile */
/** @typedef {Detail & { from: number, to: number, km: number }} Link */

/** @type {Detail} */
const PLAIN_BORDER = { kind: "border", name: "", river: null, waterway: "" };

/** The edges, as adjacency lists: those of `id` are in the slots from `starts[id]` to `starts[id + 1]`. */
export class Links {
  #edges;

  /** @param {LinksFile} file @param {number} end One more than the last id. */
  constructor(file, end) {
    const { a, b, details } = file;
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
    /** The straits, canals and sea routes. @type {Link[]} */
    this.crossings = [];
    for (let edge = 0; edge < a.length; edge++) {
      const fromA = free[a[edge]]++;
      const fromB = free[b[edge]]++;
      targets[fromA] = b[edge];
      targets[fromB] = a[edge];
      edges[fromA] = edges[fromB] = edge;
      if ((details[edge] ?? PLAIN_BORDER).kind !== "border") this.crossings.push(this.#link(edge, a[edge]));
    }
    this.targets = targets;
    this.#edges = edges;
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
    const { kind, name, river, waterway } = details[edge] ?? PLAIN_BORDER;
    return { kind, name, river, waterway, from, to: a[edge] + b[edge] - from, km: km[edge] };
  }
}
