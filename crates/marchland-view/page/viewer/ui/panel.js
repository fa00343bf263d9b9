// The panel: a page for each thing that can be in focus.

/** @import { Territory } from "../data/territory.js" */
/** @import { Selection } from "../data/selection.js" */
/** @import { Fault, Viewer } from "../viewer.js" */

import { wordOf } from "../data/atlas.js";
import { groupIn, ownersByYear } from "../data/territory.js";
import { button, byId, el, fill, iconButton, row } from "./dom.js";
import { frameBox } from "./framing.js";
import { actions, facts, heading, linkRow, list, locationList, totals } from "./page-parts.js";
import { routePage, routeTool } from "./route.js";
import { factionPage, holderOf, roadList, roadPage, townFacts } from "./scenario-pages.js";
import { capitalised, counted, exact, grouped, sentence } from "./words.js";

/** As `map.glsl` marks them. */
const CHANGE_COLOURS = { added: "#33d966", removed: "#ff4a55", reshaped: "#ff991a", altered: "#4da6ff" };

/** @param {Viewer} viewer */
export function addPanel(viewer) {
  const panel = byId("panel");
  /** @type {import("../data/journey.js").Journey | undefined} */
  let shownRoute;
  viewer.on(["focus"], () => {
    const { scrollTop } = panel;
    const hadKeyboard = panel.contains(document.activeElement);
    const { location, territory, selection, route, road, faults, changes } = viewer.focus;
    const faction = viewer.atlas.factionIn(territory);
    const page =
      (location && locationPage(viewer, location)) ||
      (faction && factionPage(viewer, faction)) ||
      (road && roadPage(viewer, road)) ||
      (territory && territoryPage(viewer, territory)) ||
      (selection && selectionPage(viewer, selection)) ||
      (route && routePage(viewer, route)) ||
      (faults && faultsPage(viewer, faults)) ||
      (changes && changesPage(viewer));
    panel.hidden = !page;
    if (page)
      fill(
        panel,
        ...page,
        iconButton("close", "Close", () => viewer.setFocus({})),
      );
    // Going from step to step of a route, one keeps one's place in the list.
    const isSameRoute = route !== undefined && route === shownRoute;
    shownRoute = route;
    panel.scrollTop = isSameRoute ? scrollTop : 0;
    if (isSameRoute && hadKeyboard) /** @type {HTMLElement | null} */ (panel.querySelector("[aria-current]"))?.focus();
  });
}

/**
 * The levels at which a location has a group, above the one with a name.
 * @param {Viewer} viewer @param {string} name @param {number} id
 */
function levelsAbove({ atlas: { levels } }, name, id) {
  return levels.slice(levels.findIndex((level) => level.name === name) + 1).filter((level) => level.codes[id]);
}

/** @param {Viewer} viewer @param {import("../data/atlas.js").Level} column @param {number} id */
function groupRow(viewer, column, id) {
  return row(wordOf(column, id), column.name, () => viewer.visit({ column, code: column.codes[id] }));
}

/**
 * A location's row of the user's table.
 * @param {Viewer} viewer @param {number} id
 */
function ownFacts({ ownTable }, id) {
  if (!ownTable?.columns.some(({ cells }) => cells[id])) return undefined;
  /** @param {import("../data/csv.js").Column} column @returns {[string, string]} */
  const fact = ({ title, cells, numbers, unit }) => {
    const number = numbers?.[id] ?? null;
    return [capitalised(title), number === null ? cells[id] : exact(number) + unit];
  };
  const { name, columns } = ownTable;
  return el("section", { ariaLabel: name }, el("h3", {}, name), facts(columns.map(fact)));
}

