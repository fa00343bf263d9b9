import type { Board } from "./board.js";
import { MarchlandError } from "./error.js";
import { asBytes, readFileIn } from "./files.js";
import { Handle } from "./handle.js";
import type { Location } from "./records.js";

/** Finds the location at a pixel, or at a longitude and latitude. */
export class Picker {
  readonly #board: Board;
  readonly #handle: Handle;

  /** Reads the `locations.png` of the package that the board came from. */
  static async open(board: Board, folder: string | URL): Promise<Picker> {
    return Picker.fromBytes(board, await readFileIn(folder, "locations.png"));
  }

  /** Decodes the bytes of the board's `locations.png`. */
  static fromBytes(board: Board, png: Uint8Array | ArrayBuffer): Picker {
    const made = board.library.call("marchland_picker_from_bytes", board.address, asBytes(png), png.byteLength);
    return new Picker(board, made.uint());
  }

  private constructor(board: Board, address: number) {
    this.#board = board;
    this.#handle = new Handle(board.library, "picker", address);
  }

  /** The location at a position in the image, from the top left. On a map that wraps, any column will do. */
  atPixel(x: number, y: number): Location | undefined {
    const pixel = [Math.floor(x), Math.floor(y)];
    if (pixel.some((whole) => whole !== (whole | 0))) throw new MarchlandError("argument", `${x}, ${y} is no pixel`);
    return this.#locate("marchland_picker_at_pixel", pixel);
  }

  /** The location at a longitude and latitude; on a flat grid, at a position in the image. */
  atPoint(lon: number, lat: number): Location | undefined {
    return this.#locate("marchland_picker_at_point", [lon, lat]);
  }

  /** Where a longitude and latitude lie in the image, which may be beyond its edges. Pixel centres are at halves. */
  toImage(lon: number, lat: number): [x: number, y: number] {
    return this.#convert("marchland_picker_to_image", [lon, lat]);
  }

  /** The longitude and latitude at a position in the image. */
  toPoint(x: number, y: number): [lon: number, lat: number] {
    return this.#convert("marchland_picker_to_point", [x, y]);
  }

  /** Frees its memory now, and not when the garbage collector comes to it. */
  dispose(): void {
    this.#handle.dispose();
  }

  #locate(name: string, place: number[]): Location | undefined {
    return this.#board.locations[this.#board.library.call(name, this.#handle.address, ...place).uint() - 1];
  }

  #convert(name: string, place: number[]): [number, number] {
    const position = this.#board.library.call(name, this.#handle.address, ...place);
    return [position.double(), position.double()];
  }
}
