import { createHash } from "node:crypto";
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { test as base, expect } from "@playwright/test";
import { send } from "./commands.js";
import { Package } from "./package.js";
import { run, view } from "./programs.js";

export const RECIPE = `# Around the Aegean
format = 1
extends = "world"

[grid]
width = 1024    # a draft
bounds = [19, 34, 45, 44]

[cut]
# Few, to be quick.
land = 300    # or so
water = 40
`;

/** A map in a page, worked as a person would work it. */
class MapPage {
  constructor(page, folder) {
    this.page = page;
    this.folder = folder;
    this.panel = page.getByRole("complementary");
    this.title = this.panel.getByRole("heading", { level: 2 });
  }

  get package() {
    return new Package(path.join(this.folder, "out/my"));
  }

  get recipe() {
    return readFileSync(path.join(this.folder, "my.toml"), "utf8");
  }

  set recipe(text) {
    writeFileSync(path.join(this.folder, "my.toml"), text);
  }

  async open(url) {
    await this.page.goto(url);
    await this.settled();
  }

  async settled() {
    await expect(this.page.locator("#curtain")).toBeHidden();
    await expect(this.page.locator("#build[hidden][data-saving=false]")).toBeAttached();
    await expect(this.page.getByRole("main")).toHaveAttribute("aria-busy", "false");
  }

  send(command) {
    return send(this.page, command);
  }

  press(name) {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  async find(text) {
    await this.page.getByRole("combobox", { name: "Search" }).fill(text);
    await this.page.keyboard.press("Enter");
  }

  /** Takes up a tool, and presses some of its options. */
  async take(tool, ...options) {
    const exactly = (name) => ({ name, exact: true });
    await this.page.getByRole("navigation", { name: "Editing tools" }).getByRole("button", exactly(tool)).click();
    for (const option of options) {
      await this.page.getByRole("region", { name: "Tool" }).getByRole("button", exactly(option)).click();
    }
  }

  /** Switches layers off. Without any given, all that may lie over the ground at a location's point. */
  async hide(layers = ["Names", "Capitals", "Towns", "Ports", "Roads", "Rivers"]) {
    await this.press("Layers");
    for (const name of layers) await this.page.getByRole("checkbox", { name }).uncheck();
    await this.page.keyboard.press("Escape");
  }

  /** Presses a button of the panel. */
  act(name) {
    return this.panel.getByRole("button", { name, exact: true }).click();
  }

  /** Fills in the open dialog, by its labels, and submits it. */
  async answer(fields, verb = "Apply") {
    const dialog = this.page.getByRole("dialog");
    for (const [label, text] of Object.entries(fields)) await dialog.getByLabel(label).fill(text);
    await dialog.getByRole("button", { name: verb, exact: true }).click();
  }

  /** Makes an edit, undoes it and redoes it. Each step must give the keys, serials and groups of its text. */
  async thereAndBack(action) {
    const [text, before] = [this.recipe, this.package];
    await this.rebuilding(action);
    const [edited, after] = [this.recipe, this.package];
    await this.rebuilding(() => this.press("Undo"));
    expect(this.recipe).toBe(text);
    expect(this.package.identities).toEqual(before.identities);
    expect(this.package.manifest).toEqual(before.manifest);
    await this.rebuilding(() => this.press("Redo"));
    expect(this.recipe).toBe(edited);
    expect(this.package.identities).toEqual(after.identities);
    expect(this.package.manifest).toEqual(after.manifest);
    return after;
  }

  /** Brings a point to the middle of the screen, and says where that is. */
  async centre(point, zoom = 4) {
    await this.page.evaluate((view) => {
      const mode = new URLSearchParams(location.hash.slice(1)).get("mode");
      // Clearing the address makes this a change even if the view is the same. The page will drop the last `&`.
      history.replaceState(null, "", "#");
      location.hash = `${mode ? `mode=${mode}&` : ""}view=${view}&`;
      return new Promise((resolve) => addEventListener("hashchange", () => resolve(), { once: true }));
    }, [...this.package.share(point), zoom].join());
    await this.settled();
    const { width, height } = this.page.viewportSize();
    return [width / 2, height / 2];
  }

  async click(point) {
    await this.page.mouse.click(...(await this.centre(point)));
  }

  /** Where a point is on screen, once the view is in the address. */
  async positionOf(point) {
    await expect(this.page).not.toHaveURL(/&$/);
    const [x, y, zoom] = this.view();
    const [across, down] = this.package.share(point);
    const { grid } = this.package.manifest;
    const { width, height } = this.page.viewportSize();
    const pixels = 1000 * zoom;
    return [width / 2 + (across - x) * pixels, height / 2 + ((down - y) * pixels * grid.height) / grid.width];
  }

  /** Whether a point is on screen, and under no card. */
  async isInSight(point) {
    const position = await this.positionOf(point);
    return this.page.evaluate(([x, y]) => Boolean(document.elementFromPoint(x, y)?.closest("#map")), position);
  }

  /** Clicks a point that is in view, without the change of address that would drop a selection. */
  async pick(point, modifier) {
    const position = await this.positionOf(point);
    if (modifier) await this.page.keyboard.down(modifier);
    await this.page.mouse.click(...position);
    if (modifier) await this.page.keyboard.up(modifier);
  }

  /** Drops a file named `mine.csv` on the page. */
  drop(text) {
    return this.page.evaluate((text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], "mine.csv"));
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
    }, text);
  }

  async drag([x, y], [across, down]) {
    await this.page.mouse.move(x, y);
    await this.page.mouse.down();
    await this.page.mouse.move(x + across, y + down, { steps: 4 });
    await this.page.mouse.up();
  }

  /** The view in the address: shares across and down, and the zoom. */
  view() {
    return new URLSearchParams(new URL(this.page.url()).hash.slice(1)).get("view")?.split(",").map(Number) ?? [];
  }

  /** The red, green and blue on screen at a position. */
  async colourAt([x, y]) {
    await this.settled();
    const picture = await this.page.screenshot({ clip: { x, y, width: 2, height: 2 } });
    return this.page.evaluate(
      async (bytes) => {
        const pen = new OffscreenCanvas(1, 1).getContext("2d");
        pen.drawImage(await createImageBitmap(new Blob([new Uint8Array(bytes)])), 0, 0);
        return [...pen.getImageData(0, 0, 1, 1).data.slice(0, 3)];
      },
      [...picture],
    );
  }

  /** Does something, and waits until the map that it leads to is on screen. */
  async rebuilding(action) {
    const manifest = () => readFileSync(path.join(this.folder, "out/my/map.json"), "utf8");
    const before = manifest();
    await action();
    const outcome = async () =>
      (await this.page.locator("#notices .failed:visible").allTextContents()).join() || manifest();
    await expect.poll(outcome).not.toBe(before);
    expect(await outcome()).toBe(manifest());
    await this.settled();
  }
}

