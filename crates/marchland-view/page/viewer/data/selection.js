// Some locations, or some groups of one level. They are held by key, so a selection is good on every build.

/** @import { Atlas } from "./atlas.js" */

/** @typedef {{ key: string, name: string }} Member A location or a group. */

/** The level below the lowest groups. */
export const LOCATION = "location";

/**
 * From locations up.
 * @param {Atlas} atlas
 */
export const levelNames = (atlas) => [LOCATION, ...atlas.levels.map(({ name }) => name)];

/** @param {Atlas} atlas @param {string} level @returns {string | undefined} */
export const levelAbove = (atlas, level) => levelNames(atlas)[levelNames(atlas).indexOf(level) + 1];

/**
 * A location, or its group at a level.
 * @param {Atlas} atlas @param {string} level @param {number} id @returns {Member | undefined}
 */
export function memberAt({ columns, levels }, level, id) {
  if (level === LOCATION) return id ? { key: columns.key[id], name: columns.name[id] } : undefined;
  const column = levels.find(({ name }) => name === level);
  return column?.groups[column.codes[id]];
}

export class Selection {
  /**
   * All that has one of some locations in it, at a level.
   * @param {Atlas} atlas @param {string} level @param {number[]} ids
   */
  static around(atlas, level, ids) {
    const keys = ids.flatMap((id) => memberAt(atlas, level, id)?.key ?? []);
    return new Selection(level, keys);
  }

  /** @param {string} level @param {Iterable<string>} keys */
  constructor(level, keys = []) {
    this.level = level;
    this.isOfGroups = level !== LOCATION;
    /** One that a build lacks is kept, since an undo may bring it back. */
    this.keys = new Set(keys);
  }

  /** @param {Iterable<string>} keys */
  with(keys) {
    return new Selection(this.level, [...this.keys, ...keys]);
  }

  /** @param {Iterable<string>} keys */
  without(keys) {
    const dropped = new Set(keys);
    return new Selection(
      this.level,
      [...this.keys].filter((key) => !dropped.has(key)),
    );
  }

  /**
   * With or without what is at a location, whichever it is not now.
   * @param {Atlas} atlas @param {number} id
   */
  toggled(atlas, id) {
    const member = memberAt(atlas, this.level, id);
    if (!member) return this;
    return this.keys.has(member.key) ? this.without([member.key]) : this.with([member.key]);
  }

  /**
   * Those that a build has, in the order in which they were chosen.
   * @param {Atlas} atlas @returns {Member[]}
   */
  members(atlas) {
    const keys = [...this.keys];
    if (!this.isOfGroups) return keys.flatMap((key) => memberAt(atlas, LOCATION, atlas.idOf(key)) ?? []);
    const groups = atlas.levels.find(({ name }) => name === this.level)?.groups ?? [];
    const byKey = new Map(groups.map((group) => [group?.key, group]));
    return keys.flatMap((key) => byKey.get(key) ?? []);
  }

  /** @param {Atlas} atlas */
  presentKeys(atlas) {
    return this.members(atlas).map(({ key }) => key);
  }

  /**
   * The locations that it covers.
   * @param {Atlas} atlas
   */
  ids(atlas) {
    if (!this.isOfGroups) return [...this.keys].map((key) => atlas.idOf(key)).filter(Boolean);
    const column = atlas.levels.find(({ name }) => name === this.level);
    if (!column) return [];
    const isChosen = column.groups.map((group) => group && this.keys.has(group.key));
    return atlas.where((id) => Boolean(isChosen[column.codes[id]]));
  }

  /**
   * What is linked to it at its level, land to land or water to water, by name.
   * @param {Atlas} atlas
   */
  neighbours(atlas) {
    const { links, isLand } = atlas;
    const linked = this.ids(atlas).flatMap((id) =>
      links.of(id).flatMap(({ to }) => (isLand[to] === isLand[id] ? to : [])),
    );
    const others = Selection.around(atlas, this.level, linked).without(this.keys);
    return others.members(atlas).sort((a, b) => a.name.localeCompare(b.name));
  }
}
