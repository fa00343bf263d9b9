/** @import { Command, Session } from "../session.js" */

import { button, byId, el, fill, toast } from "./dom.js";

/**
 * Shows what the build is doing, or why it failed.
 * @param {Session} session
 */
export function addProgress(session) {
  const card = byId("build");
  const show = () => {
    const { isConnected, stage, shown } = session;
    const { error, recipe, saving = false, unsaved, progress, remedy, advice } = session.state;
    const send = (/** @type {Command} */ command) => () => session.send(command).catch(toast);
    card.hidden = isConnected && !error && (!stage || (!shown && !recipe));
    card.dataset.saving = String(saving);
    card.classList.toggle("failed", !isConnected || Boolean(error));
    if (!isConnected) {
      const isBehind = recipe && (saving || session.state.stage);
      const behind = isBehind && el("p", {}, `It was still building, so the package may be behind ${recipe.name}.`);
      fill(card, el("p", {}, el("b", {}, "The viewer has stopped"), "Run “marchland view” again to go on."), behind);
    } else if (error && unsaved) {
      const buttons = el("div", { className: "buttons" }, button("Try again", send("rebuild")));
      const news = el("p", {}, el("b", {}, "The map could not be written"), "Your edits are in the recipe.");
      fill(card, news, el("pre", {}, error.trim()), buttons);
    } else if (error) {
      const undo = recipe?.undo && button("Undo that", send("undo"), { title: recipe.undo });
      const outcome = advice ?? (shown ? "This is the last good map." : "Mend the recipe, and the map will appear.");
      const next = button(remedy?.title ?? "Try again", send(remedy?.command ?? "rebuild"));
      const buttons = recipe && el("div", { className: "buttons" }, undo, next);
      fill(card, el("p", {}, el("b", {}, "The build failed"), outcome), el("pre", {}, error.trim()), buttons);
    } else {
      fill(
        card,
        el("p", {}, el("b", {}, "Building"), `${stage ?? ""}…`),
        el("progress", progress ? { value: progress } : {}),
      );
    }
    if (!shown && recipe) fill(byId("curtain"), error ? "" : `Building ${recipe.name}…`);
  };
  session.addEventListener("change", show);
  show();
}
