// A table of the user's own, joined to the map by key.

/** @import { Atlas } from "./atlas.js" */

/** @typedef {{ name: string, header: string[], rows: string[][] }} Sheet */

/**
 * Reads a file as spreadsheets save it: with commas, semicolons or tabs, in UTF-8, UTF-16 or Windows-1252.
 * @param {File} file
 */
export async function readSheet(file) {
  const text = decode(new Uint8Array(await file.arrayBuffer())).replace(/^sep=.\s+/, "");
  const firstLine = text.trimStart().split(/[\r\n]/, 1)[0];
  const [separator] = [",", ";", "\t"].sort((a, b) => firstLine.split(b).length - firstLine.split(a).length);
  const [header, ...rows] = split(text, separator).filter((row) => row.some(Boolean));
  if (!header || header.length < 2 || rows.length === 0) {
    throw new Error(`${file.name} needs a header, a column of keys and a column of values.`);
  }
  return { name: file.name, header, rows };
}

/** @param {Uint8Array} bytes */
function decode(bytes) {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return new TextDecoder("utf-16le").decode(bytes);
  const text = new TextDecoder().decode(bytes);
  return text.includes("\ufffd") ? new TextDecoder("windows-1252").decode(bytes) : text;
}

/** @param {string} text @param {string} separator */
function split(text, separator) {
  const cell = new RegExp(`(?: *"((?:[^"]|"")*)" *|([^${separator}\\r\\n]*))(${separator}|\\r\\n?|\\n|$)`, "gy");
  /** @type {string[][]} */
  const rows = [[]];
  for (const [, quoted, bare, end] of text.matchAll(cell)) {
    rows[rows.length - 1].push((quoted?.replaceAll('""', '"') ?? bare).trim());
    if (end !== separator) rows.push([]);
  }
  return rows;
}

/**
 * The sheet's other columns by location id. The keys are in the column `key`, or else in the one that matches most.
 * A group's key stands for its members, unless they have rows of their own.
 * @param {Sheet} sheet @param {Atlas} atlas
 */
export function joinSheet({ header, rows }, atlas) {
  const keys = new Set([...atlas.columns.key, ...atlas.about.groups.map((group) => group[1])]);
  const matches = header.map((_, index) => rows.filter((row) => keys.has(row[index])).length);
  const named = header.findIndex((title) => title.toLowerCase() === "key");
  const keyIndex = named >= 0 ? named : matches.indexOf(Math.max(...matches));
  const byKey = new Map(rows.map((row) => [row[keyIndex], row]));
  const rowOf = atlas.columns.key.map((key, id) => {
    const ownKeys = [key, ...atlas.levels.map((level) => level.groups[level.codes[id]]?.key)];
    return ownKeys.map((own) => (own ? byKey.get(own) : undefined)).find(Boolean);
  });
  const columns = header.map((title, index) => ({ title, cells: rowOf.map((row) => row?.[index] ?? "") }));
  return { matched: matches[keyIndex], columns: columns.filter((_, index) => index !== keyIndex) };
}
