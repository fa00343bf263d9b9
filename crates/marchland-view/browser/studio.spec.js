import { readFileSync } from "node:fs";
import path from "node:path";
import { expect } from "@playwright/test";
import { test } from "./fixtures.js";
import { host } from "./host.js";
import { Package } from "./package.js";
import { root, run } from "./programs.js";
import { built, choose, download, filesIn, SITE } from "./studio.js";

const PLANET =
  'format = 1\nextends = "invented"\ngrid.width = 512\ncut = { land = 120, water = 30 }\nrealms.count = 4\n';
const painted = (name) => readFileSync(path.join(root, "examples/painted-map", name));
/** With a table as Paradox's games have it, in Windows-1252. */
const PAINTED = [
  { name: "provinces.png", buffer: painted("provinces.png") },
  {
    name: "definition.csv",
    buffer: Buffer.from(String(painted("definition.csv")).replace("Tamis", "Königsberg"), "latin1"),
  },
];

const file = (name, text) => ({ name, buffer: Buffer.from(text) });
const recipeOf = (project) => [...filesIn(project.folder)].find(([name]) => name.endsWith(".toml"));

async function firstScreen(page) {
  const site = await host(SITE);
  await page.goto(site.url);
  return site;
}

function expectSameFiles(folder, wanted) {
  const [found, right] = [folder, wanted].map(filesIn);
  expect([...found.keys()]).toEqual([...right.keys()]);
  expect([...found].filter(([name, bytes]) => !bytes.equals(right.get(name))).map(([name]) => name)).toEqual([]);
}

/** The program must make of the downloaded project what the studio has: the package, the ledger and some exports. */
async function expectProgramsBytes(map, exports = {}) {
  const project = await download(map.page, "Project", map.folder);
  const before = filesIn(project.folder);
  const out = path.join(map.folder, "out");
  await run(project.folder, "build", recipeOf(project)[0], "--out", out, "--offline", "--force");
  expect(filesIn(project.folder)).toEqual(before);
  expectSameFiles((await download(map.page, "Package", map.folder)).folder, out);
  for (const [target, title] of Object.entries(exports)) {
    await run(map.folder, "export", out, "--to", target, "--out", target);
    expectSameFiles((await download(map.page, title, map.folder)).folder, path.join(map.folder, target));
  }
  return { project, package: new Package(out) };
}

/** Finds a place, and renames it in its panel. */
async function rename(map, place, name) {
  await map.page.getByRole("combobox").fill(place);
  await map.page.getByRole("option").first().click();
  await map.act("Rename");
  await map.answer({ Name: name });
  await expect(map.title).toHaveText(name);
  await built(map.page);
}

test("a box on the Earth is built, edited, kept over a reload, and exported with the program's bytes", async ({
  map,
  page,
}) => {
  const site = await firstScreen(page);
  await map.press("A part of the Earth");
  const dialog = page.getByRole("dialog");
  const { x, y, width, height } = await dialog.getByLabel("The Earth").boundingBox();
  const at = (lon, lat) => [x + width * (0.5 + lon / 360), y + height / 2 - (width * (lat - 10)) / 360];
  await map.drag(at(-10, 44), [(width * 14) / 360, (width * 8) / 360]);
  expect(Number(await dialog.getByLabel("West").inputValue())).toBeCloseTo(-10, 0);
  expect(Number(await dialog.getByLabel("South").inputValue())).toBeCloseTo(36, 0);
  const { data } = JSON.parse(readFileSync(path.join(SITE, "site.json")));
  expect(site.sent.has(data["land.zip"].path)).toBe(false);
  await map.answer({ "How many": "100", Name: "Mi España" }, "Build");
  await built(page);
  expect(site.sent.has(data["land.zip"].path)).toBe(true);
  expect(site.sent.has(data["chronicle.csv"].path)).toBe(false);

  await rename(map, "madrid", "Magerit");
  await map.take("Split");
  await page.mouse.click(450, 320);
  await expect(page.getByRole("button", { name: "Undo" })).toHaveAttribute("title", /Split/);
  await built(page);
  await page.reload();
  await built(page);
  const { project, package: made } = await expectProgramsBytes(map, { godot: "Godot", gltf: "glTF", web: "Web page" });
  expect(project.zip.name).toBe("Mi-España.zip");
  expect(made.byKey("madrid").name).toBe("Magerit");
  expect(String(recipeOf(project)[1])).toMatch(/\nsplit = /);
});

test("classic-42 opens from its link, outlasts its tab, and opens again from its zip", async ({
  map,
  page,
  browser,
}) => {
  const site = await host(SITE);
  await page.goto(`${site.url}#preset=classic-42`);
  await built(page);
  await rename(map, "gaul", "Francia");

  await page.goto("about:blank");
  await page.goto(site.url);
  await page
    .getByRole("region", { name: "Your maps" })
    .getByRole("button", { name: /^classic-42/ })
    .click();
  await built(page);
  const { project, package: made } = await expectProgramsBytes(map, { triplea: "TripleA", svg: "SVG", json: "JSON" });
  expect(made.byKey("gaul").name).toBe("Francia");

  const elsewhere = await browser.newPage();
  await elsewhere.goto(site.url);
  await choose(elsewhere, [project.zip]);
  await built(elsewhere);
  const again = await download(elsewhere, "Package", path.join(map.folder, "again"));
  expectSameFiles(again.folder, path.join(map.folder, "out"));
  await elsewhere.close();
});

