import { writeFileSync } from "node:fs";
import path from "node:path";
import { expect } from "@playwright/test";
import { RECIPE, test } from "./fixtures.js";
import { Package } from "./package.js";

const INLAND = { lon: 33, lat: 39 };
const AT_SEA = { lon: 33, lat: 43 };

const stroke = async (map, point) => map.drag(await map.centre(point), [240, 40]);
const neighbour = (built, place) => built.linked(place).find(({ kind }) => kind === "land");
const strait = (built) => [built.byKey("canakkale"), built.linked({ key: "canakkale" }, "strait")[0]];
const straits = (built, place) => built.linked(place, "strait").map(({ key }) => key);
const outsider = (built, place) =>
  built.linked(place).find(({ kind, parent }) => kind === "land" && parent !== place.parent);

/** For each tool: how it is used, what it writes, and what that does to a build. `place` is a location inland. */
const EDITS = {
  Place: {
    use: async (map) => {
      await map.click(INLAND);
      await map.answer({ Name: 'Şehir "Yeni"' });
    },
    writes: /\[\[places\]\].*\nkey = "sehir_yeni"\nname = .*\nlon = 33.0\nlat = 39.0\n$/,
    check: (after) => expect(after.byKey("sehir_yeni").name).toBe('Şehir "Yeni"'),
  },
  Join: {
    use: async (map, before, place) => {
      await map.click(place);
      await map.click(neighbour(before, place));
    },
    writes: /\njoin = \["\w+", "\w+"\]\n$/,
    check: (after, before, place) => {
      expect(after.byKey(neighbour(before, place).key)).toBeUndefined();
      expect(after.byKey(place.key).area_km2 - place.area_km2).toBeCloseTo(
        Number(neighbour(before, place).area_km2),
        -2,
      );
    },
  },
  Split: {
    use: (map, _, place) => map.click(place),
    writes: /\nsplit = "\w+"\n$/,
    check: (after, before) => expect(after.locations).toHaveLength(before.locations.length + 1),
  },
  "Split, Along a line": {
    use: async (map, _, place) => {
      await map.click(place);
      const [x, y] = await map.centre(place);
      await map.drag([x, y - 40], [0, 80]);
    },
    writes: /\nsplit = "\w+"\nline = \[[^=]+\]\n$/,
    check: (after, before, place) => {
      const added = after.locations.filter(({ key }) => !before.byKey(key));
      expect(added).toHaveLength(1);
      // The two parts lie on either side of the meridian that was drawn.
      expect((added[0].lon - place.lon) * (after.byKey(place.key).lon - place.lon)).toBeLessThanOrEqual(0);
    },
  },
  Give: {
    use: async (map, _, place) => {
      await map.click(place);
      await stroke(map, place);
    },
    writes: /\ngive = "\w+"\nbrush = \[[^=]+\]\nkm = [\d.]+\n$/,
    check: (after, _, place) => expect(Number(after.byKey(place.key).area_km2)).toBeGreaterThan(1.05 * place.area_km2),
  },
  Class: {
    use: async (map) => {
      await map.page.getByRole("region", { name: "Tool" }).getByRole("button", { name: "Area" }).click();
      const [x, y] = await map.centre(INLAND);
      for (const [across, down] of [
        [-90, 0],
        [90, 0],
        [0, 140],
      ])
        await map.page.mouse.click(x + across, y + down);
      await map.press("Finish");
    },
    writes: /\npaint = "impassable"\narea = \[(\[[\d., ]+\],? ?){3}\]\n$/,
    check: (after, before) =>
      expect(after.km2("class", "impassable")).toBeGreaterThan(before.km2("class", "impassable") + 2000),
  },
  Land: {
    use: (map) => stroke(map, AT_SEA),
    writes: /\nmake = "land"\nbrush = /,
    check: (after, before) => expect(after.km2("kind", "land")).toBeGreaterThan(before.km2("kind", "land") + 500),
  },
  Water: {
    use: (map) => stroke(map, INLAND),
    writes: /\nmake = "water"\nbrush = /,
    check: (after, before) => expect(after.km2("kind", "land")).toBeLessThan(before.km2("kind", "land") - 500),
  },
  Link: {
    use: async (map, before) => {
      await map.press("Strait");
      await map.page.getByLabel("Name of the link").fill("Cyprus ferry");
      await map.click(before.near(33.3, 35.2));
      await map.click(before.near(33.9, 36.4));
    },
    writes: /\nlink = \[.+\]\nkind = "strait"\nname = "Cyprus ferry"\n$/,
    check: (after) =>
      expect(after.edges.filter(({ name }) => name === "Cyprus ferry")).toMatchObject([{ kind: "strait" }]),
  },
  Unlink: {
    use: async (map, before) => {
      for (const end of strait(before)) await map.click(end);
    },
    writes: /\nunlink = \[.+\]\n$/,
    check: (after, before) => expect(straits(after, strait(before)[0])).not.toContain(strait(before)[1].key),
  },
  Regroup: {
    use: async (map, before, place) => {
      await map.click(place);
      await map.click(outsider(before, place));
    },
    writes: /\nmove = "\w+"\ngroup = "\w+"\n$/,
    check: (after, before, place) =>
      expect(after.byKey(place.key).parent).toBe(after.byKey(outsider(before, place).key).parent),
  },
  Rename: {
    use: async (map, _, place) => {
      await map.click(place);
      await map.answer({ Name: "Gordion" });
    },
    writes: /\nrename = "\w+"\nname = "Gordion"\n$/,
    check: (after, _, place) => expect(after.near(place.lon, place.lat).name).toBe("Gordion"),
  },
  Record: {
    use: async (map, _, place) => {
      await map.click(place);
      await map.answer({ Vegetation: "jungle", People: "1234", "New column": "faith", "Its value": "old" });
    },
    writes: /\[\[overrides\]\].*\nplace = "\w+"\nfaith = "old"\npopulation = 1234\nvegetation = "jungle"\n$/,
    check: (after, _, place) =>
      expect(after.byKey(place.key)).toMatchObject({ vegetation: "jungle", population: "1234", faith: "old" }),
  },
};

