// The project and its exports, each as a zip.

/** @import { Project } from "./project.js" */
/** @import { Server } from "./server.js" */
/** @import { Site } from "./site.js" */

import { el, fill, openDialog, row } from "../viewer/ui/dom.js";
import { sentence } from "../viewer/ui/words.js";
import { Compiler } from "./compiler.js";

/** @typedef {[target: string, title: string, about: string, next?: string]} Download */

/** @type {Record<string, Download[]>} */
const DOWNLOADS = {
  "To keep": [
    ["project", "Project", "Recipe, ledger and your files", "Drop the zip on the first screen to open it again."],
    ["package", "Package", "For the runtimes"],
  ],
  "For an engine": [
    ["godot", "Godot", "A project that runs at once", "Unzip it, import project.godot in Godot 4, and press Play."],
    ["gltf", "glTF", "A mesh for each location"],
    ["json", "JSON", "A browser game's whole board"],
    ["geometry", "JSON with geometry", "And plain polygons"],
    ["web", "Web page", "This viewer, read-only", "Unzip it, and put the folder on any web host."],
  ],
  "As shapes": [
    ["svg", "SVG", "To draw on or print"],
    ["geojson", "GeoJSON", "For QGIS or Leaflet"],
    ["topojson", "TopoJSON", "For d3"],
  ],
  "As a mod": [
    ["hoi4", "Hearts of Iron IV", ""],
    ["ck3", "Crusader Kings III", ""],
    ["vic3", "Victoria 3", ""],
    ["eu5", "Europa Universalis V", ""],
    ["triplea", "TripleA", ""],
  ],
};
/** A browser may ask where to save, and read the file only then. */
const LINK_LIFE_MS = 600_000;

/** @param {Site} site @param {Server} server @param {Project} project */
export function openDownloads(site, server, project) {
  const status = el("div", { className: "outcome", role: "status" });
  const tell = (/** @type {(Node | false)[]} */ ...parts) => {
    fill(status, ...parts);
    status.scrollIntoView({ block: "nearest" });
  };
  /** @param {Download} download */
  const fetchZip = async ([target, title, , next]) => {
    if (dialog.ariaBusy) return;
    dialog.ariaBusy = "true";
    tell(el("p", {}, `Making the zip: ${title}…`), el("progress", {}));
    try {
      const { value, bytes } = await (target === "project" ? zipProject(site, server, project) : zip(server, target));
      save(`${value.name}.zip`, bytes);
      const lines = [next, ...value.next_steps, ...value.notes].filter(Boolean);
      tell(el("b", {}, `Downloaded ${value.name}.zip`), ...lines.map((line) => el("p", {}, sentence(line))));
    } catch (error) {
      tell(el("p", { className: "refusal" }, sentence(/** @type {Error} */ (error).message)));
    }
    dialog.ariaBusy = null;
  };
  const sections = Object.entries(DOWNLOADS).map(([heading, downloads]) => {
    const lines = downloads.map((download) => row(download[1], download[2], () => fetchZip(download)));
    return el("section", {}, el("h3", {}, heading), ...lines);
  });
  const dialog = openDialog("Download", el("div", { className: "columns" }, ...sections), status);
  dialog.classList.add("wide");
}

/** @param {Server} server @param {string} target */
async function zip(server, target) {
  await server.idle();
  return server.compiler.ask({ export: target });
}

/**
 * Work must be able to leave the tab even when the compiler has stopped or is busy, and then another packs it.
 * @param {Site} site @param {Server} server @param {Project} project
 */
async function zipProject(site, server, project) {
  await server.recorded();
  const compiler = server.isUnavailable ? new Compiler(site) : server.compiler;
  if (compiler !== server.compiler) await compiler.load(project.files);
  return compiler.ask({ pack: project.card.recipe }).finally(() => compiler === server.compiler || compiler.stop());
}

/** @param {string} name @param {import("./compiler.js").Bytes} bytes */
function save(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/zip" }));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), LINK_LIFE_MS);
}
