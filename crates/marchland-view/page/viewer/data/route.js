// The route that `marchland route` gives, found by the same code.

/** @import { Atlas } from "./atlas.js" */
/** @import { Link } from "./links.js" */

import { fetchFile } from "./fetch.js";
import { Rust } from "./rust.js";

/** @typedef {typeof WAYS[number]} Way */

/** By `road` is by land, with a liking for roads. */
export const WAYS = /** @type {const} */ (["land", "road", "sea", "both"]);

/** @type {WeakMap<Atlas, Promise<Rust>>} */
const boards = new WeakMap();

/**
 * The shortest route, or why there is none. A voyage from inland has the nearest coast among its `ends`.
 * @param {Atlas} atlas @param {number} from @param {number} to @param {Way} way
 * @returns {Promise<{ ends: [number, number], legs: Link[] } | { legs: null, refusal: string }>}
 */
export async function findRoute(atlas, from, to, way) {
  const answer = (await boardOf(atlas)).findRoute(from, to, WAYS.indexOf(way));
  if ("Err" in answer) return { legs: null, refusal: answer.Err };
  const legs = answer.Ok.legs.flatMap(
    (leg) => atlas.links.of(leg.from).find(({ to, kind }) => to === leg.to && kind === leg.kind) ?? [],
  );
  return { ends: answer.Ok.ends, legs };
}

/** @param {Atlas} atlas */
function boardOf(atlas) {
  const board = boards.get(atlas) ?? openBoard(atlas.address);
  boards.set(atlas, board);
  // A download that failed may work the next time.
  board.catch(() => boards.delete(atlas));
  return board;
}

/** @param {string} address The folder of a scene. */
async function openBoard(address) {
  const fetched = fetchFile(`${address}tables.bin`).then((file) => file.arrayBuffer());
  const [rust, tables] = await Promise.all([Rust.start(), fetched]);
  if (tables.byteLength === 0) throw new Error("the map has faults that must be mended first");
  const answer = rust.openBoard(tables);
  if ("Err" in answer) throw new Error(answer.Err);
  return rust;
}
