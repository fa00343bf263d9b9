/** @import { Atlas, Categories } from "../data/atlas.js" */
/** @import { Colouring } from "./colourings.js" */

import { wordOf } from "../data/atlas.js";
import { ownersByYear } from "../data/territory.js";
import { capitalised } from "../ui/words.js";
import { byAmount, byCells, byFaction, byKind, byTerritory } from "./colourings.js";
import { continentColours, DIVERGING, HEIGHTS } from "./palette.js";

/**
 * @typedef {object} Mode
 * @property {string} key As the page's address has it.
 * @property {string} title Modes with one title share a button, and differ by their variants.
 * @property {string} [variant] A year, or a column of the user's table.
 * @property {() => Colouring} colour
 */

/**
 * The modes for which a map has data. The first is the one that it opens in.
 * @param {Atlas} atlas @returns {Mode[]}
 */
export function modesOf(atlas) {
  const { columns, extra, isLand, about } = atlas;
  /** @type {Mode[]} */
  const modes = [];
  /** @param {string} key @param {() => Colouring} colour @param {Partial<Mode>} [more] */
  const add = (key, colour, more) => modes.push({ key, title: capitalised(key), colour, ...more });
  /** @param {Categories} column */
  const isFilled = (column) => column.words.length > 1;

  const years = ownersByYear(atlas);
  const others = Object.keys(extra).filter((key) => !years.some((owners) => owners.key === key));
  for (const { key, year, column } of years.filter(({ column }) => isFilled(column))) {
    const colour = () => (key === "owner" ? byFaction(atlas) : byTerritory(atlas, column, about.colours.owners[key]));
    add(key, colour, { title: "Owner", variant: String(year) });
  }
  const { continents } = atlas;
  if (continents) add(continents.name, () => byTerritory(atlas, continents, continentColours(continents)));
  if (isFilled(columns.country) && !about.levels.includes("country")) {
    add("country", () => byTerritory(atlas, columns.country));
  }
  for (const level of atlas.levels.filter((level) => level !== continents))
    add(level.name, () => byTerritory(atlas, level));
  add("location", () => byTerritory(atlas, { words: ["", ...columns.name.slice(1)], codes: [...isLand.keys()] }));
  for (const key of /** @type {const} */ (["terrain", "vegetation", "climate", "class"])) {
    if (isFilled(columns[key])) add(key, () => byKind(atlas, columns[key]));
  }

  /**
   * @param {string} key
   * @param {import("../data/atlas.js").Numbers} column
   * @param {Parameters<typeof byAmount>[2]} style
   */
  const addAmounts = (key, column, style, share = (/** @type {number} */ _id) => 1) => {
    const amounts = () => column.map((amount, id) => (amount === null || !isLand[id] ? null : amount / share(id)));
    if (column.some(Boolean)) add(key, () => byAmount(atlas, amounts(), style));
  };
  addAmounts("height", columns.elevation_m, { unit: "m", ramp: HEIGHTS, isLinear: true });
  addAmounts("people", columns.population, { unit: "per km²" }, (id) => columns.area_km2[id] || 1);
  addAmounts("value", columns.value, { unit: "× the mean", ramp: DIVERGING, isLinear: true, ends: [0, 2] });
  // What is outside the playable area shows in every mode.
  for (const key of others.filter((key) => key !== "outside" || !atlas.isOutside.includes(1))) {
    const cells = () => columns.key.map((_, id) => wordOf(extra[key], id));
    add(key, () => byCells(atlas, cells()), key === "resource" ? { title: "Resources" } : {});
  }
  return modes;
}
