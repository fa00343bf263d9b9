// Rivers, straits, canals and routes, on the canvas over the ground.

/** @import { Atlas, Point } from "../data/atlas.js" */
/** @import { Camera } from "./camera.js" */

/** @typedef {{ size: number, points: Float32Array, box: number[] }} River */
/** @typedef {{ kind: string, ends: Point[] }} Crossing */

/**
 * @type {Record<string, { colour: string, dashes: number[], from: number }>} `from` is the size of a location on
 *   screen.
 */
const CROSSINGS = {
  strait: { colour: "#f2604c", dashes: [5, 4], from: 20 },
  canal: { colour: "#a5ecf5", dashes: [5, 4], from: 6 },
  route: { colour: "#dcecf088", dashes: [2, 5], from: 0 },
};

/**
 * Reads what `src/scene/rivers.rs` writes.
 * @param {{ size: number, steps: number[] }[]} lines @returns {River[]}
 */
export function riversOf(lines) {
  return lines.map(({ size, steps }) => {
    const points = new Float32Array(steps.length);
    const box = [steps[0], steps[1], steps[0], steps[1]].map((quarters) => quarters / 4);
    for (let index = 0; index < steps.length; index++) {
      points[index] = steps[index] / 4 + (index < 2 ? 0 : points[index - 2]);
      box[index % 2] = Math.min(box[index % 2], points[index]);
      box[2 + (index % 2)] = Math.max(box[2 + (index % 2)], points[index]);
    }
    return { size, points, box };
  });
}

/**
 * Small rivers appear as the map is zoomed in.
 * @param {CanvasRenderingContext2D} pen @param {Camera} camera @param {Atlas} atlas @param {River[]} rivers
 */
export function drawRivers(pen, camera, atlas, rivers) {
  const { scale } = camera;
  const [west, north, east, south] = camera.bounds();
  const zoom = scale / atlas.kmPerPixel(0);
  const stride = 2 * Math.max(Math.round(1.2 / scale), 1);
  pen.strokeStyle = "#4f86a8";
  for (const size of new Set(rivers.map((river) => river.size))) {
    const width = Math.min(0.75 * Math.sqrt(zoom) * 1.7 ** size, 1.4 * size + 0.6);
    if (width < 0.6) continue;
    pen.beginPath();
    for (const { points, box } of rivers.filter((river) => river.size === size)) {
      const shift = atlas.unwrap((box[0] + box[2]) / 2, camera.x) - (box[0] + box[2]) / 2;
      if (box[0] + shift > east || box[2] + shift < west || box[1] > south || box[3] < north) continue;
      const x = (/** @type {number} */ index) => (points[index] + shift - west) * scale;
      const y = (/** @type {number} */ index) => (points[index + 1] - north) * scale;
      const last = points.length - 2;
      pen.moveTo(x(0), y(0));
      for (let index = stride; index < last; index += stride) {
        const next = Math.min(index + stride, last);
        if (scale < 1.5) pen.lineTo(x(index), y(index));
        else pen.quadraticCurveTo(x(index), y(index), (x(index) + x(next)) / 2, (y(index) + y(next)) / 2);
      }
      pen.lineTo(x(last), y(last));
    }
    pen.globalAlpha = Math.min(0.3 + (width - 0.6), 0.95);
    pen.lineWidth = width;
    pen.stroke();
  }
  pen.globalAlpha = 1;
}

/**
 * Adds a line through positions in the image, each the short way from the last.
 * @param {CanvasRenderingContext2D} pen @param {Camera} camera @param {Atlas} atlas @param {Point[]} points
 */
export function trace(pen, camera, atlas, points) {
  const { width, wrap_x } = atlas.grid;
  for (const shift of wrap_x ? [-width, 0, width] : [0]) {
    let x = atlas.unwrap(points[0][0], camera.x) + shift;
    points.forEach((point, index) => {
      x = atlas.unwrap(point[0], x);
      const [left, top] = [(x - camera.x) * camera.scale + camera.width / 2, camera.toScreen(point)[1]];
      if (index === 0) pen.moveTo(left, top);
      pen.lineTo(left, top);
    });
  }
}

/**
 * Strokes the path with a dark edge, so that it shows on any ground.
 * @param {CanvasRenderingContext2D} pen @param {string} colour @param {number} width
 */
export function strokeEdged(pen, colour, width) {
  pen.lineWidth = width + 2;
  pen.strokeStyle = "#10161c88";
  pen.stroke();
  pen.lineWidth = width;
  pen.strokeStyle = colour;
  pen.stroke();
}

/** @param {CanvasRenderingContext2D} pen @param {Point} at On screen. @param {number} radius @param {string} colour */
export function drawPin(pen, [left, top], radius, colour) {
  pen.beginPath();
  pen.arc(left, top, radius, 0, 2 * Math.PI);
  strokeEdged(pen, colour, 2.5);
}

/**
 * Lines from point to point; or, between the large regions of a merged map, from shore to shore.
 * @param {Atlas} atlas @param {import("./tiles.js").Sketch} sketch @returns {Crossing[]}
 */
export function crossingsOf(atlas, { ids, width, side }) {
  return atlas.links.crossings.map(({ kind, from, to }) => {
    const [start, end] = [atlas.point(from), atlas.point(to)];
    if (atlas.about.method !== "merge") return { kind, ends: [start, end] };
    const [across, down] = [atlas.unwrap(end[0], start[0]) - start[0], end[1] - start[1]];
    const steps = Math.ceil(Math.hypot(across, down) / side[0]) + 1;
    /** @param {number} step @returns {Point} */
    const at = (step) => [start[0] + (across * step) / steps, start[1] + (down * step) / steps];
    const passed = Array.from({ length: steps }, (_, step) => {
      const [x, y] = at(step);
      return ids[Math.floor(y / side[1]) * width + ((Math.floor(x / side[0]) + width) % width)];
    });
    const left = Math.max(passed.lastIndexOf(from), 0);
    return { kind, ends: [at(left), at([...passed, to].indexOf(to, left))] };
  });
}

/** @param {CanvasRenderingContext2D} pen @param {Camera} camera @param {Atlas} atlas @param {Crossing[]} crossings */
export function drawCrossings(pen, camera, atlas, crossings) {
  for (const [kind, { colour, dashes, from }] of Object.entries(CROSSINGS)) {
    if (atlas.usualSide * camera.scale < from) continue;
    pen.beginPath();
    for (const { ends } of crossings.filter((crossing) => crossing.kind === kind)) {
      const [[left, top], [right, bottom]] = ends.map((end) => camera.toScreen(end));
      const isAside = Math.max(left, right) < 0 || Math.min(left, right) > camera.width;
      if (!isAside && Math.max(top, bottom) > 0 && Math.min(top, bottom) < camera.height)
        trace(pen, camera, atlas, ends);
    }
    pen.setLineDash(dashes);
    pen.lineWidth = 1.6;
    pen.strokeStyle = colour;
    pen.stroke();
  }
  pen.setLineDash([]);
}
