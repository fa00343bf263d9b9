// The first screen.

/** @import { Bytes, Compiler } from "./compiler.js" */
/** @import { Opening } from "./project.js" */
/** @import { Said } from "./questions.js" */
/** @import { Preset, Site } from "./site.js" */
/** @import { Card } from "./store.js" */

import { button, el, fill, iconButton, openDialog, row } from "../viewer/ui/dom.js";
import { sentence } from "../viewer/ui/words.js";
import { describeFetching } from "./compiler.js";
import { chooseFiles, droppedFiles } from "./files.js";
import { Project, Undecided } from "./project.js";
import { ask } from "./questions.js";
import { chooseRegion } from "./region.js";
import { onSite } from "./site.js";
import { deleteMap, listMaps } from "./store.js";

/** @type {Record<string, string>} */
const TITLES = {
  "classic-42": "A classic board",
  "regions-400": "A board of regions",
  invented: "An invented world",
  world: "The whole Earth",
};

/**
 * @param {Site} site @param {Compiler} compiler @param {Error} [trouble] Why the address could not be opened.
 * @returns {Promise<Opening>}
 */
export function chooseStart(site, compiler, trouble) {
  return new Promise((resolve) => {
    const status = el("p", { className: "card", role: "status", hidden: true });
    const say = (/** @type {string} */ text, isFailure = false) => {
      Object.assign(status, { textContent: sentence(text), hidden: !text });
      status.classList.toggle("refusal", isFailure);
    };
    const finish = (/** @type {Opening} */ opening) => {
      screen.remove();
      removeEventListener("hashchange", reload);
      resolve(opening);
    };
    /** @param {() => Promise<Project>} make @param {(question: Undecided) => void} [onQuestion] */
    const open = async (make, onQuestion) => {
      if (screen.ariaBusy) return;
      screen.ariaBusy = "true";
      say("Opening…");
      const stopListening = compiler.listen(({ fetching }) => fetching && say(`${describeFetching(fetching)}…`));
      try {
        finish((await make()).opening);
      } catch (error) {
        say(error instanceof Undecided ? "" : /** @type {Error} */ (error).message, true);
        if (compiler.crash) status.append(" ", button("Load the page again", reload));
        if (error instanceof Undecided) onQuestion?.(error);
      }
      stopListening();
      screen.ariaBusy = null;
    };
    /** @param {Promise<Map<string, Bytes>>} files @param {Said} [said] */
    const openFiles = (files, said = {}) => {
      const make = async () => Project.start(compiler, { files: said }, await files);
      open(make, (question) => ask(question, said, (more) => openFiles(files, more)));
    };
    const openRegion = () => {
      compiler.wake();
      chooseRegion(site, (region) => open(() => Project.start(compiler, { region })));
    };
    /** @param {Preset} preset */
    const presetCard = ({ name, summary, look }) => {
      const start = () => finish({ get: () => Project.ofPreset(compiler, name), name, preset: name });
      return startCard(TITLES[name] ?? name, summary, `${look}picture.jpg`, start);
    };

    const about = "Drag a box, and get its land as locations with natural borders, or as real provinces";
    const region = startCard("A part of the Earth", about, "looks/region.jpg", openRegion);
    const licences = el("a", { href: onSite("licences.txt") }, "Credits and licences");
    const screen = el(
      "section",
      { id: "start", ariaLabel: "Start" },
      el("h1", {}, "Marchland"),
      el("p", {}, "Make the board of a strategy game, edit it on the map, and take it to your engine."),
      keptMaps((name) => open(() => Project.open(name))),
      el("h3", {}, "A new map"),
      el("div", { className: "starts" }, region, ...site.presets.map(presetCard), ownCard(openFiles)),
      el("p", {}, "Maps are built and kept in this browser. Nothing of yours is sent anywhere. ", licences),
      status,
    );
    screen.ondragover = (event) => event.preventDefault();
    screen.ondrop = (event) => {
      event.preventDefault();
      if (event.dataTransfer?.files.length) openFiles(droppedFiles(event.dataTransfer));
    };
    addEventListener("hashchange", reload);
    document.body.append(screen);
    if (trouble) say(trouble.message, true);
  });
}

const reload = () => location.reload();

/** @param {string} title @param {string} about @param {string} picture @param {() => void} onclick */
function startCard(title, about, picture, onclick) {
  const parts = [el("img", { src: onSite(picture), alt: "" }), el("b", {}, title), el("small", {}, about)];
  return el("button", { type: "button", className: "card", ariaLabel: title, onclick }, ...parts);
}

/** @param {(files: Promise<Map<string, Bytes>>) => void} open */
function ownCard(open) {
  return el(
    "div",
    { className: "card own" },
    el("b", {}, "A file of your own"),
    el(
      "small",
      {},
      "Drop it on this page: a drawn coast, a heightmap, a painted map, shapes, towns, or a project's zip",
    ),
    el(
      "div",
      { className: "buttons" },
      button("Choose files…", () => chooseFiles(open)),
      button("Choose a folder…", () => chooseFiles(open, { webkitdirectory: true })),
    ),
  );
}

/** @param {(name: string) => void} open */
function keptMaps(open) {
  const section = el("section", { ariaLabel: "Your maps" });
  /** @param {Card} card */
  const line = ({ name, modified }) => {
    const when = new Date(modified).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const remove = iconButton("close", `Delete ${name}`, () => confirmDeletion(name, show));
    return el(
      "div",
      { className: "kept" },
      row(name, when, () => open(name)),
      remove,
    );
  };
  const show = async () => {
    const cards = await listMaps().catch(() => []);
    fill(section, cards.length > 0 && el("h3", {}, "Your maps"), el("div", { className: "list" }, ...cards.map(line)));
  };
  show();
  return section;
}

/** @param {string} name @param {() => void} then */
function confirmDeletion(name, then) {
  const remove = async () => {
    await deleteMap(name);
    dialog.close();
    then();
  };
  const buttons = [button("Keep it", () => dialog.close()), button("Delete", remove, { className: "primary" })];
  const warning = el("p", {}, "Its recipe, ledger and files will be gone, unless you have downloaded its project.");
  const dialog = openDialog(`Delete ${name}?`, warning, el("div", { className: "buttons" }, ...buttons));
}
