// A picture of the Earth in plain longitude and latitude, on which a box is dragged.

import { el } from "../viewer/ui/dom.js";

/** @typedef {{ properties: Record<string, string>, geometry: { type: string, coordinates: any[] } }} Feature */

const WHOLE = { lon: 0, lat: 10, degrees: 360 };
const FEWEST_DEGREES = 6;
/** A shorter drag is a click. */
const LEAST_DRAG_PIXELS = 6;
const INK = { sea: "#1d3247", land: "#8f9a78", border: "#18212c99", box: "#f3d98f" };

export class BoxOnEarth {
  canvas = el("canvas", { ariaLabel: "The Earth" });
  /** Its middle, and the degrees across it. */
  #view = WHOLE;
  #land = new Path2D();
  #box;

  /** @param {number[]} box West, south, east and north. @param {(box: number[]) => void} onDrag */
  constructor(box, onDrag) {
    this.#box = box;
    new ResizeObserver(() => this.#draw()).observe(this.canvas);
    this.canvas.onpointerdown = (start) => {
      this.canvas.setPointerCapture(start.pointerId);
      this.canvas.onpointermove = (event) => {
        const spans = [event.clientX - start.clientX, event.clientY - start.clientY].map(Math.abs);
        if (Math.min(...spans) < LEAST_DRAG_PIXELS) return;
        this.setBox(boxBetween(this.#pointAt(start), this.#pointAt(event)));
        onDrag(this.#box);
      };
    };
    this.canvas.onlostpointercapture = () => {
      this.canvas.onpointermove = null;
    };
  }

  /** @param {{ features: Feature[] }} shapes */
  setLand({ features }) {
    for (const { geometry } of features.filter(({ properties }) => properties.kind === "land")) {
      const rings = geometry.type === "Polygon" ? geometry.coordinates : geometry.coordinates.flat();
      for (const ring of rings) this.#land.addPath(new Path2D(`M${ring.join(" ")}z`));
    }
    this.#draw();
  }

  /** @param {number[]} box */
  setBox(box) {
    this.#box = box;
    this.#draw();
  }

  zoomToBox() {
    const [west, south, east, north] = this.#unwrapped();
    const shape = this.canvas.clientWidth / this.canvas.clientHeight;
    const degrees = Math.max(FEWEST_DEGREES, 1.6 * Math.max(east - west, (north - south) * shape));
    this.#view = { lon: (west + east) / 2, lat: (south + north) / 2, degrees: Math.min(degrees, WHOLE.degrees) };
    this.#draw();
  }

  zoomOut() {
    this.#view = WHOLE;
    this.#draw();
  }

  /** The box with its east the greater. */
  #unwrapped() {
    const [west, south, east, north] = this.#box;
    return [west, south, east < west ? east + 360 : east, north];
  }

  /** @param {PointerEvent} event */
  #pointAt({ clientX, clientY }) {
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    const { lon, lat, degrees } = this.#view;
    const [x, y] = [clamp(clientX - left, 0, width) - width / 2, clamp(clientY - top, 0, height) - height / 2];
    return [lon + (x * degrees) / width, clamp(lat - (y * degrees) / width, -85, 85)];
  }

  #draw() {
    const { canvas } = this;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => side * devicePixelRatio);
    const pen = Object.assign(canvas, { width, height }).getContext("2d");
    if (!pen) return;
    const { lon, lat, degrees } = this.#view;
    const scale = width / degrees;
    const [west, south, east, north] = this.#unwrapped();
    /** The Earth goes on past the date line. @param {() => void} draw */
    const thrice = (draw) => {
      for (const turn of [-360, 0, 360]) {
        pen.setTransform(scale, 0, 0, -scale, width / 2 + (turn - lon) * scale, height / 2 + lat * scale);
        draw();
      }
    };
    pen.fillStyle = INK.sea;
    pen.fillRect(0, 0, width, height);
    Object.assign(pen, { fillStyle: INK.land, strokeStyle: INK.border, lineWidth: (0.5 * devicePixelRatio) / scale });
    thrice(() => {
      pen.fill(this.#land, "evenodd");
      pen.stroke(this.#land);
    });
    Object.assign(pen, { fillStyle: `${INK.box}33`, strokeStyle: INK.box, lineWidth: (2 * devicePixelRatio) / scale });
    thrice(() => {
      pen.fillRect(west, south, east - west, north - south);
      pen.strokeRect(west, south, east - west, north - south);
    });
  }
}

/** @param {number} value @param {number} least @param {number} most */
const clamp = (value, least, most) => Math.max(least, Math.min(value, most));

/** @param {number[]} from @param {number[]} to */
function boxBetween(from, to) {
  const [[west, east], [south, north]] = [0, 1].map((axis) => [from[axis], to[axis]].sort((a, b) => a - b));
  const wrapped = (/** @type {number} */ lon) => (Math.abs(lon) > 180 ? lon - 360 * Math.sign(lon) : lon);
  const lons = east - west >= 359.9 ? [-180, 180] : [west, east].map(wrapped);
  return [lons[0], south, lons[1], north].map((edge) => Number(edge.toFixed(2)));
}
