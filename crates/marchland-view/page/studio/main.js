// The studio: a first screen, and then the viewer with the compiler in a worker behind it.
// `?map=NAME` opens a map that this browser keeps, and `#preset=NAME` a preset.

/** @import { Opening } from "./project.js" */
/** @import { Site } from "./site.js" */

import { answerWith } from "../viewer/data/fetch.js";
import { main as view } from "../viewer/main.js";
import { toast } from "../viewer/ui/dom.js";
import { addBar } from "./bar.js";
import { Compiler } from "./compiler.js";
import { Project } from "./project.js";
import { openNotes } from "./project-dialog.js";
import { Server } from "./server.js";
import { loadSite } from "./site.js";
import { chooseStart } from "./start.js";

export async function main() {
  const site = await loadSite();
  const compiler = new Compiler(site);
  const asked = await fromAddress(site, compiler).catch((/** @type {Error} */ error) => error);
  const isAsked = asked !== undefined && !(asked instanceof Error);
  const { get, name, preset } = isAsked ? asked : await chooseStart(site, compiler, asked);
  // Back then leads to the first screen.
  if (!isAsked) history.pushState(null, "", location.pathname);

  const look = site.presets.find(({ name }) => name === preset)?.look;
  // A look is soon on screen if it has the line to itself.
  let onShown = () => {};
  /** @type {Promise<void>} */
  const isShown = new Promise((resolve) => {
    onShown = resolve;
  });
  const project = look ? isShown.then(get) : get();
  const server = new Server(compiler, project, { name, look });
  answerWith((address, options) => server.answer(address, options));
  addBar(site, server, project);
  addEventListener("beforeunload", (event) => server.hasUnsavedEdits && event.preventDefault());
  addEventListener("drop", turnAwayAllButTables, true);
  project.then(follow, () => {});
  await view(onShown);
}

/** @param {Site} site @param {Compiler} compiler @returns {Promise<Opening | undefined>} */
async function fromAddress(site, compiler) {
  const parts = new URLSearchParams(location.hash.slice(1));
  const [preset, name] = [parts.get("preset"), new URLSearchParams(location.search).get("map")];
  if (preset === null) return name === null ? undefined : (await Project.open(name)).opening;
  parts.delete("preset");
  history.replaceState(null, "", `${location.pathname}${parts.size ? `#${parts}` : ""}`);
  const get = () => Project.ofPreset(compiler, preset);
  // One with a look can be shown before the compiler has come.
  return site.presets.some(({ name }) => name === preset) ? { get, name: preset, preset } : (await get()).opening;
}

/** Keeps the map's name in the address, and its work from being lost. @param {Project} project */
function follow(project) {
  const query = () => `?${new URLSearchParams({ map: project.card.name })}`;
  project.onRename = () => history.replaceState(null, "", query() + location.hash);
  project.onRename();
  const isElsewhere = () => location.search !== query() || new URLSearchParams(location.hash.slice(1)).has("preset");
  addEventListener("popstate", () => isElsewhere() && location.reload());
  addEventListener("beforeunload", (event) => project.isStored || event.preventDefault());
  if (project.notes.length) openNotes(project.notes);
}

/** The viewer takes whatever is dropped on the map for a table. @param {DragEvent} event */
function turnAwayAllButTables(event) {
  const name = event.dataTransfer?.files[0]?.name;
  if (!name || /\.(csv|tsv|tab|txt)$/i.test(name) || document.querySelector("dialog[open] textarea")) return;
  event.preventDefault();
  event.stopPropagation();
  toast(`To start a map from ${name}, press Maps and drop it there. To add it to this one, press Project.`);
}
