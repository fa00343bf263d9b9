// Elements are built from nodes and strings and never from markup, so a name from the data can only be text.

import { icon } from "./icons.js";
import { sentence } from "./words.js";

/** @typedef {Node | string | false | null | undefined} Child */

const TOAST_MS = 8000;

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {Element} parent @param {Child[]} children */
export function fill(parent, ...children) {
  parent.replaceChildren(...children.filter((child) => typeof child === "string" || child instanceof Node));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Partial<HTMLElementTagNameMap[Tag]>} properties @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function el(tag, properties, ...children) {
  const element = document.createElement(tag);
  fill(element, ...children);
  Object.assign(element, properties);
  return element;
}

/** @param {string} text @param {() => unknown} onclick @param {Partial<HTMLButtonElement>} [more] */
export const button = (text, onclick, more) => el("button", { type: "button", onclick, ...more }, text);

/**
 * Where there is no room, the style sheet hides its text.
 * @param {import("./icons.js").IconName} name @param {string} text @param {() => unknown} onclick
 */
export function iconButton(name, text, onclick) {
  const properties = { className: `icon ${name}`, title: text, ariaLabel: text, onclick };
  return el("button", { type: "button", ...properties }, icon(name), el("span", {}, text));
}

/**
 * A row of buttons of which one is down.
 * @template {string} Choice
 * @param {readonly Choice[]} choices @param {string} chosen @param {(choice: Choice) => void} choose
 */
export function switcher(choices, chosen, choose) {
  const option = (/** @type {Choice} */ choice) =>
    button(sentence(choice), () => choose(choice), { ariaPressed: String(choice === chosen) });
  return el("div", { className: "switcher" }, ...choices.map(option));
}

/**
 * A line of a list: a name, and a note beside it.
 * @param {string} name @param {string} note @param {() => void} onclick @param {string} [colour]
 */
export function row(name, note, onclick, colour) {
  const swatch = el("i", {});
  swatch.style.background = colour ?? "";
  return el(
    "button",
    { type: "button", className: "row", onclick },
    colour && swatch,
    el("span", {}, name),
    el("small", {}, note),
  );
}

/**
 * A modal dialog, which is gone once it is closed.
 * @param {string} title @param {Child[]} children
 */
export function openDialog(title, ...children) {
  const close = iconButton("close", "Close", () => dialog.close());
  /** @type {HTMLDialogElement} */
  const dialog = el("dialog", { className: "card", ariaLabel: title }, el("h2", {}, title), ...children, close);
  dialog.onclose = () => dialog.remove();
  // The second half of a double click must not press what the first has brought under it, nor take the focus.
  for (const type of /** @type {const} */ (["mousedown", "click"])) dialog.addEventListener(type, ignoreRepeat, true);
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** @param {MouseEvent} event */
function ignoreRepeat(event) {
  const { detail, target } = event;
  if (detail < 2 || !(target instanceof Element) || !target.matches("dialog, button, button *")) return;
  event.preventDefault();
  event.stopPropagation();
}

let toastTimer = 0;

/**
 * Shows a message or an error for a while.
 * @param {unknown} news
 */
export function toast(news) {
  const element = byId("toast");
  element.textContent = sentence(news instanceof Error ? news.message : String(news));
  element.classList.toggle("failed", news instanceof Error);
  element.hidden = false;
  element.onclick = () => element.toggleAttribute("hidden", true);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => element.click(), TOAST_MS);
}

/**
 * Whether a key press is meant for a field or a dialog.
 * @param {KeyboardEvent} event
 */
export function isTyping({ target }) {
  return target instanceof Element && Boolean(target.closest("input, select, textarea, dialog"));
}
