/** @import { Atlas, Point } from "./data/atlas.js" */
/** @import { Column, Sheet } from "./data/csv.js" */
/** @import { Journey } from "./data/journey.js" */
/** @import { Target } from "./data/search.js" */
/** @import { Territory } from "./data/territory.js" */
/** @import { Selection } from "./data/selection.js" */
/** @import { Child } from "./ui/dom.js" */
/** @import { Stage } from "./draw/stage.js" */
/** @import { Colouring } from "./modes/colourings.js" */
/** @import { Mode } from "./modes/modes.js" */

import { joinSheet } from "./data/csv.js";
import { fetchJson } from "./data/fetch.js";
import { planned, stopsOf } from "./data/journey.js";
import { groupIn, mainBody, ownersByYear, territoryHeir } from "./data/territory.js";
import { drawFocus, marksOf } from "./draw/focus-marks.js";
import { byColumn } from "./modes/colourings.js";
import { modesOf } from "./modes/modes.js";
import { frameLocations } from "./ui/framing.js";

/** @typedef {{ kind: string, message: string, location: string | null, pixel: Point | null }} Fault */
/**
 * What the panel is about, and the map marks: one of these, or none.
 * @typedef {object} Focus
 * @property {number} [location]
 * @property {Territory} [territory]
 * @property {Selection} [selection]
 * @property {Journey} [route]
 * @property {number} [step] The location of the route that is being looked at.
 * @property {string} [road] Its name.
 * @property {Fault[]} [faults]
 * @property {boolean} [wantsFaults] Whether they are yet to be fetched.
 * @property {boolean} [changes]
 */
/**
 * What a click or a drag does in place of selecting and panning. Positions are in the image.
 * @typedef {object} Tool
 * @property {string} name
 * @property {() => string} hint
 * @property {() => Node[]} [options]
 * @property {(id: number, at: Point, event: MouseEvent) => void} click
 * @property {(id: number) => void} [found] What a search does, if not to visit what it finds.
 * @property {(press: MouseEvent) => ((at: Point) => void) | undefined} [drag] What to call along a stroke, if any.
 * @property {(isKept: boolean) => void} [release]
 * @property {() => boolean} [finish] Completes what is half done, and says whether anything was.
 * @property {() => boolean} [cancel] Drops what is half done, and says whether anything was.
 * @property {number[]} [picked] Locations to mark.
 * @property {(pen: CanvasRenderingContext2D) => void} [draw]
 */

/** How long a new map has the processor to itself. */
const QUIET_MS = 2000;

/** What is being looked at. It sends `atlas`, `mode`, `focus` and `tool` when those change. */
export class Viewer extends EventTarget {
  /** @type {Focus} */
  focus = {};
  /** @type {Tool | undefined} */
  tool;
  /** Where the mouse is on screen. @type {Point | undefined} */
  pointer;
  /** More buttons for the panel, for what is in focus. @type {() => Child[]} */
  focusActions = () => [];
  /** What a click with Shift or Control does, where there is use for a selection. @type {((id: number) => void) | undefined} */
  selectAlso;
  /** @type {Sheet | undefined} */
  #sheet;
  /** The user's table, joined to the map in hand. @type {{ name: string, columns: Column[] } | undefined} */
  ownTable;
  /** @type {WeakMap<Mode, Colouring>} */
  #colourings = new WeakMap();
  #aheadTimer = 0;

