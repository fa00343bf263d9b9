// Reads CSV and its kin as the compiler does. `marchland-formats/tests/files/tables.json` holds both to the same cases.

/** @import { Row } from "./dialect.js" */
/** @import { Mark } from "./numbers.js" */

import { splitTable } from "./dialect.js";
import { parseNumber, readingOf } from "./numbers.js";

const UNCLOSED = "a cell opens a quote and does not end with it; close it, and double any quote inside";
const AMBIGUOUS =
  "could have decimals or thousands; take out the thousands separators or, if it has decimals, add a 0 at its end";

export class Table {
  /** @type {Mark | undefined} How to read `1,234` when no column settles it. */
  #usualMark;

  /**
   * Throws an error that names the row and the cause if the file could mean two things.
   * @param {Uint8Array} bytes @param {string[]} wanted Columns that help to find the header, in lower case.
   */
  constructor(bytes, wanted) {
    const { delimiter, rows, headerIndex } = splitTable(decode(bytes), wanted);
    const header = rows[headerIndex];
    if (!header) throw new Error("the file is empty; download or export it again");
    if (header.flaw === "unclosed") throw new Error(`row ${header.number}: ${UNCLOSED}`);
    const width = header.cells.length;
    const below = rows.slice(headerIndex + 1);
    const notes = below.filter((row) => isNote(row, width));
    const data = below.filter((row) => !isNote(row, width));
    for (const row of data) check(row, width);
    const short = data.filter((row) => row.cells.length < width);
    const flawed = data.filter((row) => row.flaw);

    this.#usualMark = delimiter === "," ? "." : undefined;
    this.names = header.cells.map((name) => unguarded(name).trim());
    /** The cells of each column, as given. */
    this.columns = this.names.map((_, column) => data.map((row) => unguarded(row.cells[column] ?? "")));
    /** Each row's line in the file. */
    this.lines = data.map((row) => row.number);
    this.warnings = [
      ...tally("skipped notes among the rows", notes),
      ...tally("filled short rows with empty cells", short),
      ...tally("kept stray quotes as text", flawed),
    ];
  }

  /**
   * A column's cells as numbers, with decimal commas or thousands separators where they allow one reading.
   * @param {number} column @param {string[]} cells Its cells, if the caller has taken a unit off them.
   */
  numbers(column, cells = this.columns[column]) {
    /** @param {number} index @param {string} cause */
    const refusal = (index, cause) =>
      new Error(
        `row ${this.lines[index]}: \`${cells[index].slice(0, 100)}\` in column \`${this.names[column]}\` ${cause}`,
      );
    const { only, ambiguous, invalid } = readingOf(cells);
    if (invalid !== undefined) {
      throw refusal(invalid, "is not a number, or not written like those above it; correct it or leave it empty");
    }
    const mark = ambiguous === undefined ? (only ?? ".") : this.#markOfOtherColumns();
    if (mark) return cells.map((cell) => parseNumber(cell, mark));
    throw refusal(ambiguous ?? 0, AMBIGUOUS);
  }

  #markOfOtherColumns() {
    const marks = new Set(this.columns.flatMap((cells) => readingOf(cells).only ?? []));
    return marks.size > 1 ? undefined : ([...marks][0] ?? this.#usualMark);
  }
}

/**
 * By the byte-order mark, or else as UTF-8. Nothing guesses.
 * @param {Uint8Array} bytes
 */
function decode(bytes) {
  const start = (bytes[0] << 8) | bytes[1];
  const encoding = start === 0xfffe ? "utf-16le" : start === 0xfeff ? "utf-16be" : "utf-8";
  const advice = "save it as CSV UTF-8";
  if (start === 0x504b && bytes[2] === 3) throw new Error(`this is a workbook or an archive; ${advice}`);
  let text;
  try {
    text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new Error(`the text is not ${encoding.toUpperCase()}; ${advice}`);
  }
  if (text.includes("\0")) throw new Error(`it has a NUL byte, so it is no plain text; ${advice}`);
  // DOS programs end a file with Ctrl-Z.
  while (text.endsWith("\x1a")) text = text.slice(0, -1);
  return text;
}

/**
 * A footnote or a comment.
 * @param {Row} row @param {number} width
 */
function isNote({ cells, flaw }, width) {
  return width > 1 && ((cells.length === 1 && !flaw) || (cells.length !== width && cells[0].startsWith("#")));
}

/** @param {Row} row @param {number} width */
function check({ cells, number, flaw, isCutOff }, width) {
  const isShort = cells.length < width;
  const counts = `it has ${cells.length} cells, but the header has ${width}`;
  if (flaw === "unclosed" || (flaw && isShort)) throw new Error(`row ${number}: ${UNCLOSED}`);
  if (cells.slice(width).some((cell) => cell.trim())) {
    throw new Error(`row ${number}: ${counts}; put quotes round any cell that holds the separator`);
  }
  if (isShort && isCutOff) {
    const advice = "download it again or, if the row is whole, end it with a line break";
    throw new Error(`row ${number}: the file is damaged or cut short (${counts}); ${advice}`);
  }
}

/**
 * Takes off the apostrophe that keeps a spreadsheet from running a cell such as `=1+1`.
 * @param {string} cell
 */
const unguarded = (cell) => (/^'+[=+@-]/.test(cell) ? cell.slice(1) : cell);

/**
 * A warning that says what was done to some rows, if there are any.
 * @param {string} what @param {{ number: number }[]} rows
 */
export function tally(what, rows) {
  const first = rows.slice(0, 3).map((row) => `row ${row.number}`);
  return rows.length > 0 ? [`${what}: ${rows.length} in all, from ${first.join(", ")}`] : [];
}
