// Mouse, touch and keyboard on the map.

/** @import { Point } from "../data/atlas.js" */
/** @import { Viewer } from "../viewer.js" */

import { byId, isTyping } from "./dom.js";
import { addTip } from "./tip.js";

/** A press that moves fewer pixels than this is a click. */
const SLACK = 5;
/** A second dab of a brush on one spot within this time is half of a double click. */
const DOUBLE_CLICK_MS = 500;
/** How far an arrow key moves the map. */
const PAN_PIXELS = 90;
/** A wheel's turn is measured in pixels. One event counts for no more than `mostPixels`, so that a fling is no leap. */
const WHEEL = { pixelsPerLine: 30, pinchGain: 4, mostPixels: 240, zoomPerPixel: 0.0025 };
/** @type {Record<string, Point>} */
const PANS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
/** @type {Record<string, number>} */
const ZOOMS = { "+": 1.5, "=": 1.5, "-": 1 / 1.5, _: 1 / 1.5 };

/** @param {MouseEvent} event @returns {Point} */
const positionOf = (event) => [event.clientX, event.clientY];

/** @param {Viewer} viewer */
export function addGestures(viewer) {
  const { stage } = viewer;
  const { element } = stage;
  addPresses(viewer);
  addTip(viewer);
  element.addEventListener("contextmenu", (event) => event.preventDefault());
  element.addEventListener("dblclick", (event) => viewer.tool || stage.nudge(positionOf(event), 2, [0, 0]));
  /**
   * A touchpad's pinch comes as a wheel with Control held, in small steps.
   * @param {WheelEvent} event
   */
  const zoom = (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? WHEEL.pixelsPerLine : 1) * (event.ctrlKey ? WHEEL.pinchGain : 1);
    const limited = Math.min(Math.max(pixels, -WHEEL.mostPixels), WHEEL.mostPixels);
    stage.nudge(positionOf(event), Math.exp(-WHEEL.zoomPerPixel * limited), [0, 0]);
  };
  element.addEventListener("wheel", zoom, { passive: false });
  addEventListener("keydown", (event) => {
    const isPlain = !(isTyping(event) || event.ctrlKey || event.metaKey || event.altKey);
    if (isPlain && press(viewer, event.key)) event.preventDefault();
  });
}

/** @param {Viewer} viewer @param {number} factor @param {Point} by */
export function nudgeMiddle({ stage }, factor, by = [0, 0]) {
  stage.nudge([stage.camera.width / 2, stage.camera.height / 2], factor, by);
}

/**
 * Says whether the key meant anything.
 * @param {Viewer} viewer @param {string} key
 */
function press(viewer, key) {
  const { tool } = viewer;
  if (key in PANS) nudgeMiddle(viewer, 1, [PAN_PIXELS * PANS[key][0], PAN_PIXELS * PANS[key][1]]);
  else if (key in ZOOMS) nudgeMiddle(viewer, ZOOMS[key]);
  else if (key === "Home") viewer.home();
  else if (key === "/") byId("search").focus();
  else if (key === "Escape" && tool) viewer.setTool(tool.cancel?.() ? tool : undefined);
  else if (key === "Escape") viewer.setFocus({});
  else return key === "Enter" && Boolean(tool?.finish?.());
  return true;
}

/**
 * One pointer clicks, pans or draws; two pan and zoom.
 * @param {Viewer} viewer
 */
function addPresses(viewer) {
  const { stage } = viewer;
  const { element, camera } = stage;
  /** @type {Map<number, Point>} */
  const down = new Map();
  /** Where the press began, while it may still be a click. @type {Point | undefined} */
  let start;
  /** @type {((at: Point) => void) | undefined} */
  let draw;
  /** In the image. @type {{ at: Point, time: number } | undefined} */
  let lastPress;
  /** Whether the press in hand repeats the one before, and has not left its spot. */
  let isRepeat = false;
  const isOnSpot = (/** @type {MouseEvent} */ event) =>
    lastPress !== undefined && distance(camera.toScreen(lastPress.at), positionOf(event)) < SLACK;
  const endStroke = (/** @type {boolean} */ isKept) => {
    if (draw) viewer.tool?.release?.(isKept && !isRepeat);
    if (draw && isKept && isRepeat) viewer.tool?.finish?.();
    draw = undefined;
  };

  element.addEventListener("pointerdown", (event) => {
    element.setPointerCapture(event.pointerId);
    down.set(event.pointerId, positionOf(event));
    endStroke(false);
    isRepeat = isOnSpot(event) && event.timeStamp - (lastPress?.time ?? 0) < DOUBLE_CLICK_MS;
    lastPress = { at: camera.toImage(positionOf(event)), time: event.timeStamp };
    const isPlain = down.size === 1 && event.button === 0;
    draw = isPlain ? viewer.tool?.drag?.(event) : undefined;
    start = isPlain && !draw ? positionOf(event) : undefined;
    draw?.(camera.toImage(positionOf(event)));
  });
  element.addEventListener("pointermove", (event) => {
    const [was, is] = [down.get(event.pointerId), positionOf(event)];
    if (!was || (start && distance(start, is) < SLACK)) return;
    start = undefined;
    isRepeat &&= isOnSpot(event);
    down.set(event.pointerId, is);
    const [, other] = [...down].find(([pointer]) => pointer !== event.pointerId) ?? [];
    if (draw) draw(camera.toImage(is));
    else if (!other) stage.nudge(was, 1, [is[0] - was[0], is[1] - was[1]]);
    else {
      const factor = distance(is, other) / distance(was, other) || 1;
      stage.nudge([(was[0] + other[0]) / 2, (was[1] + other[1]) / 2], factor, [
        (is[0] - was[0]) / 2,
        (is[1] - was[1]) / 2,
      ]);
    }
  });
  /** @param {PointerEvent} event */
  const lift = (event) => {
    down.delete(event.pointerId);
    endStroke(event.type === "pointerup");
    if (event.type !== "pointerup") start = undefined;
  };
  element.addEventListener("pointerup", lift);
  element.addEventListener("pointercancel", lift);
  element.addEventListener("click", (event) => {
    if (!start) return;
    const location = stage.idAt(start);
    const isAdding = event.shiftKey || event.ctrlKey || event.metaKey;
    if (event.detail > 1) viewer.tool?.finish?.();
    else if (viewer.tool) viewer.tool.click(location, camera.toImage(start), event);
    else if (isAdding && viewer.selectAlso) viewer.selectAlso(location);
    else viewer.setFocus({ location });
  });
}

/** @param {Point} a @param {Point} b */
const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
