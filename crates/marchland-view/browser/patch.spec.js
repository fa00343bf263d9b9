import { expect } from "@playwright/test";
import { test } from "./fixtures.js";

/** Two drawings of one map may differ by this much in a colour, since lines are as bold as locations are large. */
const UNSEEN = 12;

/** All that a page knows of its map, the ids under a lattice of pixels, and the ground's red, green and blue. */
function knowledge(page) {
  return page.evaluate(async () => {
    // The page keeps its viewer to itself, but has it set the mode when the address changes.
    const { Viewer } = await import("./viewer/viewer.js");
    const { bannersOf } = await import("./viewer/draw/banners.js");
    if (!window.viewer) {
      const { setMode } = Viewer.prototype;
      Viewer.prototype.setMode = function (key) {
        window.viewer = this;
        setMode.call(this, key);
      };
      dispatchEvent(new HashChangeEvent("hashchange", { newURL: location.href }));
    }
    const { atlas, stage, colouring } = window.viewer;
    await stage.drawn();
    const { width, height } = stage.camera;
    const ids = [];
    for (let y = 0; y < height; y += 4) for (let x = 0; x < width; x += 4) ids.push(stage.idAt([x, y]));
    const pen = new OffscreenCanvas(width, height).getContext("2d");
    pen.drawImage(document.querySelector("canvas"), 0, 0);
    const reader = new FileReader();
    reader.readAsDataURL(new Blob([pen.getImageData(0, 0, width, height).data]));
    await new Promise((resolve) => reader.addEventListener("load", resolve));
    const ground = reader.result.split(",")[1];
    const banners = bannersOf(atlas, undefined, colouring.territories);
    return { tables: JSON.stringify({ ...atlas.about, links: atlas.links.file, banners, ids }), ground };
  });
}

// Every pixel is compared here.
test.use({ deviceScaleFactor: 1 });

test("a patched page is as a freshly loaded one, and fetches nothing else", async ({ map, page, context }) => {
  await map.serve("my.toml");
  const fresh = await context.newPage();
  const place = map.package.near(33, 39);
  await map.click(place);
  await expect(page).toHaveURL(/place=/);
  await knowledge(page);
  const fetched = [];
  page.on("request", (request) => request.url().includes("/map/") && fetched.push(request.url().split("/").at(-1)));

  const neighbour = () => map.package.linked(place).find(({ kind }) => kind === "land");
  const commands = [
    () => ({ add: { tool: "split", key: neighbour().key } }),
    () => ({ add: { tool: "join", keys: [place.key, neighbour().key] } }),
    () => ({ add: { tool: "override", keys: [neighbour().key], columns: { owner: "Galatia", faith: "old" } } }),
    () => "undo",
    () => ({ add: { tool: "link", keys: [place.key, map.package.near(33.3, 35.2).key], kind: "route" } }),
  ];
  for (const command of commands) {
    await map.rebuilding(() => map.send(command()));
    await fresh.goto(page.url());
    await expect(fresh.getByRole("main")).toHaveAttribute("aria-busy", "false");
    const [patched, loaded] = [await knowledge(page), await knowledge(fresh)];
    expect(JSON.parse(patched.tables)).toEqual(JSON.parse(loaded.tables));
    expect(await map.panel.textContent()).toBe(await fresh.getByRole("complementary").textContent());
    const [mine, theirs] = [patched, loaded].map(({ ground }) => Buffer.from(ground, "base64"));
    expect(mine.findIndex((byte, index) => Math.abs(byte - theirs[index]) > UNSEEN)).toBe(-1);
    await fresh.goto("about:blank");
  }
  expect(fetched).toEqual(commands.map(() => "patch.json"));

  // Tiles that were out of sight take up the patches when they come into it.
  await page.keyboard.press("Home");
  await map.click(map.package.near(43, 38));
  await expect(map.title).toHaveText(map.package.near(43, 38).name);
});

test("a page that has missed a build loads the next one whole", async ({ map, page }) => {
  await map.serve("my.toml");
  let release;
  const held = new Promise((resolve) => {
    release = resolve;
  });
  await page.route(/state\.json\?/, (route) => held.then(() => route.continue()));
  const state = async () => (await page.request.get(new URL("state.json", page.url()).href)).json();
  for (const name of ["Gordion", "Pessinus"]) {
    const before = await state();
    await map.send({ add: { tool: "rename", key: map.package.near(33, 39).key, name } });
    await expect.poll(state).toMatchObject({ patches: before.map, saving: false, stage: null });
  }
  const whole = page.waitForRequest(/atlas\.json$/);
  release();
  await whole;
  await map.settled();
  await map.click(map.package.near(33, 39));
  await expect(map.title).toHaveText("Pessinus");
});
