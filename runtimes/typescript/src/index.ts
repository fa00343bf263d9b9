// A Marchland map in a game. It runs the Rust library as WebAssembly, so the results are the same as in any engine.

export { Board } from "./board.js";
export { MarchlandError } from "./error.js";
export { useWasm } from "./library.js";
export { type Carriage, type Cost, type Costs, type Depot, Network, type SupplyRules } from "./network.js";
export { Picker } from "./picker.js";
export type * from "./records.js";
export type { Leg, Path, Reach, Supply } from "./results.js";
