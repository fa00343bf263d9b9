/** @import { Point } from "../data/atlas.js" */

/** Screen pixels to a pixel of the image. */
const CLOSEST = 32;
/** The image can be made this much smaller than the screen, and its edge brought this far past the screen's middle,
 * so that all of it can be got out from under the panels. */
const LEAST_SHARE = 0.45;
const OVERSHOOT = 0.1;

/** Which part of the image is on screen. Screen positions are CSS pixels from the top left. */
export class Camera {
  /** The position in the image that is in the middle of the screen. */
  x = 0;
  y = 0;
  /** Screen pixels to a pixel of the image. */
  scale = 1;
  width = 1;
  height = 1;
  grid = { width: 1, height: 1, wrap_x: false };

  /** @param {Point} position @returns {Point} */
  toImage([left, top]) {
    return [this.x + (left - this.width / 2) / this.scale, this.y + (top - this.height / 2) / this.scale];
  }

  /**
   * Where the nearest copy of a position is on screen.
   * @param {Point} position @returns {Point}
   */
  toScreen([x, y]) {
    const { width, wrap_x } = this.grid;
    const turns = wrap_x ? Math.round((this.x - x) / width) : 0;
    return [(x + turns * width - this.x) * this.scale + this.width / 2, (y - this.y) * this.scale + this.height / 2];
  }

  /** The west, north, east and south of what is on screen, in the image. */
  bounds() {
    return [...this.toImage([0, 0]), ...this.toImage([this.width, this.height])];
  }

  /** The scale at which the whole image is on screen. */
  whole() {
    const across = this.width / this.grid.width;
    return this.grid.wrap_x ? across : 0.9 * Math.min(across, this.height / this.grid.height);
  }

  /**
   * The nearest scale that is neither too close nor too far. A world that wraps is never seen twice.
   * @param {number} scale
   */
  allowed(scale) {
    return Math.max(Math.min(scale, CLOSEST), this.whole() * (this.grid.wrap_x ? 1 : LEAST_SHARE));
  }

  /**
   * Goes as near to a view as the image's edges allow.
   * @param {number} x @param {number} y @param {number} scale
   */
  moveTo(x, y, scale) {
    const { width, height, wrap_x } = this.grid;
    this.scale = this.allowed(scale);
    const within = (/** @type {number} */ at, /** @type {number} */ size, /** @type {number} */ screen) => {
      const margin = (OVERSHOOT * screen) / this.scale;
      return Math.min(Math.max(at, -margin), size + margin);
    };
    this.x = wrap_x ? ((x % width) + width) % width : within(x, width, this.width);
    this.y = within(y, height, this.height);
  }

  /**
   * Zooms about a screen position, and moves what was there by some pixels.
   * @param {Point} about @param {number} factor @param {Point} by
   */
  nudge(about, factor, by) {
    const [x, y] = this.toImage(about);
    const scale = this.allowed(this.scale * factor);
    const [left, top] = [about[0] + by[0] - this.width / 2, about[1] + by[1] - this.height / 2];
    this.moveTo(x - left / scale, y - top / scale, scale);
  }
}