test.beforeEach(({ map }) => map.serve("my.toml"));

for (const [tool, { use, writes, check }] of Object.entries(EDITS)) {
  test(`the ${tool} tool's edit is in the recipe and in a fresh build, and can be undone`, async ({ map }) => {
    const before = map.package;
    const place = before.near(INLAND.lon, INLAND.lat);
    await map.take(...tool.split(", "));
    await map.thereAndBack(() => use(map, before, place));
    expect(map.recipe.slice(0, RECIPE.length)).toBe(RECIPE);
    expect(map.recipe).toMatch(writes);

    await map.build("--out", "fresh", "--no-cache");
    const fresh = new Package(path.join(map.folder, "fresh"));
    check(fresh, before, place);
    expect(map.package.manifest).toEqual(fresh.manifest);
    await map.press("Changes");
    await expect(map.panel.getByRole("region").first()).toBeVisible();
  });
}

test("settings change in place, with their comments, and the keys undo and redo", async ({ map, page }) => {
  await map.press("Settings");
  await expect(page.getByLabel("Land locations")).toHaveValue("300");
  await map.rebuilding(() => map.answer({ "Land locations": "150", Width: "768" }));
  const changed = RECIPE.replace("300", "150").replace("1024", "768");
  expect(map.recipe).toBe(changed);
  const place = map.package.near(INLAND.lon, INLAND.lat);
  await map.click(place);
  await expect(map.title).toHaveText(place.name);

  await map.rebuilding(() => page.keyboard.press("Control+z"));
  expect(map.recipe).toBe(RECIPE);
  await map.rebuilding(() => page.keyboard.press("Control+Shift+z"));
  expect(map.recipe).toBe(changed);
});

test("a change from outside is built and kept, and its entries can be removed", async ({ map, page }) => {
  await map.press("Settings");
  await map.rebuilding(() => map.answer({ Seed: "7" }));
  const mine = `${map.recipe}\n# Mine\n`;
  await map.rebuilding(() => {
    map.recipe = `${mine}[[places]]\nkey = "newtown"\nname = "Newtown"\nlon = 33.2\nlat = 38.3\n`;
  });
  await expect(page.getByRole("button", { name: "Undo" })).toBeDisabled();
  await map.click({ lon: 33.2, lat: 38.3 });
  await expect(map.title).toHaveText("Newtown");

  await map.press("Recipe");
  await map.rebuilding(() => map.press("Remove"));
  expect(map.recipe).toBe(mine);
});

test("a failed build says why, and leaves the last good map", async ({ map, page }) => {
  map.recipe = RECIPE.replace("1024", "-5");
  const status = page.locator("#build");
  await expect(status).toContainText("The build failed");
  await expect(status).toContainText("-5");
  await page.getByRole("combobox").fill("gallipoli");
  await page.keyboard.press("Enter");
  await expect(map.title).toHaveText("Gallipoli");
  await map.press("Settings");
  await map.answer({ Width: "1024" });
  await map.settled();
  expect(map.recipe).toBe(RECIPE);
});

