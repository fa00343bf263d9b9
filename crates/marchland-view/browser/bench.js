// Times the viewer on the full world, with software rendering: `npm run bench`. It prints, and judges nothing.
//
//   npm run bench                  opening, the modes, and one more edit after 200
//   npm run bench -- --edits N     only the edits, after N of them
//   npm run bench -- PACKAGE       only opening and the modes, with no build

import { appendFileSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { chromium } from "@playwright/test";
import { send } from "./commands.js";
import { COMMANDS, entries, pairs } from "./edits.js";
import { Package } from "./package.js";
import { launchOptions, run, view } from "./programs.js";

const EDITS = 200;
const TRIES = 3;
const SEED = 14;
/** After a new map, the page works out its other modes. A designer takes at least this long over the next edit. */
const PAUSE_MS = 4000;

const { values, positionals } = parseArgs({ options: { edits: { type: "string" } }, allowPositionals: true });
const [given] = positionals;
const folder = mkdtempSync(path.join(tmpdir(), "marchland-bench-"));
// A cache from an earlier run would hold the very edits that are timed.
process.env.MARCHLAND_CACHE = path.join(folder, "cache");
const report = (what, ms) => console.log(`${Math.round(ms).toString().padStart(7)} ms  ${what}`);

async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Opens a subject in a new browser and a new server. */
async function inPage(subject, work) {
  const server = await view(folder, subject);
  const browser = await chromium.launch(launchOptions);
  try {
    const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
    page.setDefaultTimeout(600_000);
    await page.goto(server.url);
    await work(page);
  } finally {
    await browser.close();
    await server.stop();
  }
}

async function settled(page) {
  for (const selector of ["#curtain[hidden]", "#build[hidden][data-saving=false]", "#map[aria-busy=false]"]) {
    await page.waitForSelector(selector, { state: "attached" });
  }
}

async function timeOpening(page) {
  // Reading a pixel waits until the frame has really been drawn.
  const drawn = () => {
    const gl = document.querySelector("canvas").getContext("webgl2");
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    return performance.now();
  };
  await page.waitForFunction(() => performance.getEntriesByName("drawn").length);
  report("from opening the page to the world on screen, with its names", await page.evaluate(drawn));
  await settled(page);
  report("to the finest relief and the rivers as well", await page.evaluate(drawn));
}

/** The click's own script, and that of the frame which it asks for. */
async function timeModes(page) {
  for (const mode of (await page.locator("#modes [aria-pressed]").all()).reverse()) {
    const name = await mode.textContent();
    const script = await mode.evaluate(async (button) => {
      let frameStart;
      requestAnimationFrame(() => {
        frameStart = performance.now();
      });
      const start = performance.now();
      button.click();
      const click = performance.now() - start;
      await new Promise(requestAnimationFrame);
      return click + performance.now() - frameStart;
    });
    report(`of script to switch to ${name}`, script);
    await settled(page);
    await page.screenshot();
  }
}

/** From a command's being sent to the new borders and record on screen, and how much of that each side took. */
async function timeEdit(page, command, [first, second]) {
  await page.evaluate((key) => location.assign(`#place=${key}`), first.key);
  await page.getByRole("complementary").getByText(first.key, { exact: true }).waitFor();
  await settled(page);
  // The frames that led here must be drawn before the clock starts.
  await page.screenshot();
  await sleep(PAUSE_MS);
  const record = await page.getByRole("complementary").textContent();

  // Nothing polls meanwhile, since that would take the processor from what is timed.
  await page.evaluate(() => {
    window.shown = new Promise((resolve) => {
      new PerformanceObserver((marks) => marks.getEntriesByName("shown").length && resolve()).observe({ type: "mark" });
    });
  });
  await send(page, command([first.key, second.key]));
  const times = await page.evaluate(async () => {
    await window.shown;
    // Reading a pixel waits until the frame has really been drawn.
    const gl = document.querySelector("canvas").getContext("webgl2");
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    const end = performance.now();
    const [sent, mapped] = ["sent", "mapped"].map((name) => performance.getEntriesByName(name).at(-1).startTime);
    const { build_ms } = await (await fetch("state.json")).json();
    return { whole: end - sent, compile: build_ms, server: mapped - sent - build_ms, page: end - mapped };
  });
  if ((await page.getByRole("complementary").allTextContents())[0] === record)
    throw new Error("the record is as it was");
  await settled(page);
  return times;
}

async function timeEdits(page, supply, coldMs) {
  await settled(page);
  for (const [kind, command] of Object.entries(COMMANDS)) {
    const tries = [];
    while (tries.length < TRIES) tries.push(await timeEdit(page, command, supply.next().value));
    const [best] = tries.sort((a, b) => a.whole - b.whole);
    const parts = ["compile", "server", "page"].map((part) => `${part} ${Math.round(best[part])}`).join(", ");
    report(`for one more ${kind}: ${(best.whole / coldMs).toFixed(3)} of a cold build (${parts})`, best.whole);
  }
}

async function timeLooking(page) {
  await timeOpening(page);
  await timeModes(page);
}

async function timeAll() {
  const recipe = path.join(folder, "my.toml");
  writeFileSync(recipe, 'format = 1\nextends = "world"\n');
  const coldMs = await timed(() => run(folder, "build", "my.toml", "--no-cache"));
  report("for a cold build", coldMs);
  if (values.edits === undefined) await inPage("out/my", timeLooking);

  const count = Number(values.edits ?? EDITS);
  const supply = pairs(new Package(path.join(folder, "out/my")), SEED);
  appendFileSync(recipe, entries(supply, count));
  // A designer's next edit follows a build, which has left its ledger and its cache.
  report(`for the first build with ${count} edits`, await timed(() => run(folder, "build", "my.toml")));
  await inPage("my.toml", (page) => timeEdits(page, supply, coldMs));
}

try {
  await (given ? inPage(path.resolve(given), timeLooking) : timeAll());
} finally {
  rmSync(folder, { recursive: true });
}
