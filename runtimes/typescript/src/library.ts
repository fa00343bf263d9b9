// The C library as WebAssembly: loading it, and passing arguments and results through its memory.

import { Cursor } from "./cursor.js";
import { MarchlandError } from "./error.js";
import { readFile } from "./files.js";

/** The `MARCHLAND_INTERFACE` that this package is written for. */
const INTERFACE = 1;
/** More than the largest struct takes. */
const OUT_BYTES = 512;
/** By status, from 1. */
const FAILURES = ["argument", "file", "internal"] as const;

type Numbers = Uint8Array | Uint32Array | Float64Array;

let compiled: Promise<WebAssembly.Module> | undefined;

/**
 * Says where `marchland.wasm` is, or gives its bytes. Only a bundler that does not copy the files named by
 * `new URL(…, import.meta.url)` needs this. Call it before a board is opened.
 */
export async function useWasm(source: string | URL | BufferSource): Promise<void> {
  compiled = compile(source);
  await compiled;
}

async function compile(source: string | URL | BufferSource): Promise<WebAssembly.Module> {
  try {
    return await WebAssembly.compile(
      typeof source === "string" || source instanceof URL ? await readFile(source) : source,
    );
  } catch (error) {
    compiled = undefined;
    const cause = (error as Error).message;
    throw new MarchlandError("file", `marchland.wasm did not load (${cause}); say where it is with useWasm()`);
  }
}

/**
 * One instance. Each board has its own, so all its memory goes when the board and what was made of it are dropped.
 * @internal
 */
export class Library {
  readonly #exports: WebAssembly.Exports;
  readonly #memory: WebAssembly.Memory;
  readonly #out: number;
  #view: DataView;

  static async start(): Promise<Library> {
    compiled ??= compile(new URL("./marchland.wasm", import.meta.url));
    return new Library(await WebAssembly.instantiate(await compiled));
  }

  private constructor({ exports }: WebAssembly.Instance) {
    this.#exports = exports;
    this.#memory = exports.memory as WebAssembly.Memory;
    this.#view = new DataView(this.#memory.buffer);
    if (this.run("marchland_interface") !== INTERFACE) {
      throw new MarchlandError("file", "marchland.wasm is from another version of this package");
    }
    this.#out = this.#allocate(OUT_BYTES);
  }

  /** Calls a function that has no status. */
  run(name: string, ...numbers: number[]): number {
    try {
      return (this.#exports[name] as (...numbers: number[]) => number)(...numbers) >>> 0;
    } catch (error) {
      // WebAssembly cannot unwind, so a panic arrives as a trap.
      throw new MarchlandError("internal", `${name} ran out of memory or met a bug in Marchland: ${error}`);
    }
  }

  /** Calls a function with its `out`, which must be read before the next call. */
  ask(name: string, ...numbers: number[]): Cursor {
    const status = this.run(name, ...numbers, this.#out);
    if (status !== 0) throw new MarchlandError(FAILURES[status - 1], this.#lastError());
    return this.#cursor(this.#out);
  }

  /** As `ask`, where an array is passed as a pointer to a copy that lasts for the call. */
  call(name: string, ...values: (number | Numbers)[]): Cursor {
    const blocks: [address: number, bytes: number][] = [];
    const pass = (value: number | Numbers): number => {
      if (typeof value === "number") return value;
      const address = this.copy(value);
      blocks.push([address, value.byteLength]);
      return address;
    };
    try {
      return this.ask(name, ...values.map(pass));
    } finally {
      for (const block of blocks) this.run("marchland_release", ...block);
    }
  }

  /** Puts an array in the library's memory, and gives its address. */
  copy({ buffer, byteOffset, byteLength }: Numbers): number {
    const address = this.#allocate(byteLength);
    new Uint8Array(this.#memory.buffer).set(new Uint8Array(buffer, byteOffset, byteLength), address);
    return address;
  }

  /** Calls one of the functions that list ids or indexes. */
  list(name: string, board: number, owner: number): number[] {
    const length = this.ask(name, board, owner, 0, 0).uint();
    const bytes = length * Uint32Array.BYTES_PER_ELEMENT;
    const address = this.#allocate(bytes);
    this.ask(name, board, owner, address, length);
    const items = this.#cursor(address).repeat(length, (item) => item.uint());
    this.run("marchland_release", address, bytes);
    return items;
  }

  #allocate(bytes: number): number {
    const address = this.run("marchland_allocate", bytes);
    if (address === 0) throw new MarchlandError("internal", `there is no room for ${bytes} more bytes`);
    return address;
  }

  #cursor(address: number): Cursor {
    // Memory that grows gets a new buffer.
    if (this.#view.buffer !== this.#memory.buffer) this.#view = new DataView(this.#memory.buffer);
    return new Cursor(this.#view, address);
  }

  #lastError(): string {
    const address = this.run("marchland_last_error");
    const bytes = new Uint8Array(this.#memory.buffer, address);
    return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
  }
}
