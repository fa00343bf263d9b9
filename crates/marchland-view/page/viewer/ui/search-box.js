/** @import { Viewer } from "../viewer.js" */

import { Search } from "../data/search.js";
import { heartOf } from "../data/territory.js";
import { byId, el, fill, row } from "./dom.js";
import { addTitle } from "./title.js";

/**
 * The map's title, and the field under it.
 * @param {Viewer} viewer
 */
export function addSearchBox(viewer) {
  const input = /** @type {HTMLInputElement} */ (byId("search"));
  const list = byId("hits");
  /** @type {Search | undefined} */
  let search;
  /** @type {HTMLButtonElement[]} */
  let options = [];
  let chosen = 0;

  addTitle(viewer);

  /** @param {number} index */
  const choose = (index) => {
    chosen = (index + options.length) % options.length;
    for (const option of options) option.ariaSelected = String(option === options[chosen]);
    input.setAttribute("aria-activedescendant", options[chosen]?.id ?? "");
  };
  /** @param {boolean} isOpen */
  const open = (isOpen) => {
    list.hidden = !isOpen;
    input.ariaExpanded = String(isOpen);
  };
  input.oninput = input.onfocus = () => {
    const { roads } = viewer.stage;
    const owners = viewer.owners.column;
    if (search?.roads !== roads || search.owners !== owners) search = new Search(viewer.atlas, roads, owners);
    const { hits, refusal } = search.find(input.value);
    options = hits.map((hit, index) => {
      const take = () => {
        input.value = "";
        input.blur();
        go(viewer, hit);
      };
      return Object.assign(row(hit.name, hit.note, take), { role: "option", id: `hit-${index}`, tabIndex: -1 });
    });
    fill(list, ...options, refusal && el("p", {}, refusal));
    choose(0);
    open(input.value.trim() !== "");
  };
  input.onblur = () => open(false);
  // Losing the focus would close the list before the click.
  list.onmousedown = (event) => event.preventDefault();
  input.onkeydown = (event) => {
    if (event.key === "Enter") options[chosen]?.click();
    else if (event.key === "Escape") input.blur();
    else if (event.key === "ArrowDown" || event.key === "ArrowUp") choose(chosen + (event.key === "ArrowUp" ? -1 : 1));
    else return;
    event.preventDefault();
  };
}

/**
 * Visits what has been found, or hands it to a tool that is asking for a location.
 * @param {Viewer} viewer @param {import("../data/search.js").Hit} hit
 */
function go(viewer, { target, mode }) {
  const { atlas, tool } = viewer;
  if (mode) viewer.setMode(mode);
  if (!tool?.found) viewer.visit(target);
  else if (typeof target === "number") tool.found(target);
  else if ("road" in target) viewer.visit(target);
  else tool.found(heartOf(atlas, target));
}
