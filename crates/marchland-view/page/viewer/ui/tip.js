// The name of the location under the mouse.

/** @import { Viewer } from "../viewer.js" */

import { byId, el, fill } from "./dom.js";

/** From the mouse to the tip, and from the tip to the screen's edge. */
const OFFSET = 16;
const MARGIN = 4;

/** @param {Viewer} viewer */
export function addTip(viewer) {
  const { stage } = viewer;
  const tip = byId("tip");
  let isPressed = false;

  const show = () => {
    const { pointer } = viewer;
    const id = pointer && !isPressed ? stage.idAt(pointer) : 0;
    stage.hover(id);
    tip.hidden = id === 0;
    if (!pointer || id === 0) return;
    const [name, note] = [viewer.atlas.columns.name[id], viewer.colouring.describe(id)];
    fill(tip, el("b", {}, name), note !== name && note);
    const left = Math.min(pointer[0] + OFFSET, stage.camera.width - tip.offsetWidth - MARGIN);
    const fitsBelow = pointer[1] + OFFSET + tip.offsetHeight + MARGIN < stage.camera.height;
    tip.style.translate = `${left}px ${pointer[1] + (fitsBelow ? OFFSET : -OFFSET - tip.offsetHeight)}px`;
  };
  /** @param {PointerEvent} event */
  const follow = (event) => {
    const isOver = event.type !== "pointerleave" && event.pointerType !== "touch";
    viewer.pointer = isOver ? [event.clientX, event.clientY] : undefined;
    isPressed = event.buttons !== 0;
    if (viewer.tool?.draw) stage.redraw(false);
    show();
  };
  for (const type of /** @type {const} */ (["pointermove", "pointerup", "pointerleave"])) {
    stage.element.addEventListener(type, follow);
  }
  // The map may move under a mouse that does not, or change its mode, or be rebuilt.
  stage.addEventListener("draw", show);
}