test("an invented world needs no data, takes a new seed, and a size that is too large gets one that fits", async ({
  map,
  page,
}) => {
  const site = await firstScreen(page);
  await choose(page, [file("planet.toml", PLANET)]);
  await expect(page.getByRole("dialog")).toContainText("came without a ledger");
  await map.press("Go on");
  await built(page);
  const { data } = JSON.parse(readFileSync(path.join(SITE, "site.json")));
  expect(Object.values(data).filter(({ path }) => site.sent.has(path))).toEqual([]);

  await map.press("New seed");
  await expect(page.getByRole("button", { name: "Undo" })).toBeEnabled();
  await built(page);
  await map.press("Settings");
  await map.answer({ Width: "32768" });
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText(/memory.*32768 × .*`grid.width = \d+`/);
  await page.reload();
  await built(page);
  const { project } = await expectProgramsBytes(map, { geojson: "GeoJSON", topojson: "TopoJSON" });
  expect(String(recipeOf(project)[1])).toMatch(/width = 512\n[\s\S]*seed = 2/);
});

test("a painted map and its table are dropped, and a broken recipe can be mended and saved", async ({ map, page }) => {
  await firstScreen(page);
  await choose(page, PAINTED);
  await map.answer({}, "Open");
  await expect(page.getByRole("dialog")).toContainText("provinces.png is taken for");
  await map.press("Go on");
  await built(page);

  await map.press("Project");
  const recipe = page.getByRole("textbox", { name: "Recipe" });
  const text = await recipe.inputValue();
  expect(text).toContain('encoding = "windows-1252"');
  await recipe.fill(`sede = 3\n${text}`);
  page.once("dialog", (question) => question.dismiss());
  await map.press("Close");
  await map.press("Save and build");
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("sede");
  await page.reload();
  await expect(page.locator("#build")).toContainText("sede");
  await expect(download(page, "Godot", map.folder)).rejects.toThrow("has no map");
  await map.press("Close");
  await map.press("Project");
  await recipe.fill(text);
  await map.press("Save and build");
  await expect(page.getByRole("dialog")).toBeHidden();
  await built(page);
  await expectProgramsBytes(map);
});

test("a projected shapefile is read as the program reads it", async ({ map, page }) => {
  await firstScreen(page);
  const parts = ["shp", "dbf", "shx", "prj", "cpg"];
  await choose(
    page,
    parts.map((part) => path.join(root, `crates/marchland-formats/tests/files/units.${part}`)),
  );
  await map.press("Go on");
  await built(page);
  await expectProgramsBytes(map);
});

test("two tabs that edit one map both keep their work", async ({ map, page, context }) => {
  await firstScreen(page);
  await choose(page, [file("planet.toml", PLANET)]);
  await map.press("Go on");
  await built(page);
  const second = await context.newPage();
  await second.goto(page.url());
  await built(second);
  await second.getByRole("button", { name: "New seed" }).click();
  await expect(second.getByRole("button", { name: "Undo" })).toBeEnabled();
  await built(second);

  await page.bringToFront();
  await map.press("Settings");
  await map.answer({ Players: "3" });
  await expect(page).toHaveURL(/map=planet\+%282%29/);
  await built(page);
  for (const [tab, has, lacks] of [
    [second, "seed = 2", "players"],
    [page, "players = 3", "seed = 2"],
  ]) {
    await tab.reload();
    await tab.getByRole("button", { name: "Project" }).click();
    const text = await tab.getByRole("textbox", { name: "Recipe" }).inputValue();
    expect([text.includes(has), text.includes(lacks)]).toEqual([true, false]);
    await tab.goto("about:blank");
  }
});

test("the first screen says what is wrong with a link or a file", async ({ page }) => {
  const site = await host(SITE);
  const status = page.getByRole("region", { name: "Start" }).getByRole("status");
  await page.goto(`${site.url}#preset=clasic-42`);
  await expect(status).toContainText("classic-42");
  await page.goto(`${site.url}?map=gone`);
  await expect(status).toContainText("no map called “gone”");
  await choose(page, [{ name: "cut.png", buffer: painted("provinces.png").subarray(0, 200) }]);
  await expect(status).toContainText("cut.png");
  await choose(page, [file("a.toml", PLANET), file("b.toml", PLANET)]);
  await expect(page.getByRole("dialog", { name: "Which file?" })).toContainText("b.toml");
});

test("a build that would take long does not hold up the project's zip or a correction, and storage may be off", async ({
  map,
  page,
}) => {
  await firstScreen(page);
  await choose(page, [file("planet.toml", PLANET.replace("512", "16000"))]);
  await map.press("Go on");
  expect(String(recipeOf(await download(page, "Project", map.folder))[1])).toContain("16000");
  await expect(page.locator("#curtain")).toBeVisible();
  await map.press("Project");
  await page.getByRole("textbox", { name: "Recipe" }).fill(PLANET);
  await Promise.all([page.waitForEvent("load"), map.press("Save and build")]);
  await built(page);

  await page.addInitScript(() => {
    for (const name of ["localStorage", "indexedDB"]) {
      Object.defineProperty(window, name, {
        get: () => {
          throw new Error("storage is off");
        },
      });
    }
  });
  await map.press("Maps");
  await choose(page, [file("planet.toml", PLANET)]);
  await map.press("Go on");
  await built(page);
  await map.press("New seed");
  await expect(page.getByRole("button", { name: "Undo" })).toBeEnabled();
  await expect(page.locator("#toast")).toContainText("cannot keep the map");
  const [warning] = await Promise.all([page.waitForEvent("dialog"), page.close({ runBeforeUnload: true })]);
  expect(warning.type()).toBe("beforeunload");
  await warning.accept();
});
