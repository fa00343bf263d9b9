// A table of the user's own, joined to the map by key.

/** @import { Atlas, Numbers } from "./atlas.js" */

import { Rust } from "./rust.js";

/** @typedef {{ columns: TableColumn[], lines: number[], warnings: string[] }} Table `lines` has each row's line. */
/**
 * @typedef {object} TableColumn By row, as `marchland-page/src/sheet.rs` describes it.
 * @property {string} name
 * @property {string[]} cells
 * @property {string[]} unknowns
 * @property {boolean} isNumeric
 * @property {string} unit
 * @property {import("./rust.js").Answer<Numbers>} numbers
 */
/** @typedef {{ name: string, table: Table }} Sheet */
/**
 * @typedef {object} Column By location id.
 * @property {string} title
 * @property {string[]} cells
 * @property {string[]} unknowns The cells that say there is no figure.
 * @property {Numbers} [numbers] If it is a column of numbers.
 * @property {string} unit
 */

const NO_ROW = -1;

/** @param {File} file @returns {Promise<Sheet>} */
export async function readSheet(file) {
  try {
    const answer = (await Rust.start()).readSheet(await file.arrayBuffer());
    if ("Err" in answer) throw new Error(answer.Err);
    const table = answer.Ok;
    if (table.columns.length < 2 || table.lines.length === 0) {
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
  const names = table.columns.map(({ name }) => name);
  const texts = table.columns.map(({ cells }) => cells.map((cell) => cell.trim()));
  const matches = texts.map((cells) => cells.filter((cell) => known.has(cell)).length);
  const named = names.findIndex((title) => title.toLowerCase() === "key");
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
  for (const [index, { name, unknowns, isNumeric, unit, numbers }] of table.columns.entries()) {
    if (index === keyIndex || !rowOf.some((row) => texts[index][row])) continue;
    const isOwnName = name && names.indexOf(name) === index;
    const title = isOwnName ? name : `${name || "column"} ${index + 1}`;
    const column = { title, cells: rowOf.map((row) => texts[index][row] ?? ""), unknowns };
    if (!isNumeric) columns.push({ ...column, unit: "" });
    else if ("Err" in numbers) refusals.push(numbers.Err);
    else columns.push({ ...column, numbers: rowOf.map((row) => numbers.Ok[row] ?? null), unit });
  }
  const repeats = table.lines.filter((_, row) => known.has(keys[row]) && byKey.get(keys[row]) !== row);
  const first = repeats.slice(0, 3).map((line) => `row ${line}`);
  const skipped = `skipped rows whose key comes again below: ${repeats.length} in all, from ${first.join(", ")}`;
  const warnings = [...table.warnings, ...(repeats.length > 0 ? [skipped] : [])];
  return { matched: matches[keyIndex], columns, refusals, warnings };
}
