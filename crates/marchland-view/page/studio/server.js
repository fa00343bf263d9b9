// Stands in for `marchland view`: it answers the viewer's addresses from the compiler in the worker.

/** @import { State } from "../viewer/session.js" */
/** @import { Bytes, Compiler, Fetching, News } from "./compiler.js" */
/** @import { Project } from "./project.js" */

import { describeFetching } from "./compiler.js";
import { unpack } from "./site.js";

/**
 * The largest map for each GB that the device says it has. It says 8 at most, and only Chromium says at all.
 * docs/figures.md has the memory that a map takes.
 */
const PIXELS_PER_GB = 2 ** 24;
const USUAL_GB = { phone: 2, computer: 8 };

function mostPixels() {
  const { deviceMemory } = /** @type {{ deviceMemory?: number }} */ (navigator);
  const usual = matchMedia("(pointer: coarse)").matches ? USUAL_GB.phone : USUAL_GB.computer;
  return Math.round(PIXELS_PER_GB * Math.min(deviceMemory ?? usual, usual));
}

export class Server extends EventTarget {
  /** Those of the last build. @type {string[]} */
  warnings = [];
  #serial = 0;
  /** @type {State} */
  #state;
  /** @type {Fetching | null} */
  #fetching = null;
  /** A file that came before it was asked for. @type {[string, Bytes] | undefined} */
  #ahead;
  /** @type {string | undefined} */
  #failure;
  /** @type {string | null} */
  #unfetched = null;
  #unanswered = 0;
  #look;
  #opened;

  /**
   * @param {Compiler} compiler @param {Promise<Project>} project
   * @param {{ name: string, look?: string }} meanwhile `look` is the folder of a map to show during the first build.
   */
  constructor(compiler, project, { name, look }) {
    super();
    this.compiler = compiler;
    this.#look = look;
    const recipe = { name, settings: {}, entries: [], unmet_elsewhere: [], undo: null, redo: null };
    this.#state = { live: true, map: null, stage: "starting", recipe };
    compiler.listen((news) => this.#hear(news));
    this.project = project;
    this.#opened = project.then((project) => this.#open(project));
    this.#opened.catch((error) => this.#fail(error.message));
  }

  /** @param {Project} project */
  async #open(project) {
    await this.compiler.load(project.files);
    this.compiler.listen(({ saved, bytes }) => saved && project.change(saved, bytes));
    await this.compiler.ask({ open: { recipe: project.card.recipe, most_pixels: mostPixels() } });
  }

  /** @param {News} news */
  #hear({ state, fetching, unfetched, ahead, warnings, crash, bytes }) {
    if (unfetched !== undefined) this.#unfetched = unfetched;
    if (ahead) this.#ahead = [ahead, bytes];
    if (warnings) this.warnings = warnings;
    if (state) this.#state = state;
    if (fetching !== undefined) this.#fetching = fetching;
    if (crash) this.#fail(crash);
    else if (state || fetching !== undefined) this.#tell();
  }

  /** @param {string} reason */
  #fail(reason) {
    this.#failure = reason;
    this.#tell();
  }

  #tell() {
    this.#serial++;
    this.dispatchEvent(new Event("change"));
  }

  #changed() {
    return new Promise((resolve) => this.addEventListener("change", resolve, { once: true }));
  }

  /** Whether nothing more can be built before the page is loaded again. */
  get hasStopped() {
    return Boolean(this.#failure);
  }

  /** Whether an edit waits for a build, and so is not in the recipe yet. */
  get hasUnsavedEdits() {
    return this.#unanswered > 0;
  }

  /** Whether it has stopped, or is at work on a map that may be long in coming. */
  get isUnavailable() {
    return this.hasStopped || Boolean(this.state.stage);
  }

  /** @returns {State} */
  get state() {
    const [fetching, look] = [this.#fetching, this.#look];
    const [, width] = this.#state.error?.match(/not the memory[\s\S]*`grid\.width = (\d+)`/) ?? [];
    return {
      ...this.#state,
      serial: this.#serial,
      is_in_tab: true,
      ...(this.#state.error && this.#unfetched && { error: this.#unfetched, advice: "Some data did not arrive." }),
      ...(look && !this.#state.map && { map: look, roads: `${look}roads.json` }),
      ...(fetching && { stage: describeFetching(fetching), progress: fetching.done / fetching.total }),
      ...(width && { remedy: { title: `Build it ${width} wide`, command: { set: { "grid.width": Number(width) } } } }),
      ...(this.#failure && { error: this.#failure, stage: null, saving: false, remedy: undefined }),
    };
  }

  /** Resolves once every edit is in the package and the ledger, or has failed. */
  async idle() {
    while (this.state.stage || this.state.saving) await this.#changed();
  }

  /** Resolves once the ledger has the keys of the map on show, which takes a moment at most. */
  async recorded() {
    while (this.state.saving) await this.#changed();
  }

  /**
   * Puts or removes files, and builds again. A build that is running can only be ended with the page.
   * @param {[string, Bytes | undefined][]} files
   */
  async change(files) {
    const project = await this.project;
    await Promise.all(files.map(([path, bytes]) => project.change(path, bytes)));
    if (this.isUnavailable && project.isStored) return location.reload();
    await Promise.all(files.map(([path, bytes]) => this.compiler.ask(bytes ? { put: path } : { remove: path }, bytes)));
    await this.#order({ command: "rebuild" });
  }

  /** @param {{ command: unknown }} order */
  async #order(order) {
    const isEdit = Number(order.command !== "rebuild");
    if (this.hasStopped) {
      if (!isEdit) location.reload();
      return { refusal: isEdit ? "the compiler has stopped; press Try again" : null };
    }
    this.#unanswered += isEdit;
    try {
      await this.#opened;
      return (await this.compiler.ask({ order })).value;
    } finally {
      this.#unanswered -= isEdit;
    }
  }

  /** As `fetch`. @param {string} address @param {RequestInit} [options] */
  async answer(address, options) {
    const [path, query] = address.split("?");
    if (path === "state.json") {
      if (query === `serial=${this.#serial}`) await this.#changed();
      return Response.json(this.state);
    }
    if (path === "recipe") return Response.json(await this.#order(JSON.parse(String(options?.body))));
    if (path === "shown") return new Response();
    if (path === this.#ahead?.[0]) return new Response(this.#ahead[1]);
    if (path === `${this.#look}relief.png`) return this.#fineRelief();
    if (this.#look && path.startsWith(this.#look)) return unpack(`${path}.bin`);
    if (path === "roads.json" || path.startsWith("map/")) return this.#file(path);
    return fetch(address, options);
  }

  /** @param {string} path */
  async #file(path) {
    return new Response((await this.compiler.ask({ file: path })).bytes);
  }

  /** A look has none. The page will not ask again for the first map that is built, whose relief is the same. */
  async #fineRelief() {
    while (!this.#state.map) await this.#changed();
    return this.#file(`${this.#state.map}relief.png`);
  }
}
