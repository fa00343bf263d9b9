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

/** A location that still lacks what refers to other locations. */
interface Draft {
  location: { -readonly [Field in keyof Location]: Location[Field] };
  harbour?: { water: number; point: Point };
}

const EMPTY: Readonly<Record<string, never>> = Object.freeze(Object.create(null));

/** With no prototype, so that a column may have any name. */
function dictionary<T>(entries: [string, T][]): Partial<Record<string, T>> {
  return entries.length === 0 ? EMPTY : Object.setPrototypeOf(Object.fromEntries(entries), null);
}

/** A group and those above it, by level. */
function lineageOf(lowest: Group): Location["groups"] {
  const levels: [string, Group][] = [];
  for (let group: Group | undefined = lowest; group; group = group.parent) levels.push([group.level, group]);
  return dictionary(levels);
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
  readonly #strings = new Map<string, number>();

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

    // Records refer to each other in circles. Groups and factions are few, so they are made empty and filled last.
    this.groups = times(groups, () => ({}) as Group);
    this.factions = times(factions, () => ({}) as Faction);
    const drafts = times(locations, (index) => this.#location(index + 1));
    this.locations = drafts.map(({ location }) => location);
    this.edges = times(edges, (index) => this.#edge(index));
    this.steps = times(steps, (index) => this.#step(index));
    for (const [index, group] of this.groups.entries()) Object.assign(group, this.#group(index));
    for (const [index, faction] of this.factions.entries()) Object.assign(faction, this.#faction(index));

    const lineages = this.groups.map(lineageOf);
    for (const { location, harbour } of drafts) {
      location.port = harbour && { water: this.#byId(harbour.water), point: harbour.point };
      location.steps = this.#list("marchland_location_steps", location.id).map((index) => this.steps[index]);
      location.neighbours = [...new Set(location.steps.map((step) => step.to))];
      location.groups = at(lineages, location.parent?.index) ?? EMPTY;
    }
  }

  #location(id: number): Draft {
    const extras = this.#extras("marchland_location_extra", id, this.locationColumns);
    const row = this.#row("marchland_board_location", id);
    const location: Draft["location"] = {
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
      port: undefined,
      extras,
      steps: [],
      neighbours: [],
      groups: EMPTY,
    };
    return { location, harbour: row.bool() ? { water: row.uint(), point: point(row) } : undefined };
  }

  #edge(index: number): Edge {
    const row = this.#row("marchland_board_edge", index);
    return {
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
      name: row.optionalText(),
      waterway: row.optionalText(),
      shores: row.bool() ? [point(row), point(row)] : undefined,
    };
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
    const cell = (column: string): string => this.#library.ask(name, this.#board, owner, this.#string(column)).text();
    return dictionary(columns.map((column): [string, string] => [column, cell(column)]).filter(([, text]) => text));
  }

  /** A column's name is put in the library's memory once, and not for each row. */
  #string(text: string): number {
    const address = this.#strings.get(text) ?? this.#library.copy(new TextEncoder().encode(`${text}\0`));
    this.#strings.set(text, address);
    return address;
  }

  /** The id 0 gives `undefined`, and only fields that may be absent have it. */
  #byId(id: number): Location {
    return this.locations[id - 1];
  }

  #row(name: string, index: number): Cursor {
    return this.#library.ask(name, this.#board, index);
  }

  #list(name: string, owner: number): number[] {
    return this.#library.list(name, this.#board, owner);
  }
}