test("a refused edit or setting says why, and is not saved", async ({ map, page }) => {
  const before = map.package;
  await map.press("Settings");
  await map.answer({ Width: "-5" });
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("-5");
  await page.keyboard.press("Escape");

  await map.take("Join");
  await map.click(before.near(INLAND.lon, INLAND.lat));
  await map.click(before.near(AT_SEA.lon, AT_SEA.lat, "sea"));
  await expect(page.locator("#toast")).toContainText("That edit was not made");
  await map.settled();
  expect(map.recipe).toBe(RECIPE);
  expect(map.package.manifest).toEqual(before.manifest);
  await expect(page.getByRole("button", { name: "Undo" })).toBeDisabled();
});

test("each entry that fails is marked, and the list is in the order of the text", async ({ map, page }) => {
  const entries = [
    '[[overrides]]  # One\nplace = "atlantis"\nowner = "Rome"',
    '[[edits]]  # Two\nrename = "gallipoli"\nname = "Gelibolu"',
    '[[edits]]  # Three\nsplit = "lemuria"',
  ];
  map.recipe = [RECIPE, ...entries].join("\n");
  await expect(page.locator("#tools .badge")).toHaveText("2");
  await map.press("Recipe");
  const lines = page.getByRole("dialog").getByRole("listitem");
  await expect(lines).toHaveText([/One.*Fails.*atlantis/, /Two(?!Fails)/, /Three.*Fails.*lemuria/]);
  await lines.last().getByRole("button").click();
  await expect(lines).toHaveText([/One.*Fails/, /Two(?!Fails)/]);
  await map.rebuilding(() => lines.first().getByRole("button").click());
  await expect(page.locator("#tools .badge")).toBeHidden();
});

test("an entry whose group has gone is marked, and the rest builds", async ({ map, page }) => {
  const keys = [map.package.near(INLAND.lon, INLAND.lat).key];
  await map.rebuilding(() => map.send({ add: { tool: "form", keys, name: "Midas" } }));
  const key = "midas_province";
  await map.rebuilding(() => map.send({ add: { tool: "rename", key, name: "Gordion" } }));
  await map.press("Recipe");
  const lines = page.getByRole("dialog").getByRole("listitem");
  await map.rebuilding(() => lines.first().getByRole("button").click());
  await expect(lines).toHaveText([new RegExp(`Gordion.*Unmet.*${key}`)]);
  expect(map.output()).toMatch(new RegExp(`warning: .*${key}`));
});

test("a change to a recipe that it extends is built", async ({ map, page }) => {
  const base = path.join(map.folder, "base.toml");
  const renaming = (name) => `${RECIPE}\n[[edits]]\nrename = "gallipoli"\nname = "${name}"\n`;
  map.recipe = 'format = 1\nextends = "base.toml"\n';
  await expect(page.locator("#build")).toContainText("base.toml");
  for (const name of ["Gelibolu", "Kallipolis"]) {
    writeFileSync(base, renaming(name));
    await expect.poll(() => map.package.byKey("gallipoli").name).toBe(name);
  }
});

test("a double click is one edit", async ({ map, page }) => {
  const count = () => map.recipe.match(/^\[\[/gm).length;
  const twice = async (point) => page.mouse.dblclick(...(await map.centre(point)));
  await map.take("Split");
  await map.rebuilding(() => twice(INLAND));
  await map.take("Water");
  await map.rebuilding(() => twice({ lon: 36, lat: 39 }));
  await map.take("Place");
  await twice({ lon: 38, lat: 39 });
  await page.keyboard.type("Newtown");
  await map.rebuilding(() => page.getByRole("button", { name: "Apply" }).dblclick());
  expect(count()).toBe(3);
  await map.press("Recipe");
  await map.rebuilding(() => page.getByRole("button", { name: "Remove" }).nth(1).dblclick());
  expect(count()).toBe(2);
});

test("a dialog outlasts rebuilds, and acts on what it was opened for", async ({ map, page }) => {
  const place = map.package.near(INLAND.lon, INLAND.lat);
  // Each of these shifts the id of every later location.
  const earlier = map.package.locations.filter((it) => it.class === "settled" && it.area_km2 > 2000).slice(0, 6);
  const rebuild = async () => {
    for (const { key } of earlier.splice(0, 3)) await map.rebuilding(() => map.send({ add: { tool: "split", key } }));
  };
  await map.click(place);
  await map.act("Rename");
  await page.getByLabel("Name", { exact: true }).fill("Gordion");
  await rebuild();
  expect(map.package.byKey(place.key).id).not.toBe(place.id);
  await map.rebuilding(() => map.answer({}));
  expect(map.package.byKey(place.key).name).toBe("Gordion");

  await map.take("Place");
  await map.click({ lon: 36, lat: 39 });
  await rebuild();
  await map.rebuilding(() => map.answer({ Name: "Newtown" }));
  expect(map.recipe).toMatch(/lon = 36.0\nlat = 39.0\n$/);
});
