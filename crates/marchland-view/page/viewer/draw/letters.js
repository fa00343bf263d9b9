// The type in which names are written on the map.

export const SERIF = '"Iowan Old Style", "Palatino Linotype", Palatino, P052, "URW Palladio L", Georgia, serif';

/** The width of each letter, in ems. @type {Map<string, number>} */
const widths = new Map();

/**
 * The width of a letter, or of a run of them that is kept in one piece, in ems. It may change the pen's font.
 * @param {CanvasRenderingContext2D} pen @param {string} letter
 */
export function emsOf(pen, letter) {
  if (!widths.has(letter)) {
    pen.font = `600 100px ${SERIF}`;
    widths.set(letter, pen.measureText(letter).width / 100);
  }
  return widths.get(letter) ?? 0;
}

/** @param {CanvasRenderingContext2D} pen @param {string} line @param {number} size */
export const widthOf = (pen, line, size) => size * [...line].reduce((sum, letter) => sum + emsOf(pen, letter), 0);

/**
 * A name on two lines, broken at the space nearest its middle.
 * @param {string} name
 */
export function halved(name) {
  const spaces = [...name.matchAll(/ /g)].map((match) => match.index);
  const [space] = spaces.sort((a, b) => Math.abs(a - name.length / 2) - Math.abs(b - name.length / 2));
  return space ? [name.slice(0, space), name.slice(space + 1)] : [name];
}
