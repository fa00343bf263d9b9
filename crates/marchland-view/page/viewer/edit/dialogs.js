// The edits that need words or numbers. A rebuild may come while a dialog is open, so it holds keys and never ids.

/** @import { Categories, Point } from "../data/atlas.js" */
/** @import { Member, Selection } from "../data/selection.js" */
/** @import { Editor } from "./editor.js" */
/** @import { Field } from "./form.js" */

import { wordOf } from "../data/atlas.js";
import { capitalised, counted, grouped } from "../ui/words.js";
import { openForm } from "./form.js";

const PROJECTIONS = [
  "gall",
  "equirectangular",
  "miller",
  "mercator",
  "equal-earth",
  "lambert-conic",
  "lambert-azimuthal",
  "flat",
];

/** The settings that hand work goes by, and that so apply to a package too. */
const FOR_EDITS = ["cut.min_pixels", "links.strait_km"];

/** @type {Field} */
const NAME = { key: "name", label: "Name", required: true };

/** @param {Editor} editor @param {Point} at */
export function openPlace({ session, viewer }, at) {
  const { address } = viewer.atlas;
  openForm("New place", [NAME], ({ name }) => session.send({ add: { tool: "place", name, at } }, address));
}

/** @param {Editor} editor @param {Member} member */
export function openRename({ session }, { key, name: value }) {
  openForm(`Rename ${value}`, [{ ...NAME, value }], ({ name }) => session.send({ add: { tool: "rename", key, name } }));
}

/**
 * The columns of one location, or of many at once.
 * @param {Editor} editor @param {Selection} selection
 */
export function openRecord({ session, viewer: { atlas } }, selection) {
  const { columns, extra, isLand } = atlas;
  const { terrain, vegetation, climate, owner, country } = columns;
  const ids = selection.ids(atlas);
  const [id] = ids;
  /** @param {[string, Categories]} entry @returns {Field} */
  const worded = ([key, column]) => ({
    key,
    label: capitalised(key),
    suggestions: column.words,
    ...(ids.every((other) => column.codes[other] === column.codes[id])
      ? { value: wordOf(column, id) }
      : { placeholder: "various" }),
  });
  /** @type {Field[]} */
  const numbers = [
    { key: "population", label: "People", type: "whole", value: columns.population[id] },
    { key: "elevation_m", label: "Height (m)", type: "whole", value: columns.elevation_m[id] },
  ];
  const onLand = ids.every((id) => isLand[id]) && { class: columns.class };
  /** @type {Field[]} */
  const fields = [
    ...Object.entries({ owner, country, terrain, vegetation, climate, ...onLand, ...extra }).map(worded),
    ...(ids.length === 1 ? numbers : []),
    { key: "+column", label: "New column", placeholder: "such as religion" },
    { key: "+value", label: "Its value" },
  ];
  const keys = selection.presentKeys(atlas);
  const title = ids.length === 1 ? columns.name[id] : `Change ${counted(ids.length, "location")}`;
  openForm(title, fields, ({ "+column": column, "+value": value = "", ...changed }) =>
    session.send({
      add: { tool: "override", keys, columns: column ? { ...changed, [String(column)]: value } : changed },
    }),
  );
}

/** @param {Editor} editor @param {Selection} selection Of locations. */
export function openJoin({ session, viewer: { atlas } }, selection) {
  const { key, name, population } = atlas.columns;
  const ids = selection.ids(atlas).sort((a, b) => (population[b] ?? 0) - (population[a] ?? 0));
  const choices = ids.map((id) => key[id]);
  const field = {
    key: "heir",
    label: "Keep the name of",
    choices,
    titles: ids.map((id) => name[id]),
    value: choices[0],
  };
  /** @param {Record<string, unknown>} changed */
  const submit = ({ heir = choices[0] }) =>
    session.send({ add: { tool: "join", keys: [heir, ...choices.filter((key) => key !== heir)] } });
  openForm(`Join ${counted(ids.length, "location")}`, [field], submit, { verb: "Join" });
}

