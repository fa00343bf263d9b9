// Drawing on the map, with a brush or corner by corner.

/** @import { Point } from "../data/atlas.js" */
/** @import { Tool, Viewer } from "../viewer.js" */

import { drawPin, strokeEdged, trace } from "../draw/lines.js";
import { button, el, switcher } from "../ui/dom.js";
import { compact } from "../ui/words.js";

/** @typedef {{ points: Point[], km?: number }} Shape With a radius it is a stroke, and without one a polygon. */

export const COLOUR = "#ffe9a0";
/** A click this near to the first or the last corner closes a polygon. */
const CLOSING_PIXELS = 10;

/** Shared by the tools. A radius of 0 has not been chosen yet. */
const brush = { style: "brush", km: 0 };

/**
 * On screen.
 * @param {Viewer} viewer @param {Point} at @param {number} km
 */
function radius({ atlas, stage }, at, km) {
  return (km / atlas.kmPerPixel(stage.idAt(stage.camera.toScreen(at)))) * stage.camera.scale;
}

/** @param {CanvasRenderingContext2D} pen @param {Viewer} viewer @param {Shape} shape */
export function drawShape(pen, viewer, { points, km }) {
  if (points.length === 0) return;
  pen.beginPath();
  trace(pen, viewer.stage.camera, viewer.atlas, km ? points : [...points, points[0]]);
  pen.strokeStyle = pen.fillStyle = `${COLOUR}80`;
  if (km) {
    pen.lineWidth = 2 * radius(viewer, points[0], km);
    pen.stroke();
  } else {
    pen.fill();
    strokeEdged(pen, COLOUR, 1.5);
  }
}

/** @param {Viewer} viewer @param {string} what @param {(shape: Shape) => void} use @returns {Omit<Tool, "name">} */
export function shapeTool(viewer, what, use) {
  const { stage } = viewer;
  /** @type {Point[]} */
  const points = [];
  const usualKm = viewer.atlas.usualSide * viewer.atlas.kmPerPixel(0);
  brush.km ||= Number((usualKm / 4).toPrecision(1));
  const isBrush = () => brush.style === "brush";
  const refresh = () => viewer.setTool(viewer.tool);
  /**
   * On screen.
   * @param {Point} a @param {Point} b
   */
  const gap = (a, b) => Math.hypot(viewer.atlas.unwrap(a[0], b[0]) - b[0], a[1] - b[1]) * stage.camera.scale;
  const finish = () => {
    if (isBrush() || points.length < 3) return false;
    use({ points: points.splice(0) });
    refresh();
    return true;
  };
  /** @param {string} style */
  const restyle = (style) => {
    brush.style = style;
    points.length = 0;
    refresh();
  };
  /**
   * A few points a radius are enough, and keep the recipe short.
   * @param {Point} at
   */
  const extend = (at) => {
    const isFar =
      points.length < 2 || gap(points[points.length - 2], at) > Math.max(radius(viewer, at, brush.km) / 2, 6);
    points[isFar ? points.length : points.length - 1] = at;
    stage.redraw(false);
  };

  return {
    hint: () =>
      isBrush() ? `Drag over ${what}. The right button or two fingers pan.` : `Click the corners of ${what}.`,
    options: () => [
      switcher(["brush", "area"], brush.style, restyle),
      isBrush() ? radiusSlider(usualKm) : button("Finish", finish, { disabled: points.length < 3 }),
    ],
    drag: () => (isBrush() ? extend : undefined),
    release(isKept) {
      const stroke = points.splice(0);
      if (isKept && stroke.length) use({ points: stroke, km: brush.km });
      stage.redraw(false);
    },
    click(_, at) {
      if (
        points.some((corner, index) => (index === 0 || index === points.length - 1) && gap(corner, at) < CLOSING_PIXELS)
      )
        finish();
      else points.push(at);
      refresh();
    },
    finish,
    cancel: () => points.splice(0).length > 0,
    draw(pen) {
      const { pointer } = viewer;
      const aim = pointer && stage.camera.toImage(pointer);
      drawShape(pen, viewer, isBrush() ? { points, km: brush.km } : { points: aim ? [...points, aim] : points });
      if (isBrush() && pointer && aim) drawPin(pen, pointer, radius(viewer, aim, brush.km), COLOUR);
      for (const corner of isBrush() ? [] : points) drawPin(pen, stage.camera.toScreen(corner), 3, COLOUR);
    },
  };
}

/**
 * From a sliver of a location to several.
 * @param {number} usualKm
 */
function radiusSlider(usualKm) {
  const shown = el("output", {}, `${compact(brush.km)} km`);
  const slider = el("input", { type: "range", min: "-5", max: "3", step: "0.1", ariaLabel: "Radius" });
  slider.valueAsNumber = Math.log2(brush.km / usualKm);
  slider.oninput = () => {
    brush.km = Number((usualKm * 2 ** slider.valueAsNumber).toPrecision(2));
    shown.value = `${compact(brush.km)} km`;
  };
  return el("label", { className: "check" }, slider, shown);
}
