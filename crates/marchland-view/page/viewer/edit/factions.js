// Painting factions, founding them and changing them. `src/recipe/faction.rs` reads what is sent.

/** @import { Atlas, Faction } from "../data/atlas.js" */
/** @import { Tool } from "../viewer.js" */
/** @import { Editor } from "./editor.js" */
/** @import { Field } from "./form.js" */

import { css, spareColour } from "../modes/palette.js";
import { button, el, toast } from "../ui/dom.js";
import { openForm } from "./form.js";
import { keysOf, picker } from "./picker.js";
import { COLOUR } from "./shapes.js";
import { Sweep } from "./sweep.js";

const NAME = "Faction";
const sweep = new Sweep(6);
let lastChosen = "";

/** @param {Atlas} atlas @param {string} key */
const factionWith = (atlas, key) => atlas.about.factions.find((faction) => faction.key === key);

/** @param {Atlas} atlas @param {number} id */
const isCapital = (atlas, id) => atlas.factionOf(id)?.capital === atlas.columns.key[id];

/**
 * It starts with the faction in focus, or else with the one that it had last.
 * @param {Editor} editor @param {string} [key] @returns {Tool}
 */
export function factionTool(editor, key) {
  const { viewer } = editor;
  const { location = 0, territory } = viewer.focus;
  let chosen = key ?? (viewer.atlas.factionOf(location) ?? viewer.atlas.factionIn(territory))?.key ?? lastChosen;
  lastChosen = chosen;
  /** The keys of the stroke in hand, and of those that are being built. */
  let stroke = new Set(/** @type {string[]} */ ([]));
  const sent = new Set([stroke]);
  const faction = () => factionWith(viewer.atlas, chosen);
  const colour = () => css(faction()?.colour ?? 0xffffff);
  const refresh = () => {
    tool.picked = [...sent].flatMap((keys) => [...keys].map((key) => viewer.atlas.idOf(key)));
    if (viewer.tool === tool) viewer.setTool(tool);
  };
  /** @param {string} key */
  const choose = (key) => {
    chosen = lastChosen = key;
    refresh();
  };
  /** @param {number} id */
  const wouldChange = (id) => {
    const { atlas } = viewer;
    return atlas.isLand[id] && !atlas.isOutside[id] && atlas.factionOf(id) !== faction();
  };

  /** @type {Tool} */
  const tool = {
    name: NAME,
    picked: [],
    hint: () => `Drag over land to give it to ${faction()?.shortName ?? "nobody"}. Alt-click picks a faction.`,
    options: () => [
      chooser(viewer.atlas, faction(), choose),
      button("New…", () => viewer.setTool(foundingTool(editor))),
      button("Edit…", () => openFaction(editor, chosen), { disabled: !faction() }),
      sweep.slider(),
    ],
    click: (id) => choose(viewer.atlas.factionOf(id)?.key ?? ""),
    drag(press) {
      if (press.altKey) return undefined;
      const advance = sweep.begin(viewer, press);
      return (at) => {
        const before = stroke.size;
        for (const key of keysOf(editor, advance(at).filter(wouldChange))) stroke.add(key);
        if (stroke.size > before) refresh();
      };
    },
    async release(isKept) {
      const done = stroke;
      stroke = new Set();
      sent.add(stroke);
      // A faction that states its capital must keep it, and a stroke is not to fail for having brushed one.
      const keys = [...done].filter((key) => done.size === 1 || !isCapital(viewer.atlas, viewer.atlas.idOf(key)));
      if (isKept && keys.length > 0) await editor.add({ tool: "grant", keys, faction: faction()?.key });
      sent.delete(done);
      refresh();
    },
    draw: (pen) => sweep.draw(pen, viewer, faction() ? colour() : COLOUR),
  };
  // The mark of what is in focus would hide its colour.
  viewer.setFocus({});
  viewer.setMode("owner");
  return tool;
}

/** @param {Atlas} atlas @param {Faction | undefined} chosen @param {(key: string) => void} choose */
function chooser(atlas, chosen, choose) {
  const factions = atlas.about.factions.toSorted((a, b) => a.shortName.localeCompare(b.shortName));
  const options = [new Option("Nobody", ""), ...factions.map(({ key, shortName }) => new Option(shortName, key))];
  const select = el("select", { className: "flagged", ariaLabel: "Give to", value: chosen?.key ?? "" }, ...options);
  select.onchange = () => choose(select.value);
  if (chosen && chosen.colour !== null) select.style.borderLeftColor = css(chosen.colour);
  return select;
}

/**
 * A tool that takes a place where a faction can sit.
 * @param {Editor} editor @param {string} hint @param {(key: string, name: string) => void} use @returns {Tool}
 */
function capitalPicker(editor, hint, use) {
  const tool = picker(editor, [hint], ([id]) => {
    const { columns, isLand, isImpassable } = editor.viewer.atlas;
    if (isLand[id] && !isImpassable[id]) use(columns.key[id], columns.name[id]);
    else toast("A capital must be on land that can be entered.");
  });
  return Object.assign(tool, { name: NAME });
}

/** @param {Editor} editor */
function foundingTool(editor) {
  const { viewer, session } = editor;
  return capitalPicker(editor, "Click the capital of the new faction.", (capital, town) => {
    const spare = css(spareColour(viewer.atlas.about.factions.map(({ colour }) => colour ?? 0)));
    /** @type {Field[]} */
    const fields = [
      { key: "name", label: "Name", value: town, required: true },
      { key: "colour", label: "Colour", type: "colour", value: spare },
    ];
    /** @param {Record<string, unknown>} changed */
    const found = async ({ name = town, colour = spare }) => {
      await session.send({ faction: { name, colour, capital } });
      const { key } = await viewer.awaited((atlas) =>
        atlas.about.factions.find((it) => it.capital === capital && it.name === name),
      );
      viewer.setTool(factionTool(editor, key));
    };
    openForm(`New faction at ${town}`, fields, found, { verb: "Found" });
  });
}

/** @param {Editor} editor @param {string} key */
function openFaction({ viewer, session }, key) {
  const faction = factionWith(viewer.atlas, key);
  if (!faction) return;
  const { name, shortName, colour } = faction;
  /** @type {Field[]} */
  const fields = [
    { key: "name", label: "Name", value: name, required: true },
    { key: "short_name", label: "On the map", value: shortName === name ? "" : shortName, placeholder: "its name" },
    { key: "colour", label: "Colour", type: "colour", value: css(colour ?? 0) },
  ];
  openForm(name, fields, (changed) => session.send({ faction: { key, ...changed } }));
}

/**
 * The buttons of a faction's page.
 * @param {Editor} editor @param {Faction} faction
 */
export function factionActions(editor, { key, shortName }) {
  const { viewer, session } = editor;
  /** @param {string} capital */
  const seat = (capital) => {
    viewer.setTool();
    session.send({ faction: { key, capital } }).catch(editor.refuse);
  };
  return [
    button("Paint", () => viewer.setTool(factionTool(editor, key))),
    button("Edit", () => openFaction(editor, key), { title: "Change its name or colour" }),
    button("Move capital", () => viewer.setTool(capitalPicker(editor, `Click the new capital of ${shortName}.`, seat))),
  ];
}
