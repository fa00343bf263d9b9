// The page's WebAssembly, held to `marchland route`. This needs no browser.
// If only this fails, it is stale: run scripts/renew-page-wasm.

import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { expect, test } from "@playwright/test";
import { WAYS } from "../page/viewer/data/route.js";
import { Package } from "./package.js";
import { run } from "./programs.js";
import { startRust } from "./rust.js";

const OPTIONS = { land: ["--by", "land"], road: ["--by", "land", "--roads"], sea: ["--by", "sea"], both: [] };
const JOURNEYS = 12;
/** The grown map has roads, islands, wastes, and two seas that only a canal joins. */
const RECIPES = {
  grown: 'extends = "world"\ngrid = { width = 1024, bounds = [19, 22, 45, 44] }\ncut = { land = 300, water = 40 }',
  merged: 'extends = "regions-400"',
};

for (const [name, recipe] of Object.entries(RECIPES)) {
  test(`routes on a ${name} map are the command's, and so are the refusals`, async () => {
    const folder = mkdtempSync(path.join(tmpdir(), "marchland-routes-"));
    writeFileSync(path.join(folder, "my.toml"), `format = 1\n${recipe}\n`);
    await run(folder, "build", "my.toml", "--offline", "--out", "map");
    const { locations } = new Package(path.join(folder, "map"));
    const rust = startRust();
    expect(rust.openBoard(readFileSync(path.join(folder, "map/tables.bin")))).toEqual({ Ok: null });

    const outcomes = new Set();
    for (let n = 1; n <= JOURNEYS; n++) {
      const [from, to] = [n, n * n + 1].map((turn) => locations[(turn * 7919) % locations.length]);
      for (const [index, way] of WAYS.entries()) {
        const expected = await commandsAnswer(folder, from.key, to.key, ...OPTIONS[way]);
        expect(rust.findRoute(from.id, to.id, index), `${from.key} to ${to.key} by ${way}`).toEqual(expected);
        outcomes.add(expected.Err ? "refused" : expected.Ok.ends[0] === Number(from.id) ? "found" : "from the coast");
      }
    }
    expect([...outcomes].sort()).toEqual(["found", "from the coast", "refused"]);
    rmSync(folder, { recursive: true });
  });
}

async function commandsAnswer(folder, ...words) {
  try {
    const { from, to, legs } = JSON.parse((await run(folder, "route", "map", ...words, "--json")).stdout);
    const steps = legs.map((leg) => ({ from: leg.from.id, to: leg.to.id, kind: leg.kind }));
    return { Ok: { ends: [from.id, to.id], legs: steps } };
  } catch ({ stderr }) {
    return { Err: stderr.match(/^error: (.*?)(: see --open)?$/m)[1] };
  }
}
