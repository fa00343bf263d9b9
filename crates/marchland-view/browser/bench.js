// Times the viewer on the full world, with software rendering: `npm run bench`. It prints, and judges nothing.
// With a package's folder as its argument, it skips the build and the edit.

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { chromium } from "@playwright/test";
import { launchOptions, run, view } from "./programs.js";

const [given] = process.argv.slice(2);
const folder = mkdtempSync(path.join(tmpdir(), "marchland-bench-"));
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
  for (const selector of ["#curtain[hidden]", "#build[hidden]", "#map[aria-busy=false]"]) {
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

async function timeEdit(page) {
  await settled(page);
  await page.getByRole("combobox").fill("Konya");
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "Split" }).click();
  await settled(page);
  const edit = async () => {
    // The location is in the middle of what the panel leaves free.
    await page.mouse.click(805, 360);
    await page.waitForSelector("#build:not([hidden])");
    await settled(page);
  };
  // The frames that led here must be drawn before the clock starts.
  await page.screenshot();
  const start = await page.evaluate(() => performance.now());
  const whole = await timed(edit);
  const outlined = await page.evaluate(() => performance.getEntriesByName("outlined")[0].startTime);
  report("from a split to its new borders on screen", outlined - start);
  report("to the rebuilt map, with its names and records", whole);
}

try {
  if (!given) {
    writeFileSync(path.join(folder, "my.toml"), 'format = 1\nextends = "world"\n');
    report("for a cold build", await timed(() => run(folder, "build", "my.toml", "--no-cache")));
  }
  // A designer's first edit follows a build, which has filled the cache.
  if (!given) await run(folder, "build", "my.toml");
  await inPage(given ? path.resolve(given) : "out/my", async (page) => {
    await timeOpening(page);
    await timeModes(page);
  });
  if (!given) await inPage("my.toml", timeEdit);
} finally {
  rmSync(folder, { recursive: true });
}
