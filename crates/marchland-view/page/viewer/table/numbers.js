// Numbers as people write them: `1,234.5`, `1.234,5`, `1 234,5` or `1'234.5`. It follows the compiler's `numbers.rs`.

/** @typedef {"." | ","} Mark The character between a number's whole part and its fraction. */
/**
 * What a column's cells allow. With none of these set, both marks give the same numbers.
 * @typedef {object} Reading
 * @property {Mark} [only] The one mark that fits.
 * @property {number} [ambiguous] Both fit, and first disagree at this cell.
 * @property {number} [invalid] Neither fits, and the one that lasts longer fails at this cell.
 */

const UNKNOWN = new Set(["", "-", "–", "—", "..", "...", "na", "n/a", "#n/a", "nan", "null"]);
const PLAIN = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

/**
 * Blank, or one of the usual ways to say that there is no figure.
 * @param {string} cell
 */
export const isUnknown = (cell) => UNKNOWN.has(cell.trim().toLowerCase());

/** @param {string[]} cells @returns {Reading} */
export function readingOf(cells) {
  let [pointFits, commaFits] = [true, true];
  let disagreement;
  for (const [index, cell] of cells.entries()) {
    if (/^\d*$/.test(cell) || isUnknown(cell)) continue;
    const [withPoint, withComma] = [parseNumber(cell, "."), parseNumber(cell, ",")];
    pointFits &&= withPoint !== null;
    commaFits &&= withComma !== null;
    if (!pointFits && !commaFits) return { invalid: index };
    if (withPoint !== withComma) disagreement ??= index;
  }
  return pointFits && commaFits ? { ambiguous: disagreement } : { only: pointFits ? "." : "," };
}

/**
 * A finite number, or null.
 * @param {string} cell @param {Mark} mark
 */
export function parseNumber(cell, mark) {
  const text = cell.trim();
  const isPlain = PLAIN.test(text) && (mark === "." || !text.includes("."));
  const plain = isPlain ? text : withoutGroups(text, mark);
  return PLAIN.test(plain) && Number.isFinite(Number(plain)) ? Number(plain) : null;
}

/**
 * With a point, and no separators. It is empty if the groups are not those of thousands.
 * @param {string} text @param {Mark} mark
 */
function withoutGroups(text, mark) {
  const sign = /^[-−]/.test(text) ? "-" : "";
  const [whole, ...fraction] = text.replace(/^[-−+]/, "").split(mark);
  // A number has one kind of separator, so the comma of `1 234,125` is its decimal mark.
  const other = mark === "." ? "," : ".";
  const groups = whole.split(whole.includes(other) ? other : /['’\s]/);
  if (groups.length > 1) {
    const [first, middle, last] = [groups[0], groups.slice(1, -1), groups[groups.length - 1]];
    // India groups in twos above the thousands: 12,34,567.
    const isEven = [2, 3].some((size) => first.length <= size && middle.every((group) => group.length === size));
    if (!first || first.startsWith("0") || last.length !== 3 || !isEven) return "";
  }
  return `${sign}${groups.join("")}.${fraction.join(mark)}`;
}
