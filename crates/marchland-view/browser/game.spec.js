// examples/browser-game, played by touch.

import { once } from "node:events";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import path from "node:path";
import { expect } from "@playwright/test";
import { test } from "./fixtures.js";
import { run } from "./programs.js";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".json": "application/json" };
const PORTRAIT = { width: 380, height: 700 };

/** @type {string} */
let folder;
const host = createServer(async (request, response) => {
  const file = path.join(folder, request.url.split("?")[0]);
  const bytes = await readFile(file).catch(() => undefined);
  response.writeHead(bytes ? 200 : 404, { "content-type": TYPES[path.extname(file)] ?? "text/plain" }).end(bytes);
});

test.use({ viewport: PORTRAIT, hasTouch: true, isMobile: true });

test.beforeAll(async () => {
  folder = mkdtempSync(path.join(tmpdir(), "marchland-game-"));
  const example = path.resolve(import.meta.dirname, "../../../examples/browser-game");
  cpSync(example, path.join(folder, "game"), { recursive: true });
  await run(folder, "build", "classic-42", "--set", "starts.players=6");
  await run(folder, "export", "out/classic-42", "--to", "json", "--out", "game", "--force");
  await once(host.listen(0, "127.0.0.1").unref(), "listening");
});

test.afterAll(() => rmSync(folder, { recursive: true, maxRetries: 3 }));

/** @param {import("@playwright/test").Page} page @param {number} rivals */
async function start(page, rivals) {
  await page.goto(`http://127.0.0.1:${host.address().port}/game/index.html?seed=7`);
  await page.getByLabel("Rivals").selectOption(`${rivals}`);
  await page.getByRole("button", { name: "New game" }).tap();
}

/**
 * What a simple player taps next, going by what the panel shows: all in one place, and any attack that is likely.
 * @param {{ heading: string, action: string, choices: string[] }} panel
 * @param {Set<string>} spent The territories that have no good attack this turn.
 * @returns {number | undefined} One of the choices, or none for the large button.
 */
function nextTap({ heading, action, choices }, spent) {
  const nameOf = (choice) => choice.split(" · ")[0];
  if (heading.includes("muster")) {
    spent.clear();
    const armies = choices.slice(0, 3).map((choice) => Number(choice.split(" · ")[1]));
    return action ? undefined : armies.indexOf(Math.max(...armies));
  }
  if (heading.startsWith("Attack from")) {
    if (Number(choices[1].match(/(\d+)%/)[1]) >= 60) return 1;
    spent.add(nameOf(choices[0]));
    return 0;
  }
  const fresh = choices.findIndex((choice) => !spent.has(nameOf(choice)));
  return heading === "Attack" && fresh >= 0 ? fresh : undefined;
}

test("a seeded game is played to its end on a phone", async ({ page }) => {
  test.slow();
  // With this, the computer's battles pass at once.
  await page.emulateMedia({ reducedMotion: "reduce" });
  await start(page, 2);
  const spent = new Set();
  const headings = new Set();
  for (;;) {
    const panel = await page.evaluate(() => ({
      heading: document.getElementById("heading").textContent,
      action: document.getElementById("action").textContent,
      choices: [...document.querySelectorAll("#choices button")].map((button) => button.textContent),
    }));
    if (panel.heading === "The game is over") break;
    headings.add(panel.heading.split(" ")[0]);
    const choice = nextTap(panel, spent);
    await (choice === undefined ? page.locator("#action") : page.locator("#choices button").nth(choice)).tap();
  }
  expect([...headings]).toEqual(["Round", "Attack", "March"]);

  const [own, ...rivals] = (await page.locator("#players b").allTextContents()).map(Number);
  const hasWon = own >= 28 || rivals.every((count) => count === 0);
  expect(hasWon || own === 0 || Math.max(...rivals) === 28).toBe(true);
  await expect(page.getByRole("dialog").getByRole("heading")).toHaveText(hasWon ? "Victory" : "Defeat");
  await page.getByRole("button", { name: "New game" }).tap();
  await expect(page.locator("#players b")).toHaveText(["1", "1", "1"]);
});

