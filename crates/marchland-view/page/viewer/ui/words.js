const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });
const WHOLE = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const EXACT = new Intl.NumberFormat("en", { maximumSignificantDigits: 21 });

/**
 * With every digit, such as 1,250,000.125.
 * @param {number} number
 */
export const exact = (number) => EXACT.format(number);

/**
 * Such as 1.25M.
 * @param {number} number
 */
export const compact = (number) => COMPACT.format(number);

/**
 * Such as 1,250,000.
 * @param {number} number
 */
export const grouped = (number) => WHOLE.format(number);

/** @param {string} noun */
const plural = (noun) => `${noun.replace(/([^aeiou])y$/, "$1ie")}s`;

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${grouped(count)} ${count === 1 ? noun : plural(noun)}`;

/**
 * A file's name at its start stays as it is.
 * @param {string} text
 */
export const sentence = (text) =>
  /^\S+\.[a-z]{3,8}\b/.test(text) ? text : text.charAt(0).toUpperCase() + text.slice(1);

/**
 * A key as a title.
 * @param {string} key
 */
export const capitalised = (key) => sentence(key.replaceAll("_", " "));
