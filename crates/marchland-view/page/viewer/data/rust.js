// The crate `marchland-page`, as WebAssembly. It is fetched when a route or a table first needs it.

import { fetchFile } from "./fetch.js";

/**
 * What one of its functions gives: a result, or why there is none.
 * @template Value
 * @typedef {{ Ok: Value } | { Err: string }} Answer
 */

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;

async function compile() {
  try {
    // It is not streamed, since not every host names its type rightly.
    return await WebAssembly.compile(await (await fetchFile(new URL("page.wasm", import.meta.url).href)).arrayBuffer());
  } catch (error) {
    compiled = undefined;
    throw error;
  }
}

/** One instance. Its memory never shrinks, so each map and each table has its own, and drops it when done. */
export class Rust {
  #exports;

  static async start() {
    compiled ??= compile();
    return new Rust(await WebAssembly.instantiate(await compiled));
  }

  /** @param {WebAssembly.Instance} instance */
  constructor({ exports }) {
    this.#exports = exports;
  }

  /** @param {ArrayBuffer} tables A scene's `tables.bin`. @returns {Answer<null>} */
  openBoard(tables) {
    this.#buffer(tables.byteLength).set(new Uint8Array(tables));
    return this.#ask("page_open_board");
  }

  /**
   * @param {number} from @param {number} to @param {number} way An index in `WAYS`.
   * @returns {Answer<{ ends: [number, number], legs: { from: number, to: number, kind: string }[] }>}
   */
  findRoute(from, to, way) {
    return this.#ask("page_find_route", from, to, way);
  }

  /** @param {ArrayBuffer} file @returns {Answer<import("./csv.js").Table>} */
  readSheet(file) {
    this.#buffer(file.byteLength).set(new Uint8Array(file));
    return this.#ask("page_read_sheet");
  }

  /** @param {string} name @param {number[]} numbers */
  #ask(name, ...numbers) {
    return JSON.parse(new TextDecoder().decode(this.#buffer(this.#call(name, ...numbers))));
  }

  /** @param {number} length */
  #buffer(length) {
    const address = this.#call("page_buffer", length);
    return new Uint8Array(/** @type {WebAssembly.Memory} */ (this.#exports.memory).buffer, address, length);
  }

  /** @param {string} name @param {number[]} numbers */
  #call(name, ...numbers) {
    return /** @type {(...numbers: number[]) => number} */ (this.#exports[name])(...numbers) >>> 0;
  }
}
