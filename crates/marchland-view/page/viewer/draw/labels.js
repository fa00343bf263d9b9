// Names on the map. Each is written only if its room is still free, from the most important down.

/** @import { Atlas, Categories, Point } from "../data/atlas.js" */
/** @import { Banner } from "./banners.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Sketch } from "./tiles.js" */

import { bannersOf } from "./banners.js";

const SERIF = '"Iowan Old Style", "Palatino Linotype", Palatino, P052, "URW Palladio L", Georgia, serif';
/** Room is booked in squares of this many pixels. */
const CELL = 4;
/** The size of a usual location on screen at which its name takes over from its territory's. */
const LOCATIONS_FROM = 46;
const SMALLEST_BANNER = devicePixelRatio > 1 ? 5.5 : 7;

export class Labels {
  /** The width of each letter, in ems. @type {Map<string, number>} */
  #widths = new Map();
  #booked = new Uint8Array();

  /**
   * @param {CanvasRenderingContext2D} pen @param {Camera} camera @param {Atlas} atlas @param {Sketch} sketch
   * @param {Labels} [old] Those of the map of which this one is a patch.
   */
  constructor(pen, camera, atlas, sketch, old) {
    this.sketch = sketch;
    this.pen = pen;
    this.camera = camera;
    this.atlas = atlas;
    const { population } = atlas.columns;
    const { pixels } = atlas.shapes;
    if (old) this.#widths = old.#widths;
    /** @type {number[]} */
    this.byRank = old && atlas.lineage ? inOldOrder(old.byRank, atlas.lineage) : atlas.where(() => true);
    this.byRank.sort((a, b) => (population[b] ?? 0) - (population[a] ?? 0) || pixels[b] - pixels[a] || a - b);
  }

  /**
   * None where each location is a territory, since its plain name is enough.
   * @param {Categories} territories
   */
  banners(territories) {
    return territories.words.length < this.atlas.end ? bannersOf(this.atlas, this.sketch, territories) : [];
  }

  /** @param {Categories} territories @param {number} boldness The opacity of their names. @param {number} selected */
  draw(territories, boldness, selected) {
    const { pen, camera, atlas } = this;
    this.#booked = new Uint8Array(Math.ceil(camera.width / CELL) * Math.ceil(camera.height / CELL));
    pen.textAlign = "center";
    pen.textBaseline = "middle";
    const closeness = (atlas.usualSide * camera.scale) / LOCATIONS_FROM;
    const banners = this.banners(territories);
    const hasBanners = banners.length > 0;
    if (selected) this.#name(selected, true);
    for (const banner of boldness && closeness < 3 ? banners : []) {
      const size = banner.size * camera.scale;
      if (size < SMALLEST_BANNER) break;
      // From close by only small territories keep their names, which the locations' can do without.
      const staying = Math.max((1.05 - closeness) * 2, Math.min((36 - size) / 12, 3 - closeness));
      const fading = Math.min(staying, (190 - size) / 90, 1);
      if (fading > 0.15) this.#banner(banner, size, fading * boldness);
    }
    const greatCities = closeness > 0.3 && atlas.about.method !== "merge" ? atlas.end / 60 : 0;
    // From afar, a location must be large indeed to be named.
    const room = LOCATIONS_FROM * (hasBanners ? Math.max(0.8, 3.6 - 4 * closeness) : 0.8);
    for (let rank = 0; rank < this.byRank.length; rank++) {
      const id = this.byRank[rank];
      const hasRoom = atlas.sides[id] * camera.scale > room + (atlas.isLand[id] ? 0 : 2.2 * LOCATIONS_FROM);
      if ((rank < greatCities || hasRoom) && id !== selected) this.#name(id, false);
    }
  }

  /**
   * Books some boxes, each a centre and a half-width and half-height, if all are free.
   * @param {number[][]} boxes
   */
  #book(boxes) {
    const columns = Math.ceil(this.camera.width / CELL);
    const cells = [];
    for (const [x, y, across, down] of boxes) {
      const last = Math.min(Math.floor((x + across) / CELL), columns - 1);
      for (
        let row = Math.max(Math.floor((y - down) / CELL), 0);
        row * CELL <= Math.min(y + down, this.camera.height - 1);
        row++
      ) {
        for (let column = Math.max(Math.floor((x - across) / CELL), 0); column <= last; column++) {
          if (this.#booked[row * columns + column]) return false;
          cells.push(row * columns + column);
        }
      }
    }
    for (const cell of cells) this.#booked[cell] = 1;
    return cells.length > 0;
  }