  /** @param {Stage} stage @param {Atlas} atlas */
  constructor(stage, atlas) {
    super();
    this.stage = stage;
    this.atlas = atlas;
    this.modes = modesOf(atlas);
    /** @type {Mode} */
    this.mode = this.modes[0];
    /** @type {Colouring} */
    this.colouring = this.#colouringOf(this.mode);
    this.#workAhead(this.modes, QUIET_MS);
    stage.decorations.push((pen) => {
      drawFocus(pen, stage, this.atlas, this.focus);
      this.tool?.draw?.(pen);
    });
    // The names of roads come with their courses.
    stage.addEventListener("roads", () => stage.roads.named.size > 0 && this.#changed("focus"));
  }

  /** @param {string[]} events @param {() => void} listener */
  on(events, listener) {
    for (const event of events) this.addEventListener(event, listener);
  }

  /** @param {string[]} events */
  #changed(...events) {
    const { atlas, tool } = this;
    const { location = 0, territory, route, step = 0, faults, changes } = this.focus;
    const marks = marksOf(atlas, this.focus, tool?.picked ?? []);
    const muted = Boolean(changes || faults?.length);
    const named = [location, step, route?.from ?? 0, route?.to ?? 0].filter(Boolean);
    const titled = territory && this.#isPolitical(territory) ? territory : undefined;
    const isOtherYear = this.owners.column !== atlas.columns.owner;
    this.stage.paint(this.colouring, marks, { muted, isBusy: muted || Boolean(tool), isOtherYear, named, titled });
    for (const event of events) this.dispatchEvent(new Event(event));
  }

