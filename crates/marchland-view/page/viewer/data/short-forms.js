// The ways in which people type a name.

/** @import { Atlas, Categories } from "./atlas.js" */

/** Letters that Unicode does not take apart. @type {Record<string, string>} */
const PLAIN = { ß: "ss", æ: "ae", œ: "oe", ø: "o", đ: "d", ð: "d", þ: "th", ł: "l", ı: "i", ħ: "h", ə: "e" };
/** @type {Record<string, string>} */
const IN_FULL = { st: "saint", ste: "sainte", mt: "mount", ft: "fort" };

/**
 * A name without its case, accents or punctuation, and with "St" and the like in full.
 * @param {string} name
 */
export function fold(name) {
  return name
    .toLowerCase()
    .normalize("NFKD")
    .replace(/[\p{M}'’‘`ʻ]/gu, "")
    .replace(/[ßæœøđðþłıħə]/g, (letter) => PLAIN[letter])
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim()
    .replace(/(?<=^| )(ste?|mt|ft)(?= )/g, (word) => IN_FULL[word]);
}

/**
 * Its capitals, folded: "hre" for the Holy Roman Empire, and "drc" for DR Congo. One word has none.
 * @param {string} name
 */
export function initials(name) {
  const capitals = (/[ -]/.test(name) && name.match(/(?<!\p{Ll})\p{Lu}/gu)) || [];
  return capitals.length > 1 ? fold(capitals.join("")) : "";
}

/**
 * A state's name without its title: France for the Kingdom of France. One with no title gives nothing.
 * @param {string} name
 */
export const untitled = (name) => name.match(/ of (?:the )?(.+)/)?.[1] ?? "";

/**
 * For each word of a column, the word of another that stands for mostly the same people, if there is one: USA for
 * the United States, or the France of 1836 for that of 1914.
 * @param {Atlas} atlas @param {Categories} column @param {Categories} other @returns {string[]} By the word's code.
 */
export function counterparts(atlas, column, other) {
  const [ourPeople, theirPeople] = [peopleOf(atlas, column), peopleOf(atlas, other)];
  /** @type {Map<number, number>[]} */
  const shared = column.words.map(() => new Map());
  for (let id = 1; id < atlas.end; id++) {
    const [tally, theirs] = [shared[column.codes[id]], other.codes[id]];
    tally.set(theirs, (tally.get(theirs) ?? 0) + weightOf(atlas, id));
  }
  return shared.map((tally, ours) => {
    const match = [...tally].find(([theirs, people]) => 2 * people > Math.max(theirPeople[theirs], ourPeople[ours]));
    return ours && match ? other.words[match[0]] : "";
  });
}

/**
 * By the code of each word.
 * @param {Atlas} atlas @param {Categories} column
 */
export function peopleOf(atlas, { words, codes }) {
  const people = new Float64Array(words.length);
  for (let id = 1; id < atlas.end; id++) people[codes[id]] += weightOf(atlas, id);
  return people;
}

/**
 * On a map with no people, each location counts as one.
 * @param {Atlas} atlas @param {number} id
 */
const weightOf = ({ columns }, id) => 1 + (columns.population[id] ?? 0);
