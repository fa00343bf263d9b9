// The page's reader of tables, on the cases that the compiler's is held to. These need no browser.

import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { Table } from "../page/viewer/table/table.js";

const CASES = JSON.parse(readFileSync(new URL("../../marchland-formats/tests/files/tables.json", import.meta.url)));

const encode = (text, encoding = "utf8") =>
  encoding === "utf-16be" ? Buffer.from(text, "utf16le").swap16() : Buffer.from(text, encoding);

for (const { name, text, encoding, texts = {}, numbers = {}, warnings = [], refusal } of CASES) {
  test(`a table with ${name}`, () => {
    const read = () => new Table(encode(text, encoding), ["key"]);
    if (refusal) return expect(read).toThrow(refusal);
    const table = read();
    const indexOf = (column) => table.names.findIndex((own) => own.toLowerCase() === column);
    expect(table.warnings).toEqual(warnings);
    for (const [column, cells] of Object.entries(texts)) expect(table.columns[indexOf(column)]).toEqual(cells);
    for (const [column, expected] of Object.entries(numbers)) {
      if (Array.isArray(expected)) expect(table.numbers(indexOf(column))).toEqual(expected);
      else expect(() => table.numbers(indexOf(column))).toThrow(expected);
    }
  });
}
