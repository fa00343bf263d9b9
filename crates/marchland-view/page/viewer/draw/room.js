/** @import { Point } from "../data/atlas.js" */
/** @import { Camera } from "./camera.js" */

/** Room is booked in squares of this many pixels. */
const CELL = 4;

/** The parts of the screen that are still free to write on. A box is a centre, a half-width and a half-height. */
export class Room {
  #columns;
  #rows;
  #booked;

  /** @param {Camera} camera */
  constructor({ width, height }) {
    this.#columns = Math.ceil(width / CELL);
    this.#rows = Math.ceil(height / CELL);
    this.#booked = new Uint8Array(this.#columns * this.#rows);
  }

  /** @param {Point} at @param {number} reach */
  isOffScreen([left, top], reach) {
    return left < -reach || top < -reach || left > this.#columns * CELL + reach || top > this.#rows * CELL + reach;
  }

  /** @param {number[][]} boxes */
  isFree(boxes) {
    return boxes.every((box) => !this.#cells([box]).some((cell) => this.#booked[cell]));
  }

  /**
   * Books some boxes if all are free, and says whether they were.
   * @param {number[][]} boxes
   */
  book(boxes) {
    const cells = this.#cells(boxes);
    if (cells.some((cell) => this.#booked[cell])) return false;
    for (const cell of cells) this.#booked[cell] = 1;
    return cells.length > 0;
  }

  /**
   * Books some boxes, free or not.
   * @param {number[][]} boxes
   */
  take(boxes) {
    for (const cell of this.#cells(boxes)) this.#booked[cell] = 1;
  }

  /** @param {number[][]} boxes */
  #cells(boxes) {
    const cells = [];
    for (const [x, y, across, down] of boxes) {
      const [left, top] = [x - across, y - down].map((edge) => Math.max(Math.floor(edge / CELL), 0));
      const right = Math.min(Math.floor((x + across) / CELL), this.#columns - 1);
      const bottom = Math.min(Math.floor((y + down) / CELL), this.#rows - 1);
      for (let row = top; row <= bottom; row++) {
        for (let column = left; column <= right; column++) cells.push(row * this.#columns + column);
      }
    }
    return cells;
  }
}
