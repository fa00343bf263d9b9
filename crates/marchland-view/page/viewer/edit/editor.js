// The editing tools' bar. It is there only when a recipe is open.

/** @import { Command, Session } from "../session.js" */
/** @import { Viewer } from "../viewer.js" */

import { byId, el, fill, iconButton, isTyping, toast } from "../ui/dom.js";
import { openApply } from "./apply.js";
import { openSettings } from "./dialogs.js";
import { entriesButton } from "./entries.js";
import { natureButtons } from "./nature.js";
import { addSelecting } from "./selecting.js";
import { drawShape } from "./shapes.js";
import { TOOLS } from "./tools.js";

/**
 * @typedef {object} Editor
 * @property {Viewer} viewer
 * @property {Session} session
 * @property {(edit: { tool: string, shape?: import("./shapes.js").Shape } & Record<string, unknown>) => Promise<void>} add
 *   It resolves once the edit is made or refused.
 * @property {(error: Error) => void} refuse
 */

/** @param {Viewer} viewer @param {Session} session */
export function addEditor(viewer, session) {
  /** Strokes stay on the map until a build has taken them in. @type {import("./shapes.js").Shape[]} */
  let pending = [];
  const settle = () => {
    if (pending.length) viewer.stage.redraw(false);
    pending = [];
  };
  const send = (/** @type {Command} */ command) => session.send(command).catch(toast);
  /** @type {Editor} */
  const editor = {
    viewer,
    session,
    add(edit) {
      // An earlier refusal must not be taken for this one's.
      byId("toast").hidden = true;
      if (edit.shape) pending.push(edit.shape);
      return session.send({ add: edit }).catch((error) => {
        pending = pending.filter((shape) => shape !== edit.shape);
        viewer.stage.redraw(false);
        editor.refuse(error);
      });
    },
    refuse: (error) => toast(new Error(`That edit was not made: ${error.message}`)),
  };
  viewer.stage.decorations.push((pen) => {
    for (const shape of pending) drawShape(pen, viewer, shape);
  });
  addSelecting(editor);

  const tools = TOOLS.map(({ icon, name, make }) => {
    const take = () => viewer.setTool(viewer.tool?.name === name ? undefined : Object.assign(make(editor), { name }));
    return iconButton(icon, name, take);
  });
  const history = /** @type {const} */ (["undo", "redo"]);
  const steps = history.map((step) => iconButton(step, step === "undo" ? "Undo" : "Redo", () => send(step)));
  const settings = iconButton("settings", "Settings", () => openSettings(editor));
  const apply = iconButton("apply", "Apply to mod", () => openApply(session));
  const ofRecipe = [...natureButtons(editor), settings, entriesButton(session), apply];
  fill(byId("tools"), ...steps, el("hr", {}), ...tools, el("hr", {}), ...ofRecipe);
  byId("tools").hidden = false;

  viewer.on(["tool"], () => {
    for (const tool of tools) tool.ariaPressed = String(tool.ariaLabel === viewer.tool?.name);
  });
  let wasBuilding = false;
  const follow = () => {
    history.forEach((step, index) => {
      const change = session.state.recipe?.[step];
      Object.assign(steps[index], {
        disabled: !change,
        title: `${steps[index].ariaLabel}${change ? `: ${change}` : ""}`,
      });
    });
    apply.hidden = !session.state.from_mod;
    if (wasBuilding && !session.stage) settle();
    wasBuilding = Boolean(session.stage);
  };
  session.addEventListener("change", follow);
  follow();
  addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    if (isTyping(event) || !(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
    event.preventDefault();
    steps[Number(key === "y" || event.shiftKey)].click();
  });
}
