// Reads a file from the disk in Node, and with `fetch` in a browser.

import { MarchlandError } from "./error.js";

interface NodeProcess {
  getBuiltinModule?(name: "node:fs/promises"): { readFile(path: string | URL): Promise<Uint8Array<ArrayBuffer>> };
}

export async function readFile(address: string | URL): Promise<Uint8Array<ArrayBuffer>> {
  // It is asked for and not imported, so that a bundler finds nothing of Node's to resolve.
  const disk = (globalThis as { process?: NodeProcess }).process?.getBuiltinModule?.("node:fs/promises");
  const text = String(address);
  try {
    if (disk && !/^(https?|data|blob):/i.test(text))
      return await disk.readFile(/^file:/i.test(text) ? new URL(text) : text);
    const response = await fetch(address);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return new Uint8Array(await response.arrayBuffer());
  } catch (error) {
    throw new MarchlandError("file", `${text}: ${(error as Error).message}`);
  }
}

export function readFileIn(folder: string | URL, name: string): Promise<Uint8Array> {
  return readFile(`${String(folder || ".").replace(/\/$/, "")}/${name}`);
}

export function asBytes(bytes: Uint8Array | ArrayBuffer): Uint8Array {
  return ArrayBuffer.isView(bytes) ? bytes : new Uint8Array(bytes);
}
