// Names on the map. Each is written only if its room is still free, from the most important down.

/** @import { Atlas, Categories, Point } from "../data/atlas.js" */
/** @import { Roads } from "../data/roads.js" */
/** @import { Banner } from "./banners.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Style } from "./stage.js" */
/** @import { Tiles } from "./tiles.js" */
/** @import { Sign } from "./towns.js" */

import { wordOf } from "../data/atlas.js";
import { BannerWriter } from "./banner-writer.js";
import { bannersOf } from "./banners.js";
import { halved, SERIF, widthOf } from "./letters.js";
import { Room } from "./room.js";
import { TerritoryNames } from "./territory-names.js";

/** The size of a usual location on screen at which its name takes over from its territory's. */
const LOCATIONS_FROM = 46;
const SMALLEST_NAME = 9;
/** Letters smaller than this say less than a location's plain name. */
const PLAIN_BANNER = 12;
/** Where a line of a name is tested for whose land it lies on, as shares of its half-width. */
const PROBES = [-0.8, -0.4, 0, 0.4, 0.8];
/** The size of a usual location on screen from which towns are named, and roads. */
const TOWNS_FROM = 11;
const ROADS_FROM = 22;
/** A road's name is repeated no nearer than this. */
const ROAD_NAME_GAP = 320;
/** Where a name is tried, from its town's sign: above, to the right, to the left, below, and between those. */
const SIDES = [
  [0, -1],
  [1, 0],
  [-1, 0],
  [0, 1],
  [0.8, -0.8],
  [-0.8, -0.8],
  [0.8, 0.8],
  [-0.8, 0.8],
];

/** @typedef {{ towns: Sign[], ports: Sign[], roads?: Roads }} Features What has been drawn, and may be named. */
/** @typedef {{ box: number[], size: number, lines: string[] }} Place For a location's name, on screen. */

export class Labels {
  #room;
  #territoryNames;

  /**
   * @param {CanvasRenderingContext2D} pen @param {Camera} camera @param {Atlas} atlas @param {Tiles} tiles
   * @param {Labels} [old] Those of the map of which this one is a patch.
   */
  constructor(pen, camera, atlas, tiles, old) {
    this.#room = new Room(camera);
    this.#territoryNames = new TerritoryNames(camera, atlas, tiles);
    this.tiles = tiles;
    this.pen = pen;
    this.camera = camera;
    this.atlas = atlas;
    const { population } = atlas.columns;
    const { pixels } = atlas.shapes;
    /** @type {number[]} */
    this.byRank = old && atlas.lineage ? inOldOrder(old.byRank, atlas.lineage) : atlas.where(() => true);
    this.byRank.sort((a, b) => (population[b] ?? 0) - (population[a] ?? 0) || pixels[b] - pixels[a] || a - b);
  }

  /**
   * None where each location is a territory, since its plain name is enough.
   * @param {Categories} territories
   */
  banners(territories) {
    return territories.words.length < this.atlas.end ? bannersOf(this.atlas, this.tiles.sketch(), territories) : [];
  }

