// What `scripts/build-studio` puts beside the page. All of it is gzipped, since a plain host may compress nothing.

import { fetchFile, fetchJson } from "../viewer/data/fetch.js";

/** @typedef {{ path: string, bytes: number }} Parcel Its path has a digest in it, so a cache cannot give an old one. */
/** @typedef {{ name: string, summary: string, look: string }} Preset `look` is the folder of its map as it starts. */
/**
 * @typedef {object} Site
 * @property {Parcel} compiler
 * @property {string} bindings The path of the module that loads it.
 * @property {Parcel} earth Shapes to drag a box on.
 * @property {Record<string, Parcel>} data
 * @property {Preset[]} presets
 */

/** @param {string} path */
export const onSite = (path) => new URL(`../${path}`, import.meta.url).href;

/** @returns {Promise<Site>} */
export const loadSite = () => fetchJson(onSite("site.json"), { cache: "no-cache" });

/**
 * @param {string} path
 * @param {(bytes: number) => void} [count] Is told of each part that arrives.
 */
export async function unpack(path, count) {
  const { body } = await fetchFile(onSite(path));
  const counter = new TransformStream({
    transform(part, stream) {
      count?.(part.length);
      stream.enqueue(part);
    },
  });
  return new Response(body?.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip")));
}

/**
 * Fetches some parcels side by side.
 * @param {Parcel[]} parcels
 * @param {(done: number, total: number) => void} report
 */
export function unpackAll(parcels, report) {
  const total = parcels.reduce((sum, { bytes }) => sum + bytes, 0);
  let done = 0;
  const count = (/** @type {number} */ bytes) => {
    done += bytes;
    report(done, total);
  };
  return Promise.all(parcels.map(async ({ path }) => new Uint8Array(await (await unpack(path, count)).arrayBuffer())));
}