/** @param {Editor} editor @param {Selection} selection @param {string} level That of the group to be. */
export function openNewGroup({ session, viewer: { atlas } }, selection, level) {
  const keys = selection.presentKeys(atlas);
  const title = `New ${level} of ${counted(keys.length, selection.level)}`;
  openForm(title, [NAME], ({ name }) => session.send({ add: { tool: "form", keys, name } }));
}

/** @param {Editor} editor @param {Selection} selection Of one group. */
export function openDissolve({ session, viewer: { atlas } }, selection) {
  const [{ key, name }] = selection.members(atlas);
  const neighbours = selection.neighbours(atlas);
  const field = {
    key: "group",
    label: "Its members go to",
    placeholder: "their neighbours",
    choices: neighbours.map(({ key }) => key),
    titles: neighbours.map(({ name }) => name),
  };
  /** @param {Record<string, unknown>} changed */
  const submit = ({ group }) => session.send({ add: { tool: "dissolve", key, group } });
  openForm(`Dissolve the ${selection.level} of ${name}`, [field], submit, { verb: "Dissolve" });
}

/**
 * The keys are those that `src/recipe/settings.rs` allows.
 * @param {Editor} editor
 */
export function openSettings({ session, viewer: { atlas } }) {
  const { method, year, grid } = atlas.about;
  const land = atlas.landCount;
  const now = (/** @type {number} */ count) => `now ${grouped(count)}`;
  /** @type {Record<string, Field[]>} */
  const byMethod = {
    grow: [
      { key: "cut.land", label: "Land locations", type: "whole", placeholder: now(land) },
      { key: "cut.water", label: "Water locations", type: "whole", placeholder: now(atlas.end - 1 - land) },
      { key: "sizes.contrast", label: "Size contrast", type: "number", placeholder: "0 is even, 1 follows people" },
      { key: "cut.min_pixels", label: "Smallest location (pixels)", type: "whole" },
      { key: "atoms.units", label: "Keep within real provinces", type: "flag" },
      { key: "links.strait_km", label: "Widest strait (km)", type: "number" },
    ],
    merge: [
      { key: "cut.land", label: "Regions", type: "whole", placeholder: now(land) },
      { key: "cut.split_oversized", label: "Split oversized units", type: "flag" },
      { key: "cut.join_small_countries", label: "Join small countries", type: "flag" },
    ],
  };
  /** @type {Field[]} */
  const onGlobe = [
    { key: "grid.projection", label: "Projection", choices: PROJECTIONS },
    { key: "grid.bounds", label: "West, south, east, north", type: "numbers" },
  ];
  /** @type {Field[]} */
  const start = [
    { key: "starts.players", label: "Players", type: "whole" },
    { key: "realms.count", label: "Factions to grow", type: "whole" },
  ];
  /** @type {Field[]} */
  const all = [
    ...(byMethod[method] ?? []),
    { key: "seed", label: "Seed", type: "whole" },
    { key: "year", label: "Year", type: "whole", placeholder: `now ${year}` },
    { key: "grid.width", label: "Width (pixels)", type: "whole", placeholder: now(grid.width) },
    ...(grid.proj ? onGlobe : []),
    ...start,
    { key: "network.roads", label: "Find roads", type: "flag" },
    { key: "network.ports", label: "Find ports", type: "flag" },
  ];
  const { from_package } = session.state;
  const fields = all.filter((field) => !from_package || start.includes(field) || FOR_EDITS.includes(field.key));
  const note = from_package
    ? `This map starts from a ${session.state.from_mod ? "mod" : "package"}, which fixes its cut and its grid.`
    : "An empty field takes its value from the recipe that this one extends.";
  openSettingsForm("Settings", fields, session, note);
}

/**
 * A form whose fields are keys of the recipe. Emptying one takes it out.
 * @param {string} title @param {Field[]} fields @param {Editor["session"]} session @param {string} note
 */
export function openSettingsForm(title, fields, session, note) {
  const own = session.state.recipe?.settings ?? {};
  /** @param {Record<string, unknown>} changed */
  const submit = (changed) =>
    session.send({
      set: Object.fromEntries(Object.entries(changed).map(([key, value]) => [key, value === "" ? null : value])),
    });
  const filled = fields.map((field) => ({ placeholder: "inherited", ...field, value: own[field.key] }));
  openForm(title, filled, submit, { note });
}
