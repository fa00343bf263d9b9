// Edits for the benchmark: a seeded mix, spread over a map.

const KINDS = ["split", "join", "override"];
/** A smaller location might not be large enough to split. */
const LEAST_KM2 = 1500;

/** Marsaglia's xorshift, as shares from 0 to 1. */
function chance(seed) {
  let state = seed;
  return () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) / 2 ** 32;
  };
}

/** Pairs of neighbours in one province, without end. No location is in two of them. */
export function* pairs({ locations, edges }, seed) {
  const next = chance(seed);
  const used = new Set();
  const isFit = (end) => end.class === "settled" && end.area_km2 > LEAST_KM2 && !used.has(end);
  for (;;) {
    const { a, b, kind } = edges[Math.floor(next() * edges.length)];
    const ends = [locations[a - 1], locations[b - 1]];
    if (kind !== "border" || !ends.every(isFit) || ends[0].parent !== ends[1].parent) continue;
    for (const end of ends) used.add(end);
    yield ends;
  }
}

/** So many entries of a recipe, of each kind in turn. */
export function entries(supply, count) {
  return Array.from({ length: count }, (_, index) => {
    const [first, second] = supply.next().value.map(({ key }) => `"${key}"`);
    return {
      split: `\n[[edits]]\nsplit = ${first}\n`,
      join: `\n[[edits]]\njoin = [${first}, ${second}]\n`,
      override: `\n[[overrides]]\nplace = ${first}\nterrain = "hills"\npopulation = ${1000 + index}\n`,
    }[KINDS[index % KINDS.length]];
  }).join("");
}

/** For each kind, the page's command on the keys of two neighbours. */
export const COMMANDS = {
  split: ([key]) => ({ add: { tool: "split", key } }),
  join: (keys) => ({ add: { tool: "join", keys } }),
  override: ([key]) => ({ add: { tool: "override", keys: [key], columns: { vegetation: "ice", population: 1234 } } }),
};
