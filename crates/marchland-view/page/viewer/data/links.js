/** @typedef {{ kind: string, name: string, river: number | null, waterway: string }} Detail */
/** @typedef {{ a: number[], b: number[], km: number[], details: Record<number, Detail> }} LinksFile */
/** @typedef {Detail & { from: number, to: number, km: number }} Link */

/** @type {Detail} */
const PLAIN_BORDER = { kind: "border", name: "", river: null, waterway: "" };

/** The edges, as adjacency lists: those of `id` are in the slots from `starts[id]` to `starts[id + 1]`. */
export class Links {
  #file;
  #edges;

  /** @param {LinksFile} file @param {number} end One more than the last id. */
  constructor(file, end) {
    const { a, b } = file;
    const starts = new Uint32Array(end + 1);
    for (const ends of [a, b]) for (const id of ends) starts[id + 1]++;
    for (let id = 1; id <= end; id++) starts[id] += starts[id - 1];
    this.starts = starts;
    this.targets = new Uint32Array(2 * a.length);
    this.#file = file;
    this.#edges = new Uint32Array(2 * a.length);
    const free = starts.slice();
    for (let edge = 0; edge < a.length; edge++) {
      const fromA = free[a[edge]]++;
      const fromB = free[b[edge]]++;
      this.targets[fromA] = b[edge];
      this.targets[fromB] = a[edge];
      this.#edges[fromA] = this.#edges[fromB] = edge;
    }
    /** The straits, canals and sea routes. */
    this.crossings = Object.entries(file.details)
      .filter(([, detail]) => detail.kind !== "border")
      .map(([edge]) => this.#link(Number(edge), a[Number(edge)]));
  }

  /** @param {number} id */
  of(id) {
    return Array.from(this.#edges.subarray(this.starts[id], this.starts[id + 1]), (edge) => this.#link(edge, id));
  }

  /** @param {number} edge @param {number} from @returns {Link} */
  #link(edge, from) {
    const { a, b, km, details } = this.#file;
    const { kind, name, river, waterway } = details[edge] ?? PLAIN_BORDER;
    return { kind, name, river, waterway, from, to: a[edge] + b[edge] - from, km: km[edge] };
  }
}
