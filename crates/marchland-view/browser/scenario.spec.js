import { writeFileSync } from "node:fs";
import path from "node:path";
import { expect } from "@playwright/test";
import { RECIPE, test } from "./fixtures.js";
import { root } from "./programs.js";

const SCENARIO = `${RECIPE}
[play]
bounds = [19, 34, 41, 44]

[[factions]]
key = "galatia"
name = "Tetrarchy of Galatia"
short_name = "Galatia"
colour = "#ff00ff"    # to be seen
capital = "32.85,39.93"
reach_km = 150
gold = 12

[[roads]]
key = "royal_road"
name = "Royal Road"
through = ["28.0,38.5", "32.85,39.93", "37.0,39.75"]
`;

const isMagenta = ([red, green, blue]) => Math.min(red, blue) > green + 80;

/** One that is far enough from the edge to be brought to the middle of the screen. */
const portOf = ({ locations }) => locations.find(({ port, lon, lat }) => port && Math.hypot(lon - 27, lat - 39) < 3);

/** Switches a layer, and says whether the middle of the screen then looks different. */
async function isDrawn(map, layer, [x, y]) {
  const picture = () => map.page.screenshot({ clip: { x: x - 30, y: y - 30, width: 60, height: 60 } });
  const before = await picture();
  await map.hide([layer]);
  await map.settled();
  return !before.equals(await picture());
}

test.beforeEach(({ map }) => {
  map.recipe = SCENARIO;
});

test("factions, towns, ports and roads are drawn, found and described", async ({ map, page }) => {
  await map.build();
  await map.serve("out/my");
  const built = map.package;
  const capital = built.byKey(built.faction("galatia").capital);
  const section = (name) => map.panel.getByRole("region", { name });
  await expect(page.locator("#legend .row", { hasText: "Galatia" }).locator("i")).toHaveCSS(
    "background-color",
    "rgb(255, 0, 255)",
  );

  await map.find("galatia");
  await expect(map.title).toHaveText("Tetrarchy of Galatia");
  await expect(map.panel).toContainText("Gold12");
  await expect(section("Locations").getByRole("button")).toHaveCount(built.heldBy("galatia").length);
  await section("Capital").getByRole("button").click();
  await expect(map.title).toHaveText(capital.name);
  await expect(section("Faction")).toContainText("Tetrarchy of Galatia");
  await expect(map.panel).toContainText(`${Number(capital.town_population).toLocaleString("en")} people`);
  await section("Roads").getByRole("button", { name: "Royal Road" }).click();
  await expect(section("Through")).toContainText(capital.name);

  const port = portOf(built);
  await map.find(port.key);
  await expect(map.panel).toContainText(`On ${built.byKey(port.port).name}`);
  expect(await isDrawn(map, "Names", await map.centre(capital))).toBe(true);
  for (const layer of ["Capitals", "Towns", "Roads"]) expect(await isDrawn(map, layer, [450, 320]), layer).toBe(true);
  expect(await isDrawn(map, "Ports", await map.centre({ lon: port.port_lon, lat: port.port_lat }))).toBe(true);
  expect(await isDrawn(map, "Fade", await map.centre({ lon: 43, lat: 39 }))).toBe(true);
});

test("a faction is painted, founded and changed", async ({ map, page }) => {
  await map.serve("my.toml");
  const place = map.package.near(37, 38.5);
  await map.take("Faction");
  await page.getByLabel("Give to").selectOption("galatia");
  const [x, y] = await map.centre(place);
  const painted = await map.thereAndBack(() => map.drag([x, y], [120, 0]));
  expect(map.recipe.slice(SCENARIO.length)).toMatch(
    /^\n\[\[overrides\]\].*\nplaces = \[[^\]]+\]\nfaction = "galatia"\n$/,
  );
  expect(painted.byKey(place.key).faction).toBe("galatia");
  await map.hide();
  expect(isMagenta(await map.colourAt([x, y]))).toBe(true);

  await map.press("New…");
  await page.mouse.click(x, y);
  await map.rebuilding(() => map.answer({ Name: "Commagene", Colour: "#00c000" }, "Found"));
  expect(map.package.faction("commagene")).toMatchObject({ colour: "#00c000", capital: place.key });
  await expect(page.getByLabel("Give to")).toHaveValue("commagene");

  await map.find("galatia");
  await map.act("Edit");
  await map.rebuilding(() => map.answer({ Name: "Celts", Colour: "#0000ff" }));
  expect(map.recipe).toContain('name = "Celts"\nshort_name = "Galatia"\ncolour = "#0000ff"    # to be seen\n');
  await expect(map.title).toHaveText("Celts");

  const saved = map.recipe;
  await map.act("Move capital");
  await map.click(place);
  await expect(page.getByRole("alert")).toContainText("That edit was not made");
  await expect(page.getByRole("alert")).toContainText("capital");
  expect(map.recipe).toBe(saved);
});

