// Writes a territory's name in spaced capitals along its curve, or as near to that as keeps it on its own land.

/** @import { Point } from "../data/atlas.js" */
/** @import { Banner } from "./banners.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Room } from "./room.js" */

import { emsOf, SERIF } from "./letters.js";

/** @typedef {{ ink: string, halo: string, haloWidth?: number }} Paint */
/**
 * @typedef {object} Terms
 * @property {Paint} paint
 * @property {number} least The smallest letters that will do, on screen.
 * @property {number} [most]
 * @property {(at: Point) => boolean} isForeign Whether a position on screen is on another territory's land.
 * @property {boolean} [isNeeded] Whether a bad place is better than none.
 */
/** @typedef {{ size: number, boxes: number[][] }} Setting A box for each letter, as `Room` has them, and then its angle. */

/** So many of a name's letters may lie on its neighbours. */
const MOST_FOREIGN = 0.3;
/** A name that does not fit is tried at these shares of its size, and at these distances from its curve, in ems. */
const SHARES = [1, 0.75, 0.55, 0.4];
const SHIFTS = [0, 0.6, -0.6, 1.1, -1.1, 1.6, -1.6];

export class BannerWriter {
  /**
   * @param {CanvasRenderingContext2D} pen @param {Camera} camera
   * @param {Room} room @param {Room} signs What the signs of capitals leave free, which is preferred.
   */
  constructor(pen, camera, room, signs) {
    this.pen = pen;
    this.camera = camera;
    this.room = room;
    this.signs = signs;
  }

  /**
   * Says whether all of it is now on screen.
   * @param {Banner} banner @param {Terms} terms
   */
  write(banner, terms) {
    const { camera, room } = this;
    if (room.isOffScreen(camera.toScreen([banner.x, banner.y]), banner.length * camera.scale)) return false;
    const { text } = banner;
    // Scripts whose letters join or reorder are kept in one piece.
    const letters = /^[\u0020-\u02ff\u0370-\u052f\u1e00-\u206f]*$/.test(text) ? [...text.toUpperCase()] : [text];
    const setting = this.#choose(this.#settings(banner, letters, terms), terms);
    if (!setting) return false;
    room.take(setting.boxes);
    this.#draw(letters, setting, terms.paint);
    return setting.boxes.every(([left, top]) => !room.isOffScreen([left, top], 0));
  }

  /**
   * The first that is at home and clear of all else. A capital is often in the very middle of its land, so failing
   * that, the first that only covers a sign.
   * @param {Iterable<Setting>} settings @param {Terms} terms
   */
  #choose(settings, { isForeign, isNeeded }) {
    /** @type {{ setting: Setting, fault: number } | undefined} */
    let best;
    for (const setting of settings) {
      const { boxes } = setting;
      // The cheaper tests come first, since this is done for every name in every frame.
      const covering = Number(!this.signs.isFree(boxes));
      if ((best && best.fault <= covering) || !this.room.isFree(boxes)) continue;
      const foreign = boxes.filter(([left, top]) => isForeign([left, top])).length / boxes.length;
      if (foreign > MOST_FOREIGN && !isNeeded) continue;
      const fault = foreign > MOST_FOREIGN ? 1 + foreign : covering;
      if (fault === 0) return setting;
      if (!best || fault < best.fault) best = { setting, fault };
    }
    return best?.setting;
  }

  /**
   * From the largest down: along its curve, and through its heart, which a crescent's curve may miss.
   * @param {Banner} banner @param {string[]} letters @param {Terms} terms
   */
  *#settings(banner, letters, { least, most = Infinity }) {
    const natural = banner.size * this.camera.scale;
    const full = Math.min(Math.max(natural, least), most);
    const [x, y] = banner.heart ?? [banner.x, banner.y];
    const straight = { ...banner, x, y, bend: 0 };
    const curves = banner.heart ? [banner, straight, { ...straight, angle: 0 }] : [banner];
    for (const size of new Set(SHARES.map((share) => Math.max(share * full, least)))) {
      for (const curve of curves) {
        const centred = this.#along(curve, letters, size, Math.min(size / natural, 1));
        const [cos, sin] = [Math.cos(curve.angle) * size, Math.sin(curve.angle) * size];
        for (const ems of SHIFTS) {
          yield { size, boxes: centred.map(([left, top, ...rest]) => [left - ems * sin, top + ems * cos, ...rest]) };
        }
      }
    }
  }

  /** @param {Banner} banner @param {string[]} letters @param {number} size @param {number} share Of its length. */
  #along({ x, y, angle, bend, length }, letters, size, share) {
    const { pen, camera } = this;
    const centre = camera.toScreen([x, y]);
    const widths = letters.map((letter) => emsOf(pen, letter) * size);
    const solid = widths.reduce((sum, width) => sum + width);
    const gap = Math.min(Math.max((share * length * camera.scale - solid) / letters.length, 0.04 * size), 0.9 * size);
    const span = solid + gap * (letters.length - 1);
    // A name that is longer than its land would curl up.
    const curve = (bend / camera.scale) * Math.min((length * camera.scale) / span, 1);
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    let start = -span / 2;
    return widths.map((width) => {
      const along = start + width / 2;
      const aside = curve * along * along;
      start += width + gap;
      const [left, top] = [centre[0] + along * cos - aside * sin, centre[1] + along * sin + aside * cos];
      return [left, top, Math.max(width, 0.8 * size) / 2, 0.42 * size, angle + Math.atan(2 * curve * along)];
    });
  }

  /** @param {string[]} letters @param {Setting} setting @param {Paint} paint */
  #draw(letters, { size, boxes }, { ink, halo, haloWidth = 2 }) {
    const { pen } = this;
    const font = `600 ${size.toFixed(1)}px ${SERIF}`;
    Object.assign(pen, { font, fillStyle: ink, strokeStyle: halo, lineWidth: haloWidth });
    boxes.forEach(([left, top, , , turn], index) => {
      pen.save();
      pen.translate(left, top);
      pen.rotate(turn);
      pen.strokeText(letters[index], 0, 0.06 * size);
      pen.fillText(letters[index], 0, 0.06 * size);
      pen.restore();
    });
  }
}
