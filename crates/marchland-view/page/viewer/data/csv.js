// A table of the user's own, joined to the map by key.

/** @import { Atlas, Numbers } from "./atlas.js" */

import { isUnknown, parseNumber } from "../table/numbers.js";
import { Table, tally } from "../table/table.js";

/** @typedef {{ name: string, table: Table }} Sheet */
/**
 * @typedef {object} Column By location id.
 * @property {string} title
 * @property {string[]} cells
 * @property {Numbers} [numbers] If it is a column of numbers.
 * @property {string} unit
 */

const NO_ROW = -1;

/** @param {File} file @returns {Promise<Sheet>} */
export async function readSheet(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  try {
    const table = new Table(bytes, ["key"]);
    if (table.names.length < 2 || table.lines.length === 0) {
      throw new Error("it needs a header, a column of keys and a column of values");
    }
    return { name: file.name, table };
  } catch (error) {
    throw new Error(`Cannot read ${file.name}: ${/** @type {Error} */ (error).message}.`);
  }
}

/**
 * The sheet's other columns by location id. The keys are in the column `key`, or else in the one that matches most.
 * A group's key stands for its members, unless they have rows of their own.
 * `refusals` says why a column is left out.
 * @param {Sheet} sheet @param {Atlas} atlas
 */
export function joinSheet({ table }, atlas) {
  const known = new Set([...atlas.columns.key.slice(1), ...atlas.about.groups.map((group) => group[1])]);
  const texts = table.columns.map((cells) => cells.map((cell) => cell.trim()));
  const matches = texts.map((cells) => cells.filter((cell) => known.has(cell)).length);
  const named = table.names.findIndex((title) => title.toLowerCase() === "key");
  const keyIndex = named >= 0 ? named : matches.indexOf(Math.max(...matches));
  const keys = texts[keyIndex];
  const byKey = new Map(keys.map((key, row) => [key, row]));
  const rowOf = atlas.columns.key.map((key, id) => {
    const ownKeys = [key, ...atlas.levels.map((level) => level.groups[level.codes[id]]?.key)];
    const rows = ownKeys.map((own) => (own ? byKey.get(own) : undefined));
    return rows.find((row) => row !== undefined) ?? NO_ROW;
  });

  /** @type {Column[]} */
  const columns = [];
  const refusals = [];
  for (const [index, name] of table.names.entries()) {
    if (index === keyIndex || !rowOf.some((row) => texts[index][row])) continue;
    const isOwnName = name && table.names.indexOf(name) === index;
    const title = isOwnName ? name : `${name || "column"} ${index + 1}`;
    try {
      const { numbers, unit } = amountsIn(table, index);
      const cells = rowOf.map((row) => texts[index][row] ?? "");
      columns.push({ title, cells, numbers: numbers && rowOf.map((row) => numbers[row] ?? null), unit });
    } catch (error) {
      refusals.push(/** @type {Error} */ (error).message);
    }
  }
  const repeats = table.lines.filter((_, row) => known.has(keys[row]) && byKey.get(keys[row]) !== row);
  const overruled = repeats.map((number) => ({ number }));
  const warnings = [...table.warnings, ...tally("skipped rows whose key comes again below", overruled)];
  return { matched: matches[keyIndex], columns, refusals, warnings };
}

/**
 * A column is of numbers if most of its cells are. A word among them is then refused, and does not make them all words.
 * @param {Table} table @param {number} index
 */
function amountsIn(table, index) {
  const filled = table.columns[index].filter((cell) => !isUnknown(cell));
  const unit = filled.every((cell) => cell.trimEnd().endsWith("%")) ? "%" : "";
  const bare = (/** @type {string} */ cell) => (unit ? cell.replace(/%\s*$/, "") : cell);
  const numeric = filled.filter((cell) => (parseNumber(bare(cell), ".") ?? parseNumber(bare(cell), ",")) !== null);
  if (2 * numeric.length <= filled.length) return { unit: "" };
  return { numbers: table.numbers(index, table.columns[index].map(bare)), unit };
}
