// A board's records. They refer to each other, and never change. What does not apply is `undefined`.

export type Method = "grow" | "merge" | "painted";
export type Kind = "land" | "sea" | "lake";
/** A corridor is a way through a waste. */
export type LandClass = "settled" | "corridor" | "impassable";
/** A strait joins land over water, a canal joins water over land, and a route joins merged regions by sea. */
export type EdgeKind = "border" | "strait" | "canal" | "route";

/** A location, or its id. */
export type Place = Location | number;

/** The size of the map's image, and where that lies. */
export interface Grid {
  readonly width: number;
  readonly height: number;
  /** Whether its left edge meets its right. */
  readonly wraps: boolean;
  /** A PROJ string. A flat grid has none. */
  readonly proj?: string;
  /** The outer edges, in the projection's metres. */
  readonly bounds: readonly [west: number, south: number, east: number, north: number];
  /** The scale of a flat grid. */
  readonly kmPerPixel?: number;
}

/** A place on the globe, and its column and row in the image. On a flat grid, `lon` and `lat` are in the image too. */
export interface Point {
  readonly lon: number;
  readonly lat: number;
  readonly x: number;
  readonly y: number;
}

/** One tile of the board. */
export interface Location {
  /** From 1. It may change with each build, so save the key or the serial. */
  readonly id: number;
  /** Its permanent number. */
  readonly serial: number;
  /** Its permanent name. */
  readonly key: string;
  readonly name: string;
  readonly kind: Kind;
  readonly landClass?: LandClass;
  /** Land that can be entered. */
  readonly isPassable: boolean;
  /** Land beyond the playable area, which is never passable. */
  readonly isOutside: boolean;
  /** Land that touches the sea, or water that touches land. */
  readonly isCoastal: boolean;
  readonly isPopulationEstimated: boolean;
  /** Inside it, at its city if it has one: where to draw a unit. */
  readonly point: Point;
  readonly areaKm2: number;
  readonly terrain?: string;
  readonly vegetation?: string;
  readonly climate?: string;
  /** The mean, which is negative at sea. */
  readonly elevationM?: number;
  readonly population?: number;
  /** Of the town at its point. */
  readonly townPopulation?: number;
  /** On a merged map, the worth that was balanced, with a mean of 1. */
  readonly value?: number;
  /** The code of today's country. */
  readonly country?: string;
  /** The name of the state that holds it in the map's year. */
  readonly owner?: string;
  /** Its holder when a game starts. */
  readonly faction?: Faction;
  /** Its group at the lowest level. */
  readonly parent?: Group;
  readonly port?: Port;
  /** Its cells in the recipe's own columns, as `locations.csv` spells them. */
  readonly extras: Readonly<Partial<Record<string, string>>>;
  /** Every edge out of it, in order of the neighbour's id. */
  readonly steps: readonly Step[];
  /** The locations that any edge joins it to, even a closed border, each once. */
  readonly neighbours: readonly Location[];
  /** The groups that hold it, by level. */
  readonly groups: Readonly<Partial<Record<string, Group>>>;
}

export interface Port {
  /** The water that it opens on. A merged map has none. */
  readonly water?: Location;
  /** On the shore. */
  readonly point: Point;
}

/** A link between two locations, usable both ways. */
export interface Edge {
  /** Its place in `board.edges`. */
  readonly index: number;
  /** The end with the lesser id. */
  readonly a: Location;
  readonly b: Location;
  readonly kind: EdgeKind;
  /** The location that a strait or canal passes through. */
  readonly via?: Location;
  /** Of a border. */
  readonly lengthKm?: number;
  /** Between the two locations' points. */
  readonly distanceKm: number;
  /** That distance as a whole number, to make costs from. */
  readonly distanceM: number;
  /** The size of the river that is crossed, from 1. */
  readonly river?: number;
  /** The size of its road, from 1 to 3. */
  readonly road?: number;
  /** No search crosses it, whatever your costs say. */
  readonly isClosed: boolean;
  /** Of a named strait, canal, route, road or pass. */
  readonly name?: string;
  /** The navigable river that the border runs along. */
  readonly waterway?: string;
  /** Where a strait or a route meets the land of `a` and of `b`. */
  readonly shores?: readonly [Point, Point];
}

/** An edge, taken in one direction. */
export interface Step {
  /** Its place in `board.steps`, and in an array of costs. */
  readonly index: number;
  readonly edge: Edge;
  readonly from: Location;
  readonly to: Location;
  /** The edge's. */
  readonly distanceM: number;
  /** If it leads between passable land and the sea, either way, that land. */
  readonly shore?: Location;
  /** From passable land to passable land, over an open border or a strait. */
  readonly isByLand: boolean;
  /** From sea to sea, or along a route. */
  readonly isBySea: boolean;
  /** A ship can take it if your game has opened the canal, which the edge names. */
  readonly isByCanal: boolean;
  /** The navigable river that both ends lie on. */
  readonly waterway?: string;
}

/** A set of locations, such as a province or a region. */
export interface Group {
  /** Its place in `board.groups`. */
  readonly index: number;
  readonly level: string;
  readonly key: string;
  readonly name: string;
  readonly kind: Kind;
  /** Its group at the next level. */
  readonly parent?: Group;
  /** Its groups at the level below. */
  readonly children: readonly Group[];
  /** All the locations under it. */
  readonly locations: readonly Location[];
}

/** A state, a clan or a player, as it is when a game starts. */
export interface Faction {
  /** Its place in `board.factions`. */
  readonly index: number;
  readonly key: string;
  readonly name: string;
  readonly shortName: string;
  /** As `0xRRGGBB`. */
  readonly colour: number;
  readonly capital: Location;
  readonly holdings: readonly Location[];
  /** Its cells in the recipe's own columns, as `factions.csv` spells them. */
  readonly extras: Readonly<Partial<Record<string, string>>>;
}
