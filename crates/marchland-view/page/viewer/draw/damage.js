// Which locations look different from one table to the next. Without a graphics card, only they are drawn again.

import { Realm } from "./table.js";

/** The groups of four levels are the upper half of a row. */
const GROUP_HALVES = [4, 5, 6, 7];

/**
 * By id, 1 for each location that is new, or has another colour, mark, realm or group.
 * @param {Int32Array} old @param {Int32Array} table
 * @param {number} end One more than the last id.
 * @param {Int32Array} [origins] Each location's id in the old table, if it had another.
 */
export function damagedIds(old, table, end, origins = Int32Array.from({ length: end }, (_, id) => id)) {
  const isDamaged = new Uint8Array(end);
  const realms = new Renaming(Realm.land + Math.max(old.length, table.length) / 4);
  for (const realm of [Realm.sea, Realm.lake, Realm.nowhere]) realms.allows(realm, realm);
  for (let id = 1; id < end; id++) {
    const was = origins[id];
    const isSame = was && old[4 * was] === table[4 * id] && realms.allows(old[4 * was + 1], table[4 * id + 1]);
    if (!isSame) isDamaged[id] = 1;
  }
  const [oldHalves, halves] = [old, table].map(({ buffer }) => new Uint16Array(buffer));
  for (const half of GROUP_HALVES) {
    const groups = new Renaming(1 << 16);
    for (let id = 1; id < end; id++) {
      if (!isDamaged[id] && !groups.allows(oldHalves[8 * origins[id] + half], halves[8 * id + half])) isDamaged[id] = 1;
    }
  }
  return isDamaged;
}

/** The shaders only ask whether two codes are equal, so codes that change one for one leave the picture as it is. */
class Renaming {
  /** @param {number} end One more than the highest code. */
  constructor(end) {
    this.forth = new Int32Array(end).fill(-1);
    this.back = new Int32Array(end).fill(-1);
  }

  /**
   * Whether an old code and a new one are a pair. They become one if neither has a partner yet.
   * @param {number} was @param {number} is
   */
  allows(was, is) {
    if (this.forth[was] < 0 && this.back[is] < 0) {
      this.forth[was] = is;
      this.back[is] = was;
    }
    return this.forth[was] === is;
  }
}
