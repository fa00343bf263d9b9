// What the user is asked about files that leave something open.

/** @import { Field } from "../viewer/edit/form.js" */
/** @import { Undecided } from "./project.js" */

import { openForm } from "../viewer/edit/form.js";
import { el, openDialog, row } from "../viewer/ui/dom.js";
import { sentence } from "../viewer/ui/words.js";

/** @typedef {{ main?: string, about?: Record<string, unknown> }} Said */

const ENCODINGS = {
  "windows-1252": "Western European, as in Paradox's games",
  "windows-1250": "Central European",
  "windows-1251": "Cyrillic",
  "windows-1253": "Greek",
  "windows-1254": "Turkish",
  "windows-1257": "Baltic",
  shift_jis: "Japanese",
  gbk: "Chinese, simplified",
  big5: "Chinese, traditional",
  "euc-kr": "Korean",
};

/** @type {Field[]} */
const FIELDS = [
  { key: "layer", label: "Layer or sheet" },
  {
    key: "encoding",
    label: "Its text is",
    choices: Object.keys(ENCODINGS),
    titles: Object.values(ENCODINGS),
    value: "windows-1252",
  },
  { key: "crs", label: "Coordinate system", placeholder: "such as EPSG:32632" },
  { key: "bounds", label: "West, south, east, north", type: "numbers" },
  { key: "columns", label: "Names of its columns", placeholder: "such as name, lon, lat" },
  { key: "flat", label: "Plain x and y, not on the globe", type: "flag", value: false },
];

/** @param {Undecided} question @param {Said} said @param {(said: Said) => void} answer */
export function ask({ message, choices, questions }, said, answer) {
  if (choices.length) return askWhich(message, choices, (main) => answer({ main }));
  const fields = FIELDS.filter(({ key }) => questions.includes(key));
  const usual = Object.fromEntries(fields.map(({ key, value }) => [key, value]));
  const submit = async (/** @type {object} */ changed) =>
    answer({ ...said, about: { ...said.about, ...usual, ...changed } });
  openForm("About your file", fields, submit, { note: sentence(message), verb: "Open" });
}

/** @param {string} message @param {string[]} choices @param {(path: string) => void} choose */
function askWhich(message, choices, choose) {
  const line = (/** @type {string} */ path) =>
    row(path, "", () => {
      dialog.close();
      choose(path);
    });
  const dialog = openDialog(
    "Which file?",
    el("p", {}, message),
    el("div", { className: "list" }, ...choices.map(line)),
  );
}
