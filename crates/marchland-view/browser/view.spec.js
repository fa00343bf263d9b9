import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect } from "@playwright/test";
import { RECIPE, test } from "./fixtures.js";
import { run } from "./programs.js";

const MARKUP = '<img src="x" onerror="console.error(1)">';
const CREDIT = `Smith & Sons [1](2) ${MARKUP}`;
const PLACES = `
[sources.land]
credit = '${CREDIT}'

[[places]]
key = "marked_up"
name = '${MARKUP}'
lon = 36.5
lat = 39.2
`;

test.beforeEach(async ({ map }) => {
  map.recipe = RECIPE + PLACES;
  await map.buildOnce();
  await map.serve("out/my");
});

test("a search ignores case and accents, and its view survives a reload", async ({ map, page }) => {
  await page.keyboard.press("/");
  await page.keyboard.type("CANAKKALE");
  await expect(page.getByRole("option").first()).toContainText("Çanakkale");
  await page.keyboard.press("Enter");
  await expect(map.title).toHaveText("Çanakkale");
  await expect(page).toHaveURL(/place=canakkale/);
  const view = map.view();

  await page.reload();
  await expect(map.title).toHaveText("Çanakkale");
  await map.press("Terrain");
  await expect(page).toHaveURL(/mode=terrain/);
  expect(map.view()).toEqual(view);
});

test("a location shows its name under the mouse, and its record, groups and links on a click", async ({
  map,
  page,
}) => {
  const place = map.package.near(33, 39);
  await map.click(place);
  await expect(map.title).toHaveText(place.name);
  await expect(map.panel).toContainText(Number(place.population).toLocaleString("en"));
  await page.mouse.move(450.5, 320);
  await expect(page.locator("#tip")).toContainText(place.name);
  const rows = (name) => map.panel.getByRole("region", { name }).getByRole("button");
  const neighbours = map.package.linked(place).map(({ name }) => name);
  expect((await rows("Links").locator("span").allTextContents()).sort()).toEqual(neighbours.sort());
  await expect(rows("Groups").locator("small")).toHaveText(map.package.manifest.levels);
  await rows("Groups").first().click();
  await expect(rows("Locations")).toHaveCount(
    map.package.locations.filter(({ parent }) => parent === place.parent).length,
  );
  await expect(page.getByRole("navigation", { name: "Editing tools" })).toBeHidden();
});

test("a name or a credit that looks like markup stays text", async ({ map, page }) => {
  await page.getByRole("combobox").fill("onerror");
  await page.getByRole("option").first().click();
  await expect(map.title).toHaveText(MARKUP);
  await map.press("Help and credits");
  await expect(page.getByRole("dialog")).toContainText(CREDIT);
  await expect(page.getByRole("dialog")).toContainText("(CC-BY-4.0, https://spdx.org/licenses/CC-BY-4.0.html)");
  await expect(page.locator("img")).toHaveCount(0);
});

test("every mode has a legend and colours of its own, and fetches nothing", async ({ map, page }) => {
  const [x, y] = await map.centre({ lon: 33, lat: 39 });
  const requests = [];
  page.on("request", (request) => request.url().includes("/map/") && requests.push(request.url()));
  const pictures = new Set();
  const modes = [
    "Owner",
    "Country",
    "Province",
    "Area",
    "Region",
    "Terrain",
    "Vegetation",
    "Climate",
    "Class",
    "People",
  ];
  for (const mode of modes) {
    await map.press(mode);
    await expect(page.locator("#legend summary")).toHaveText(mode);
    await expect(page.locator("#legend :is(.row, .ramp)").first()).toBeAttached();
    await map.settled();
    pictures.add(
      (await page.screenshot({ clip: { x: x - 150, y: y - 150, width: 300, height: 300 } })).toString("base64"),
    );
  }
  // Today's owners and countries may well look alike.
  expect(pictures.size).toBeGreaterThanOrEqual(modes.length - 1);
  expect(requests).toEqual([]);
});

