// Copies a board's records out of the library, once. Each struct's fields are read in the order of `marchland.h`.

import type { Cursor } from "./cursor.js";
import type { Library } from "./library.js";
import type { Edge, Faction, Grid, Group, Location, Method, Point, Step } from "./records.js";

const METHODS = ["grow", "merge", "painted"] as const;
const KINDS = ["land", "sea", "lake"] as const;
const CLASSES = ["settled", "corridor", "impassable"] as const;
const EDGE_KINDS = ["border", "strait", "canal", "route"] as const;

const at = <T>(items: readonly T[], index?: number): T | undefined => (index === undefined ? undefined : items[index]);
const times = <T>(length: number, make: (index: number) => T): T[] => Array.from({ length }, (_, index) => make(index));
const point = (row: Cursor): Point => ({ lon: row.double(), lat: row.double(), x: row.uint(), y: row.uint() });

/** With no prototype, so that a column may have any name. */
function dictionary<T>(entries: [string, T][]): Partial<Record<string, T>> {
  return Object.assign(Object.create(null), Object.fromEntries(entries));
}

export class Tables {
  readonly name: string;
  readonly method: Method;
  readonly year: number;
  readonly grid: Grid;
  readonly levels: string[];
  readonly locationColumns: string[];
  readonly factionColumns: string[];
  readonly locations: Location[];
  readonly edges: Edge[];
  readonly steps: Step[];
  readonly groups: Group[];
  readonly factions: Faction[];
  readonly #library: Library;
  readonly #board: number;

  constructor(library: Library, board: number) {
    this.#library = library;
    this.#board = board;
    const info = library.call("marchland_board_info", board);
    this.name = info.text();
    this.method = METHODS[info.uint()];
    this.year = info.int();
    this.grid = {
      width: info.uint(),
      height: info.uint(),
      wraps: info.bool(),
      proj: info.optionalText(),
      bounds: [info.double(), info.double(), info.double(), info.double()],
      kmPerPixel: info.optionalDouble(),
    };
    const [locations, edges, steps, groups, factions, levels, locationColumns, factionColumns] = times(8, () =>
      info.uint(),
    );
    this.levels = times(levels, (index) => this.#row("marchland_board_level", index).text());
    this.locationColumns = times(locationColumns, (index) =>
      this.#row("marchland_board_location_column", index).text(),
    );
    this.factionColumns = times(factionColumns, (index) => this.#row("marchland_board_faction_column", index).text());

    // Records refer to each other in circles, so these are made empty and then filled.
    this.locations = times(locations, () => ({}) as Location);
    this.groups = times(groups, () => ({}) as Group);
    this.factions = times(factions, (index) => this.#faction(index));
    this.edges = times(edges, (index) => this.#edge(index));
    this.steps = times(steps, (index) => this.#step(index));
    for (const [index, group] of this.groups.entries()) Object.assign(group, this.#group(index));
    for (const [index, location] of this.locations.entries()) Object.assign(location, this.#location(index + 1));
  }

  #location(id: number): Location {
    const extras = this.#extras("marchland_location_extra", id, this.locationColumns);
    const steps = this.#list("marchland_location_steps", id).map((index) => this.steps[index]);
    const row = this.#row("marchland_board_location", id);
    const cells = {
      id: row.uint(),
      serial: row.uint(),
      key: row.text(),
      name: row.text(),
      kind: KINDS[row.uint()],
      landClass: at(CLASSES, row.optionalIndex()),
      isPassable: row.bool(),
      isOutside: row.bool(),
      isCoastal: row.bool(),
      isPopulationEstimated: row.bool(),
      point: point(row),
      areaKm2: row.double(),
      terrain: row.optionalText(),
      vegetation: row.optionalText(),
      climate: row.optionalText(),
      elevationM: row.optionalDouble(),
      population: row.optionalCount(),
      townPopulation: row.optionalCount(),
      value: row.optionalDouble(),
      country: row.optionalText(),
      owner: row.optionalText(),
      faction: at(this.factions, row.optionalIndex()),
      parent: at(this.groups, row.optionalIndex()),
      port: row.bool() ? { water: this.#byId(row.uint()), point: point(row) } : undefined,
    };
    const groups: [string, Group][] = [];
    for (let group = cells.parent; group; group = group.parent) groups.push([group.level, group]);
    const neighbours = [...new Set(steps.map((step) => step.to))];
    return Object.assign(cells, { extras, steps, neighbours, groups: dictionary(groups) });
  }

  #edge(index: number): Edge {
    const row = this.#row("marchland_board_edge", index);
    const cells = {
      index,
      a: this.#byId(row.uint()),
      b: this.#byId(row.uint()),
      kind: EDGE_KINDS[row.uint()],
      via: this.#byId(row.uint()),
      lengthKm: row.optionalDouble(),
      distanceKm: row.double(),
      distanceM: row.uint(),
      river: row.uint() || undefined,
      road: row.uint() || undefined,
      isClosed: row.bool(),
    };
    const hasShores = row.bool();
    return Object.assign(cells, {
      name: row.optionalText(),
      waterway: row.optionalText(),
      shores: hasShores ? ([point(row), point(row)] as const) : undefined,
    });
  }

  #step(index: number): Step {
    const row = this.#row("marchland_board_step", index);
    return {
      index,
      edge: this.edges[row.uint()],
      from: this.#byId(row.uint()),
      to: this.#byId(row.uint()),
      distanceM: row.uint(),
      shore: this.#byId(row.uint()),
      isByLand: row.bool(),
      isBySea: row.bool(),
      isByCanal: row.bool(),
      waterway: row.optionalText(),
    };
  }

  #group(index: number): Group {
    const children = this.#list("marchland_group_children", index).map((child) => this.groups[child]);
    const locations = this.#list("marchland_group_locations", index).map((id) => this.#byId(id));
    const row = this.#row("marchland_board_group", index);
    return {
      index,
      level: row.text(),
      key: row.text(),
      name: row.text(),
      kind: KINDS[row.uint()],
      parent: at(this.groups, row.optionalIndex()),
      children,
      locations,
    };
  }

  #faction(index: number): Faction {
    const extras = this.#extras("marchland_faction_extra", index, this.factionColumns);
    const holdings = this.#list("marchland_faction_holdings", index).map((id) => this.#byId(id));
    const row = this.#row("marchland_board_faction", index);
    return {
      index,
      key: row.text(),
      name: row.text(),
      shortName: row.text(),
      colour: row.uint(),
      capital: this.#byId(row.uint()),
      holdings,
      extras,
    };
  }

  #extras(name: string, owner: number, columns: string[]): Partial<Record<string, string>> {
    const encoder = new TextEncoder();
    const cell = (column: string): string =>
      this.#library.call(name, this.#board, owner, encoder.encode(`${column}\0`)).text();
    return dictionary(columns.map((column): [string, string] => [column, cell(column)]).filter(([, text]) => text));
  }

  /** The id 0 gives `undefined`, and only fields that may be absent have it. */
  #byId(id: number): Location {
    return this.locations[id - 1];
  }

  #row(name: string, index: number): Cursor {
    return this.#library.call(name, this.#board, index);
  }

  #list(name: string, owner: number): number[] {
    return this.#library.list(name, this.#board, owner);
  }
}
