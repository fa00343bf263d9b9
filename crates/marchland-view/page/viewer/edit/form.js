import { el, openDialog, toast } from "../ui/dom.js";
import { sentence } from "../ui/words.js";

/**
 * @typedef {object} Field
 * @property {string} key
 * @property {string} label
 * @property {unknown} [value]
 * @property {"text" | "whole" | "number" | "numbers" | "flag" | "colour"} [type]
 * @property {number} [count] How many numbers there are, if not four.
 * @property {string[]} [choices] The only values allowed, besides the empty one if there is a placeholder.
 * @property {string[]} [titles] What the choices are called.
 * @property {string[]} [suggestions]
 * @property {string} [placeholder]
 * @property {boolean} [required]
 */

const NUMBER = String.raw`\s*-?\d+(\.\d+)?\s*`;

/** @param {Field} field  */
function control({
  key,
  value,
  type = "text",
  count = 4,
  choices,
  titles = choices,
  suggestions,
  placeholder = "",
  required = false,
}) {
  const text = Array.isArray(value) ? value.join(", ") : String(value ?? "");
  const options = type === "flag" ? ["true", "false"] : choices;
  if (options) {
    const words = type === "flag" ? ["yes", "no"] : titles;
    const all = options.map((option, index) => new Option(words?.[index], option));
    return el("select", { value: text }, Boolean(placeholder) && new Option(placeholder, ""), ...all);
  }
  const input = el("input", { value: text, placeholder, required, autocomplete: "off" });
  if (type === "whole" || type === "number")
    Object.assign(input, { type: "number", step: type === "whole" ? "1" : "any" });
  if (type === "colour") input.type = "color";
  if (type === "numbers") input.pattern = `${NUMBER}(,${NUMBER}){${count - 1}}`;
  if (suggestions) input.setAttribute("list", `suggestions-${key}`);
  return input;
}

/** @param {Field} field @param {string} text */
function parse({ type = "text" }, text) {
  if (type === "text" || type === "colour") return text.trim();
  if (text.trim() === "") return null;
  if (type === "numbers") return text.split(",").map(Number);
  return type === "flag" ? text === "true" : Number(text);
}

/**
 * A dialog of fields. `submit` gets those that were changed, and if it fails, the dialog stays and says why.
 * @param {string} title
 * @param {Field[]} fields
 * @param {(changed: Record<string, unknown>) => Promise<void>} submit
 * @param {{ note?: string, verb?: string }} [words] With a verb for its button, it submits even if nothing was changed.
 */
export function openForm(title, fields, submit, { note, verb } = {}) {
  const controls = fields.map(control);
  const before = controls.map((each) => each.value);
  const lines = fields.map(({ key, label, suggestions }, index) => {
    const options = suggestions?.filter(Boolean).map((word) => new Option(word));
    return [
      el("label", {}, el("span", {}, label), controls[index]),
      options && el("datalist", { id: `suggestions-${key}` }, ...options),
    ];
  });
  const refusal = el("p", { className: "refusal", role: "alert" });
  const apply = el("button", { className: "primary" }, verb ?? "Apply");
  const form = el("form", {}, note && el("p", {}, note), ...lines.flat(), refusal, apply);
  const dialog = openDialog(title, form);
  if (fields.length === 1 && controls[0] instanceof HTMLInputElement) controls[0].select();
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (form.ariaBusy) return;
    const changed = fields.flatMap((field, index) =>
      controls[index].value === before[index] ? [] : [[field.key, parse(field, controls[index].value)]],
    );
    form.ariaBusy = "true";
    refusal.textContent = "";
    apply.textContent = "Building…";
    try {
      if (changed.length || verb) await submit(Object.fromEntries(changed));
      dialog.close();
    } catch (error) {
      refusal.textContent = sentence(/** @type {Error} */ (error).message);
      if (!dialog.open) toast(error);
    }
    form.ariaBusy = null;
    apply.textContent = verb ?? "Apply";
  };
}
