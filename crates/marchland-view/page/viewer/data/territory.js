// A faction's land, a group, or a line of a legend.

/** @import { Atlas, Categories } from "./atlas.js" */

import { boxAround, gapBetween } from "./extent.js";

/** @typedef {{ column: Categories, code: number }} Territory The locations that share a word of a column. */

/** An island belongs to a main body if it is no further off than this share of the body's width. */
const OFFSHORE_SHARE = 0.15;

/**
 * The owners of each year that a map has, from its own year on. The key is that of the column and of its mode.
 * @param {Atlas} atlas
 */
export function ownersByYear({ columns, extra, about }) {
  const others = Object.entries(extra).filter(([key]) => /^owner_-?\d+$/.test(key));
  return [
    { key: "owner", year: about.year, column: columns.owner },
    ...others.map(([key, column]) => ({ key, year: Number(key.slice("owner_".length)), column })),
  ];
}

/**
 * The group that has a key, at any level.
 * @param {Atlas} atlas @param {string | undefined} key @returns {Territory | undefined}
 */
export function groupByKey({ levels }, key) {
  return levels
    .map((column) => ({ column, code: column.groups.findIndex((group) => group && group.key === key) }))
    .find(({ code }) => code > 0);
}

/** @param {Atlas} atlas @param {Territory} [territory] */
export const groupIn = ({ levels }, territory) =>
  territory && levels.find((level) => level === territory.column)?.groups[territory.code];

/**
 * The location that stands for a territory: its capital, or else its most peopled, or else its largest.
 * A state of another year keeps the capital of the faction with its name.
 * @param {Atlas} atlas @param {Territory} territory @returns {number} 0 if it has no land.
 */
export function heartOf(atlas, { column, code }) {
  const { population, area_km2 } = atlas.columns;
  const capital = atlas.idOf(atlas.about.factions.find(({ name }) => name === column.words[code])?.capital);
  if (capital && column.codes[capital] === code) return capital;
  /** @param {number} a @param {number} b */
  const byWeight = (a, b) => (population[b] ?? 0) - (population[a] ?? 0) || area_km2[b] - area_km2[a];
  return atlas.members(column, code).sort(byWeight)[0] ?? 0;
}

/**
 * The locations of a territory without its far possessions: the piece around its heart, and the islands near that.
 * @param {Atlas} atlas @param {Territory} territory
 */
export function mainBody(atlas, territory) {
  const unseen = new Set(atlas.members(territory.column, territory.code));
  if (unseen.size === 0) return [];
  let body = takePiece(atlas, heartOf(atlas, territory), unseen);
  /** @type {{ ids: number[], box: import("./extent.js").Box }[]} */
  let islands = [];
  for (const seed of unseen) {
    const ids = takePiece(atlas, seed, unseen);
    islands.push({ ids, box: boxAround(atlas, ids) });
  }
  for (;;) {
    const box = boxAround(atlas, body);
    const reach = OFFSHORE_SHARE * Math.sqrt(body.reduce((sum, id) => sum + atlas.shapes.pixels[id], 0));
    const near = new Set(islands.filter((island) => gapBetween(atlas, box, island.box) <= reach));
    if (near.size === 0) return body;
    body = [...body, ...[...near].flatMap(({ ids }) => ids)];
    islands = islands.filter((island) => !near.has(island));
  }
}

/**
 * Takes out of a set the locations that are joined to one of them other than by a sea route.
 * @param {Atlas} atlas @param {number} seed @param {Set<number>} unseen
 */
function takePiece(atlas, seed, unseen) {
  const piece = [seed];
  unseen.delete(seed);
  for (const id of piece) {
    for (const { kind, to } of atlas.links.of(id)) if (kind !== "route" && unseen.delete(to)) piece.push(to);
  }
  return piece;
}

/**
 * A territory of an earlier build in a later one, if it is still there: a faction or a group by its key, and any other by its word.
 * @param {Atlas} old @param {Atlas} atlas @param {Territory} territory @returns {Territory | undefined}
 */
export function territoryHeir(old, atlas, { column, code }) {
  const faction = old.factionIn({ column, code });
  if (faction) {
    const heir = atlas.about.factions.find(({ key }) => key === faction.key);
    return heir && atlas.landOf(heir);
  }
  const group = groupIn(old, { column, code });
  if (group) return groupByKey(atlas, group.key);
  const [before, after] = [old, atlas].map(({ columns, extra }) => Object.entries({ ...columns, ...extra }));
  const name = before.find(([, known]) => known === column)?.[0];
  const heir = /** @type {Categories | undefined} */ (after.find(([known]) => known === name)?.[1]);
  const found = heir?.words.indexOf(column.words[code]) ?? -1;
  return heir && atlas.members(heir, found).length > 0 ? { column: heir, code: found } : undefined;
}