/** @param {Viewer} viewer @param {number} id */
function locationPage(viewer, id) {
  const { atlas } = viewer;
  const { columns } = atlas;
  const word = (/** @type {import("../data/atlas.js").Categories} */ column) => sentence(wordOf(column, id));
  const [people, height, value] = [columns.population[id], columns.elevation_m[id], columns.value[id]];
  const nature = [wordOf(columns.class, id), columns.coastal[id] && "coastal", wordOf(columns.kind, id)];
  const route = button("Route from here", () => viewer.setTool(routeTool(viewer, id)));
  return [
    heading(columns.name[id], atlas.isOutside[id] ? "outside the playable area" : nature.filter(Boolean).join(" ")),
    holderOf(viewer, id),
    actions(viewer, route),
    facts([
      ["Owner", !atlas.factionOf(id) && wordOf(columns.owner, id)],
      ["Country", wordOf(columns.country, id)],
      ["People", people !== null && grouped(people) + (columns.population_estimated[id] ? " (estimated)" : "")],
      ...townFacts(viewer, id),
      ["Value", value !== null && exact(value)],
      ["Terrain", word(columns.terrain)],
      ["Vegetation", word(columns.vegetation)],
      ["Climate", word(columns.climate)],
      [
        height !== null && height < 0 && !atlas.isLand[id] ? "Sea bed" : "Height",
        height !== null && `${grouped(height)} m`,
      ],
      ["Area", `${grouped(columns.area_km2[id])} km²`],
      ...Object.entries(atlas.extra).map(
        ([key, column]) => /** @type {[string, string]} */ ([capitalised(key), wordOf(column, id)]),
      ),
      ["Point", `${columns.lon[id]}, ${columns.lat[id]}`],
      ["Key", columns.key[id]],
      ["Id, serial", `${id}, ${columns.serial[id]}`],
    ]),
    ownFacts(viewer, id),
    list("Groups", levelsAbove(viewer, "", id), (column) => groupRow(viewer, column, id)),
    roadList(viewer, id),
    list(
      "Links",
      atlas.links.of(id).sort((a, b) => a.km - b.km),
      (link) => linkRow(viewer, link, () => viewer.visit(link.to)),
    ),
  ];
}

/** @param {Viewer} viewer @param {Territory} territory */
function territoryPage(viewer, { column, code }) {
  const { atlas } = viewer;
  const ids = atlas.members(column, code);
  const group = groupIn(atlas, { column, code });
  const year = ownersByYear(atlas).find((owners) => owners.column === column)?.year;
  const size = counted(ids.length, "location") + (year === undefined ? "" : ` in ${year}`);
  return [
    heading(sentence(column.words[code]), group ? `${group.level} of ${size}` : size),
    actions(viewer),
    facts([...totals(viewer, ids), ["Key", group?.key]]),
    group && list("Groups", levelsAbove(viewer, group.level, ids[0]), (column) => groupRow(viewer, column, ids[0])),
    locationList(viewer, ids),
  ];
}

/** @param {Viewer} viewer @param {Selection} selection */
function selectionPage(viewer, selection) {
  const { atlas } = viewer;
  const [members, ids] = [selection.members(atlas), selection.ids(atlas)];
  if (members.length === 0) return undefined;
  /** @param {import("../data/selection.js").Member} member */
  const line = ({ key, name }) => {
    const drop = () => viewer.setFocus({ selection: selection.without([key]) });
    return Object.assign(row(name, "×", drop), { title: "Take out of the selection" });
  };
  const subtitle = selection.isOfGroups ? `with ${counted(ids.length, "location")}` : "Shift-click adds or takes out";
  return [
    heading(counted(members.length, selection.level), subtitle),
    actions(viewer),
    facts(totals(viewer, ids)),
    list("Selected", members, line),
  ];
}

/**
 * @param {Viewer} viewer
 * @param {import("../data/atlas.js").Point} at
 * @param {number} side Pixels of the image to show.
 */
function lookAt({ stage }, [x, y], side) {
  frameBox(stage, [x, y, x, y], side);
}

/** @param {Viewer} viewer @param {Fault[]} faults */
function faultsPage(viewer, faults) {
  /** @param {Fault} fault */
  const line = ({ message, pixel }) =>
    row(message, "", () => pixel && lookAt(viewer, pixel, 2 * viewer.atlas.usualSide));
  const kinds = [...new Set(faults.map((fault) => fault.kind))];
  return [
    heading("Faults", faults.length ? counted(faults.length, "fault") : "none: this map passes every check"),
    ...kinds.map((kind) =>
      list(
        capitalised(kind),
        faults.filter((fault) => fault.kind === kind),
        line,
      ),
    ),
  ];
}

/** @param {Viewer} viewer */
function changesPage(viewer) {
  const changes = viewer.atlas.about.changes ?? [];
  const sections = Object.entries(CHANGE_COLOURS).map(([kind, colour]) =>
    list(
      sentence(kind),
      changes.filter((change) => change.kind === kind),
      ({ name, notes, at }) =>
        row(name, notes.join("; "), () => lookAt(viewer, at, 8 * viewer.atlas.usualSide), colour),
    ),
  );
  return [heading("Changes", `${counted(changes.length, "location")} since the build before`), ...sections];
}
