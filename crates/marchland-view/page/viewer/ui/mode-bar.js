// The buttons of the map modes, the legend, and the user's own table.

/** @import { Viewer } from "../viewer.js" */

import { readSheet } from "../data/csv.js";
import { css } from "../modes/palette.js";
import { button, byId, el, fill, row, switcher, toast } from "./dom.js";
import { capitalised, counted, grouped, sentence } from "./words.js";

const MOST_REFUSALS = 2;
/** On a screen no wider than this, an open legend would hide the map. */
const PHONE_WIDTH = 720;

/** @param {Viewer} viewer */
export function addModeBar(viewer) {
  const bar = byId("modes");
  const legend = /** @type {HTMLDetailsElement} */ (byId("legend"));
  const chooser = el("input", { type: "file", accept: ".csv,.tsv,.txt,text/csv", hidden: true });
  const own = button("Your CSV…", () => chooser.click(), { title: "Colour the map by a table with a column of keys" });
  /** Kept, so that a pressed one keeps the keyboard's focus. @type {Map<string, HTMLButtonElement>} */
  let buttons = new Map();
  viewer.on(["mode"], () => {
    const titles = [...new Set(viewer.modes.map((mode) => mode.title))];
    if (titles.join() !== [...buttons.keys()].join()) {
      const keyOf = (/** @type {string} */ title) => viewer.modes.find((mode) => mode.title === title)?.key ?? null;
      buttons = new Map(titles.map((title) => [title, button(title, () => viewer.setMode(keyOf(title)))]));
      fill(bar, ...buttons.values(), own, chooser);
    }
    for (const [title, each] of buttons) each.ariaPressed = String(title === viewer.mode.title);
    // The names of territories are on the map already, but a recipe's own factions are what its map is about.
    const hasOwnFactions = viewer.mode.key === "owner" && viewer.atlas.about.isPolitical && !viewer.atlas.isBoard;
    const isWorthOpening = !viewer.colouring.territories || hasOwnFactions || Boolean(variants(viewer));
    if (innerWidth > PHONE_WIDTH) legend.open = isWorthOpening;
    fill(legend, el("summary", {}, viewer.mode.title), variants(viewer), key(viewer));
  });

  bar.hidden = legend.hidden = false;

  /** @param {File | undefined} file */
  const take = async (file) => {
    if (!file) return;
    const sheet = await readSheet(file);
    const { matched, refusals, warnings } = viewer.setSheet(sheet);
    const news = [
      `${grouped(matched)} of ${counted(sheet.table.lines.length, "row")} in ${file.name} matched a key.`,
      ...refusals.slice(0, MOST_REFUSALS).map((refusal) => `Left out a column, because of ${refusal}.`),
      ...(refusals.length > MOST_REFUSALS ? [`${refusals.length} are left out in all.`] : []),
      ...warnings.map((warning) => `${sentence(warning)}.`),
    ].join(" ");
    toast(refusals.length > 0 ? new Error(news) : news);
  };
  chooser.onchange = () => {
    take(chooser.files?.[0]).catch(toast);
    // The same file may be chosen again once it is mended.
    chooser.value = "";
  };
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    take(event.dataTransfer?.files[0]).catch(toast);
  });
}

/**
 * The years of the owners, or the columns of a table.
 * @param {Viewer} viewer
 */
function variants(viewer) {
  const siblings = viewer.modes.filter((mode) => mode.title === viewer.mode.title);
  const names = siblings.map((mode) => mode.variant ?? mode.key).sort((a, b) => Number(a) - Number(b) || 0);
  const choose = (/** @type {string} */ name) =>
    viewer.setMode(siblings.find((mode) => (mode.variant ?? mode.key) === name)?.key ?? null);
  const isWorthShowing = siblings.length > 1 || viewer.mode.key.startsWith("csv:");
  return isWorthShowing && switcher(names, viewer.mode.variant ?? viewer.mode.key, choose);
}

/** @param {Viewer} viewer */
function key(viewer) {
  const { legend, territories } = viewer.colouring;
  if ("ramp" in legend) {
    const ramp = el("div", { className: "ramp" });
    ramp.style.background = `linear-gradient(to right, ${legend.ramp.map(css)})`;
    const ticks = el("div", { className: "ticks" }, ...legend.ticks.map((tick) => el("span", {}, tick)));
    return el("div", {}, ramp, ticks, legend.unit && el("p", {}, legend.unit));
  }
  const rows = legend.swatches.map(({ word, code, colour, count }) => {
    const territory = { column: legend.column, code };
    // In the mode of locations, a line's code is a location's id.
    const show = () => viewer.visit(viewer.mode.key === "location" ? code : territory);
    const name = viewer.atlas.factionIn(territory)?.shortName || (territories ? word : capitalised(word));
    return row(name, grouped(count), show, css(colour));
  });
  const { rest } = legend;
  return el(
    "div",
    { className: territories ? "list long" : "list" },
    ...rows,
    rest > 0 && el("p", {}, `and ${grouped(rest)} more`),
  );
}
