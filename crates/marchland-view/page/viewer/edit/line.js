// Drawing a line on the map, by hand or corner by corner.

/** @import { Point } from "../data/atlas.js" */
/** @import { Tool, Viewer } from "../viewer.js" */

import { drawPin, strokeEdged, trace } from "../draw/lines.js";
import { button } from "../ui/dom.js";
import { COLOUR } from "./shapes.js";

/** Points are at least this far apart on screen. The ends are extended, and a tremor there would turn the whole cut. */
const STEP_PIXELS = 14;

/** @param {Viewer} viewer @param {(line: Point[]) => void} use @returns {Omit<Tool, "name">} */
export function lineTool(viewer, use) {
  const { stage } = viewer;
  /** Those that were clicked. @type {Point[]} */
  const corners = [];
  /** Those of the press in hand. @type {Point[]} */
  const stroke = [];
  /** @param {Point} at @param {Point} [last] */
  const isApart = (at, last) =>
    !last ||
    Math.hypot(viewer.atlas.unwrap(at[0], last[0]) - last[0], at[1] - last[1]) * stage.camera.scale > STEP_PIXELS;
  /** @param {Point} at */
  const extend = (at) => {
    if (isApart(at, stroke.at(-1))) stroke.push(at);
    stage.redraw(false);
  };
  const finish = () => {
    if (corners.length < 2) return false;
    use(corners.splice(0));
    return true;
  };

  return {
    hint: () => "Drag across it, or click corners and press Enter.",
    options: () => (corners.length > 0 ? [button("Finish", finish, { disabled: corners.length < 2 })] : []),
    drag: () => extend,
    release(isKept) {
      const points = stroke.splice(0);
      if (!isKept) return stage.redraw(false);
      for (const point of points) if (isApart(point, corners.at(-1))) corners.push(point);
      if (points.length > 1) finish();
      viewer.setTool(viewer.tool);
    },
    click() {},
    finish,
    cancel: () => corners.splice(0).length > 0,
    draw(pen) {
      const points = [...corners, ...stroke];
      if (points.length === 0) return;
      if (viewer.pointer) points.push(stage.camera.toImage(viewer.pointer));
      pen.beginPath();
      trace(pen, stage.camera, viewer.atlas, points);
      strokeEdged(pen, "#ffffff", 2.5);
      for (const corner of corners) drawPin(pen, stage.camera.toScreen(corner), 3, COLOUR);
    },
  };
}
