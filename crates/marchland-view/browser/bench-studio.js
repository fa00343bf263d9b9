// Times the studio against the program on one thread, and counts what it fetches: `npm run bench:studio [PRESET]...`.
// It prints, and judges nothing.

import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { chromium } from "@playwright/test";
import { host } from "./host.js";
import { launchOptions, run } from "./programs.js";
import { built, SITE } from "./studio.js";

/** Each with its card. */
const PRESETS = {
  "classic-42": "A classic board",
  "regions-400": "A board of regions",
  invented: "An invented world",
  world: "The whole Earth",
};
const folder = mkdtempSync(path.join(tmpdir(), "marchland-bench-"));
const megabytes = (site) => ([...site.sent.values()].reduce((sum, bytes) => sum + bytes, 0) / 1e6).toFixed(1);

async function natively(preset) {
  await run(folder, "init", preset, "--out", `${preset}.toml`);
  const start = performance.now();
  await run(folder, "build", `${preset}.toml`, "--no-cache", "--threads", "1");
  return performance.now() - start;
}

async function inBrowser(work) {
  const [site, browser] = await Promise.all([host(SITE), chromium.launch(launchOptions)]);
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  page.setDefaultTimeout(600_000);
  return work(page, site).finally(() => browser.close());
}

/** From the data's arrival to the package, with no map on screen: here the drawing would take the processor too. */
function inStudio(preset) {
  return inBrowser(async (page, site) => {
    await page.goto(site.url);
    const recipe = readFileSync(path.join(folder, `${preset}.toml`), "utf8");
    return page.evaluate(async (recipe) => {
      const [{ Compiler }, { loadSite }] = await Promise.all([
        import("./studio/compiler.js"),
        import("./studio/site.js"),
      ]);
      const compiler = new Compiler(await loadSite());
      await compiler.load(new Map([["map.toml", new TextEncoder().encode(recipe)]]));
      let start = performance.now();
      const ended = new Promise((resolve, reject) =>
        compiler.listen(({ fetching, warnings, state, crash }) => {
          if (fetching === null) start = performance.now();
          if (warnings) resolve(performance.now() - start);
          if (crash || state?.error) reject(new Error(crash ?? state.error));
        }),
      );
      await compiler.ask({ open: { recipe: "map.toml", most_pixels: 2 ** 31 } });
      return ended;
    }, recipe);
  });
}

function transfer(preset) {
  return inBrowser(async (page, site) => {
    await page.goto(site.url);
    await page.getByRole("button", { name: PRESETS[preset] }).click();
    await page.waitForFunction(() => performance.getEntriesByName("drawn").length);
    const first = megabytes(site);
    await built(page);
    return [first, megabytes(site)];
  });
}

console.log("| Preset | Program | Studio | Ratio | Fetched when a map shows | When it can be edited |");
for (const preset of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PRESETS)) {
  const [native, studio, [first, all]] = [await natively(preset), await inStudio(preset), await transfer(preset)];
  const seconds = (ms) => `${(ms / 1000).toFixed(1)} s`;
  console.log(
    `| ${preset} | ${seconds(native)} | ${seconds(studio)} | ${(studio / native).toFixed(1)} | ${first} MB | ${all} MB |`,
  );
}
rmSync(folder, { recursive: true });
