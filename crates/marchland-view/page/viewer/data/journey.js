// A route as the page shows it, from the asking to the answer.

/** @import { Atlas } from "./atlas.js" */
/** @import { Link } from "./links.js" */
/** @import { Way } from "./route.js" */

import { findRoute } from "./route.js";

/**
 * @typedef {object} Journey
 * @property {number} from
 * @property {number} to
 * @property {Way} [way] Without one, it is by land if that can be done, and else by sea or by both.
 * @property {Link[] | null} [legs] Missing until they are found, and null if there is no way.
 * @property {[number, number]} [ends] Where the legs start and end: for a voyage from inland, on the nearest coast.
 * @property {string} [refusal] Why there is no way.
 * @property {string} [failure] Why no way could be looked for.
 */

/** @type {Way[]} */
const PREFERRED = ["land", "sea"];

/**
 * A journey with its way and its legs.
 * @param {Atlas} atlas @param {Journey} journey @returns {Promise<Journey>}
 */
export async function planned(atlas, { from, to, way }) {
  try {
    for (const tried of way ? [] : PREFERRED) {
      const found = await findRoute(atlas, from, to, tried);
      if (found.legs && found.ends[0] === from && found.ends[1] === to) return { from, to, way: tried, ...found };
    }
    return { from, to, way: way ?? "both", ...(await findRoute(atlas, from, to, way ?? "both")) };
  } catch (error) {
    return { from, to, way, failure: error instanceof Error ? error.message : String(error) };
  }
}

/**
 * Its ends, and the locations between them.
 * @param {Journey} journey
 */
export const stopsOf = ({ from, to, legs }) => [
  ...new Set([from, ...(legs ?? []).flatMap((leg) => [leg.from, leg.to]), to]),
];
