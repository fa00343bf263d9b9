// The view in the page's address, as in `#mode=terrain&view=0.53,0.28,12&place=paris`.
// The view is the middle of the screen as shares of the image, and the image's width in thousands of screen pixels.

/** @import { Viewer } from "../viewer.js" */

import { toast } from "./dom.js";
import { FOCUS_PARTS, focusFrom, partsOf, Unknown } from "./focus-address.js";

/** Browsers limit how often the address may change. */
const PAUSE_MS = 200;
const PARTS = ["mode", "view", ...FOCUS_PARTS];
/** An address of any length gets a message that can be read. */
const MOST_COMPLAINTS = 3;

/** @param {Viewer} viewer */
export function addAddress(viewer) {
  let timer = 0;
  const write = () => {
    clearTimeout(timer);
    timer = setTimeout(() => history.replaceState(null, "", `#${describe(viewer)}`), PAUSE_MS);
  };
  viewer.on(["mode", "focus"], write);
  viewer.stage.addEventListener("move", write);
  addEventListener("hashchange", (event) => restore(viewer, event.newURL));
  restore(viewer, location.href);
}

/** @param {Viewer} viewer */
function describe(viewer) {
  const { x, y, scale, grid } = viewer.stage.camera;
  const view = [x / grid.width, y / grid.height, (scale * grid.width) / 1000].map((number) =>
    Number(number.toFixed(6)),
  );
  const parts = new URLSearchParams({ mode: viewer.mode.key, view: view.join(), ...partsOf(viewer) });
  return parts.toString().replaceAll("%2C", ",");
}

/**
 * Shows as much of an address as can be understood, and says what cannot.
 * @param {Viewer} viewer @param {string} address
 */
function restore(viewer, address) {
  const parts = new URLSearchParams(new URL(address).hash.slice(1));
  const complaints = [...parts.keys()]
    .filter((name) => !PARTS.includes(name))
    .map((name) => new Unknown("part", name, PARTS).message);
  /** @template Value @param {() => Value} read */
  const attempt = (read) => {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof Unknown)) throw error;
      complaints.push(error.message);
    }
  };

  viewer.setMode(attempt(() => modeFrom(viewer, parts.get("mode"))) ?? null);
  const view = attempt(() => viewFrom(parts.get("view")));
  const { width, height } = viewer.atlas.grid;
  if (view) viewer.stage.jumpTo(view[0] * width, view[1] * height, (view[2] * 1000) / width);
  else viewer.home();
  viewer.show(attempt(() => focusFrom(viewer, parts)) ?? {}, !view).catch(toast);

  if (complaints.length === 0) return;
  toast(new Error(`Some of the address was not understood. ${complaints.slice(0, MOST_COMPLAINTS).join(" ")}`));
}

/** @param {Viewer} viewer @param {string | null} key */
function modeFrom({ modes }, key) {
  const keys = modes.map((mode) => mode.key);
  if (key === null || keys.includes(key)) return key;
  if (key.startsWith("csv:")) throw new Unknown("table with the column", key.slice(4), [], "Drop the CSV on the map.");
  throw new Unknown("mode", key, keys);
}

/** @param {string | null} text */
function viewFrom(text) {
  if (text === null) return undefined;
  const view = text.split(",").map((cell) => (cell ? Number(cell) : Number.NaN));
  // The middle of the screen may be a little off the image.
  const isNear = (/** @type {number} */ share) => Math.abs(share - 0.5) <= 2;
  if (view.length === 3 && isNear(view[0]) && isNear(view[1]) && view[2] > 0) return view;
  throw new Unknown("view", text, [], "A view is a share across, a share down and a zoom, such as 0.5,0.5,2.");
}
