import type { Board } from "./board.js";
import type { Cursor } from "./cursor.js";
import { Handle } from "./handle.js";
import type { Location, Place, Step } from "./records.js";
import { type Path, type Reach, readPath, readReach, readSupply, type Supply } from "./results.js";

/** A whole number from 0 to 4,294,967,295, in a unit of your own. `null` or `Infinity` closes the step. */
export type Cost = number | null;

/** A cost for each of `board.steps`: as an array, or as a function that is asked about each, once. */
export type Costs = ArrayLike<Cost> | ((step: Step) => Cost);

/** How supply takes a step. `port` is between a port and the sea, and `river` between two locations on one. */
export type Carriage = "land" | "river" | "port" | "sea";

/** One side's rules for supply. */
export interface SupplyRules {
  /** Whether supply may be in a location: land that the side holds, or a sea that is not blockaded. */
  isFriendly(location: Location): boolean;
  /** What it costs to carry supply over a step. Of two ways, the cheaper is used. */
  cost(step: Step, carriage: Carriage): Cost;
  /** Whether ships load and unload at some land. Unless this is given, they do on any coast. */
  isPort?(land: Location): boolean;
  /** Whether the canal with a name is open. Unless this is given, none is. */
  isOpen?(canal: string): boolean;
}

export interface Depot {
  readonly location: Place;
  /** The cost that its supply can bear before none is left. */
  readonly strength: number;
}

// As in `marchland.h`.
const FRIENDLY = 1;
const PORT = 2;
const CARRIAGES: Carriage[] = ["land", "river", "port", "sea"];

/** The steps that one kind of traveller can take, and what each costs. It never changes. */
export class Network {
  readonly board: Board;
  readonly #handle: Handle;

  /** The map's closed borders stay closed, whatever the costs say. */
  static of(board: Board, costs: Costs): Network {
    const array = costArray(board, costs);
    return new Network(board, board.library.call("marchland_network_new", board.address, array, array.length).uint());
  }

  /** The steps that supply can take: through friendly land, along rivers, and by sea from port to port. */
  static forSupply(board: Board, rules: SupplyRules): Network {
    const flags = new Uint8Array(board.locations.length + 1);
    for (const location of board.locations) {
      const isPort = location.kind === "land" && (rules.isPort?.(location) ?? true);
      flags[location.id] = (rules.isFriendly(location) ? FRIENDLY : 0) | (isPort ? PORT : 0);
    }
    const costs = new Float64Array(CARRIAGES.length * board.steps.length);
    for (const step of board.steps) {
      for (const [index, carriage] of CARRIAGES.entries()) {
        const cost = suits(carriage, step, rules) ? rules.cost(step, carriage) : null;
        costs[CARRIAGES.length * step.index + index] = asNumber(cost);
      }
    }
    const made = board.library.call(
      "marchland_network_for_supply",
      board.address,
      flags,
      flags.length,
      costs,
      costs.length,
    );
    return new Network(board, made.uint());
  }

  private constructor(board: Board, address: number) {
    this.board = board;
    this.#handle = new Handle(board.library, "network", address);
  }

  /** A copy that finds the same long paths several times faster. Making it takes about twenty searches of the map. */
  withLandmarks(): Network {
    return new Network(this.board, this.#call("marchland_network_with_landmarks").uint());
  }

  /** A copy with every step turned round, so that costs from a place become costs to it. It has no landmarks. */
  reversed(): Network {
    return new Network(this.board, this.#call("marchland_network_reversed").uint());
  }

  /**
   * A copy with some steps dearer or closed, for wars and tolls. It shares the landmarks.
   * A step costs the greater of what is given and the network's own, so 0 leaves it as it is.
   */
  adjusted(costs: Costs): Network {
    const array = costArray(this.board, costs);
    const made = this.board.library.call("marchland_network_adjusted", this.#handle.address, array, array.length);
    return new Network(this.board, made.uint());
  }

  /** What a step costs, or `null` if it is closed. */
  cost(step: Step): Cost {
    // Another board's step would be taken for the one of this board with its index.
    this.board.idOf(step.from);
    const cost = this.#call("marchland_network_cost", step.index).double();
    return Number.isFinite(cost) ? cost : null;
  }

  /** The cheapest path, if there is one. Of equals, it has the fewest steps. */
  path(from: Place, to: Place): Path | undefined {
    const { board } = this;
    const start = board.location(board.idOf(from));
    return readPath(board, start, this.#search("marchland_search_path", start.id, board.idOf(to)));
  }

  /** The locations that some sources reach for `budget` or less. With no budget, the distance to everywhere. */
  reach(sources: Iterable<Place>, budget: number = Number.POSITIVE_INFINITY): Reach {
    const ids = Uint32Array.from(sources, (source) => this.board.idOf(source));
    return readReach(this.board, this.#search("marchland_search_reach", ids, ids.length, budget));
  }

  /** Spreads supply. Each step uses up its cost, and a location draws on the depot that leaves it most. */
  supply(depots: readonly Depot[]): Supply {
    const ids = Uint32Array.from(depots, (depot) => this.board.idOf(depot.location));
    const strengths = Float64Array.from(depots, (depot) => depot.strength);
    return readSupply(this.board, this.#search("marchland_search_supply", ids, strengths, ids.length));
  }

  /** Frees its memory now, and not when the garbage collector comes to it. Do so if you make one every turn. */
  dispose(): void {
    this.#handle.dispose();
  }

  #call(name: string, ...numbers: number[]): Cursor {
    return this.board.library.call(name, this.#handle.address, ...numbers);
  }

  #search(name: string, ...values: (number | Uint32Array | Float64Array)[]): Cursor {
    return this.board.library.call(name, this.board.search, this.#handle.address, ...values);
  }
}

/** Anything but a cost, such as the `false` of `isOpen && cost`, becomes NaN, which the library refuses. */
function asNumber(cost: Cost): number {
  if (cost === null) return Number.POSITIVE_INFINITY;
  return typeof cost === "number" ? cost : Number.NaN;
}

function costArray(board: Board, costs: Costs): Float64Array {
  if (costs instanceof Float64Array) return costs;
  const listed = typeof costs === "function" ? board.steps.map((step) => costs(step)) : Array.from(costs);
  return new Float64Array(listed.map(asNumber));
}

/** So that the rules are only asked about a carriage that a step may have. */
function suits(carriage: Carriage, step: Step, rules: SupplyRules): boolean {
  switch (carriage) {
    case "land":
      return step.isByLand;
    case "river":
      return step.isByLand && step.waterway !== undefined;
    case "port":
      return step.shore !== undefined;
    case "sea":
      return step.isBySea || (step.isByCanal && (rules.isOpen?.(step.edge.name ?? "") ?? false));
  }
}
