// What searches find. A result is the caller's to keep.

import type { Board } from "./board.js";
import type { Cursor } from "./cursor.js";
import type { Location, Place, Step } from "./records.js";

/** The cheapest way between two locations. */
export interface Path {
  readonly cost: number;
  /** With both ends. */
  readonly locations: readonly Location[];
  readonly legs: readonly Leg[];
}

export interface Leg {
  readonly step: Step;
  /** Of this step alone. */
  readonly cost: number;
}

/** For each location that some sources reach: at what cost, from which, and by what way. */
export interface Reach {
  /** The cheapest first. */
  readonly locations: readonly Location[];
  cost(place: Place): number | undefined;
  /** The source that reaches it most cheaply. */
  source(place: Place): Location | undefined;
  /** The way back to its source, with both ends; empty if it is not reached. */
  wayBack(place: Place): Location[];
}

/** For each location that is in supply: how much arrives, from which depot, and by what line. */
export interface Supply {
  /** The best supplied first. */
  readonly locations: readonly Location[];
  /** What is left of its depot's strength: 0 at the very limit, and `undefined` out of supply. */
  level(place: Place): number | undefined;
  depot(place: Place): Location | undefined;
  /** The line back to its depot, with both ends; empty out of supply. */
  line(place: Place): Location[];
}

/** @internal */
export function readPath(board: Board, from: Location, path: Cursor): Path | undefined {
  if (!path.bool()) return undefined;
  const cost = path.uint();
  const legs = path.array((leg): Leg => {
    const [step, _to, cost] = [leg.uint(), leg.uint(), leg.uint()];
    return { step: board.steps[step], cost };
  });
  return { cost, locations: [from, ...legs.map((leg) => leg.step.to)], legs };
}

/** @internal */
export function readReach(board: Board, found: Cursor): Reach {
  const arrivals = found.array((it) => ({ id: it.uint(), amount: it.uint(), source: it.uint(), previous: it.uint() }));
  const byId = new Map(arrivals.map((arrival) => [arrival.id, arrival]));
  return {
    locations: arrivals.map(({ id }) => board.location(id)),
    cost: (place) => byId.get(board.idOf(place))?.amount,
    source(place) {
      const arrival = byId.get(board.idOf(place));
      return arrival && board.location(arrival.source);
    },
    wayBack(place) {
      const way: Location[] = [];
      for (let at = byId.get(board.idOf(place)); at; at = byId.get(at.previous)) way.push(board.location(at.id));
      return way;
    },
  };
}

/** @internal The library gives it in the same form as a reach. */
export function readSupply(board: Board, found: Cursor): Supply {
  const { locations, cost, source, wayBack } = readReach(board, found);
  return { locations, level: cost, depot: source, line: wayBack };
}
