// What is in focus, as parts of the page's address and back.

/** @import { Territory } from "../data/territory.js" */
/** @import { Focus, Viewer } from "../viewer.js" */

import { WAYS } from "../data/route.js";
import { LOCATION, Selection } from "../data/selection.js";
import { groupByKey, groupIn } from "../data/territory.js";

const LONGEST_QUOTE = 40;

/** Something that an address names and the map lacks. */
export class Unknown extends Error {
  /** @param {string} noun @param {string} text @param {readonly string[]} choices */
  constructor(noun, text, choices = [], advice = choices.length > 0 ? `Try one of: ${choices.join(", ")}.` : "") {
    const quote = text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text;
    super(`There is no ${noun} “${quote}”. ${advice}`.trim());
  }
}

/** @param {Viewer} viewer @returns {Record<string, string>} */
export function partsOf(viewer) {
  const { atlas } = viewer;
  const { location, territory, selection, route, step, road, faults, wantsFaults, changes } = viewer.focus;
  const { key } = atlas.columns;
  const selected = selection?.presentKeys(atlas).join();
  if (location) return { place: key[location] };
  if (territory) return territoryParts(viewer, territory);
  if (selected) return { select: selected };
  if (road) return { road };
  if (faults || wantsFaults) return { show: "faults" };
  if (changes) return { show: "changes" };
  if (!route) return {};
  return {
    route: [key[route.from], key[route.to], route.way].filter(Boolean).join(),
    ...(step && { step: key[step] }),
  };
}

/** @param {Viewer} viewer @param {Territory} territory @returns {Record<string, string>} */
function territoryParts(viewer, territory) {
  const [faction, group] = [viewer.atlas.factionIn(territory), groupIn(viewer.atlas, territory)];
  if (faction) return { faction: faction.key };
  if (group) return { group: group.key };
  const mode = viewer.modes.find((mode) => viewer.columnOf(mode) === territory.column);
  if (!mode) return {};
  return { legend: territory.column.words[territory.code], ...(mode !== viewer.mode && { of: mode.key }) };
}

/** @type {Record<string, (viewer: Viewer, text: string, parts: URLSearchParams) => Focus>} */
const READERS = {
  place: (viewer, key) => ({ location: idOf(viewer, key) }),
  faction({ atlas }, key) {
    const faction = atlas.about.factions.find((faction) => faction.key === key);
    if (!faction) throw new Unknown("faction with the key", key);
    return { territory: atlas.landOf(faction) };
  },
  group({ atlas }, key) {
    const territory = groupByKey(atlas, key);
    if (!territory) throw new Unknown("group with the key", key);
    return { territory };
  },
  legend(viewer, word, parts) {
    const key = parts.get("of") ?? viewer.mode.key;
    const mode = viewer.modes.find((mode) => mode.key === key);
    if (!mode) throw new Unknown("mode", key);
    const column = viewer.columnOf(mode);
    const code = column?.words.indexOf(word) ?? 0;
    if (!column || code < 1) throw new Unknown(`line in the legend of ${key} that reads`, word);
    return { territory: { column, code } };
  },
  select({ atlas }, text) {
    const keys = text.split(",");
    const level = (!atlas.idOf(keys[0]) && groupIn(atlas, groupByKey(atlas, keys[0]))?.level) || LOCATION;
    const selection = new Selection(level, keys);
    const [missing] = selection.without(selection.presentKeys(atlas)).keys;
    if (missing !== undefined) throw new Unknown(`${level} with the key`, missing);
    return { selection };
  },
  route(viewer, text, parts) {
    const [from, to, word, ...rest] = text.split(",");
    if (!to || rest.length > 0) throw new Unknown("route", text, [], "A route is two keys, with a comma between them.");
    const way = WAYS.find((way) => way === word);
    if (word && !way) throw new Unknown("way by", word, WAYS);
    const step = parts.get("step");
    return { route: { from: idOf(viewer, from), to: idOf(viewer, to), way }, step: step ? idOf(viewer, step) : 0 };
  },
  road({ atlas }, road) {
    if (atlas.links.ofRoad(road).length === 0) throw new Unknown("road named", road);
    return { road };
  },
  show({ atlas }, list) {
    const lists = atlas.about.changes ? ["faults", "changes"] : ["faults"];
    if (!lists.includes(list)) throw new Unknown("list of", list, lists);
    return list === "faults" ? { wantsFaults: true } : { changes: true };
  },
};

/** The last two only go with another. */
export const FOCUS_PARTS = [...Object.keys(READERS), "of", "step"];

/**
 * The first thing that an address puts in focus.
 * @param {Viewer} viewer @param {URLSearchParams} parts @returns {Focus}
 */
export function focusFrom(viewer, parts) {
  const [name, text] = [...parts].find(([name]) => Object.hasOwn(READERS, name)) ?? [];
  return name ? READERS[name](viewer, text ?? "", parts) : {};
}

/** @param {Viewer} viewer @param {string} key */
function idOf({ atlas }, key) {
  const id = atlas.idOf(key);
  if (!id) throw new Unknown("location with the key", key);
  return id;
}
