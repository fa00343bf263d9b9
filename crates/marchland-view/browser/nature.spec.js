import { expect } from "@playwright/test";
import { test } from "./fixtures.js";

const PLANET =
  'format = 1\nextends = "invented"\ngrid.width = 512\ncut = { land = 120, water = 30 }\nrealms.count = 4\n';

test("a click draws another planet, whose settings change in place, and undo brings the first back", async ({
  map,
  page,
}) => {
  map.recipe = PLANET;
  await map.serve("my.toml");
  const first = map.package;
  const second = await map.thereAndBack(() => map.press("New seed"));
  expect(map.recipe).toContain("seed = 2");
  expect(second.identities).not.toEqual(first.identities);

  await map.press("Nature");
  const dialog = page.getByRole("dialog");
  await expect(dialog.getByLabel("Continents")).toHaveAttribute("placeholder", "4");
  await expect(dialog.getByLabel("Latitudes")).toHaveCount(0);
  await map.rebuilding(() => map.answer({ "Warmer than the Earth": "-12" }));
  expect(map.recipe).toContain("[generate]\nwarmth = -12\n");
});
