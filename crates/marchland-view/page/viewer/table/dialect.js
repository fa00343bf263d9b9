// Tells what separates a table's cells and where its header is, and splits it. It follows the compiler's
// `table/dialect.rs` and `table/header.rs`.

/** @import { Flaw } from "./quotes.js" */

import { mendQuotes } from "./quotes.js";

/**
 * @typedef {object} Row
 * @property {string[]} cells
 * @property {number} number Its line, as an editor counts.
 * @property {Flaw} [flaw] The worst in any of its cells.
 * @property {boolean} isCutOff The file ends with it, and with no line end.
 */

/** Of equals the last wins, and commas are the likeliest to be part of the cells. */
const DELIMITERS = ["|", ",", ";", "\t"];
/** The delimiter and the header are told from this much of a table. */
const SAMPLE_LETTERS = 1 << 18;
const SAMPLE_ROWS = 50;

/**
 * The rows that are not blank, and which of them is the header.
 * @param {string} text @param {string[]} wanted Columns that help to find the header, in lower case.
 */
export function splitTable(text, wanted) {
  // Excel takes a first line such as `sep=;` for the delimiter.
  const declared = text.match(/^sep=([|,;\t])[\r\n]/)?.[1];
  const delimiter = declared ?? likeliestDelimiter(text.slice(0, SAMPLE_LETTERS), wanted);
  const rows = split(declared ? text.slice("sep=;".length) : text, delimiter);
  return { delimiter, rows, headerIndex: findHeader(rows.slice(0, SAMPLE_ROWS), wanted) };
}

/** @param {string} text @param {string[]} wanted */
function likeliestDelimiter(text, wanted) {
  const fits = DELIMITERS.map((delimiter) => {
    const rows = split(text, delimiter).slice(0, SAMPLE_ROWS);
    const header = rows[findHeader(rows, wanted)]?.cells ?? [];
    return {
      delimiter,
      wantedColumns: countWanted(header, wanted),
      asWideAsHeader: rows.filter(({ cells }) => cells.length === Math.max(header.length, 2)).length,
      rowsSplit: rows.filter(({ cells }) => cells.length > 1).length,
    };
  });
  fits.sort(
    (a, b) => a.wantedColumns - b.wantedColumns || a.asWideAsHeader - b.asWideAsHeader || a.rowsSplit - b.rowsSplit,
  );
  const best = fits[fits.length - 1];
  return best.rowsSplit > 0 ? best.delimiter : ",";
}

/**
 * The first row with the most wanted columns; or else the first that fills over half of the table's width.
 * @param {Row[]} rows @param {string[]} wanted
 */
function findHeader(rows, wanted) {
  const filled = rows.map(({ cells }) => cells.filter((cell) => cell.trim()).length);
  const widest = Math.max(...filled);
  const scores = rows.map(({ cells }, index) => 2 * countWanted(cells, wanted) + Number(2 * filled[index] > widest));
  return scores.indexOf(Math.max(...scores));
}

/** @param {string[]} names @param {string[]} wanted */
const countWanted = (names, wanted) =>
  wanted.filter((column) => names.some((name) => name.trim().toLowerCase() === column)).length;

/** @param {string} raw @param {string} delimiter @returns {Row[]} */
function split(raw, delimiter) {
  const { text, hasQuoting, flaws } = mendQuotes(raw, delimiter);
  const quoted = hasQuoting ? '"([^"]*(?:""[^"]*)*)"' : "(?!)()";
  const pattern = new RegExp(`(?:${quoted}|([^${delimiter}\\r\\n]*))([${delimiter}]|\\r\\n?|\\n|$)`, "gy");
  const rows = [];
  /** @type {Row} */
  let row = { cells: [], number: 1, isCutOff: false };
  let line = 1;
  for (const match of text.matchAll(pattern)) {
    const [whole, inQuotes, bare, end] = match;
    row.cells.push(bare ?? inQuotes.replaceAll('""', '"'));
    if (row.flaw !== "unclosed") row.flaw = flaws.get(match.index) ?? row.flaw;
    line += whole.match(/\r\n?|\n/g)?.length ?? 0;
    if (end === delimiter) continue;
    if (row.cells.some((cell) => cell.trim())) rows.push({ ...row, isCutOff: end === "" });
    row = { cells: [], number: line, isCutOff: false };
  }
  return rows;
}
