// Which locations look different from one table to the next. Without a graphics card, only they are drawn again.

/** @import { Lineage } from "../data/patch.js" */

import { Realm } from "./table.js";

/** The groups of four levels are the upper half of a row. */
const GROUP_HALVES = [4, 5, 6, 7];
const MOST_GROUPS = 1 << 16;

/**
 * @typedef {object} Damage
 * @property {Uint8Array} isDamaged By id, 1 for a location that is new, or has another colour, mark, realm or group.
 * @property {boolean} movesRealms Whether a border between realms may have moved, and its glow with it.
 */

/**
 * @param {Int32Array} old @param {Int32Array} table
 * @param {number} end One more than the last id.
 * @param {Lineage} [lineage] If the tables are of two builds.
 * @returns {Damage}
 */
export function damageBetween(old, table, end, lineage) {
  const origins = lineage?.origins ?? new Int32Array(end).map((_, id) => id);
  const isDamaged = new Uint8Array(end);
  const realms = { old: old.subarray(1), new: table.subarray(1), stride: 4 };
  const heirs = markStrays(realms, Realm.land + Math.max(old.length, table.length) / 4, origins, isDamaged);
  let movesRealms = isDamaged.includes(1);
  if (lineage) movesRealms ||= !staysInOneRealm(old, table, lineage, heirs);

  const [oldHalves, halves] = [old, table].map(({ buffer }) => new Uint16Array(buffer));
  for (const half of GROUP_HALVES) {
    const groups = { old: oldHalves.subarray(half), new: halves.subarray(half), stride: 8 };
    markStrays(groups, MOST_GROUPS, origins, isDamaged);
  }
  for (let id = 1; id < end; id++) {
    const was = origins[id];
    // Sea, lake and land are drawn differently, so those codes cannot stand for each other.
    const isSameKind = Math.min(old[4 * was + 1], Realm.land) === Math.min(table[4 * id + 1], Realm.land);
    if (was === 0 || old[4 * was] !== table[4 * id] || !isSameKind) isDamaged[id] = 1;
    if (was !== 0 && !isSameKind) movesRealms = true;
  }
  return { isDamaged, movesRealms };
}

/**
 * The shaders only ask whether two codes are equal, so codes that change one for one leave the picture as it is.
 * This pairs each old code with the new one that most of its locations have, and marks the locations that go elsewhere.
 * It returns the new code of each old one, or -1.
 * @param {{ old: ArrayLike<number>, new: ArrayLike<number>, stride: number }} codes Those of an id are at `stride * id`.
 * @param {number} codeEnd @param {Int32Array} origins @param {Uint8Array} isDamaged
 */
function markStrays({ old, new: now, stride }, codeEnd, origins, isDamaged) {
  // Boyer and Moore's vote for a majority.
  const heirs = new Int32Array(codeEnd).fill(-1);
  const leads = new Int32Array(codeEnd);
  let highest = 0;
  for (let id = 1; id < origins.length; id++) {
    if (origins[id] === 0) continue;
    const was = old[stride * origins[id]];
    if (leads[was] === 0) heirs[was] = now[stride * id];
    leads[was] += heirs[was] === now[stride * id] ? 1 : -1;
    if (was > highest) highest = was;
  }
  // Of two old codes that have become one, the larger keeps it.
  const claimants = new Int32Array(codeEnd).fill(-1);
  for (let was = 0; was <= highest; was++) {
    if (heirs[was] < 0) continue;
    const rival = claimants[heirs[was]];
    if (rival < 0 || leads[was] > leads[rival]) claimants[heirs[was]] = was;
  }
  for (let id = 1; id < origins.length; id++) {
    if (origins[id] !== 0 && claimants[now[stride * id]] !== old[stride * origins[id]]) isDamaged[id] = 1;
  }
  return heirs;
}

/**
 * Whether all the pixels that have changed hands were in one realm, and still are.
 * @param {Int32Array} old @param {Int32Array} table @param {Lineage} lineage @param {Int32Array} realmHeirs
 */
function staysInOneRealm(old, table, { reshaped, removed, movesEdge }, realmHeirs) {
  const realms = [...reshaped.map((id) => table[4 * id + 1]), ...removed.map((id) => realmHeirs[old[4 * id + 1]])];
  return !movesEdge && new Set(realms).size <= 1;
}
