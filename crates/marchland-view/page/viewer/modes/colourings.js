// The ways in which a column becomes colours and a legend.

/** @import { Atlas, Categories, Numbers } from "../data/atlas.js" */

import { wordOf } from "../data/atlas.js";
import { compact, exact } from "../ui/words.js";
import { along, BLANK, continentColours, distinctColours, politicalColours, RISING } from "./palette.js";

/** @typedef {{ word: string, colour: number, count: number, code: number }} Swatch */
/**
 * @typedef {{ column: Categories, swatches: Swatch[], rest: number } | { ramp: number[], ticks: string[], unit: string
 *   }} Legend
 */
/**
 * @typedef {object} Colouring
 * @property {Uint32Array} colours By id. Water is left as it is where this is 0.
 * @property {Categories} [territories] What the strong borders and the large names are of, if not states.
 * @property {Legend} legend
 * @property {(id: number) => string} describe
 */

/** As a package spells one. */
const PLAIN_NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
/** With more words than this, a column is drawn like states. */
const MOST_KINDS = 30;
/** A legend lists the commonest words, up to this many. */
const MOST_SWATCHES = 40;
/** A ramp runs between these quantiles of a sample, so that a few extremes do not take all of it. */
const RAMP_QUANTILES = [0.02, 0.995];
const SAMPLE_SIZE = 2000;
/** Ends that are so many times apart get a logarithmic ramp, which spans no more than the second. */
const LEAST_LOGARITHMIC_RATIO = 100;
const WIDEST_RATIO = 1e4;
/** Land that nobody holds has so much of its continent's colour, and this for the rest. */
const UNHELD_SHARE = 0.3;
const PALE = 0xe9e1c8;

/** @param {Atlas} atlas @param {Categories} column @param {number[]} palette @param {boolean} tintsWater */
function categorical(atlas, column, palette, tintsWater) {
  const colours = new Uint32Array(atlas.end);
  const counts = new Uint32Array(palette.length);
  for (let id = 1; id < atlas.end; id++) {
    const code = column.codes[id];
    if (!atlas.isLand[id] && !(tintsWater && code)) continue;
    colours[id] = palette[code];
    counts[code]++;
  }
  const used = [];
  for (let code = 1; code < counts.length; code++) if (counts[code]) used.push(code);
  const swatches = used
    .sort((a, b) => counts[b] - counts[a])
    .slice(0, MOST_SWATCHES)
    .map((code) => ({ word: column.words[code], code, colour: palette[code], count: counts[code] }));
  return {
    colours,
    legend: { column, swatches, rest: used.length - swatches.length },
    describe: (/** @type {number} */ id) => wordOf(column, id),
  };
}

/**
 * Kinds of ground, such as terrain.
 * @param {Atlas} atlas @param {Categories} column @returns {Colouring}
 */
export function byKind(atlas, column) {
  const known = new Map(atlas.about.colours.types);
  const colouring = categorical(atlas, column, distinctColours(column.words, known), true);
  const order = [...known.keys()].reverse();
  colouring.legend.swatches.sort((a, b) => order.indexOf(b.word) - order.indexOf(a.word));
  return colouring;
}

/**
 * States or groups.
 * @param {Atlas} atlas @param {Categories} column
 * @param {import("../data/atlas.js").Palette} [given] Their colours, if the map has them.
 * @returns {Colouring}
 */
export function byTerritory(atlas, column, given) {
  const known = new Map(given);
  const palette = given ? column.words.map((word) => known.get(word) ?? BLANK) : politicalColours(atlas, column);
  return { ...categorical(atlas, column, palette, false), territories: column };
}

/**
 * Who holds the land. On a board, what nobody holds has a pale tone of its continent, and the strong borders are theirs.
 * @param {Atlas} atlas @returns {Colouring}
 */
export function byFaction(atlas) {
  const { columns, continents, about } = atlas;
  const colouring = byTerritory(atlas, columns.owner, about.colours.owners.owner);
  if (!continents) return colouring;
  const tones = new Map(continentColours(continents));
  for (const id of atlas.where((id) => atlas.isLand[id] === 1 && columns.owner.codes[id] === 0)) {
    colouring.colours[id] = along([PALE, tones.get(wordOf(continents, id)) ?? BLANK], UNHELD_SHARE);
  }
  const describe = (/** @type {number} */ id) =>
    [columns.owner, continents].flatMap((column) => wordOf(column, id) || []).join(" · ");
  return { ...colouring, territories: continents, describe };
}