  /**
   * Whether it is a state or a group, which lies somewhere, and not a kind of ground, which is all over.
   * @param {Territory} territory
   */
  #isPolitical(territory) {
    const { atlas, colouring } = this;
    const states = [atlas.columns.country, colouring.territories, ...ownersByYear(atlas).map(({ column }) => column)];
    return states.includes(territory.column) || Boolean(groupIn(atlas, territory));
  }

  /**
   * Goes over to a new build, with the same mode and, by their keys, the same places.
   * @param {Atlas} atlas
   */
  setAtlas(atlas) {
    const { location, territory, selection, route, step, road, changes } = this.focus;
    const old = this.atlas;
    const heir = (/** @type {number} */ id) => atlas.heirOf(old, id);
    const { tool } = this;
    if (tool?.picked) tool.picked = tool.picked.map(heir).filter(Boolean);
    this.atlas = atlas;
    this.focus = { changes, selection, road, territory: territory && territoryHeir(old, atlas, territory) };
    if (location && heir(location)) this.focus = { location: heir(location) };
    if (route && heir(route.from) && heir(route.to)) {
      this.focus = { route: { from: heir(route.from), to: heir(route.to), way: route.way }, step: step && heir(step) };
    }
    this.#listModes(this.mode.key);
    this.#changed("atlas", "mode", "focus", "tool");
    if (this.focus.route) this.show(this.focus, false);
  }

  /**
   * What a search finds on the map, as soon as there is a map on which it finds anything.
   * @template Found @param {(atlas: Atlas) => Found | undefined} find @returns {Promise<Found>}
   */
  async awaited(find) {
    for (;;) {
      const found = find(this.atlas);
      if (found) return found;
      await new Promise((resolve) => this.addEventListener("atlas", resolve, { once: true }));
    }
  }

  /** @param {string} key */
  #listModes(key) {
    const { atlas } = this;
    this.ownTable = this.#sheet && { name: this.#sheet.name, columns: joinSheet(this.#sheet, atlas).columns };
    const own = (this.ownTable?.columns ?? []).map((column) => ({
      key: `csv:${column.title}`,
      title: this.#sheet?.name ?? "",
      variant: column.title,
      colour: () => byColumn(atlas, column),
    }));
    this.modes = [...modesOf(atlas), ...own];
    this.#chooseMode(key);
    this.#workAhead(this.modes, QUIET_MS);
  }

  /** @param {string | null} key */
  #chooseMode(key) {
    this.mode = this.modes.find((mode) => mode.key === key) ?? this.modes[0];
    this.colouring = this.#colouringOf(this.mode);
  }

  /** @param {Mode} mode */
  #colouringOf(mode) {
    const colouring = this.#colourings.get(mode) ?? mode.colour();
    this.#colourings.set(mode, colouring);
    return colouring;
  }

  /**
   * The column whose words are the lines of a mode's legend, unless that is a ramp.
   * @param {Mode} mode
   */
  columnOf(mode) {
    const { legend } = this.#colouringOf(mode);
    return "column" in legend ? legend.column : undefined;
  }

  /** Those of the year on screen. */
  get owners() {
    const years = ownersByYear(this.atlas);
    return years.find(({ key }) => key === this.mode.key) ?? years[0];
  }

  /**
   * Works out the modes' colours and names one at a time, so that a switch finds them ready.
   * @param {Mode[]} modes @param {number} delay
   */
  #workAhead([mode, ...rest], delay = 30) {
    clearTimeout(this.#aheadTimer);
    if (!mode) return;
    this.#aheadTimer = setTimeout(() => {
      const { territories } = this.#colouringOf(mode);
      if (territories) this.stage.layOutNames(territories);
      this.#workAhead(rest);
    }, delay);
  }

  /** @param {string | null} key */
  setMode(key) {
    this.#chooseMode(key);
    this.#changed("mode");
  }

  /**
   * Shows the user's table, and returns how many of its rows found their key, and what was passed over.
   * @param {Sheet} sheet
   */
  setSheet(sheet) {
    const { matched, columns, refusals, warnings } = joinSheet(sheet, this.atlas);
    if (matched === 0) {
      throw new Error(
        `No row of ${sheet.name} has the key of a location or a group, such as ${this.atlas.columns.key[1]}.`,
      );
    }
    if (columns.length === 0) {
      throw new Error(`Cannot read ${sheet.name}: ${refusals[0] ?? "the rows that match a key have no values"}.`);
    }
    this.#sheet = sheet;
    this.#listModes(`csv:${(columns.find(({ title }) => !/^(id|serial|name)$/i.test(title)) ?? columns[0]).title}`);
    this.#changed("mode", "focus");
    return { matched, refusals, warnings };
  }

  /** @param {Focus} focus */
  setFocus(focus) {
    this.focus = focus;
    this.#changed("focus");
  }

  /**
   * Takes up a tool, puts it down, or takes note that it has changed.
   * @param {Tool} [tool]
   */
  setTool(tool) {
    this.tool = tool;
    this.#changed("tool");
  }

  /**
   * Puts something in focus at once, and completes it with its route's legs or its faults as soon as they are known.
   * @param {Focus} focus @param {boolean} isFramed Whether it is then brought into view.
   */
  async show(focus, isFramed = true) {
    const { route, wantsFaults } = focus;
    this.setFocus(focus);
    if (route || wantsFaults) {
      const whole = route
        ? { ...focus, route: await planned(this.atlas, route) }
        : { faults: await fetchJson(`${this.atlas.address}faults.json`) };
      // The user may have gone on to something else.
      if (this.focus !== focus) return;
      this.setFocus(whole);
    }
    if (isFramed) this.frameFocus();
  }

  /** @param {Journey} route */
  showRoute(route) {
    this.show({ route });
  }

  /**
   * Selects a location, a territory or a road, and brings it into view.
   * @param {Target} target
   */
  visit(target) {
    if (typeof target === "number") this.show({ location: target });
    else this.show("road" in target ? target : { territory: target });
  }

  frameFocus() {
    const { atlas } = this;
    const { location, territory, selection, route, step, road } = this.focus;
    const one = location || step;
    if (one) this.frame([one]);
    else if (route) this.frame(stopsOf(route));
    else if (selection) this.frame(selection.ids(atlas));
    else if (road) this.frame(atlas.links.ofRoad(road).flatMap(({ from, to }) => [from, to]));
    else if (territory && this.#isPolitical(territory)) this.frame(mainBody(atlas, territory));
  }

  /**
   * Brings locations into the part of the screen that the cards leave free.
   * @param {number[]} ids
   */
  frame(ids) {
    frameLocations(this.stage, this.atlas, ids);
  }

  /** The whole map; or, on an upright screen, its full height around where most people live. */
  home() {
    const { camera } = this.stage;
    const { grid, columns, shapes } = this.atlas;
    const isUpright = camera.height > camera.width;
    const peopled = this.atlas.where((id) => Boolean(columns.population[id])).map((id) => shapes.x[id]);
    const x = (isUpright && peopled.sort((a, b) => a - b)[peopled.length >> 1]) || grid.width / 2;
    const filling = (camera.height / grid.height) * (grid.wrap_x ? 1 : 0.55);
    const isFilled = isUpright || (grid.wrap_x && filling < 1.15 * camera.whole());
    this.stage.jumpTo(x, grid.height / 2, Math.max(isFilled ? filling : 0, camera.whole()));
  }
}
