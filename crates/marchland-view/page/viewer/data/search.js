/** @import { Atlas, Categories } from "./atlas.js" */
/** @import { Roads } from "./roads.js" */
/** @import { Territory } from "./territory.js" */

import { wordOf } from "./atlas.js";
import { locate } from "./coordinates.js";
import { counterparts, fold, initials, peopleOf, untitled } from "./short-forms.js";
import { ownersByYear } from "./territory.js";

/** @typedef {number | Territory | { road: string }} Target A location, a territory or a named road. */
/** @typedef {{ name: string, note: string, target: Target, mode?: string }} Hit With the mode that shows it, if this one does not. */
/**
 * @typedef {object} Entry
 * @property {Hit} hit
 * @property {string[]} names Its own and its others, folded.
 * @property {string} key
 * @property {string[]} initials
 * @property {number} tier
 * @property {number} people
 */

const MOST_HITS = 8;
/** What comes first among equally good matches. */
const Tier = { state: 0, location: 1, group: 2, otherYear: 3 };
/** How well a text matches, from the best. */
const Match = { whole: 0, initials: 1, beginning: 2, word: 3, part: 4, none: 5 };

/** Finds locations, states, groups and roads by name, key or short form, and locations by `LON,LAT`. */
export class Search {
  /** @type {Entry[]} */
  #entries = [];

  /** @param {Atlas} atlas @param {Roads} roads @param {Categories} owners Those of the year on screen. */
  constructor(atlas, roads, owners) {
    this.atlas = atlas;
    this.roads = roads;
    this.owners = owners;
    const { key, population } = atlas.columns;
    const { aliases } = atlas.extra;
    for (let id = 1; id < atlas.end; id++) {
      const others = aliases ? wordOf(aliases, id).split(";") : [];
      this.#add(this.#location(id), Tier.location, { key: key[id], others, people: population[id] ?? 0 });
    }
    for (const road of roads.named.keys()) this.#add({ name: road, note: "road", target: { road } }, Tier.location);
    for (const column of atlas.levels) {
      column.groups.forEach((group, code) => {
        if (!group) return;
        this.#add({ name: group.name, note: group.level, target: { column, code } }, Tier.group, { key: group.key });
      });
    }
    this.#addStates();
    this.#addCountries();
  }

  /** @param {Hit} hit @param {number} tier @param {{ key?: string, others?: string[], people?: number }} [more] */
  #add(hit, tier, { key = "", others = [], people = 0 } = {}) {
    const names = [hit.name, ...others.filter(Boolean)];
    const isState = tier === Tier.state || tier === Tier.otherYear;
    this.#entries.push({
      hit,
      names: names.map(fold),
      key,
      initials: isState ? names.map(initials) : [],
      tier,
      people,
    });
  }

  /** Those of the year on screen, and each other one in the nearest year that has it. */
  #addStates() {
    const { atlas, owners } = this;
    const { country, owner } = atlas.columns;
    const factions = new Map(atlas.about.factions.map((faction) => [faction.name, faction]));
    const years = ownersByYear(atlas);
    const now = years.find(({ column }) => column === owners)?.year ?? 0;
    const listed = new Set([""]);
    for (const { key, year, column } of years.sort((a, b) => Math.abs(a.year - now) - Math.abs(b.year - now))) {
      const [codes, forebears] = [country, owner].map((other) => counterparts(atlas, column, other));
      const people = peopleOf(atlas, column);
      column.words.forEach((name, code) => {
        if (listed.has(name) || people[code] === 0) return;
        listed.add(name);
        const faction = factions.get(name) ?? factions.get(forebears[code]);
        const aliases = faction?.extra.aliases?.split(";") ?? [];
        const others = [
          codes[code],
          untitled(name),
          untitled(faction?.name ?? ""),
          faction?.shortName ?? "",
          ...aliases,
        ];
        const target = { column, code };
        const hit = { name, note: atlas.factionIn(target) && column === owners ? "faction" : `in ${year}`, target };
        const more = { key: faction?.key, others, people: people[code] };
        if (column === owners) this.#add(hit, Tier.state, more);
        else this.#add({ ...hit, mode: key }, Tier.otherYear, more);
      });
    }
  }

  /** The codes of today's countries that are not those of a state on screen. */
  #addCountries() {
    const { country: column } = this.atlas.columns;
    const taken = new Set(["", ...counterparts(this.atlas, this.owners, column)]);
    column.words.forEach((name, code) => {
      if (!taken.has(name)) this.#add({ name, note: "country", target: { column, code } }, Tier.group);
    });
  }

  /** @param {number} id @returns {Hit} */
  #location(id) {
    const { name, country, kind } = this.atlas.columns;
    const note = wordOf(this.owners, id) || wordOf(country, id) || wordOf(kind, id);
    return { name: name[id], note: note === name[id] ? "location" : note, target: id };
  }

  /**
   * The best hits, or why there are none.
   * @param {string} query @returns {{ hits: Hit[], refusal?: string }}
   */
  find(query) {
    const point = locate(this.atlas, query);
    if (point) return "id" in point ? { hits: [this.#location(point.id)] } : { hits: [], ...point };
    const wanted = fold(query);
    const matchOf = matcher(wanted);
    const hits = (wanted ? this.#entries : [])
      .filter((entry) => matchOf(entry) !== Match.none)
      .map((entry) => ({ entry, match: matchOf(entry) }))
      .sort((a, b) => a.match - b.match || a.entry.tier - b.entry.tier || b.entry.people - a.entry.people)
      .slice(0, MOST_HITS)
      .map(({ entry }) => entry.hit);
    return hits.length > 0 ? { hits } : { hits, refusal: "Nothing on this map has that name." };
  }
}

/** @param {string} wanted Folded. @returns {(entry: Entry) => number} */
function matcher(wanted) {
  const [asKey, asWord] = [wanted.replaceAll(" ", "_"), ` ${wanted}`];
  // "U.S.A." is folded to letters apart.
  const joined = /^(\S )+\S$/.test(wanted) ? wanted.replaceAll(" ", "") : wanted;
  return ({ names, key, initials }) => {
    if (key === asKey || names.includes(wanted) || names.includes(joined)) return Match.whole;
    if (joined.length > 1 && initials.some((letters) => letters.startsWith(joined))) return Match.initials;
    if (names.some((name) => name.startsWith(wanted))) return Match.beginning;
    if (names.some((name) => name.includes(asWord))) return Match.word;
    return key.startsWith(asKey) || names.some((name) => name.includes(wanted)) ? Match.part : Match.none;
  };
}