  /** @param {Point} at @param {number} reach */
  #isOffScreen([left, top], reach) {
    return left < -reach || top < -reach || left > this.camera.width + reach || top > this.camera.height + reach;
  }

  /** @param {string} letter */
  #ems(letter) {
    if (!this.#widths.has(letter)) {
      this.pen.font = `600 100px ${SERIF}`;
      this.#widths.set(letter, this.pen.measureText(letter).width / 100);
    }
    return this.#widths.get(letter) ?? 0;
  }

  /**
   * Spaced capitals along a curve.
   * @param {Banner} banner @param {number} size @param {number} opacity
   */
  #banner({ text, x, y, angle, bend, length }, size, opacity) {
    const { pen, camera } = this;
    const centre = camera.toScreen([x, y]);
    const span = length * camera.scale;
    if (this.#isOffScreen(centre, span)) return;
    // Scripts whose letters join or reorder are kept in one piece.
    const letters = /^[\u0020-\u02ff\u0370-\u052f\u1e00-\u206f]*$/.test(text) ? [...text.toUpperCase()] : [text];
    const widths = letters.map((letter) => this.#ems(letter) * size);
    const solid = widths.reduce((sum, width) => sum + width);
    const gap = Math.min(Math.max((span - solid) / letters.length, 0.04 * size), 0.9 * size);
    const [cos, sin, curve] = [Math.cos(angle), Math.sin(angle), bend / camera.scale];
    let start = -(solid + gap * (letters.length - 1)) / 2;
    const places = widths.map((width) => {
      const along = start + width / 2;
      const aside = curve * along * along;
      start += width + gap;
      const [left, top] = [centre[0] + along * cos - aside * sin, centre[1] + along * sin + aside * cos];
      return [left, top, Math.max(width, 0.8 * size) / 2, 0.42 * size, angle + Math.atan(2 * curve * along)];
    });
    if (!this.#book(places)) return;
    pen.font = `600 ${size.toFixed(1)}px ${SERIF}`;
    pen.fillStyle = `rgb(30 22 16 / ${opacity})`;
    pen.strokeStyle = `rgb(250 243 224 / ${0.3 * opacity})`;
    pen.lineWidth = 2;
    places.forEach(([left, top, , , turn], index) => {
      pen.save();
      pen.translate(left, top);
      pen.rotate(turn);
      pen.strokeText(letters[index], 0, 0.06 * size);
      pen.fillText(letters[index], 0, 0.06 * size);
      pen.restore();
    });
  }

  /** @param {number} id @param {boolean} isSelected */
  #name(id, isSelected) {
    const { pen, camera, atlas } = this;
    if (Math.abs(atlas.shapes.middleY[id] - camera.y) * camera.scale > camera.height) return;
    const [left, top] = camera.toScreen(atlas.middle(id));
    if (this.#isOffScreen([left, top], 80)) return;
    const room = atlas.sides[id] * camera.scale;
    const size = Math.round(Math.min(Math.max(8.5 + room / 24, 11), 21));
    const isSettled = atlas.isLand[id] && !atlas.isImpassable[id];
    const measure = (/** @type {string} */ line) =>
      size * [...line].reduce((sum, letter) => sum + this.#ems(letter), 0);
    const name = atlas.columns.name[id];
    const lines = measure(name) > 1.1 * room ? halved(name) : [name];
    const half = Math.max(...lines.map(measure)) / 2;
    if (!this.#book([[left, top, half + 4, 0.55 * size * lines.length + 3]])) return;
    pen.font = `${isSettled ? 600 : "italic"} ${size}px ${SERIF}`;
    pen.fillStyle = atlas.isLand[id] || isSelected ? "#221a13" : "#c5dde6a0";
    pen.strokeStyle = atlas.isLand[id] || isSelected ? "#faf3e088" : "#16304644";
    pen.lineWidth = 2.5;
    lines.forEach((line, index) => {
      const y = top + (index - (lines.length - 1) / 2) * 1.1 * size;
      pen.strokeText(line, left, y);
      pen.fillText(line, left, y);
    });
  }
}

/**
 * The new ids in an order of the old ones, which leaves a sort little to do.
 * @param {number[]} order @param {import("../data/patch.js").Lineage} lineage
 */
function inOldOrder(order, { heirs, origins }) {
  const ids = [];
  for (let rank = 0; rank < order.length; rank++) if (heirs[order[rank]]) ids.push(heirs[order[rank]]);
  for (let id = 1; id < origins.length; id++) if (!origins[id]) ids.push(id);
  return ids;
}

/**
 * A name on two lines, broken at the space nearest its middle.
 * @param {string} name
 */
function halved(name) {
  const spaces = [...name.matchAll(/ /g)].map((match) => match.index);
  const [space] = spaces.sort((a, b) => Math.abs(a - name.length / 2) - Math.abs(b - name.length / 2));
  return space ? [name.slice(0, space), name.slice(space + 1)] : [name];
}
