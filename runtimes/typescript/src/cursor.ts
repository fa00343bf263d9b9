const UTF_8 = new TextDecoder();
const NONE = 0xffff_ffff;

/** Reads the fields of `marchland.h`'s structs in order, each aligned as C aligns it on 32-bit WebAssembly. */
export class Cursor {
  readonly #memory: DataView;
  #at: number;

  constructor(memory: DataView, address: number) {
    this.#memory = memory;
    this.#at = address;
  }

  bool(): boolean {
    return this.#memory.getUint8(this.#take(1)) !== 0;
  }

  /** Also a pointer or a `size_t`. */
  uint(): number {
    return this.#memory.getUint32(this.#take(4), true);
  }

  int(): number {
    return this.uint() | 0;
  }

  double(): number {
    return this.#memory.getFloat64(this.#take(8), true);
  }

  text(): string {
    const [address, length] = [this.uint(), this.uint()];
    return length === 0 ? "" : UTF_8.decode(new Uint8Array(this.#memory.buffer, address, length));
  }

  optionalIndex(): number | undefined {
    const index = this.uint();
    return index === NONE ? undefined : index;
  }

  optionalDouble(): number | undefined {
    const number = this.double();
    return Number.isNaN(number) ? undefined : number;
  }

  /** An `int64_t` that is -1 where it does not apply. */
  optionalCount(): number | undefined {
    const count = Number(this.#memory.getBigInt64(this.#take(8), true));
    return count < 0 ? undefined : count;
  }

  optionalText(): string | undefined {
    return this.text() || undefined;
  }

  /** Follows a pointer and a count. */
  array<T>(readItem: (items: Cursor) => T): T[] {
    return new Cursor(this.#memory, this.uint()).repeat(this.uint(), readItem);
  }

  repeat<T>(count: number, readItem: (items: Cursor) => T): T[] {
    const items: T[] = [];
    while (items.length < count) items.push(readItem(this));
    return items;
  }

  #take(bytes: number): number {
    const start = Math.ceil(this.#at / bytes) * bytes;
    this.#at = start + bytes;
    return start;
  }
}