test("a dropped table colours the locations whose keys it has", async ({ map, page }) => {
  const place = map.package.near(33, 39);
  await map.hide();
  const middle = await map.centre(place, 20);
  await map.drop(`\ufeffcolour;key;"tax; yearly"\r\n#ff00ff;${place.key};1,5\r\n#00ff00;nowhere;2\r\n`);
  await expect(page.getByRole("alert")).toHaveText("1 of 2 rows in mine.csv matched a key.");
  const [red, green, blue] = await map.colourAt(middle);
  expect(Math.min(red, blue)).toBeGreaterThan(green + 80);

  await map.press("Tax; yearly");
  await expect(page.locator("#legend .ticks")).toContainText("1.5");
  await map.drop("key,tax\nnowhere,1\n");
  await expect(page.getByRole("alert")).toContainText("No row of mine.csv has the key");
});

test("a dropped table is read as the compiler reads it, and the panel has every digit", async ({ map, page }) => {
  const [a, b, c] = [33, 36, 39].map((lon) => map.package.near(lon, 39));
  const rows = [`${a.key};1,234;1.234.567;'=1+1;7`, `${b.key};0,875;n/a;;many`, `${c.key};n/a;12;x;9`];
  await map.click(a);
  await map.drop(`Taxes of 1444\r\n\r\n KEY ;rate;people;note;ships\r\n${rows.join("\r\n")}\r\n`);
  await expect(page.getByRole("alert")).toContainText("3 of 3 rows");
  await expect(page.getByRole("alert")).toContainText("row 5: `many` in column `ships` is not a number");
  await expect(map.panel.getByRole("region", { name: "mine.csv" }).locator("dd")).toHaveText([
    "1.234",
    "1,234,567",
    "=1+1",
  ]);
  await expect(page.locator("#legend .ticks span")).toHaveText(["0.875", "1.05", "1.23"]);

  await map.drop(`key;tax\n${a.key};1,234\n`);
  await expect(page.getByRole("alert")).toContainText(
    "row 2: `1,234` in column `tax` could have decimals or thousands",
  );
});

test("a route between two clicks is the shortest, by land or by sea", async ({ map }) => {
  const { locations, edges } = map.package;
  const [from, to] = [map.package.byKey("canakkale"), map.package.near(23.7, 38)];
  const isOpen = (id) => locations[id - 1].kind === "land" && locations[id - 1].class !== "impassable";
  const roads = edges.filter(({ a, b }) => isOpen(a) && isOpen(b));
  // Bellman and Ford's method, as a second opinion.
  const km = { [from.id]: 0 };
  for (const _ of locations) {
    for (const { a, b, distance_km } of roads) {
      km[a] = Math.min(km[a] ?? Infinity, (km[b] ?? Infinity) + Number(distance_km));
      km[b] = Math.min(km[b] ?? Infinity, km[a] + Number(distance_km));
    }
  }
  await map.press("Route");
  await map.click(from);
  await map.click(to);
  await expect(map.title).toHaveText(`${from.name} to ${to.name}`);
  await expect(map.panel).toContainText(`${Math.round(km[to.id]).toLocaleString("en")} km in`);

  await map.press("Sea");
  const steps = await map.panel.getByRole("region", { name: "Steps" }).locator("span").allTextContents();
  const seas = locations.filter(({ kind }) => kind === "sea").map(({ name }) => name);
  expect(steps.filter((name) => !seas.includes(name))).toEqual([to.name]);

  const inland = map.package.near(33, 39.5);
  const voyage = JSON.parse(
    (await run(map.folder, "route", "out/my", inland.key, to.key, "--by", "sea", "--json")).stdout,
  );
  await map.page.evaluate((route) => location.assign(`#route=${route}`), `${inland.key},${to.key},sea`);
  await expect(map.panel).toContainText(
    `${inland.name} is inland, so the route uses the nearest coast, at ${voyage.from.name}`,
  );
  await expect(map.panel.getByRole("region", { name: "Steps" }).locator("span")).toHaveText(
    voyage.legs.map((leg) => leg.to.name),
  );
});

