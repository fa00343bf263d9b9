// A search for `LON,LAT`.

/** @import { Atlas } from "./atlas.js" */

const POINT = /^\s*([-+]?[\d.]+)°?\s*[,; ]\s*([-+]?[\d.]+)°?\s*$/;
const KM_PER_DEGREE = 111.2;
/** A point is off the map if it is further from every location's point than this many of that location's sides. */
const REACH = 1.5;

/**
 * The location whose point is nearest to some coordinates, or why there is none. Any other text gives nothing.
 * @param {Atlas} atlas @param {string} text @returns {{ id: number } | { refusal: string } | undefined}
 */
export function locate(atlas, text) {
  const cells = text.replaceAll("−", "-").match(POINT)?.slice(1);
  if (!cells) return undefined;
  const garbled = cells.find((cell) => Number.isNaN(Number(cell)));
  if (garbled) return { refusal: `${garbled} is not a number.` };
  const [east, north] = cells.map(Number);
  const { proj } = atlas.grid;
  if (proj && Math.abs(east) > 180) return { refusal: `A longitude is from −180 to 180, and not ${cells[0]}.` };
  if (proj && Math.abs(north) > 90) {
    return { refusal: `A latitude is from −90 to 90, and not ${cells[1]}. The longitude comes first.` };
  }

  const { gap, side } = proj ? onGlobe(atlas, east, north) : onSheet(atlas, east, north);
  const ids = atlas.where(() => true);
  if (ids.some((id) => gap(id) <= REACH * side(id))) {
    return { id: ids.reduce((best, id) => (gap(id) < gap(best) ? id : best)) };
  }
  return { refusal: `This map has no location at ${cells.join(", ")}.${proj ? " The longitude comes first." : ""}` };
}

/** @typedef {Record<"gap" | "side", (id: number) => number>} Ruler How far off a location is, and how wide, in one unit. */

/** @param {Atlas} atlas @param {number} east @param {number} north @returns {Ruler} */
function onGlobe({ columns: { lon, lat, area_km2 } }, east, north) {
  const squeeze = Math.cos((north * Math.PI) / 180);
  return {
    gap: (id) => Math.hypot((((lon[id] - east + 540) % 360) - 180) * squeeze, lat[id] - north),
    side: (id) => Math.sqrt(area_km2[id]) / KM_PER_DEGREE,
  };
}

/**
 * A map with no projection has units of its own, and the way from its first location to its last gives their size.
 * @param {Atlas} atlas @param {number} east @param {number} north @returns {Ruler}
 */
function onSheet({ columns: { lon, lat }, shapes: { x, y }, sides, end }, east, north) {
  const last = end - 1;
  const perPixel = Math.hypot(lon[last] - lon[1], lat[last] - lat[1]) / Math.hypot(x[last] - x[1], y[last] - y[1]);
  return { gap: (id) => Math.hypot(lon[id] - east, lat[id] - north), side: (id) => sides[id] * (perPixel || 1) };
}
