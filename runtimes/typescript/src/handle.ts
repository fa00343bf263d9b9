import { MarchlandError } from "./error.js";
import type { Library } from "./library.js";

const collected = new FinalizationRegistry<() => void>((free) => free());

/** An object in the library's memory. It is freed when it is disposed, or else some time after it is dropped. */
export class Handle {
  readonly #kind: string;
  #address: number;
  readonly #free: () => void;

  constructor(library: Library, kind: "network" | "picker", address: number) {
    this.#kind = kind;
    this.#address = address;
    // Not a closure, which could share a scope with `this` and so keep it alive.
    this.#free = library.run.bind(library, `marchland_${kind}_free`, address);
    collected.register(this, this.#free, this);
  }

  get address(): number {
    if (this.#address === 0) throw new MarchlandError("argument", `the ${this.#kind} has been disposed`);
    return this.#address;
  }

  dispose(): void {
    this.#address = 0;
    if (collected.unregister(this)) this.#free();
  }
}