test("the mouse, the keys and two fingers move the map", async ({ map, page }) => {
  const middle = await map.centre({ lon: 32, lat: 39 }, 2);
  await expect(page).not.toHaveURL(/&$/);
  const [x] = map.view();
  await map.drag(middle, [-100, 0]);
  await expect.poll(() => map.view()[0]).toBeCloseTo(x + 0.05, 3);
  await expect(map.panel).toBeHidden();
  await page.keyboard.press("ArrowLeft");
  await expect.poll(() => map.view()[0]).toBeCloseTo(x + 0.005, 3);
  await page.keyboard.press("+");
  await expect.poll(() => map.view()[2]).toBeCloseTo(3);

  const screen = await page.context().newCDPSession(page);
  const touch = (type, ...offsets) =>
    screen.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: offsets.map((offset, id) => ({ id, x: middle[0] + offset, y: middle[1] })),
    });
  await touch("touchStart", -50, 50);
  await touch("touchMove", -100, 100);
  await touch("touchEnd");
  await expect.poll(() => map.view()[2]).toBeCloseTo(6);
  await page.mouse.wheel(0, 100);
  await expect.poll(() => map.view()[2]).toBeLessThan(5);
});

test("the overlays show what a rebuild changed, and what is at fault", async ({ map }) => {
  await map.press("Faults");
  await expect(map.panel).toContainText("passes every check");
  map.recipe += '\n[[places]]\nkey = "newtown"\nname = "Newtown"\nlon = 33.2\nlat = 38.3\n';
  await map.build();
  await map.press("Changes");
  await expect(map.panel.getByRole("region", { name: "Added" })).toContainText("Newtown");

  const edges = path.join(map.folder, "out/my/edges.csv");
  writeFileSync(edges, readFileSync(edges, "utf8").replace(/\n.*,border,.*/, ""));
  appendFileSync(path.join(map.folder, "out/my/CREDITS.md"), "and me");
  await map.serve("out/my");
  await map.press("Faults");
  await expect(map.panel.getByRole("region", { name: "File" })).toContainText("CREDITS.md has changed");
  await expect(map.panel.getByRole("region", { name: "Border" }).getByRole("button")).toHaveCount(1);
});

test("with a graphics card, the map flies to a place and lights it under the mouse", async ({ map, page }) => {
  await page.addInitScript(() => {
    // The page then takes the renderer for hardware.
    WebGL2RenderingContext.prototype.getExtension = () => null;
  });
  await page.reload();
  await map.settled();
  await map.hide();
  await page.getByRole("combobox").fill("33, 39");
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(new RegExp(`place=${map.package.near(33, 39).key}`));
  const middle = await map.centre(map.package.near(33, 39), 20);
  const [red] = await map.colourAt(middle);
  await page.mouse.move(...middle);
  await expect.poll(async () => (await map.colourAt(middle))[0]).toBeGreaterThan(red);
});

test("owners of other years and resources are modes", async ({ map, page }) => {
  const record = (place, owner) => `\n[[overrides]]\nplace = "${place}"\nowner_1337 = "${owner}"\nresource = "silk"\n`;
  map.recipe += record("gallipoli", "Byzantium") + record("canakkale", "Karasi");
  await map.rebuilding(map.build);
  await map.press("Resources");
  await expect(page.locator("#legend .row", { hasText: "Silk" }).locator("small")).toHaveText("2");
  await map.press("Owner");
  await map.press("1337");
  await expect(page.locator("#legend .row span")).toHaveText(["Byzantium", "Karasi"]);
});

test("a browser without WebGL2 is told so", async ({ page }) => {
  await page.addInitScript(() => {
    delete window.WebGL2RenderingContext;
    HTMLCanvasElement.prototype.getContext = () => null;
  });
  await page.reload();
  await expect(page.locator("#curtain")).toContainText("This map needs WebGL2");
});
