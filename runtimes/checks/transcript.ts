// Prints what `marchland-c/examples/transcript.rs` prints, through the npm package. Then tries what must be refused.

import { Board, type Location, MarchlandError, Network, Picker, type Point, type Step } from "marchland";

declare const process: { argv: string[] };

const JOURNEYS = 12;
const PICKS = 2000;

const folder = process.argv[2];
const board = await Board.open(folder);
const picker = await Picker.open(board, folder);
const lines: string[] = [];

const say = (...cells: unknown[]): number => lines.push(cells.map((cell) => cell ?? "-").join("|"));
const list = (items: readonly unknown[]): string => items.map((item) => `${item ?? "-"},`).join("");
const decimal = (number?: number): number | undefined => number && Math.floor(number * 1e6 + 0.5);
const point = ({ lon, lat, x, y }: Point): string => `${decimal(lon)} ${decimal(lat)} ${x} ${y}`;
const id = (location?: Location): number => location?.id ?? 0;
const indexes = (records: readonly { index: number }[]): string => list(records.map((record) => record.index));
const spread = (n: number): number => ((n * 7919) % board.locations.length) + 1;

function records(): void {
  const { grid } = board;
  say(board.name, board.method, board.year, grid.width, grid.height, grid.wraps, grid.proj);
  say(list(grid.bounds.map(decimal)), decimal(grid.kmPerPixel));
  say(list(board.levels), list(board.locationColumns), list(board.factionColumns));
  for (const it of board.locations) {
    say(it.id, it.serial, it.key, it.name, it.kind, it.landClass, point(it.point));
    say(it.isPassable, it.isOutside, it.isCoastal, it.isPopulationEstimated);
    say(it.terrain, it.vegetation, it.climate, it.country, it.owner);
    say(decimal(it.areaKm2), decimal(it.elevationM), decimal(it.value));
    say(it.population, it.townPopulation);
    say(it.faction?.index, it.groups[board.levels[0]]?.index);
    if (it.port) say(id(it.port.water), point(it.port.point));
    say(list(board.locationColumns.map((column) => it.extras[column])));
    say(indexes(it.steps), list(it.neighbours.map(id)));
    say(id(board.byKey(it.key)), id(board.bySerial(it.serial)));
  }
  for (const it of board.edges) {
    say(it.a.id, it.b.id, it.kind, id(it.via), decimal(it.lengthKm), decimal(it.distanceKm));
    say(it.distanceM, it.river ?? 0, it.road ?? 0, it.isClosed);
    say(it.name, it.waterway);
    if (it.shores) say(...it.shores.map(point));
    for (const step of board.steps.slice(2 * it.index, 2 * it.index + 2)) {
      say(step.edge.index, step.from.id, step.to.id, id(step.shore), step.waterway);
      say(step.isByLand, step.isBySea, step.isBySea || step.isByCanal);
    }
  }
  for (const it of board.groups) {
    say(it.level, it.key, it.name, it.kind, it.parent?.index);
    say(indexes(it.children), list(it.locations.map(id)));
    say(board.group(it.key)?.index);
  }
  for (const it of board.factions) {
    say(it.key, it.name, it.shortName, it.colour >> 16, (it.colour >> 8) & 255, it.colour & 255, it.capital.id);
    say(list(it.holdings.map(id)), list(board.factionColumns.map((column) => it.extras[column])));
    say(board.faction(it.key)?.index);
  }
}

function picks(): void {
  const { width, height } = board.grid;
  for (let n = 0; n < PICKS; n++)
    say(id(picker.atPixel(((n * 7919) % (width + 40)) - 20, ((n * 6007) % (height + 4)) - 2)));
  for (const { lon, lat, x, y } of board.locations.map((location) => location.point)) {
    say(id(picker.atPoint(lon, lat)), ...[...picker.toImage(lon, lat), ...picker.toPoint(x, y)].map(decimal));
  }
}

function marchingCost(step: Step): number | null {
  if (!step.isByLand && !step.shore && !step.isBySea) return null;
  return Math.floor((step.distanceM * [100, 80, 65, 50][step.edge.road ?? 0]) / 100) + 1000 * (step.to.id % 7);
}

function journeys(network: Network): void {
  for (let n = 0; n < JOURNEYS; n++) {
    const [from, to] = [spread(n), board.location(spread(n * n))];
    const path = network.path(from, to);
    say(path?.cost);
    for (const [index, leg] of path?.legs.entries() ?? [])
      say(leg.step.index, id(path?.locations[index + 1]), leg.cost);
    const reach = network.reach([from, to], path && Math.floor(path.cost / 4));
    for (const it of reach.locations) say(it.id, reach.cost(it), id(reach.source(it)), id(reach.wayBack(it)[1]));
  }
}

function supply(): void {
  const network = Network.forSupply(board, {
    isFriendly: (location) => location.id % 13 !== 0,
    isPort: (land) => land.id % 2 === 0,
    cost(step, carriage) {
      const km = Math.floor(step.distanceM / 1000);
      return { land: 10 * km, river: 3 * km, port: 500, sea: km }[carriage];
    },
  });
  say(list(board.steps.map((step) => network.cost(step))));
  const found = network.supply(
    Array.from({ length: JOURNEYS }, (_, n) => ({ location: spread(n), strength: 2000 * n })),
  );
  for (const it of found.locations) say(it.id, found.level(it), id(found.depot(it)), id(found.line(it)[1]));
}

async function refused(words: string, attempt: () => unknown): Promise<void> {
  try {
    await attempt();
  } catch (error) {
    if (error instanceof MarchlandError && error.message.includes(words)) return;
    throw error;
  }
  throw new Error(`nothing said "${words}"`);
}

records();
picks();
const marching = Network.of(board, marchingCost);
journeys(marching);
journeys(marching.reversed());
journeys(marching.withLandmarks().adjusted(({ to }) => (to.id % 11 === 0 ? null : 20_000 * (to.id % 5))));
journeys(
  Network.of(
    board,
    Uint32Array.from(board.steps, (step) => step.to.id % 3),
  ),
);
supply();
console.log(lines.join("\n"));

await refused("nowhere/tables.bin", () => Board.open("nowhere"));
await refused("not a Marchland tables.bin", () => Board.fromBytes(new ArrayBuffer(100)));
await refused("locations.png", () => Picker.fromBytes(board, new Uint8Array(0)));
await refused("is no pixel", () => picker.atPixel(Number.NaN, 0));
await refused("has 1 items", () => Network.of(board, [1]));
await refused("step 0 is -1", () => Network.of(board, () => -1));
await refused("step 0 is NaN", () => Network.of(board, () => false as unknown as number));
await refused("no location has the id 1.5", () => marching.path(1.5, 1));
await refused("not a location of this board", async () => marching.path((await Board.open(folder)).location(1), 1));
await refused("not a location of this board", async () => marching.cost((await Board.open(folder)).steps[0]));
marching.dispose();
marching.dispose();
await refused("has been disposed", () => marching.path(1, 2));
