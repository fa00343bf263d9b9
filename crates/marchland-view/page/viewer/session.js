// The page's side of `src/session`. In an export there is one state, and it never changes.

import { fetchFile, fetchJson } from "./data/fetch.js";

/** @typedef {{ list: string, index: number, title: string, failure: string | null, unmet: string | null }} Entry */
/**
 * @typedef {object} Recipe
 * @property {string} name
 * @property {Record<string, unknown>} settings
 * @property {Entry[]} entries In the order in which they take effect.
 * @property {string[]} unmet_elsewhere
 * @property {string | null} undo
 * @property {string | null} redo
 */
/**
 * @typedef {object} State
 * @property {boolean} live
 * @property {string | null} map
 * @property {string | null} [patches]
 * @property {string | null} [roads]
 * @property {boolean} [from_package]
 * @property {boolean} [from_mod]
 * @property {{ seed: [string, number] | null, missing: boolean, dials: [string, number[]][] }} [nature]
 * @property {number} [serial]
 * @property {string | null} [stage]
 * @property {boolean} [is_in_tab] Whether the builder is in the page's own worker.
 * @property {string} [advice] What to do about an error that is not the recipe's fault.
 * @property {number} [progress] The share of the stage that is done, if that is known.
 * @property {{ title: string, command: Command }} [remedy] What would mend the error.
 * @property {boolean} [saving]
 * @property {boolean} [unsaved]
 * @property {string | null} [error]
 * @property {Recipe | null} [recipe]
 */
/** @typedef {"undo" | "redo" | "rebuild" | { add: object } | { faction: object } | { remove: Entry } | { set: object }} Command */

const RETRY_MS = 2000;

/** Sends `change` when anything about it changes. */
export class Session extends EventTarget {
  static async open() {
    return new Session(await fetchJson("state.json"));
  }

  isConnected = true;
  #shown = "";

  /** @param {State} state */
  constructor(state) {
    super();
    this.state = state;
    // The token is kept for other tabs, and out of the address, which people pass on.
    const token = new URLSearchParams(location.search).get("token");
    if (token) {
      localStorage.setItem("token", token);
      history.replaceState(null, "", location.pathname + location.hash);
    }
    if (state.live) this.#follow();
  }

  /** The address of the map on screen. */
  get shown() {
    return this.#shown;
  }

  set shown(address) {
    this.#shown = address;
    this.dispatchEvent(new Event("change"));
  }

  /** What the page is waiting for, if anything. */
  get stage() {
    return this.state.stage ?? (this.state.map && this.state.map !== this.#shown ? "loading" : null);
  }

  async #follow() {
    for (;;) {
      try {
        const state = await fetchJson(this.isConnected ? `state.json?serial=${this.state.serial}` : "state.json");
        // It is another run, whose maps have nothing to do with this one's.
        if (!this.isConnected) location.reload();
        this.state = state;
      } catch {
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
        this.isConnected = false;
      }
      this.dispatchEvent(new Event("change"));
    }
  }

  /** The address of a map other than the one shown, as soon as there is one. */
  async nextMap() {
    while (!this.state.map || this.state.map === this.#shown) {
      await new Promise((resolve) => this.addEventListener("change", resolve, { once: true }));
    }
    return this.state.map;
  }

  /**
   * Says that a map is on screen, and that the builder may have the processor to write it.
   * @param {string} map
   */
  acknowledge(map) {
    // A server that has stopped is noticed by `#follow`.
    fetchFile(`shown?map=${map}`).catch(() => {});
  }

  /**
   * Resolves once the change has been tried and saved, or throws the reason why it was not.
   * @param {Command} command @param {string} map The one in whose image its positions are.
   */
  async send(command, map = this.#shown) {
    await this.#post(command, map);
  }

  /**
   * Previews, writes or undoes the change to the recipe's mod, and resolves to what `apply --json` would print.
   * @param {"preview" | "write" | "undo"} step
   */
  apply(step) {
    return this.#post({ apply: step }, this.#shown);
  }

  /** The studio needs none, and works where the browser's storage is off. */
  #token() {
    return this.state.is_in_tab ? "" : localStorage.getItem("token");
  }

  /** @param {Command | { apply: string }} command @param {string} map */
  async #post(command, map) {
    const { refusal, report } = await fetchJson("recipe", {
      method: "POST",
      headers: { "content-type": "application/json", authorization: `Bearer ${this.#token()}` },
      body: JSON.stringify({ map, command }),
    });
    if (refusal) throw new Error(refusal);
    return report;
  }
}