/**
 * Amounts, on a ramp that leaves out the extremes and is logarithmic where they are far apart.
 * @param {Atlas} atlas @param {Numbers} amounts
 * @param {{ unit?: string, ramp?: number[], isLinear?: boolean, ends?: number[], format?: typeof exact }} style
 * @returns {Colouring}
 */
export function byAmount(atlas, amounts, { unit = "", ramp = RISING, isLinear = false, ends, format = compact } = {}) {
  const known = atlas.where((id) => amounts[id] !== null);
  const stride = Math.ceil(known.length / SAMPLE_SIZE);
  const sample = new Float64Array(
    known.filter((_, index) => index % stride === 0).map((id) => amounts[id] ?? 0),
  ).sort();
  /** @param {Float64Array} sorted */
  const range = (sorted) => RAMP_QUANTILES.map((share) => sorted[Math.round(share * (sorted.length - 1))] ?? 0);
  const positive = range(sample.filter((amount) => amount > 0));
  const isLogarithmic = !isLinear && sample[0] >= 0 && positive[1] > LEAST_LOGARITHMIC_RATIO * positive[0];
  const [low, high] = isLogarithmic
    ? [Math.max(positive[0], positive[1] / WIDEST_RATIO), positive[1]].map(Math.log)
    : (ends ?? range(sample));

  const steps = Array.from({ length: 256 }, (_, step) => along(ramp, step / 255));
  const colours = new Uint32Array(atlas.isLand).map((isLand) => isLand * BLANK);
  for (const id of known) {
    const amount = amounts[id] ?? 0;
    const share = ((isLogarithmic ? Math.log(Math.max(amount, 0)) : amount) - low) / (high - low || 1);
    colours[id] = steps[Math.round(255 * Math.min(Math.max(share, 0), 1))];
  }
  const ticks = [low, (low + high) / 2, high].map((tick) =>
    compact(isLogarithmic ? Number(Math.exp(tick).toPrecision(2)) : tick),
  );
  /** @param {number} id */
  const describe = (id) => (amounts[id] === null ? "" : `${format(amounts[id])} ${unit}`.trim());
  return { colours, legend: { ramp, ticks, unit }, describe };
}

/**
 * A column of the recipe's own, which may hold anything. Its numbers have decimal points.
 * @param {Atlas} atlas @param {string[]} cells @returns {Colouring}
 */
export function byCells(atlas, cells) {
  const numbers = cells.map((cell) => (PLAIN_NUMBER.test(cell) ? Number(cell) : null));
  const isNumeric = cells.every((cell, id) => numbers[id] !== null || !cell);
  const hasNumbers = isNumeric && numbers.some((number) => number !== null);
  return hasNumbers ? byAmount(atlas, numbers, { format: exact }) : byWords(atlas, cells);
}

/**
 * A column of the user's table.
 * @param {Atlas} atlas @param {import("../data/csv.js").Column} column @returns {Colouring}
 */
export function byColumn(atlas, { cells, unknowns, numbers, unit }) {
  return numbers ? byAmount(atlas, numbers, { unit, format: exact }) : byWords(atlas, cells, unknowns);
}

/**
 * Words, or `#rrggbb` colours.
 * @param {Atlas} atlas @param {string[]} cells @param {string[]} unknowns @returns {Colouring}
 */
function byWords(atlas, cells, unknowns = []) {
  const words = [...new Set(["", ...cells])];
  const codeOf = new Map(words.map((word, code) => [word, code]));
  const column = { words, codes: cells.map((cell) => codeOf.get(cell) ?? 0) };
  const isColour = (/** @type {string} */ word) => /^#[\da-f]{6}$/i.test(word);
  if (words.some(isColour) && words.every((word) => isColour(word) || !word || unknowns.includes(word))) {
    const palette = words.map((word) => (isColour(word) ? Number.parseInt(word.slice(1), 16) || 1 : BLANK));
    return categorical(atlas, column, palette, true);
  }
  return words.length > MOST_KINDS ? byTerritory(atlas, column) : byKind(atlas, column);
}