export const test = base.extend({
  /** Every test fails on an error in the console, or a request to another host. */
  page: async ({ page }, use) => {
    const errors = [];
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    page.on("pageerror", (error) => errors.push(error.stack));
    page.on(
      "request",
      (request) => /^(http:\/\/127\.0\.0\.1:|file:)/.test(request.url()) || errors.push(request.url()),
    );
    await use(page);
    expect(errors).toEqual([]);
  },

  /** A folder for the packages that several tests look at. */
  packages: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads what a fixture needs from this pattern.
    async ({}, use) => {
      const folder = mkdtempSync(path.join(tmpdir(), "marchland-packages-"));
      await use(folder);
      rmSync(folder, { recursive: true, maxRetries: 3 });
    },
    { scope: "worker" },
  ],

  /** A folder with `my.toml`, and a page that is yet to be opened. */
  map: async ({ page, packages }, use) => {
    const map = new MapPage(page, mkdtempSync(path.join(tmpdir(), "marchland-page-")));
    const servers = [];
    map.recipe = RECIPE;
    map.build = (...flags) => run(map.folder, "build", "my.toml", ...flags);
    /** As `build`, but a recipe that has been built before is copied. */
    map.buildOnce = async () => {
      const kept = path.join(packages, createHash("sha256").update(map.recipe).digest("hex"));
      if (existsSync(kept)) return cpSync(kept, map.folder, { recursive: true });
      await map.build();
      cpSync(map.folder, kept, { recursive: true });
    };
    map.output = () => servers.at(-1).output();
    map.serve = async (subject) => {
      servers.push(await view(map.folder, subject));
      await map.open(servers.at(-1).url);
    };
    await use(map);
    if (test.info().errors.length) await page.screenshot({ path: test.info().outputPath("last.png") });
    await page.close();
    await Promise.all(servers.map((server) => server.stop()));
    rmSync(map.folder, { recursive: true, maxRetries: 3 });
  },
});
