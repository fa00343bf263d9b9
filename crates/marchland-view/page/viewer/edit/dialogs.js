// The edits that need words or numbers.

/** @import { Categories, Point } from "../data/atlas.js" */
/** @import { Editor } from "./editor.js" */
/** @import { Field } from "./form.js" */

import { wordOf } from "../data/atlas.js";
import { button, el, fill, iconButton, openDialog, toast } from "../ui/dom.js";
import { capitalised, grouped } from "../ui/words.js";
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

/**
 * A rebuild may come while a dialog is open, so it remembers whose ids it holds.
 * @param {Editor} editor
 */
function adder({ session, viewer }) {
  const { address } = viewer.atlas;
  return (/** @type {object} */ edit) => session.send({ add: edit }, address);
}

/** @param {Editor} editor @param {Point} at */
export function openPlace(editor, at) {
  const add = adder(editor);
  openForm("New place", [{ key: "name", label: "Name", required: true }], ({ name }) =>
    add({ tool: "place", name, at }),
  );
}

/** @param {Editor} editor @param {number} id */
export function openRename(editor, id) {
  const add = adder(editor);
  const value = editor.viewer.atlas.columns.name[id];
  openForm(`Rename ${value}`, [{ key: "name", label: "Name", value, required: true }], ({ name }) =>
    add({ tool: "rename", id, name }),
  );
}

/** @param {Editor} editor @param {number} id */
export function openRecord(editor, id) {
  const add = adder(editor);
  const { columns, extra, isLand } = editor.viewer.atlas;
  const { terrain, vegetation, climate, owner, country } = columns;
  /** @param {[string, Categories]} entry @returns {Field} */
  const worded = ([key, column]) => ({
    key,
    label: capitalised(key),
    value: wordOf(column, id),
    suggestions: column.words,
  });
  /** @type {Field[]} */
  const fields = [
    ...Object.entries({
      terrain,
      vegetation,
      climate,
      ...(isLand[id] && { class: columns.class }),
      owner,
      country,
      ...extra,
    }).map(worded),
    { key: "population", label: "People", type: "whole", value: columns.population[id] },
    { key: "elevation_m", label: "Height (m)", type: "whole", value: columns.elevation_m[id] },
    { key: "+column", label: "New column", placeholder: "such as religion" },
    { key: "+value", label: "Its value" },
  ];
  openForm(columns.name[id], fields, ({ "+column": column, "+value": value = "", ...changed }) =>
    add({ tool: "override", id, columns: column ? { ...changed, [String(column)]: value } : changed }),
  );
}

/**
 * The keys are those that `src/recipe/settings.rs` allows.
 * @param {Editor} editor
 */
export function openSettings({ session, viewer: { atlas } }) {
  const { method, year, grid } = atlas.about;
  const land = atlas.where((id) => atlas.isLand[id] === 1).length;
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
  const fields = [
    ...(byMethod[method] ?? []),
    { key: "seed", label: "Seed", type: "whole" },
    { key: "year", label: "Year", type: "whole", placeholder: `now ${year}` },
    { key: "grid.width", label: "Width (pixels)", type: "whole", placeholder: now(grid.width) },
    ...(grid.proj ? onGlobe : []),
  ];
  const own = session.state.recipe?.settings ?? {};
  /** @param {Record<string, unknown>} changed */
  const submit = (changed) =>
    session.send({
      set: Object.fromEntries(Object.entries(changed).map(([key, value]) => [key, value === "" ? null : value])),
    });
  const filled = fields.map((field) => ({ placeholder: "inherited", ...field, value: own[field.key] }));
  openForm("Settings", filled, submit, "An empty field takes its value from the recipe that this one extends.");
}

/**
 * The recipe's places, edits and overrides, any of which can be removed.
 * @param {Editor} editor
 */
export function openEntries({ session }) {
  const list = el("ul", { className: "entries" });
  const show = () => {
    const lines = (session.state.recipe?.entries ?? []).map((entry) =>
      el(
        "li",
        {},
        el("span", {}, entry.title),
        iconButton("close", "Remove", () => session.send({ remove: entry }).catch(toast)),
      ),
    );
    fill(
      list,
      ...lines,
      lines.length === 0 && el("li", {}, "No edits yet. Each one that you make is saved in this file."),
    );
  };
  const rebuild = button("Rebuild", () => session.send("rebuild").catch(toast), {
    title: "For when a file that the recipe uses has changed",
  });
  const dialog = openDialog(session.state.recipe?.name ?? "Recipe", list, el("div", { className: "buttons" }, rebuild));
  session.addEventListener("change", show);
  dialog.addEventListener("close", () => session.removeEventListener("change", show));
  show();
}
