import { MarchlandError } from "./error.js";
import { asBytes, readFileIn } from "./files.js";
import { Library } from "./library.js";
import type { Edge, Faction, Grid, Group, Location, Method, Place, Step } from "./records.js";
import { Tables } from "./tables.js";

/** A map's records, as they are when a game starts. It needs no disposing. */
export class Board {
  /** The name of the recipe that built it. */
  readonly name: string;
  readonly method: Method;
  readonly year: number;
  readonly grid: Grid;
  /** In id order, so the first has the id 1. */
  readonly locations: readonly Location[];
  readonly edges: readonly Edge[];
  /** Each edge from `a` to `b`, and then back. */
  readonly steps: readonly Step[];
  /** From the lowest level up. */
  readonly groups: readonly Group[];
  readonly factions: readonly Faction[];
  /** The levels of groups, from the lowest up. */
  readonly levels: readonly string[];
  /** The names of the recipe's own columns. */
  readonly locationColumns: readonly string[];
  readonly factionColumns: readonly string[];
  /** @internal */
  readonly library: Library;
  /** @internal */
  readonly address: number;
  /** @internal The one search that the board's networks share, since JavaScript runs one at a time. */
  readonly search: number;
  readonly #byKey: Map<string, Location>;
  readonly #bySerial: Map<number, Location>;
  readonly #groups: Map<string, Group>;
  readonly #factions: Map<string, Faction>;

  /** Reads the `tables.bin` of a package: from a folder in Node, and from an address in a browser. */
  static async open(folder: string | URL): Promise<Board> {
    return Board.fromBytes(await readFileIn(folder, "tables.bin"));
  }

  /** Takes the bytes of a `tables.bin`. */
  static async fromBytes(tables: Uint8Array | ArrayBuffer): Promise<Board> {
    return new Board(await Library.start(), asBytes(tables));
  }

  private constructor(library: Library, bytes: Uint8Array) {
    this.library = library;
    this.address = library.call("marchland_board_from_bytes", bytes, bytes.byteLength).uint();
    this.search = library.call("marchland_search_new").uint();
    const tables = new Tables(library, this.address);
    this.name = tables.name;
    this.method = tables.method;
    this.year = tables.year;
    this.grid = tables.grid;
    this.locations = tables.locations;
    this.edges = tables.edges;
    this.steps = tables.steps;
    this.groups = tables.groups;
    this.factions = tables.factions;
    this.levels = tables.levels;
    this.locationColumns = tables.locationColumns;
    this.factionColumns = tables.factionColumns;
    this.#byKey = new Map(this.locations.map((location) => [location.key, location]));
    this.#bySerial = new Map(this.locations.map((location) => [location.serial, location]));
    this.#groups = new Map(this.groups.map((group) => [group.key, group]));
    this.#factions = new Map(this.factions.map((faction) => [faction.key, faction]));
  }

  /** The location with an id or a key. Throws if there is none. */
  location(idOrKey: number | string): Location {
    const isKey = typeof idOrKey === "string";
    const found = isKey ? this.#byKey.get(idOrKey) : this.locations[idOrKey - 1];
    if (found) return found;
    throw new MarchlandError("argument", `no location has the ${isKey ? "key" : "id"} ${idOrKey}`);
  }

  byKey(key: string): Location | undefined {
    return this.#byKey.get(key);
  }

  bySerial(serial: number): Location | undefined {
    return this.#bySerial.get(serial);
  }

  group(key: string): Group | undefined {
    return this.#groups.get(key);
  }

  faction(key: string): Faction | undefined {
    return this.#factions.get(key);
  }

  /** @internal WebAssembly would take a fraction or another board's id for one of this board's. */
  idOf(place: Place): number {
    if (typeof place === "number") return this.location(place).id;
    if (place && this.locations[place.id - 1] === place) return place.id;
    throw new MarchlandError("argument", `${place?.key ?? place} is not a location of this board`);
  }
}