test("a state and an inherited faction keep their land when their colours change", async ({ map }) => {
  writeFileSync(path.join(map.folder, "base.toml"), SCENARIO);
  map.recipe = 'format = 1\nextends = "base.toml"\n';
  await map.serve("my.toml");
  for (const key of ["greece", "galatia"]) {
    const before = map.package;
    await map.rebuilding(() => map.send({ faction: { key, colour: "#123456" } }));
    expect(map.package.faction(key)).toEqual({ ...before.faction(key), colour: "#123456" });
    expect(map.package.heldBy(key)).toEqual(before.heldBy(key));
  }
});

test("a road is laid, a port is taken, and a route goes round a closed border", async ({ map, page }) => {
  await map.serve("my.toml");
  const ends = [map.package.near(31, 38), map.package.near(34, 38)];
  await map.take("Road");
  for (const end of ends) await map.click(end);
  await page.getByLabel("Name of the road").fill("Via Sebaste");
  await map.rebuilding(() => map.press("Finish"));
  await map.find("sebaste");
  await expect(map.title).toHaveText("Via Sebaste");
  for (const { name } of ends) await expect(map.panel).toContainText(name);

  const port = portOf(map.package);
  await map.take("Port");
  await map.rebuilding(() => map.click(port));
  expect(map.package.byKey(port.key).port).toBe("");

  const [from] = ends;
  const to = map.package.linked(from).find((location) => location.class === "settled");
  const steps = async (way, end = to) => {
    await page.evaluate((route) => location.assign(`#route=${route}`), [from.key, end.key, way].join());
    await expect(map.title).toContainText(end.name);
    await expect(map.panel.getByRole("button", { name: way, pressed: true })).toBeVisible();
    return map.panel.getByRole("region", { name: "Steps" }).locator("small").allTextContents();
  };
  const isPaved = (step) => /^(track|road|highway|Via Sebaste|Royal Road) ·/.test(step);
  expect((await steps("road", ends[1])).every(isPaved)).toBe(true);
  expect(await steps("land")).toHaveLength(1);
  await map.take("Border");
  await map.click(from);
  await map.rebuilding(() => map.click(to));
  await page.keyboard.press("Escape");
  expect((await steps("land")).length).toBeGreaterThan(1);
  await page.keyboard.press("Escape");
  const between = { lon: (Number(from.lon) + Number(to.lon)) / 2, lat: (Number(from.lat) + Number(to.lat)) / 2 };
  expect(await isDrawn(map, "Closed borders", await map.centre(between, 2))).toBe(true);
});

test("a board shows its continents and its starts, and has a way over land and sea", async ({ map, page }) => {
  map.recipe = 'format = 1\nextends = "classic-42"\ngrid.width = 2048\nstarts.players = 6\n';
  await map.build();
  await map.serve("out/my");
  await expect(page.locator("#legend .row")).toHaveCount(6);
  await page.evaluate(() => location.assign("#route=germania,cerrado"));
  await expect(map.panel).toContainText("Atlantic Narrows");
  await map.find("oceania");
  await expect(map.panel).toContainText("Continent of 5 locations");
});

test("a package of the first release has factions, and its recipe offers only the settings that apply", async ({
  map,
  page,
}) => {
  const shipped = path.join(root, "crates/marchland/tests/releases/1/grow/package");
  await map.serve(shipped);
  await expect(page.locator("#legend .row").first()).toBeAttached();

  map.recipe = `format = 1\ncut.method = "grow"\nsources.package.path = ${JSON.stringify(shipped)}\n`;
  await map.serve("my.toml");
  await map.press("Settings");
  const fields = { "Smallest location": "9", "Widest strait": "30", Players: "2", "Factions to grow": "0" };
  await expect(page.getByRole("dialog").locator("label")).toHaveCount(Object.keys(fields).length);
  await map.rebuilding(() => map.answer(fields));
  expect(map.package.faction("player_2")).toBeDefined();
});