test("fingers drag and pinch the board, and a tap on it plays, either way up", async ({ page }) => {
  await start(page, 5);
  const session = await page.context().newCDPSession(page);
  /** @param {number[][][]} steps The fingers' positions at each. */
  const swipe = async (...steps) => {
    for (const [index, fingers] of steps.entries()) {
      const touchPoints = fingers.map(([x, y], id) => ({ x, y, id }));
      await session.send("Input.dispatchTouchEvent", { type: index ? "touchMove" : "touchStart", touchPoints });
    }
    // A finger that leaves at speed starts a fling, and the browser swallows the tap that stops that.
    await page.waitForTimeout(300);
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  };
  const view = async () => (await page.locator("#board").getAttribute("viewBox")).split(" ").map(Number);
  const pair = (gap) => [-gap, gap].map((offset) => [190 + offset, 250]);

  const [, , width] = await view();
  await swipe(pair(30), pair(45), pair(60));
  await expect.poll(async () => (await view())[2] / width).toBeCloseTo(0.5);
  await page.locator("#choices button").tap();
  await expect(page.locator("#heading")).toHaveText("Round 1: muster 2");

  const capital = page.locator(".token.chosen .rim");
  const { x, y } = await capital.boundingBox();
  await swipe([[x + 14, y + 14]], [[x + 14, y - 6]], [[x + 14, y - 26]]);
  await expect.poll(async () => (await capital.boundingBox()).y).toBeCloseTo(y - 40, 0);
  await expect(page.locator("#heading")).toHaveText("Round 1: muster 2");

  const upright = await view();
  await page.setViewportSize({ width: PORTRAIT.height, height: PORTRAIT.width });
  await expect.poll(view).not.toEqual(upright);
  await page.locator("#choices button").tap();
  await expect(page.locator("#heading")).toHaveText("Round 1: muster 1");
  await page.locator(".token.chosen .armies").tap();
  await expect(page.locator(".token.chosen .armies")).toHaveText("8");
  await page.locator("#choices button").nth(1).tap();
  await expect(page.locator("#players b").first()).toHaveText("2");
  await page.getByRole("slider").fill("1");
  await expect(page.locator("#split")).toContainText("stay, 1 in");

  for (const name of ["End attacks", "End turn"]) {
    await expect(page.getByRole("button", { name })).toBeInViewport({ ratio: 1 });
    await page.getByRole("button", { name }).tap();
  }
  await page.getByRole("button", { name: "Skip" }).tap();
  await expect(page.locator("#heading")).toHaveText("Round 2: muster 3");
});

test("the dice keep to the odds, a continent pays its bonus, and the computer's games end", async ({ page }) => {
  await start(page, 1);
  const found = await page.evaluate(async () => {
    const modules = await Promise.all(["dice", "game", "computer", "world"].map((name) => import(`./${name}.js`)));
    const { Dice, odds, Game, playTurn, World } = Object.assign({}, ...modules);
    const world = await World.load();
    const dice = new Dice(1);
    const wins = Array.from({ length: 4000 }, () => dice.battle(5, 4)).filter((left) => left.defenders === 0);

    const game = new Game(world, 2, 1);
    const oceania = world.continents.find(({ name }) => name === "Oceania");
    for (const territory of oceania.territories) game.at(territory).owner = game.player;

    const phases = [2, 3, 4, 5, 6].map((players) => {
      const game = new Game(world, players, players);
      while (game.phase !== "over" && game.round < 200) Array.from(playTurn(game));
      return game.phase;
    });
    const pay = game.income(game.player) - oceania.bonus;
    return { duel: odds(1, 1), error: wins.length / 4000 - odds(5, 4), bonus: oceania.bonus, pay, phases };
  });
  expect(found.duel).toBeCloseTo(15 / 36);
  expect(Math.abs(found.error)).toBeLessThan(0.03);
  expect(found.bonus).toBeGreaterThan(0);
  expect(found.pay).toBe(3);
  expect(new Set(found.phases)).toEqual(new Set(["over"]));
});
