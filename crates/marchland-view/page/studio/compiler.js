// The page's end of `worker.js`.

/** @import { Site } from "./site.js" */

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */
/** @typedef {{ what: string, done: number, total: number }} Fetching */
/**
 * @typedef {object} News
 * @property {import("../viewer/session.js").State} [state]
 * @property {Fetching | null} [fetching]
 * @property {string | null} [unfetched] Why the next build lacks some of its data.
 * @property {string} [ahead]
 * @property {string} [saved]
 * @property {string[]} [warnings]
 * @property {string} [crash]
 * @property {Bytes} bytes
 */

export class Compiler {
  /** Why it has stopped, if it has. @type {string | undefined} */
  crash;
  /** @type {Set<(news: News) => void>} */
  #listeners = new Set();
  /** @type {Map<number, { resolve: (answer: { value: any, bytes: Bytes }) => void, reject: (error: Error) => void }>} */
  #waiting = new Map();
  #lastId = 0;
  /** @type {Worker | undefined} */
  #worker;
  /** The project's files that the worker has. @type {Map<string, Bytes> | undefined} */
  #files;
  #site;

  /** @param {Site} site */
  constructor(site) {
    this.#site = site;
  }

  /** Starts to fetch it, which the first request does otherwise. */
  wake() {
    if (this.#worker) return this.#worker;
    this.#worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    this.#worker.onmessage = ({ data }) => this.#hear(data);
    this.#worker.onerror = () => this.#hear({ crash: "The compiler could not be started.", bytes: new Uint8Array() });
    this.#worker.postMessage(this.#site);
    return this.#worker;
  }

  /** Returns a function that ends the listening. @param {(news: News) => void} listener */
  listen(listener) {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /**
   * @param {unknown} request @param {Bytes} [bytes]
   * @returns {Promise<{ value: any, bytes: Bytes }>}
   */
  ask(request, bytes) {
    return new Promise((resolve, reject) => {
      if (this.crash) return reject(new Error(this.crash));
      this.#waiting.set(++this.#lastId, { resolve, reject });
      this.wake().postMessage({ id: this.#lastId, request, bytes });
    });
  }

  /** Gives it a project's files in place of any that it has. @param {Map<string, Bytes>} files */
  async load(files) {
    if (files === this.#files) return;
    this.#files = files;
    await Promise.all([this.ask("clear"), ...Array.from(files, ([path, bytes]) => this.ask({ put: path }, bytes))]);
  }

  /**
   * Has it make a project of some files, and gives its answer and that project's files.
   * @param {object} start @param {Map<string, Bytes>} given
   */
  async start(start, given) {
    // The same files may be given again, after the worker has unpacked or moved them.
    await this.load(new Map(given));
    /** @type {Map<string, Bytes>} */
    const files = new Map();
    const stopListening = this.listen(({ saved, bytes }) => saved && files.set(saved, bytes));
    const { value } = await this.ask({ start }).finally(stopListening);
    this.#files = files;
    return { value, files };
  }

  stop() {
    this.#worker?.terminate();
  }

  /** @param {News & { reply?: number, value?: unknown, error?: string }} message */
  #hear(message) {
    const { reply = 0, value, error, bytes, crash } = message;
    const waiting = this.#waiting.get(reply);
    this.#waiting.delete(reply);
    if (error) waiting?.reject(new Error(error));
    else waiting?.resolve({ value, bytes });
    if (crash) {
      this.crash = crash;
      this.stop();
      for (const { reject } of this.#waiting.values()) reject(new Error(crash));
    }
    for (const listener of this.#listeners) listener(message);
  }
}

/** @param {Fetching} fetching */
export function describeFetching({ what, done, total }) {
  const megabytes = (/** @type {number} */ bytes) => (bytes / 1e6).toFixed(1);
  return `fetching ${what}, ${megabytes(done)} of ${megabytes(total)} MB`;
}
