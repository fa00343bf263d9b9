// Files and folders that the user gives, by their paths.

/** @import { Bytes } from "./compiler.js" */

import { el } from "../viewer/ui/dom.js";

/** They are held in the page, in the worker and in the browser's storage. */
const MOST_BYTES = 512 * 2 ** 20;
const MOST_FILES = 5000;

/**
 * Opens the system's dialog.
 * @param {(files: Promise<Map<string, Bytes>>) => void} take @param {Partial<HTMLInputElement>} [options]
 */
export function chooseFiles(take, options) {
  const input = el("input", { type: "file", multiple: true, ...options });
  input.onchange = () =>
    take(read(Array.from(input.files ?? [], (file) => [file.webkitRelativePath || file.name, file])));
  input.click();
}

/** It must be called during the drop, after which the browser takes the files back. @param {DataTransfer} transfer */
export async function droppedFiles(transfer) {
  const items = [...transfer.items].filter(({ kind }) => kind === "file");
  const dropped = items.map((item) => item.webkitGetAsEntry() ?? item.getAsFile());
  /** @type {[string, File][]} */
  const files = [];
  for (const each of dropped) {
    if (each instanceof File) files.push([each.name, each]);
    else if (each) await gather(each, files);
  }
  return read(files);
}

/** @param {FileSystemEntry} entry @param {[string, File][]} files */
async function gather(entry, files) {
  if (files.length > MOST_FILES || entry.name === ".git") return;
  if (entry.isFile) {
    const file = await new Promise((...ends) => /** @type {FileSystemFileEntry} */ (entry).file(...ends));
    files.push([entry.fullPath.slice(1), file]);
    return;
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const some = await new Promise((...ends) => reader.readEntries(...ends));
    if (!some.length) return;
    for (const inner of some) await gather(inner, files);
  }
}

/** @param {[string, File][]} given */
async function read(given) {
  const files = given.filter(([path]) => !path.includes("/.git/"));
  if (files.length > MOST_FILES || files.reduce((sum, [, { size }]) => sum + size, 0) > MOST_BYTES) {
    const limit = `${MOST_FILES} files and ${MOST_BYTES / 2 ** 20} MiB`;
    throw new Error(`A tab takes at most ${limit}. Give only the map's own files, or use the program.`);
  }
  /** @type {Map<string, Bytes>} */
  const contents = new Map();
  for (const [path, file] of files) contents.set(path, new Uint8Array(await file.arrayBuffer()));
  return contents;
}