  /** @param {Style} style @param {Features} features */
  draw(style, { towns, ports, roads }) {
    const { territories, isBusy, named, titled } = style;
    const { pen, camera, atlas } = this;
    this.#room = new Room(camera);
    pen.textAlign = "center";
    pen.textBaseline = "middle";
    const side = atlas.usualSide * camera.scale;
    const signs = new Map(towns.map((sign) => [sign.id, sign]));
    const tried = new Set([0]);
    /** The names that are on screen, each with its territory's, so that none is there twice. */
    const written = new Set();
    /** @param {number[]} ids */
    const name = (ids) => {
      for (const id of ids.filter((id) => !tried.has(id))) {
        tried.add(id);
        const [text, isSelected] = [atlas.columns.name[id], named.includes(id)];
        const isTown = signs.has(id) && atlas.columns.town_population[id];
        if (!isTown && !isSelected && written.has(pair(text, wordOf(territories, id)))) continue;
        const place = this.#place(id, territories, isSelected, signs.get(id));
        if (!place) continue;
        this.#name(id, place, isSelected, signs.has(id));
        written.add(pair(text, wordOf(territories, id)));
      }
    };
    const capitals = towns.filter(({ faction }) => faction);
    const besideCapitals = new Room(camera);
    besideCapitals.take(capitals.map(boxOf));
    const writer = new BannerWriter(pen, camera, this.#room, besideCapitals);
    /** @param {Banner[]} banners */
    const entitle = (banners) => {
      for (const banner of banners) {
        if (!this.#territoryNames.write(writer, banner, style, side / LOCATIONS_FROM)) continue;
        for (const text of [banner.text, banner.word]) written.add(pair(text, banner.word));
      }
    };

    name(named);
    const title = titled && this.#territoryNames.writeSelected(writer, titled);
    if (title) for (const text of [title.text, title.word]) written.add(pair(text, title.word));
    const isTitled = (/** @type {Banner} */ { word, x, y }) =>
      word === title?.word && Math.hypot(atlas.unwrap(x, title.x) - title.x, y - title.y) < title.length;
    const banners = this.banners(territories);
    const due = isBusy ? [] : banners.filter((banner) => !isTitled(banner));
    // From close by, a small territory is better named by its location, if that has its name.
    const canWait = (/** @type {Banner} */ { size, word, heart }) =>
      side > ROADS_FROM &&
      size * camera.scale < PLAIN_BANNER &&
      atlas.columns.name[this.tiles.idAt(heart ?? [-1, -1])] === word;
    if (territories === atlas.continents) this.#territoryNames.writeContinents(writer, banners);
    else entitle(due.filter((banner) => !canWait(banner)));

    // A capital may be mere land with a long name, which can wait.
    const isDue = (/** @type {number} */ id) => side > (atlas.columns.town_population[id] ? TOWNS_FROM : ROADS_FROM);
    this.#room.take(capitals.map(boxOf));
    name(capitals.map(({ id }) => id).filter(isDue));
    // Only a capital's name may cover a lesser sign.
    this.#room.take([...towns, ...ports].map(boxOf));
    if (atlas.isBoard) name(this.#smallestFirst());
    for (const [text, stretches] of (side > ROADS_FROM && roads?.named) || []) this.#road(text, stretches);
    name(towns.map(({ id }) => id).filter(isDue));
    name(this.#roomy(side / LOCATIONS_FROM, banners.length > 0));
    entitle(due.filter((banner) => canWait(banner) && !written.has(pair(banner.word, banner.word))));
  }

  /** The territories of a board. The smallest have the least choice of a place for their names. */
  #smallestFirst() {
    const { isLand, isOutside, sides } = this.atlas;
    return this.atlas.where((id) => isLand[id] > isOutside[id]).sort((a, b) => sides[a] - sides[b]);
  }

  /**
   * The locations near the screen that are large or peopled enough to be named.
   * @param {number} closeness @param {boolean} hasBanners
   */
  #roomy(closeness, hasBanners) {
    const { camera, atlas } = this;
    const greatCities = closeness > 0.3 && atlas.about.method !== "merge" ? atlas.end / 60 : 0;
    // From afar, a location must be large indeed to be named.
    const room = LOCATIONS_FROM * (hasBanners ? Math.max(0.8, 3.6 - 4 * closeness) : 0.8);
    return this.byRank.filter((id, rank) => {
      const isNear = Math.abs(atlas.shapes.middleY[id] - camera.y) * camera.scale <= camera.height;
      const hasRoom = atlas.sides[id] * camera.scale > room + (atlas.isLand[id] ? 0 : 2.2 * LOCATIONS_FROM);
      return isNear && (rank < greatCities || hasRoom) && !atlas.isOutside[id];
    });
  }

  /**
   * Books the room for a location's name, mostly on its own territory if it can be.
   * A town's name may lie abroad, since its sign shows what is meant, and so may one that must be there.
   * @param {number} id @param {Categories} territories @param {boolean} isSelected @param {Sign} [sign]
   */
  #place(id, territories, isSelected, sign) {
    const { atlas } = this;
    const places = this.#places(id, sign);
    const isForeign = this.#territoryNames.foreignTo(territories, wordOf(territories, id));
    /** @param {Place} place */
    const isAtHome = ({ box: [left, top, across] }) =>
      2 * PROBES.filter((share) => isForeign([left + share * across, top])).length < PROBES.length;
    const mayStray = isSelected || atlas.isBoard || Boolean(sign && atlas.columns.town_population[id]);
    const place =
      places.find((place) => this.#room.isFree([place.box]) && isAtHome(place)) ??
      (mayStray ? places.find(({ box }) => this.#room.isFree([box])) : undefined);
    return place && this.#room.book([place.box]) ? place : undefined;
  }

  /**
   * Where a location's name could go, from the best: beside the sign of its town, if that is drawn.
   * @param {number} id @param {Sign} [sign] @returns {Place[]}
   */
  #places(id, sign) {
    const { pen, camera, atlas } = this;
    const at = sign?.at ?? camera.toScreen(atlas.isBoard ? atlas.point(id) : atlas.middle(id));
    if (this.#room.isOffScreen(at, 80)) return [];
    const room = atlas.sides[id] * camera.scale;
    const wanted = sign && !atlas.isBoard ? Math.min(8 + 1.1 * sign.radius, 12 + room / 40, 16) : 8.5 + room / 24;
    const usual = Math.round(Math.min(Math.max(wanted, 11), 21));
    const name = atlas.columns.name[id];
    const isTown = sign && atlas.columns.town_population[id];
    const lines = !isTown && widthOf(pen, name, usual) > 1.1 * room ? halved(name) : [name];
    // No other name on a board says whose a capital is.
    if (atlas.continents && sign?.faction?.isPlayer === false) lines.unshift(sign.faction.shortName.toUpperCase());

    // A name on a board must be there, and a capital's should, even if it has to be smaller and closer to the next.
    const margin = sign || atlas.isBoard ? 0 : 3;
    return (atlas.isBoard || sign?.faction ? [usual, SMALLEST_NAME] : [usual]).flatMap((size) => {
      const across = Math.max(...lines.map((line) => widthOf(pen, line, size))) / 2;
      const down = 0.55 * size * lines.length;
      const reach = sign ? [across + sign.radius + 5, down + sign.radius + 3] : [0.6 * across, size];
      return (sign ? SIDES : [[0, 0], ...(atlas.isBoard ? SIDES : [])]).map(([x, y]) => ({
        box: [at[0] + x * reach[0], at[1] + y * reach[1], across + margin + 1, down + margin - 2],
        size,
        lines,
      }));
    });
  }

  /** @param {number} id @param {Place} place @param {boolean} isSelected @param {boolean} hasSign */
  #name(id, { box: [left, top], size, lines }, isSelected, hasSign) {
    const { pen, atlas } = this;
    const isSettled = atlas.isLand[id] && !atlas.isImpassable[id];
    pen.font = `${isSettled ? 600 : "italic"} ${size}px ${SERIF}`;
    pen.fillStyle = atlas.isLand[id] || isSelected ? "#221a13" : "#c5dde6a0";
    // A town's name often lies over the sea or a road.
    const halo = hasSign || atlas.isBoard ? "#faf3e0c8" : "#faf3e088";
    pen.strokeStyle = atlas.isLand[id] || isSelected ? halo : "#16304644";
    pen.lineWidth = 2.5;
    lines.forEach((line, index) => {
      const y = top + (index - (lines.length - 1) / 2) * 1.1 * size;
      pen.strokeText(line, left, y);
      pen.fillText(line, left, y);
    });
  }

  /**
   * Beside the road, wherever there is room.
   * @param {string} text @param {import("../data/roads.js").Stretch[]} stretches
   */
  #road(text, stretches) {
    const { pen, camera } = this;
    const size = 12;
    const steps = Math.ceil(widthOf(pen, text, size) / size / 2);
    /** @type {Point[]} */
    const written = [];
    for (const { points } of stretches) {
      const middle = 2 * Math.floor(points.length / 4);
      const at = camera.toScreen([
        (points[middle - 2] + points[middle]) / 2,
        (points[middle - 1] + points[middle + 1]) / 2,
      ]);
      const isNear = written.some(([x, y]) => Math.hypot(x - at[0], y - at[1]) < ROAD_NAME_GAP);
      if (isNear || this.#room.isOffScreen(at, -40)) continue;
      const last = points.length - 2;
      const angle = Math.atan((points[last + 1] - points[1]) / (points[last] - points[0])) || 0;
      const [cos, sin] = [Math.cos(angle) * size, Math.sin(angle) * size];
      const along = Array.from({ length: 2 * steps + 1 }, (_, step) => step - steps);
      const boxes = (/** @type {number[]} */ [x, y]) => along.map((step) => [x + step * cos, y + step * sin, 4, 4]);
      const sides = [0.8, -0.8].map((ems) => [at[0] + ems * sin, at[1] - ems * cos]);
      const place = sides.find((side) => this.#room.book(boxes(side)));
      if (!place) continue;
      written.push(at);
      pen.save();
      pen.translate(place[0], place[1]);
      pen.rotate(angle);
      const font = `italic 600 ${size}px ${SERIF}`;
      Object.assign(pen, { font, fillStyle: "#6b2a12", strokeStyle: "#fff3d6", lineWidth: 3.5 });
      pen.strokeText(text, 0, 0);
      pen.fillText(text, 0, 0);
      pen.restore();
    }
  }
}

/** @param {string} text @param {string} territory */
const pair = (text, territory) => `${text}\n${territory}`;

/** @param {Sign} sign */
const boxOf = ({ at, radius }) => [...at, radius - 1, radius - 1];

/**
 * The new ids in an order of the old ones, which leaves a sort little to do.
 * @param {number[]} order @param {import("../data/patch.js").Lineage} lineage
 */
function inOldOrder(order, { heirs, origins }) {
  const ids = [];
  for (let rank = 0; rank < order.length; rank++) if (heirs[order[rank]]) ids.push(heirs[order[rank]]);
  for (let id = 1; id < origins.length; id++) if (!origins[id]) ids.push(id);
  return ids;
}
