// The page's WebAssembly, on the tables that the compiler's reader is held to. These need no browser.
// If only these fail, it is stale: run scripts/renew-page-wasm.

import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { startRust } from "./rust.js";

const CASES = JSON.parse(readFileSync(new URL("../../marchland-formats/tests/files/tables.json", import.meta.url)));

const encode = (text, encoding = "utf8") =>
  encoding === "utf-16be" ? Buffer.from(text, "utf16le").swap16() : Buffer.from(text, encoding);

for (const { name, text, encoding, texts = {}, numbers = {}, warnings = [], refusal } of CASES) {
  test(`a table with ${name}`, () => {
    const { Ok: table, Err } = startRust().readSheet(encode(text, encoding));
    if (refusal) return expect(Err).toContain(refusal);
    const named = (wanted) => table.columns.find((column) => column.name.toLowerCase() === wanted);
    expect(table.warnings).toEqual(warnings);
    for (const [column, cells] of Object.entries(texts)) expect(named(column).cells).toEqual(cells);
    for (const [column, expected] of Object.entries(numbers)) {
      const answer = Array.isArray(expected) ? { Ok: expected } : { Err: expect.stringContaining(expected) };
      expect(named(column).numbers).toEqual(answer);
    }
  });
}
