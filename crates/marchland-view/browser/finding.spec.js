// Search, the address, routes and the tip: how one finds a thing, and finds it again.

import { expect } from "@playwright/test";
import { RECIPE, test } from "./fixtures.js";

const override = (place, columns) => `\n[[overrides]]\nplace = "${place}"\n${columns}\n`;
const SCENARIO = `${RECIPE}
[[factions]]
key = "league"
name = "Pontic Trading League"
capital = "36.3,41.2"
reach_km = 100

[[roads]]
key = "royal_road"
name = "Royal Road"
through = ["28.0,38.5", "32.85,39.93"]
${override("gallipoli", 'owner_1337 = "Empire of the Romans"\naliases = "Kallipolis; Gelibolu"')}
${override("canakkale", 'owner_1337 = "Karasi"')}`;

test.beforeEach(async ({ map }) => {
  map.recipe = SCENARIO;
  await map.buildOnce();
  await map.serve("out/my");
});

test("a search follows the year, knows short forms, and says why coordinates will not do", async ({ map, page }) => {
  const first = async (text) => {
    await page.getByRole("combobox").fill(text);
    return page.locator("#hits > :first-child").textContent();
  };
  expect(await first("GRC")).toBe("Greecefaction");
  expect(await first("p.t.l.")).toBe("Pontic Trading Leaguefaction");
  expect(await first("kallipolis")).toBe("GallipoliTurkey");
  expect(await first("999,999")).toContain("longitude is from −180 to 180");
  expect(await first("39, 133")).toContain("latitude is from −90 to 90");
  expect(await first("2.35, 48.85")).toContain("no location at 2.35, 48.85");
  expect(await first("33 39")).toContain(map.package.near(33, 39).name);

  await map.find("romans");
  await expect(map.panel).toContainText("1 location in 1337");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("My1337");
  expect(await first("canakkale")).toBe("ÇanakkaleKarasi");
  expect(await first("ptl")).toBe(`Pontic Trading Leaguein ${map.package.manifest.year}`);
});

test("every kind of selection is in the address, and a bad address says what is wrong", async ({ map, page }) => {
  const place = map.package.near(33, 39);
  const group = map.package.above(place);
  const goTo = (hash) => page.evaluate((hash) => location.assign(`#${hash}`), hash);
  const titles = {
    [`group=${group.key}`]: group.name,
    "faction=league": "Pontic Trading League",
    "legend=Karasi&of=owner_1337": "Karasi",
    "select=gallipoli,canakkale": "2 locations",
    [`select=${group.key}`]: "1 province",
    "road=Royal+Road": "Royal Road",
    "show=faults": "Faults",
  };
  for (const [part, title] of Object.entries(titles)) {
    await goTo(part);
    await expect(map.title).toHaveText(title);
    // The page writes the address anew, from what it shows.
    await expect.poll(() => page.url().replace(/.*view=[^&]+/, "")).toBe(`&${part}`);
  }
  await expect(page.getByRole("alert")).toBeHidden();

  const complaints = {
    "place=atlantis": "no location with the key “atlantis”",
    "route=gallipoli,canakkale,air": "no way by “air”",
    "view=1,2": "no view “1,2”",
    gallipoli: "no part “gallipoli”",
    "mode=weather&place=gallipoli": "no mode “weather”. Try one of: owner, owner_1337,",
  };
  for (const [hash, complaint] of Object.entries(complaints)) {
    await goTo(hash);
    await expect(page.getByRole("alert")).toContainText(complaint);
  }
  await expect(map.title).toHaveText("Gallipoli");
});

test("a route is asked for by search, is framed beside its panel, and outlasts a click on a step", async ({
  map,
  page,
}) => {
  const ends = [map.package.near(21, 40), map.package.near(43, 39)];
  await map.press("Route");
  for (const { key } of ends) await map.find(key);
  const title = `${ends[0].name} to ${ends[1].name}`;
  await expect(map.title).toHaveText(title);
  await expect(page).toHaveURL(/route=.*,land$/);
  for (const end of ends) expect(await map.isInSight(end), end.name).toBe(true);

  const step = map.panel.getByRole("region", { name: "Steps" }).getByRole("button").nth(-2);
  await step.click();
  await expect(step).toHaveAttribute("aria-current", "step");
  await expect(step).toBeInViewport();
  await expect(page).toHaveURL(/route=.*&step=/);
  expect(await map.isInSight(map.package.byKey(page.url().split("step=")[1]))).toBe(true);
  expect(await map.isInSight(ends[0])).toBe(false);
  await expect(map.title).toHaveText(title);
});

test("the tip follows the map, and a legend's numbers and colours can be told apart", async ({ map, page }) => {
  const places = [map.package.near(33, 39), map.package.near(38, 39)];
  await page.mouse.move(...(await map.centre(places[0])));
  await expect(page.locator("#tip b")).toHaveText(places[0].name);
  await map.centre(places[1]);
  await expect(page.locator("#tip b")).toHaveText(places[1].name);

  await map.press("Vegetation");
  const lines = await page.locator("#legend .row").evaluateAll((rows) => {
    rows[0].closest("#legend").style.cssText = "min-width: 0; width: 110px";
    return rows.map((row) => {
      const digits = new Range();
      digits.selectNodeContents(row.querySelector("small"));
      return { pieces: digits.getClientRects().length, colour: row.querySelector("i").style.backgroundColor };
    });
  });
  expect(new Set(lines.map(({ pieces }) => pieces))).toEqual(new Set([1]));
  const colours = lines.map(({ colour }) => colour.match(/\d+/g));
  const gaps = colours.flatMap((a, at) => colours.slice(0, at).map((b) => Math.hypot(...a.map((x, i) => x - b[i]))));
  expect(Math.min(...gaps)).toBeGreaterThan(28);
});
