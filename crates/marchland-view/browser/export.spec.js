import path from "node:path";
import { pathToFileURL } from "node:url";
import { expect } from "@playwright/test";
import { test } from "./fixtures.js";
import { host } from "./host.js";
import { lettersOf, watchLettering } from "./lettering.js";
import { run } from "./programs.js";

/** Exports the map, and opens it from a plain host, under a sub-path. */
async function openExport(map) {
  await map.build();
  await run(map.folder, "export", "out/my", "--to", "web", "--out", "games/mine");
  await map.open((await host(path.join(map.folder, "games/mine"))).url);
}

test("an exported world wraps at the date line, and cannot be edited", async ({ map, page }) => {
  map.recipe = 'format = 1\nextends = "world"\ngrid.width = 2048\ncut = { land = 1500, water = 300 }\n';
  await openExport(map);
  await expect(page.getByRole("navigation", { name: "Editing tools" })).toBeHidden();
  const [x, y] = await map.centre({ lon: 175, lat: 66.5 }, 3.6);
  // Ten pixels to a degree: Alaska is beyond the image's edge.
  await page.mouse.click(x + 300, y);
  await expect(map.panel).toContainText("USA");
  await map.drop(`Gold\nKey\tounces\n${map.package.near(-155, 66.5).parent}\t1 234,125\nnowhere\tn/a\n`);
  await map.click(map.package.near(-155, 66.5));
  await expect(map.panel.getByRole("region", { name: "mine.csv" })).toContainText("1,234.125");
  const ends = [map.package.near(175, 66.5), map.package.near(-155, 66.5)];
  await page.evaluate((route) => location.assign(`#route=${route}`), ends.map(({ key }) => key).join());
  await expect(map.panel).toContainText(/km in \d+ steps/);
  await map.press("Faults");
  await expect(map.panel).toContainText("passes every check");
  await map.press("Help and credits");
  await expect(page.getByRole("dialog")).toContainText("Natural Earth");

  await page.goto(pathToFileURL(path.join(map.folder, "games/mine/index.html")).href);
  await expect(page.locator("#curtain")).toContainText("must be opened through a web server");
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 380, height: 700 }, hasTouch: true, isMobile: true });

  test("an exported merged map has a sea, values and sea routes, and names a country where a search lands", async ({
    map,
    page,
  }) => {
    map.recipe = 'format = 1\nextends = "regions-400"\ngrid.width = 2048\ngrid.projection = "gall"\n';
    await watchLettering(page);
    await openExport(map);
    const [red, , blue] = await map.colourAt(await map.centre({ lon: 80, lat: -30 }));
    expect(blue).toBeGreaterThan(red + 30);
    await page.getByRole("button", { name: "Value" }).tap();
    await expect(page.locator("#legend .ramp")).toBeAttached();

    const port = map.package.locations[map.package.edges.find(({ kind }) => kind === "route").a - 1];
    await page.getByRole("combobox").fill(port.key);
    await page.getByRole("option").first().tap();
    await expect(map.panel).toContainText(port.key);
    await expect(map.panel.getByRole("region", { name: "Links" })).toContainText(
      map.package.linked(port, "route")[0].name,
    );
    const brazil = map.package.near(-50, -12);
    await page.touchscreen.tap(...(await map.centre(brazil)));
    await expect(map.title).toHaveText(brazil.name);

    // France has land in South America, and Croatia is bent around Bosnia.
    for (const [text, name] of [
      ["usa", "United States"],
      ["france", "France"],
      ["croatia", "Croatia"],
    ]) {
      await map.find(text);
      await expect(map.title).toHaveText(name);
      const faction = map.package.factions.find((faction) => faction.name === name);
      await expect(page).toHaveURL(new RegExp(`faction=${faction.key}`));
      await map.settled();
      expect(await map.isInSight(map.package.byKey(faction.capital)), name).toBe(true);
      const letters = await lettersOf(page, name);
      expect(letters.filter(({ size, opacity }) => size >= 12 && opacity > 0.8)).toHaveLength(name.length);
      const owners = [];
      for (const { at } of letters) {
        await page.mouse.move(...at);
        const tip = await page.locator("#tip:visible b").allTextContents();
        owners.push(map.package.locations.find((location) => location.name === tip[0])?.owner);
      }
      expect(owners.filter((owner) => owner === name).length, name).toBeGreaterThan(name.length / 2);
    }
  });
});
