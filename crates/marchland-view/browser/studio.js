// The studio in a page, as its tests and its benchmark work it. STUDIO names the folder of `scripts/build-studio`.

import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { unzipSync } from "fflate";
import { root } from "./programs.js";

export const SITE = path.resolve(root, process.env.STUDIO ?? "target/studio/site");

/** Waits until the page shows a map that it has built itself, and has packed it. */
export async function built(page) {
  await page.waitForSelector("#tools:not([hidden]), #build.failed", { state: "attached" });
  await page.waitForSelector("#build[hidden][data-saving=false], #build.failed", { state: "attached" });
  const failure = await page.locator("#build.failed").allTextContents();
  if (failure.length) throw new Error(failure[0]);
  await page.waitForSelector("#map[aria-busy=false]", { state: "attached" });
}

/** Gives files to the first screen, as `{ name, buffer }` or by their paths. */
export async function choose(page, files, button = "Choose files…") {
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: button }).click();
  await (await chooser).setFiles(files.map((file) => (file.name ? { mimeType: "", ...file } : file)));
}

/** Presses a line of the dialog of downloads, and unpacks the zip in a folder. Gives the zip, and the folder within it. */
export async function download(page, title, folder) {
  await page.getByRole("navigation", { name: "Studio" }).getByRole("button", { name: "Download" }).click();
  const dialog = page.getByRole("dialog", { name: "Download" });
  const started = page.waitForEvent("download");
  await dialog
    .getByRole("button", { name: new RegExp(`^${title}`) })
    .first()
    .click();
  const refusal = dialog.locator(".refusal").textContent({ timeout: 0 });
  const file = await Promise.race([started, refusal.then((reason) => Promise.reject(new Error(reason)))]);
  const zip = { name: file.suggestedFilename(), buffer: readFileSync(await file.path()) };
  await dialog.getByRole("button", { name: "Close" }).click();
  for (const [name, bytes] of Object.entries(unzipSync(zip.buffer))) {
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    writeFileSync(path.join(folder, name), bytes);
  }
  return { zip, folder: path.join(folder, zip.name.replace(/\.zip$/, "")) };
}

/** Each file's bytes, by its path. */
export function filesIn(folder) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map((file) => path.join(file.parentPath, file.name));
  return new Map(paths.sort().map((file) => [path.relative(folder, file), readFileSync(file)]));
}
