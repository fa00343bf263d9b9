// A tool for each kind of edit that a recipe has. `src/recipe/edit.rs` reads what they send.

/** @import { Tool } from "../viewer.js" */
/** @import { Editor } from "./editor.js" */

import { el, switcher, toast } from "../ui/dom.js";
import { openPlace, openRecord, openRename } from "./dialogs.js";
import { shapeTool } from "./shapes.js";

/** @typedef {Omit<Tool, "name">} Unnamed */

/**
 * A tool that takes a location for each of its hints. With `isOpen`, Shift takes more.
 * @param {Editor} editor @param {string[]} hints @param {(ids: number[]) => void} use @returns {Unnamed}
 */
function picker({ viewer }, hints, use, isOpen = false) {
  return {
    picked: [],
    hint() {
      return hints[Math.min(this.picked?.length ?? 0, hints.length - 1)];
    },
    click(id, _, event) {
      const { picked = [] } = this;
      if (!id) return;
      const ids = picked.includes(id) ? picked.filter((other) => other !== id) : [...picked, id];
      const isDone = ids.length >= hints.length && !(isOpen && event.shiftKey);
      this.picked = isDone ? [] : ids;
      viewer.setTool(viewer.tool);
      if (isDone) use(ids);
    },
    cancel() {
      return Boolean(this.picked?.splice(0).length);
    },
  };
}

/** @param {Editor} editor @returns {Unnamed} */
function give(editor) {
  const { viewer } = editor;
  const shape = shapeTool(viewer, "what it is to have", (shape) =>
    editor.add({ tool: "give", id: tool.picked?.[0], shape }),
  );
  const isChosen = () => Boolean(tool.picked?.length);
  /** @type {Unnamed} */
  const tool = {
    ...shape,
    picked: [],
    hint: () => (isChosen() ? `${shape.hint()} Esc chooses another location.` : "Click the location that is to grow."),
    drag: () => (isChosen() ? shape.drag?.() : undefined),
    draw: (pen) => isChosen() && shape.draw?.(pen),
    cancel: () => shape.cancel?.() || Boolean(tool.picked?.splice(0).length),
    click(id, at, event) {
      if (isChosen()) return shape.click(id, at, event);
      tool.picked = id ? [id] : [];
      viewer.setTool(viewer.tool);
    },
  };
  return tool;
}

/**
 * Gives a tool a row of choices, before its own options.
 * @param {Editor} editor @param {string[]} choices @param {(chosen: () => string) => Unnamed} make
 */
function withChoice({ viewer }, choices, make) {
  let [chosen] = choices;
  const tool = make(() => chosen);
  const { options } = tool;
  const choose = (/** @type {string} */ choice) => {
    chosen = choice;
    viewer.setTool(viewer.tool);
  };
  tool.options = () => [switcher(choices, chosen, choose), ...(options?.() ?? [])];
  return tool;
}

/** @param {Editor} editor */
function paint(editor) {
  return withChoice(editor, ["impassable", "corridor", "settled"], (chosen) =>
    shapeTool(editor.viewer, "the land that is to be of this class", (shape) =>
      editor.add({ tool: "paint", class: chosen(), shape }),
    ),
  );
}

/** @param {"land" | "water"} ground */
const make = (ground) => (/** @type {Editor} */ editor) =>
  shapeTool(editor.viewer, `what is to be ${ground}`, (shape) => editor.add({ tool: "make", ground, shape }));

/** @param {Editor} editor */
function link(editor) {
  const name = el("input", { placeholder: "Name (optional)", ariaLabel: "Name of the link" });
  return withChoice(editor, ["automatic", "strait", "canal", "route"], (chosen) => {
    const tool = picker(editor, ["Click one end.", "Click the other end."], (ids) => {
      editor.add({ tool: "link", ids, kind: chosen() === "automatic" ? null : chosen(), name: name.value });
      name.value = "";
    });
    return Object.assign(tool, { options: () => [name] });
  });
}

/** @param {Editor} editor */
function unlink(editor) {
  return picker(editor, ["Click one end of a strait, canal or route.", "Click the other end."], (ids) => {
    const links = editor.viewer.atlas.links.of(ids[0]);
    if (links.some(({ to, kind }) => to === ids[1] && kind !== "border")) editor.add({ tool: "unlink", ids });
    else toast("No strait, canal or route joins those two.");
  });
}

/** @param {Editor} editor */
function move(editor) {
  const level = editor.viewer.atlas.levels[0]?.name ?? "group";
  return picker(editor, ["Click the location to move.", `Click any location of its new ${level}.`], ([id, host]) => {
    const { parent } = editor.viewer.atlas.columns;
    if (parent.codes[id] === parent.codes[host]) toast(`Those two are in one ${level} already.`);
    else editor.add({ tool: "move", id, group: parent.words[parent.codes[host]] });
  });
}

const JOIN_HINTS = [
  "Click the location that keeps its name.",
  "Click the one to join to it. Hold Shift to pick several.",
];

/** @type {{ icon: import("../ui/icons.js").IconName, name: string, make: (editor: Editor) => Unnamed }[]} */
export const TOOLS = [
  {
    icon: "place",
    name: "Place",
    make: (editor) => ({
      hint: () => "Click where a town is to have a location of its own.",
      click: (_, at) => openPlace(editor, at),
    }),
  },
  {
    icon: "join",
    name: "Join",
    make: (editor) => picker(editor, JOIN_HINTS, (ids) => editor.add({ tool: "join", ids }), true),
  },
  {
    icon: "split",
    name: "Split",
    make: (editor) =>
      picker(editor, ["Click a location to cut it in two."], ([id]) => editor.add({ tool: "split", id })),
  },
  { icon: "give", name: "Give", make: give },
  { icon: "paint", name: "Class", make: paint },
  { icon: "land", name: "Land", make: make("land") },
  { icon: "water", name: "Water", make: make("water") },
  { icon: "link", name: "Link", make: link },
  {
    icon: "unlink",
    name: "Unlink",
    make: unlink,
  },
  { icon: "move", name: "Regroup", make: move },
  {
    icon: "rename",
    name: "Rename",
    make: (editor) => picker(editor, ["Click a location."], ([id]) => openRename(editor, id)),
  },
  {
    icon: "record",
    name: "Record",
    make: (editor) =>
      picker(editor, ["Click a location to set its terrain, owner or people."], ([id]) => openRecord(editor, id)),
  },
];
