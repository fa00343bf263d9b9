/** @import { Atlas, Categories, Point } from "../data/atlas.js" */
/** @import { Colouring } from "../modes/colourings.js" */
/** @import { Crossing } from "./crossings.js" */

import { fetchFile, fetchJson } from "../data/fetch.js";
import { coursesOf, Roads } from "../data/roads.js";
import { inheritBanners } from "./banners.js";
import { Camera } from "./camera.js";
import { crossingsOf, drawCrossings } from "./crossings.js";
import { damageBetween } from "./damage.js";
import { Labels } from "./labels.js";
import { drawRivers, riversOf } from "./lines.js";
import { Renderer } from "./renderer.js";
import { drawRoads } from "./roads.js";
import { tableOf } from "./table.js";
import { Tiles } from "./tiles.js";
import { Towns } from "./towns.js";

/** How long the map must be still before it is drawn at its best, where drawing is slow. */
const REST_MS = 160;
const FLIGHT_MS = 550;
/** Pixels of the canvas to a CSS pixel: while the map moves where drawing is slow, and at best. */
const DRAFT_RATIO = 0.4;
const SHARPEST_RATIO = 2;
/** The largest that phones take. */
const WIDEST_CANVAS = 4096;
/** Lines are as bold as locations are large. A change in the usual size by less than this share cannot be seen. */
const UNSEEN_GROWTH = 0.02;

/**
 * @typedef {object} Emphasis
 * @property {boolean} muted Whether all that is not marked fades.
 * @property {boolean} isBusy Whether large names would be in the way.
 * @property {boolean} isOtherYear Whether the owners are not the factions, whose capitals would then mislead.
 * @property {number[]} named The locations that are named whatever the zoom.
 * @property {import("../data/territory.js").Territory} [titled] Likewise a territory.
 */

/** @typedef {{ territories: Categories, political: boolean, atlas: Atlas, table: Int32Array } & Emphasis} Style */

/** The two canvases, and when to draw on them. It sends `move` when the view changes, `draw`, `roads` and `error`. */
export class Stage extends EventTarget {
  /** @param {HTMLElement} element */
  static async create(element) {
    const [ground, overlay] = element.querySelectorAll("canvas");
    const gl = ground.getContext("webgl2", {
      alpha: false,
      antialias: false,
      depth: false,
      preserveDrawingBuffer: true,
    });
    const pen = overlay.getContext("2d");
    if (!gl || !pen) {
      throw new Error(
        "This map needs WebGL2, which this browser lacks or has turned off. Turn on graphics acceleration in its settings, or use a current Firefox, Chrome or Safari.",
      );
    }
    return new Stage(element, await Renderer.create(gl), pen);
  }

  camera = new Camera();
  layers = {
    names: true,
    capitals: true,
    towns: true,
    ports: true,
    roads: true,
    rivers: true,
    crossings: true,
    closures: true,
    fading: true,
  };
  /** What else is drawn over the map, under the names. @type {((pen: CanvasRenderingContext2D) => void)[]} */
  decorations = [];
  /** @type {{ atlas: Atlas, tiles: Tiles, labels: Labels, towns: Towns, roads: Roads, crossings: Crossing[] } | undefined} */
  #scene;
  /** @type {Style | undefined} */
  #style;
  /** @type {import("./lines.js").River[]} */
  #rivers = [];
  /** @type {import("../data/roads.js").Courses} */
  #courses = new Map();
  #coursesAddress = "";
  #hovered = 0;
  #isGroundStale = true;
  /** Boxes in the image where the ground has changed, though the rest of it holds. @type {number[][]} */
  #damage = [];
  #haveRealmsMoved = false;
  /** The size of a usual location when the ground was last drawn whole and sharp; 0 after a draft. */
  #drawnSide = 0;
  #frame = 0;
  #flight = 0;
  #restTimer = 0;
  #loading = 0;
  #isSoftware;
  #renderer;
  #pen;

