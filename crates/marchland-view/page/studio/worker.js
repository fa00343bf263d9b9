// Runs the crate `marchland-studio`, whose `Studio` lists the requests and messages, and fetches the data that it wants.

/** @import { Site } from "./site.js" */

import { onSite, unpackAll } from "./site.js";

/** @typedef {{ id: number, request: any, bytes?: Uint8Array }} Call */
/** @typedef {{ take(id: number, request: string, bytes: Uint8Array): void }} Studio */

/** The id of the worker's own requests. */
const OWN = 0;

/** @type {Site} */
let site;
/** @type {Studio} */
let studio;
/** The answer to the worker's last request. @type {any} */
let answer;
/** @type {string | undefined} */
let panic;
let hasCrashed = false;
/** The orders that have not been answered. @type {Map<number, Call>} */
const orders = new Map();
/** Those of them that wait for data. @type {Call[]} */
const postponed = [];
let building = Promise.resolve();

self.onmessage = ({ data }) => {
  site = data;
  const isReady = load().catch((error) => crash(`The compiler could not be loaded: ${error.message}.`));
  self.onmessage = ({ data }) => isReady.then(() => receive(data));
};

async function load() {
  const [[code], bindings] = await Promise.all([
    fetchParcels("the compiler", [site.compiler]),
    import(onSite(site.bindings)),
  ]);
  Object.assign(globalThis, { postFromStudio });
  await bindings.default({ module_or_path: code });
  studio = bindings.Studio.open();
  ask({ site: Object.keys(site.data) });
}

/** @param {Call} call */
function receive(call) {
  const { order, open } = call.request;
  if (order) orders.set(call.id, call);
  take(call);
  if (order || open) building = building.then(catchUp);
}

async function catchUp() {
  // Edits that have piled up during the last build arrive now, and share the next.
  await new Promise((resolve) => setTimeout(resolve));
  const trouble = await fetchWanted().catch((error) => error.message);
  postMessage({ unfetched: trouble ?? null });
  for (const call of postponed.splice(0)) {
    if (trouble) pass({ reply: call.id, error: trouble });
    else take(call);
  }
  ask("catch_up");
  if (postponed.length) return catchUp();
}

async function fetchWanted() {
  /** @type {string[]} */
  const keys = ask("wanted") ?? [];
  const files = await fetchParcels(
    "the Earth",
    keys.map((key) => site.data[key]),
  );
  for (const [index, key] of keys.entries()) ask({ data: key }, files[index]);
}

/** @param {string} what @param {Site["compiler"][]} parcels */
async function fetchParcels(what, parcels) {
  if (!parcels.length) return [];
  try {
    return await unpackAll(parcels, (done, total) => postMessage({ fetching: { what, done, total } }));
  } finally {
    postMessage({ fetching: null });
  }
}

/** @param {unknown} request @param {Uint8Array} [bytes] */
function ask(request, bytes) {
  answer = undefined;
  take({ id: OWN, request, bytes });
  return answer;
}

/** @param {Call} call */
function take({ id, request, bytes = new Uint8Array() }) {
  if (hasCrashed) return;
  try {
    studio.take(id, JSON.stringify(request), bytes);
  } catch {
    // Rust stops without a word only when it is refused memory.
    const advice = "Make the map narrower, or build it with the program.";
    crash(panic ? `That stopped on a bug in Marchland: ${panic}` : `This tab ran out of memory. ${advice}`);
  }
}

/** @param {string} text @param {Uint8Array} bytes */
function postFromStudio(text, bytes) {
  const message = JSON.parse(text);
  if (message.reply === OWN) answer = message.value;
  else if (message.panic) panic = message.panic;
  else if (message.again) postponed.push(/** @type {Call} */ (orders.get(message.again)));
  else pass(message, bytes.slice());
}

/** @param {{ reply?: number, error?: string }} message */
function pass(message, bytes = new Uint8Array()) {
  orders.delete(message.reply ?? OWN);
  postMessage({ ...message, bytes }, { transfer: [bytes.buffer] });
}

/** Nothing in its memory can be trusted after that. @param {string} reason */
function crash(reason) {
  hasCrashed = true;
  postMessage({ crash: reason });
}
