// What a text editor, a file manager and a terminal show beside `marchland view`: the recipe, its files and its warnings.

/** @import { Bytes } from "./compiler.js" */
/** @import { Project } from "./project.js" */
/** @import { Server } from "./server.js" */

import { button, el, fill, iconButton, openDialog } from "../viewer/ui/dom.js";
import { grouped, sentence } from "../viewer/ui/words.js";
import { chooseFiles, droppedFiles } from "./files.js";

/** @param {Server} server @param {Project} project */
export function openProject(server, project) {
  const { recipe } = project.card;
  const folder = recipe.slice(0, recipe.lastIndexOf("/") + 1);
  const text = el("textarea", { value: project.text, spellcheck: false, wrap: "off", ariaLabel: "Recipe" });
  // A field has its own line ends, so this may differ from the file.
  let [saved, shown] = [project.text, text.value];
  /** The files that will be put or removed. @type {Map<string, Bytes | undefined>} */
  const changes = new Map();
  const refusal = el("pre", { className: "refusal", role: "alert" }, server.state.error ?? "");
  const refuse = (/** @type {Error} */ error) => fill(refusal, sentence(error.message));

  const files = el("div", { className: "list" });
  const listFiles = () => {
    const all = [...new Map([...project.files, ...changes])].filter(([path]) => path !== recipe);
    fill(files, ...all.map(([path, bytes]) => bytes && fileLine(path, bytes, () => change([[path, undefined]]))));
  };
  /** @param {[string, Bytes | undefined][]} some */
  const change = (some) => {
    for (const [path, bytes] of some) {
      if (path === recipe) text.value = new TextDecoder().decode(bytes);
      else changes.set(path, bytes);
    }
    listFiles();
  };
  /** @param {Promise<Map<string, Bytes>>} chosen */
  const add = (chosen) =>
    chosen.then((some) => change(Array.from(some, ([name, bytes]) => [folder + name, bytes])), refuse);
  listFiles();

  const apply = el("button", { className: "primary" }, "Save and build");
  const warnings = server.warnings.map((warning) => el("p", { className: "credit" }, sentence(warning)));
  const form = el(
    "form",
    {},
    text,
    refusal,
    el("h3", {}, "Files beside the recipe"),
    files,
    warnings.length > 0 && el("h3", {}, "Warnings"),
    warnings.length > 0 && el("div", { className: "list" }, ...warnings),
    el(
      "div",
      { className: "buttons" },
      button("Add files…", () => chooseFiles(add)),
      apply,
    ),
  );
  const dialog = openDialog(recipe, form);
  dialog.classList.add("wide");
  guard(dialog, () => !form.ariaBusy && (text.value !== shown || changes.size > 0));
  dialog.ondrop = (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    event.stopPropagation();
    add(droppedFiles(event.dataTransfer));
  };
  text.setSelectionRange(0, 0);
  text.scrollTop = 0;
  // A keyboard on the screen would hide most of the dialog.
  if (matchMedia("(pointer: coarse)").matches) text.blur();

  const save = async () => {
    if (server.hasUnsavedEdits) await server.idle();
    await server.recorded();
    if (text.value !== shown && project.text !== saved) {
      throw new Error("an edit on the map has changed the recipe meanwhile; copy your change, and open this again");
    }
    const own =
      text.value === shown ? [] : [/** @type {[string, Bytes]} */ ([recipe, new TextEncoder().encode(text.value)])];
    await server.change([...changes, ...own]);
    [saved, shown] = [project.text, text.value];
    changes.clear();
    await server.idle();
    if (server.state.error) throw new Error(server.state.error);
  };
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    fill(refusal);
    apply.textContent = "Building…";
    await save().then(() => dialog.close(), refuse);
    form.ariaBusy = null;
    apply.textContent = "Save and build";
  };
}

/**
 * Asks before a dialog is closed, or the page left, with changes in it.
 * @param {HTMLDialogElement} dialog @param {() => boolean} isChanged
 */
function guard(dialog, isChanged) {
  const ask = (/** @type {Event} */ event) => {
    if (!isChanged() || confirm("Discard your changes?")) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  dialog.oncancel = ask;
  dialog.querySelector(":scope > .close")?.addEventListener("click", ask, true);
  const warn = (/** @type {Event} */ event) => isChanged() && event.preventDefault();
  addEventListener("beforeunload", warn);
  dialog.addEventListener("close", () => removeEventListener("beforeunload", warn));
}

/**
 * A ledger cannot be removed, since the map would be numbered afresh.
 * @param {string} path @param {Bytes} bytes @param {() => void} remove
 */
function fileLine(path, bytes, remove) {
  const size = el("small", {}, `${grouped(Math.ceil(bytes.length / 1000))} kB`);
  const removal = Object.assign(iconButton("close", `Remove ${path}`, remove), {
    disabled: path.endsWith(".ledger.csv"),
  });
  return el("div", { className: "kept" }, el("span", {}, path), size, removal);
}

/** @param {string[]} notes */
export function openNotes([first, ...guesses]) {
  const where =
    guesses.length > 0 && el("p", { className: "credit" }, "If any of that is wrong, change it under Project.");
  const done = el(
    "div",
    { className: "buttons" },
    button("Go on", () => dialog.close(), { className: "primary" }),
  );
  const lines = guesses.map((guess) => el("p", { className: "credit" }, guess));
  const dialog = openDialog("Your file", el("div", {}, first), ...lines, where, done);
}
