import { expect } from "@playwright/test";
import { RECIPE, test } from "./fixtures.js";

/** A location's neighbours are then clear of the panels. */
const ZOOM = 1.5;

const inland = (built) => built.near(33, 39);
const neighbours = (built, place) => built.linked(place).filter((other) => other.class === "settled");
const owned = (built, owner) =>
  built.locations
    .filter((it) => it.owner === owner)
    .map(({ key }) => key)
    .sort();
const keys = (rows) => rows.map(({ key }) => key).sort();
const added = (map) => map.recipe.slice(RECIPE.length);

/** Two settled neighbours in different groups, so many levels up. */
function acrossBorder(built, levels) {
  const settled = built.locations.filter((location) => location.class === "settled");
  const gap = ({ lon, lat }) => Math.hypot(lon - 33, lat - 39);
  for (const place of settled.sort((a, b) => gap(a) - gap(b))) {
    const other = neighbours(built, place).find((it) => built.above(it, levels) !== built.above(place, levels));
    if (other) return [place, other];
  }
}

test.beforeEach(({ map }) => map.serve("my.toml"));

test("clicks select many, which show on the map, outlast a rebuild and change as one entry", async ({ map }) => {
  const before = map.package;
  const place = inland(before);
  const [second, third, dropped] = neighbours(before, place);
  await map.centre(place, ZOOM);
  const [x, y] = await map.positionOf(third);
  const plain = await map.colourAt([x, y + 8]);
  await map.pick(place);
  for (const other of [second, dropped]) await map.pick(other, "Shift");
  for (const other of [dropped, third]) await map.pick(other, "Control");
  await expect(map.title).toHaveText("3 locations");
  expect(await map.colourAt([x, y + 8])).not.toEqual(plain);

  await map.act("Change");
  const after = await map.thereAndBack(() => map.answer({ Owner: "Galatia" }));
  expect(added(map).match(/\[\[/g)).toHaveLength(1);
  expect(owned(after, "Galatia")).toEqual(keys([place, second, third]));
  // A province keeps to one owner, so those three are regrouped, and no other is.
  const others = ({ identities }) => identities.locations.filter(({ key }) => after.byKey(key).owner !== "Galatia");
  expect(others(after)).toEqual(others(before));

  await map.act("Join");
  await map.page.getByLabel("Keep the name of").selectOption(place.key);
  const joined = await map.thereAndBack(() => map.answer({}, "Join"));
  expect(owned(joined, "Galatia")).toEqual([place.key]);
  await expect(map.title).toHaveText("1 location");
  await map.rebuilding(() => map.press("Undo"));
  await expect(map.title).toHaveText("3 locations");
});

test("the brush selects land and not the sea beside it, and erases", async ({ map }) => {
  await map.take("Select", "Brush");
  const [x, y] = await map.centre({ lon: 34, lat: 41 }, 2);
  await map.drag([x, y + 120], [0, -260]);
  const rows = map.panel.getByRole("region", { name: "Selected" }).getByRole("button");
  const count = await rows.count();
  await map.press("Erase");
  await map.drag([x, y + 120], [0, -10]);
  const left = await rows.count();
  expect(left).toBeGreaterThan(1);
  expect(left).toBeLessThan(count);

  await map.act("Change");
  await map.rebuilding(() => map.answer({ Owner: "Pontus" }));
  const kinds = owned(map.package, "Pontus").map((key) => map.package.byKey(key).kind);
  expect(kinds).toEqual(Array(left).fill("land"));
});

test("groups are selected whole, and change hands by their keys", async ({ map }) => {
  const before = map.package;
  const pair = acrossBorder(before, 1);
  await map.centre(pair[0], ZOOM);
  await map.take("Select", "Province");
  for (const place of pair) await map.pick(place);
  await expect(map.title).toHaveText("2 provinces");
  await map.act("Change");
  const after = await map.thereAndBack(() => map.answer({ Owner: "Galatia" }));
  expect(added(map)).toContain(`places = ["${pair[0].parent}", "${pair[1].parent}"]`);
  expect(owned(after, "Galatia")).toEqual(pair.flatMap(({ parent }) => before.members(parent)).sort());
});

test("locations form a province, which is renamed and dissolved", async ({ map, page }) => {
  const pair = acrossBorder(map.package, 1);
  await map.centre(pair[0], ZOOM);
  await map.take("Select");
  for (const place of pair) await map.pick(place);
  await map.act("New province");
  const formed = await map.thereAndBack(() => map.answer({ Name: "Galatia" }));
  expect(formed.members("galatia_province")).toEqual(keys(pair));

  await page.keyboard.press("Escape");
  await map.pick(pair[0]);
  await map.panel.getByRole("region", { name: "Groups" }).getByRole("button").first().click();
  await map.act("Rename");
  const renamed = await map.thereAndBack(() => map.answer({ Name: "Phrygia" }));
  expect(renamed.group("galatia_province").name).toBe("Phrygia");
  await expect(map.title).toHaveText("Phrygia");

  await map.act("Dissolve");
  const [heir] = await page.getByLabel("Its members go to").selectOption({ index: 1 });
  const dissolved = await map.thereAndBack(() => map.answer({}, "Dissolve"));
  expect(dissolved.group("galatia_province")).toBeUndefined();
  expect(dissolved.members(heir)).toEqual([...renamed.members(heir), ...keys(pair)].sort());
});

test("provinces move to another area, and form one", async ({ map }) => {
  const before = map.package;
  const [place, host] = acrossBorder(before, 2);
  await map.centre(place, ZOOM);
  await map.take("Select", "Province");
  await map.pick(place);
  await map.act("Move to area");
  const moved = await map.thereAndBack(() => map.pick(host));
  expect(moved.group(place.parent).parent).toBe(before.above(host, 2).key);

  await map.pick(host, "Shift");
  await map.act("New area");
  const formed = await map.thereAndBack(() => map.answer({ Name: "Midlands" }));
  expect(formed.members("midlands_area")).toEqual([place.parent, host.parent].sort());
});