  /** @param {HTMLElement} element @param {Renderer} renderer @param {CanvasRenderingContext2D} pen */
  constructor(element, renderer, pen) {
    super();
    this.element = element;
    this.#renderer = renderer;
    this.#pen = pen;
    const { gl } = renderer;
    const details = gl.getExtension("WEBGL_debug_renderer_info");
    this.#isSoftware = /swiftshader|llvmpipe|software|basic render/i.test(
      gl.getParameter(details?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER),
    );
    // The address holds the view, so a reload loses nothing.
    gl.canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
    gl.canvas.addEventListener("webglcontextrestored", () => location.reload());
    const measure = () =>
      Object.assign(this.camera, { width: element.clientWidth || 1, height: element.clientHeight || 1 });
    measure();
    new ResizeObserver(() => {
      measure();
      if (this.#scene) this.nudge([0, 0], 1, [0, 0]);
    }).observe(element);
  }

  /**
   * Loads what it takes to show a map, and returns the function that swaps it in, so that a rebuild does not flicker.
   * @param {Atlas} atlas
   */
  async prepare(atlas) {
    const { camera } = this;
    const old = this.#scene?.atlas;
    const lineage = atlas.lineage?.from === old?.address ? atlas.lineage : undefined;
    const kept = lineage && this.#scene;
    const tiles = kept?.tiles ?? new Tiles(this.#renderer.gl, atlas);
    const isSameGrid = JSON.stringify(old?.grid) === JSON.stringify(atlas.grid);
    const isKept = (/** @type {"relief" | "rivers"} */ part) =>
      isSameGrid && old?.about.digests[part] === atlas.about.digests[part];
    const whole = tiles.slots(tiles.coarsest, [0, 0, atlas.grid.width, atlas.grid.height]);
    if (!kept) await tiles.require([...whole, ...(isSameGrid ? Renderer.frame(camera, tiles).slots : [])]);
    return () => {
      if (lineage) tiles.advance(atlas, lineage);
      else this.#scene?.tiles.dispose();
      this.#scene = {
        atlas,
        tiles,
        labels: new Labels(this.#pen, camera, atlas, tiles, kept?.labels),
        towns: new Towns(this.#pen, camera, atlas),
        roads: new Roads(atlas, this.#courses),
        crossings: crossingsOf(atlas, tiles.sketch()),
      };
      this.#hovered = 0;
      const [across, down] = [atlas.grid.width / camera.grid.width, atlas.grid.height / camera.grid.height];
      camera.grid = atlas.grid;
      camera.moveTo(camera.x * across, camera.y * down, camera.scale / across);
      if (!isKept("relief")) this.#await(this.#loadRelief(atlas));
      if (!isKept("rivers")) this.#await(this.#loadRivers(atlas));
    };
  }

  /** @param {Atlas} atlas */
  async #loadRelief({ address, grid, about }) {
    for (const name of ["relief-coarse.png", "relief.png"]) {
      const file = await (await fetchFile(address + name)).blob();
      const picture = await createImageBitmap(file, { colorSpaceConversion: "none" });
      if (this.#scene?.atlas.about.digests.relief !== about.digests.relief) return;
      this.#renderer.setRelief(picture, grid.wrap_x);
      this.redraw();
    }
  }

  /** @param {Atlas} atlas */
  async #loadRivers({ address, about }) {
    const rivers = riversOf(await fetchJson(`${address}rivers.json`));
    if (this.#scene?.atlas.about.digests.rivers === about.digests.rivers) this.#rivers = rivers;
  }

  /** Those of the map on screen. */
  get roads() {
    if (!this.#scene) throw new Error("there is no map yet");
    return this.#scene.roads;
  }

  /**
   * Has the roads follow the courses at an address.
   * @param {string | null | undefined} address
   */
  followCourses(address) {
    if (!address || address === this.#coursesAddress) return;
    this.#coursesAddress = address;
    this.#await(this.#loadCourses(address));
    this.element.ariaBusy = "true";
  }

  /** @param {string} address */
  async #loadCourses(address) {
    const file = await fetchJson(address);
    if (address !== this.#coursesAddress) return;
    this.#courses = coursesOf(file);
    if (!this.#scene) return;
    this.#scene.roads = new Roads(this.#scene.atlas, this.#courses);
    this.dispatchEvent(new Event("roads"));
  }

  /**
   * The map counts as busy until some work is done, and is then drawn again.
   * @param {Promise<void>} work
   */
  async #await(work, changesGround = false) {
    this.#loading++;
    try {
      await work;
      this.redraw(changesGround);
    } catch (error) {
      this.dispatchEvent(new ErrorEvent("error", { error }));
    } finally {
      this.#loading--;
    }
  }

  /** @param {Colouring} colouring @param {Uint8Array} marks @param {Emphasis} emphasis */
  paint(colouring, marks, emphasis) {
    if (!this.#scene) return;
    const { atlas, tiles } = this.#scene;
    const { owner, country } = atlas.columns;
    const territories = colouring.territories ?? atlas.continents ?? (owner.words.length > 1 ? owner : country);
    const [old, table] = [this.#style, tableOf(atlas, colouring.colours, territories, marks)];
    this.#style = { territories, political: Boolean(colouring.territories), atlas, table, ...emphasis };
    this.#renderer.setTable(table);
    if (old && atlas.lineage?.from === old.atlas.address) inheritBanners(atlas, tiles.sketch(), territories, old);
    const damage = old && this.#damageSince(old, this.#style, tiles);
    this.#damage.push(...(damage?.boxes ?? []));
    this.#haveRealmsMoved ||= Boolean(damage?.movesRealms);
    this.redraw(!damage);
  }

  /**
   * Where the ground on screen has changed, unless all of it is to be drawn.
   * An edit or a click changes little of it, and without a graphics card the whole takes a second.
   * @param {Style} old @param {Style} style @param {Tiles} tiles
   */
  #damageSince(old, { atlas, table, political, muted }, tiles) {
    const lineage = atlas.lineage?.from === old.atlas.address ? atlas.lineage : undefined;
    const isSameKind = old.atlas.about.isPolitical === atlas.about.isPolitical && old.table[1] === table[1];
    const hasSameClosures = old.atlas.links.closed.length === atlas.links.closed.length;
    const isSameLook = old.political === political && old.muted === muted && isSameKind && hasSameClosures;
    const isSameSize = Math.abs(this.#drawnSide / atlas.usualSide - 1) < UNSEEN_GROWTH;
    if (!this.#isSoftware || this.#isGroundStale || !isSameLook || !isSameSize) return undefined;
    if (!lineage && old.atlas !== atlas) return undefined;
    const { isDamaged, movesRealms } = damageBetween(old.table, table, atlas.end, lineage);
    return { boxes: tiles.boxesOf(Renderer.frame(this.camera, tiles), isDamaged, lineage?.strokes ?? {}), movesRealms };
  }

  /** Resolves when what has been asked for is on screen, or at once if nobody can see the page. */
  async drawn() {
    if (document.hidden) return;
    await new Promise(requestAnimationFrame);
    // The browser begins a frame only when it has put the one before together.
    await new Promise(requestAnimationFrame);
  }

  /** @param {Categories} territories */
  layOutNames(territories) {
    this.#scene?.labels.banners(territories);
  }

  /** @param {number} id */
  hover(id) {
    // Without a graphics card, a frame costs more than the highlight is worth.
    if (id === this.#hovered || this.#isSoftware) return;
    this.#hovered = id;
    this.redraw();
  }

  /** @param {Point} position On screen. */
  idAt(position) {
    return this.#scene?.tiles.idAt(this.camera.toImage(position)) ?? 0;
  }

  /**
   * See {@link Camera.nudge}.
   * @param {Point} about @param {number} factor @param {Point} by
   */
  nudge(about, factor, by) {
    cancelAnimationFrame(this.#flight);
    this.camera.nudge(about, factor, by);
    this.#moved();
  }

  /** @param {number} x @param {number} y @param {number} scale */
  jumpTo(x, y, scale) {
    cancelAnimationFrame(this.#flight);
    this.camera.moveTo(x, y, scale);
    this.redraw();
    this.dispatchEvent(new Event("move"));
  }

  /** @param {number} x @param {number} y @param {number} scale */
  flyTo(x, y, scale) {
    if (this.#isSoftware || matchMedia("(prefers-reduced-motion)").matches) return this.jumpTo(x, y, scale);
    const from = { ...this.camera };
    const [across, down] = [(this.#scene?.atlas.unwrap(x, from.x) ?? x) - from.x, y - from.y];
    const start = performance.now();
    const step = () => {
      const time = Math.min((performance.now() - start) / FLIGHT_MS, 1);
      const share = time * time * (3 - 2 * time);
      // With the width of the view changing evenly, the goal drifts in a straight line.
      const width = 1 / from.scale + share * (1 / scale - 1 / from.scale);
      this.camera.moveTo(from.x + share * across, from.y + share * down, 1 / width);
      this.#moved();
      if (time < 1) this.#flight = requestAnimationFrame(step);
    };
    cancelAnimationFrame(this.#flight);
    step();
  }

  #moved() {
    clearTimeout(this.#restTimer);
    const rest = () => {
      this.#restTimer = 0;
      this.redraw();
    };
    if (this.#isSoftware) this.#restTimer = setTimeout(rest, REST_MS);
    this.redraw();
    this.dispatchEvent(new Event("move"));
  }

  /** Draws at the next frame: everything, or only what lies over the ground. */
  redraw(changesGround = true) {
    this.#isGroundStale ||= changesGround;
    this.element.ariaBusy = "true";
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      this.#draw();
    });
  }

  #draw() {
    if (!this.#scene || !this.#style) return;
    const { camera, layers } = this;
    const { atlas, tiles, labels, towns, roads, crossings } = this.#scene;
    const { political, muted } = this.#style;
    const sharp = Math.min(devicePixelRatio, SHARPEST_RATIO, WIDEST_CANVAS / Math.max(camera.width, camera.height));
    if (this.#isGroundStale) {
      this.#isGroundStale = false;
      const { slots } = Renderer.frame(camera, tiles);
      const arrival = tiles.request(slots);
      // A slow frame for each tile that comes would only hold up the rest.
      if (arrival) this.#await(this.#isSoftware ? arrival.then(() => tiles.require(slots)) : arrival, true);
      const isDraft = this.#isSoftware && (this.#restTimer || arrival);
      const ratio = this.#fit(this.#renderer.gl.canvas, isDraft ? DRAFT_RATIO : sharp);
      this.#renderer.draw(camera, tiles, { political, muted, ratio, hovered: this.#hovered, layers });
      this.#drawnSide = isDraft ? 0 : atlas.usualSide;
      if (!arrival && !performance.getEntriesByName("drawn").length) performance.mark("drawn");
    } else if (this.#damage.length > 0) {
      const box = [Math.min, Math.min, Math.max, Math.max].map((pick, side) =>
        pick(...this.#damage.map((box) => box[side])),
      );
      const damage = { box, movesRealms: this.#haveRealmsMoved };
      const ratio = this.#fit(this.#renderer.gl.canvas, sharp);
      this.#renderer.draw(camera, tiles, { political, muted, ratio, hovered: this.#hovered, layers }, damage);
    }
    this.#damage = [];
    this.#haveRealmsMoved = false;
    const pen = this.#pen;
    const ratio = this.#fit(pen.canvas, sharp);
    pen.setTransform(ratio, 0, 0, ratio, 0, 0);
    pen.clearRect(0, 0, camera.width, camera.height);
    pen.lineJoin = pen.lineCap = "round";
    if (layers.rivers) drawRivers(pen, camera, atlas, this.#rivers);
    if (layers.roads) drawRoads(pen, camera, roads);
    if (layers.crossings) drawCrossings(pen, camera, atlas, crossings);
    for (const decorate of this.decorations) decorate(pen);
    const capitals = layers.capitals && !this.#style.isOtherYear;
    const features = { ...towns.draw({ ...layers, capitals }), roads: layers.roads ? roads : undefined };
    if (layers.names) labels.draw(this.#style, features);
    this.element.ariaBusy = String(this.#loading > 0 || this.#restTimer > 0);
    this.dispatchEvent(new Event("draw"));
  }

  /**
   * Gives a canvas about so many pixels to a CSS pixel, and returns how many exactly.
   * @param {{ width: number, height: number }} canvas @param {number} ratio
   */
  #fit(canvas, ratio) {
    const [width, height] = [this.camera.width, this.camera.height].map((side) => Math.ceil(side * ratio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    return width / this.camera.width;
  }
}
