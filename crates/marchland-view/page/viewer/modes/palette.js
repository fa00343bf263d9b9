// Colours are numbers: 0xRRGGBB.

/** @import { Atlas, Categories } from "../data/atlas.js" */

/** Land about which a mode has nothing to say. */
export const BLANK = 0xcfc6ae;

/** Three tones of each hue. Neighbours get different hues wherever there are enough. */
const HUES = [
  [0xb8483e, 0xa23f3f, 0xc4685a],
  [0x4c78b8, 0x6f93cc, 0x45619f],
  [0xe0bb4c, 0xe6cf7a, 0xc9a53f],
  [0x5f9e58, 0x478757, 0x86b873],
  [0x85689f, 0x9a87b3, 0x70598f],
  [0xde8a45, 0xe6a468, 0xc9733c],
  [0x47a39b, 0x74bdae, 0x3a8b8a],
  [0xb9718a, 0x9e5570, 0xc79298],
  [0xa3ad52, 0xbac573, 0x889645],
  [0xa67c58, 0xc09c74, 0x8f6850],
];

/** Two colours that differ by less than this are taken for one, on a map with hills and shadows. */
const LEAST_DIFFERENCE = 34;

export const RISING = [0xf3ecc8, 0xecc96f, 0xdf8a45, 0xb5423c, 0x5c1f45];
export const DIVERGING = [0x3c69a8, 0x93b7d3, 0xf0ead2, 0xe39d5c, 0xb03a36];
export const HEIGHTS = [0x6fa365, 0xc9c77c, 0xc8975c, 0x92664c, 0xf0ece6];

/** @param {number} colour */
export const css = (colour) => `#${colour.toString(16).padStart(6, "0")}`;

/** @param {number} colour */
export const isDark = (colour) => 0.3 * (colour >> 16) + 0.59 * ((colour >> 8) & 255) + 0.11 * (colour & 255) < 112;

/**
 * The colour at a share of the way along a ramp.
 * @param {number[]} ramp @param {number} share
 */
export function along(ramp, share) {
  const place = Math.min(Math.max(share, 0), 0.9999) * (ramp.length - 1);
  const index = Math.floor(place);
  let colour = 0;
  for (let shift = 0; shift < 24; shift += 8) {
    const from = (ramp[index] >> shift) & 255;
    colour |= Math.round(from + (((ramp[index + 1] >> shift) & 255) - from) * (place - index)) << shift;
  }
  return colour;
}

/** @param {string} word */
function hash(word) {
  let sum = 0x811c9dc5;
  for (let index = 0; index < word.length; index++) sum = Math.imul(sum ^ word.charCodeAt(index), 0x01000193);
  return sum >>> 8;
}

/**
 * A colour for each word of a short list, and no two alike. A word keeps the colour that it is known by, made lighter
 * or darker if that is too like an earlier word's.
 * @param {string[]} words @param {Map<string, number>} known
 */
export function distinctColours(words, known) {
  const spares = [0, 1, 2].flatMap((tone) => HUES.map((tones) => tones[tone]));
  /** @type {Map<string, number>} */
  const chosen = new Map();
  const room = (/** @type {number} */ colour) =>
    Math.min(LEAST_DIFFERENCE, ...[...chosen.values()].map((other) => difference(colour, other)));
  /** @param {number[]} choices The first that is far enough from all others, or else the furthest. */
  const roomiest = (choices) => choices.reduce((best, choice) => (room(choice) > room(best) ? choice : best));

  const listed = [...known].filter(([word]) => words.includes(word));
  for (const [word, colour] of listed) if (room(colour) === LEAST_DIFFERENCE) chosen.set(word, colour);
  for (const [word, colour] of listed) if (!chosen.has(word)) chosen.set(word, roomiest(shadesOf(colour)));
  const others = [...spares, ...spares.flatMap(shadesOf)];
  for (const word of words.slice(1)) if (!chosen.has(word)) chosen.set(word, roomiest(others));
  return words.map((word) => chosen.get(word) ?? BLANK);
}

/**
 * Darker and lighter by turns, from the nearest.
 * @param {number} colour
 */
const shadesOf = (colour) =>
  [0.1, 0.15, 0.2, 0.3, 0.4, 0.5].flatMap((share) => [
    along([colour, 0x000000], share),
    along([colour, 0xffffff], share),
  ]);

/**
 * How unlike two colours look. The eye sees green best.
 * @param {number} a @param {number} b
 */
function difference(a, b) {
  const [red, green, blue] = [16, 8, 0].map((shift) => ((a >> shift) & 255) - ((b >> shift) & 255));
  return Math.sqrt((3 * red * red + 4 * green * green + 2 * blue * blue) / 3);
}

/**
 * A colour for each group, or each word of a long list, unlike its neighbours'. The owners' colours come with the map.
 * It starts from the name, so it seldom changes with a rebuild.
 * @param {Atlas} atlas @param {Categories} column
 */
export function politicalColours(atlas, { words, codes }) {
  const { starts, targets } = atlas.links;
  // The members of each territory, as linked lists.
  const first = new Uint32Array(words.length);
  const next = new Uint32Array(atlas.end);
  for (let id = 1; id < atlas.end; id++) {
    next[id] = first[codes[id]];
    first[codes[id]] = id;
  }
  const hueBits = new Uint16Array(words.length);
  return words.map((word, code) => {
    if (code === 0) return BLANK;
    let taken = 0;
    for (let id = first[code]; id; id = next[id]) {
      for (let slot = starts[id]; slot < starts[id + 1]; slot++) taken |= hueBits[codes[targets[slot]]];
    }
    const seed = hash(word);
    let hue = seed % HUES.length;
    for (let tries = 0; tries < HUES.length && taken & (1 << hue); tries++) hue = (hue + 1) % HUES.length;
    hueBits[code] = 1 << hue;
    return HUES[hue][(seed >> 8) % 3];
  });
}

/**
 * @param {Categories} continents @returns {import("../data/atlas.js").Palette}
 */
export function continentColours({ words }) {
  return distinctColours(words, new Map()).map((colour, code) => [words[code], colour]);
}

/**
 * The colour for a new faction: the one that is least like any in use.
 * @param {number[]} used
 */
export function spareColour(used) {
  const room = (/** @type {number} */ colour) => Math.min(...used.map((other) => difference(colour, other)));
  return HUES.flat().reduce((best, colour) => (room(colour) > room(best) ? colour : best));
}
