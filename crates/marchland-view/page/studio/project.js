// A recipe with its ledger and its files. Each change is stored at once.

/** @import { Bytes, Compiler } from "./compiler.js" */
/** @import { Card } from "./store.js" */

import { toast } from "../viewer/ui/dom.js";
import { listMaps, readMap, writeMap } from "./store.js";

/** @typedef {{ get: () => Promise<Project>, name: string, preset?: string }} Opening A project that may be yet to make. */

/** The user must say which of several files to start from, or something that a file does not say itself. */
export class Undecided extends Error {
  /** @param {{ choices: string[], questions: string[], notes: string[] }} answer */
  constructor({ choices, questions, notes }) {
    super(notes[0] ?? "Several of these files could be the map.");
    this.choices = choices;
    this.questions = questions;
  }
}

export class Project {
  /** @param {string} name */
  static async open(name) {
    const stored = await readMap(name);
    if (!stored) throw new Error(`This browser has no map called “${name}”. To move one here, open its zip.`);
    return new Project(stored.card, stored.files);
  }

  /**
   * Makes one in any of the ways that `marchland-studio/src/start.rs` has.
   * @param {Compiler} compiler @param {object} start @param {Map<string, Bytes>} given @param {string} [preset]
   */
  static async start(compiler, start, given = new Map(), preset = undefined) {
    const { value, files } = await compiler.start(start, given);
    const { recipe, notes } = value;
    if (!recipe) throw new Undecided(value);
    const name = recipe.replace(/^.*\/|\.[^.]*$/g, "");
    const project = new Project({ name, recipe, preset, modified: 0, stamp: -1 }, files);
    project.notes = notes;
    await project.#store([]);
    return project;
  }

  /**
   * One that has never been changed serves again, so that links to a preset do not fill the list.
   * @param {Compiler} compiler @param {string} name
   */
  static async ofPreset(compiler, name) {
    const untouched = (await listMaps().catch(() => [])).find(({ preset }) => preset === name);
    return untouched ? Project.open(untouched.name) : Project.start(compiler, { preset: name }, undefined, name);
  }

  /** What was assumed of the files that it started from. @type {string[]} */
  notes = [];
  /** Whether the browser holds all that has been done. */
  isStored = true;
  /** Is called when the name has changed. */
  onRename = () => {};
  #storing = Promise.resolve();
  /** @type {Set<string>} */
  #unstored = new Set();

  /** @param {Card} card @param {Map<string, Bytes>} files */
  constructor(card, files) {
    this.card = card;
    this.files = files;
  }

  /** @returns {Opening} */
  get opening() {
    return { get: async () => this, name: this.card.name, preset: this.card.preset };
  }

  get text() {
    return new TextDecoder().decode(this.files.get(this.card.recipe));
  }

  /** @param {string} path @param {Bytes} [bytes] Without them, the file is removed. */
  change(path, bytes) {
    if (bytes) this.files.set(path, bytes);
    else this.files.delete(path);
    return this.#store([path]);
  }

  /** @param {string[]} paths */
  #store(paths) {
    for (const path of paths) this.#unstored.add(path);
    this.isStored = false;
    this.#storing = this.#storing.then(() => this.#write());
    return this.#storing;
  }

  async #write() {
    const { name, recipe, preset, modified } = this.card;
    const changed = [...this.#unstored];
    if (modified && !changed.length) return;
    this.#unstored.clear();
    try {
      const card = { ...this.card, preset: changed.includes(recipe) ? undefined : preset };
      this.card = await writeMap(card, this.files, changed);
      this.isStored = !this.#unstored.size;
    } catch (error) {
      for (const path of changed) this.#unstored.add(path);
      const cause = error instanceof Error ? error.message : "its storage is off or full";
      toast(new Error(`This browser cannot keep the map (${cause}). Download the project before you leave.`));
    }
    if (this.card.name === name || !modified) return;
    toast(`Another tab has changed “${name}”, so this one goes on as “${this.card.name}”.`);
    this.onRename();
  }
}
