// The user's maps in the browser's own database.

/** @import { Bytes } from "./compiler.js" */

/**
 * @typedef {object} Card What is listed of a map.
 * @property {string} name
 * @property {string} recipe Its path among the files.
 * @property {string} [preset] The one that it started from, until it is changed.
 * @property {number} modified
 * @property {number} stamp Another with each change, so that a tab can tell when a second one has been at work.
 */

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/** @template Value @param {IDBRequest<Value>} request @returns {Promise<Value>} */
function outcome(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * Does some work whole or not at all.
 * @template Result
 * @param {IDBTransactionMode} mode @param {(cards: IDBObjectStore, files: IDBObjectStore) => Promise<Result>} work
 */
async function transact(mode, work) {
  database ??= open();
  const transaction = (await database).transaction(["cards", "files"], mode);
  const done = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const [result] = await Promise.all([work(transaction.objectStore("cards"), transaction.objectStore("files")), done]);
  return result;
}

function open() {
  const request = indexedDB.open("marchland-studio", 1);
  request.onupgradeneeded = () => {
    request.result.createObjectStore("cards", { keyPath: "name" });
    request.result.createObjectStore("files");
  };
  return outcome(request);
}

/** A file's key is its map's name and its path, and a list sorts after any text. @param {string} name */
const filesOf = (name) => IDBKeyRange.bound([name], [name, []]);

/** From the latest back. @returns {Promise<Card[]>} */
export async function listMaps() {
  const cards = await transact("readonly", (cards) => outcome(cards.getAll()));
  return cards.sort((a, b) => b.modified - a.modified);
}

/** @param {string} name @returns {Promise<{ card: Card, files: Map<string, Bytes> } | undefined>} */
export function readMap(name) {
  return transact("readonly", async (cards, files) => {
    const [card, keys, contents] = await Promise.all([
      outcome(cards.get(name)),
      outcome(files.getAllKeys(filesOf(name))),
      outcome(files.getAll(filesOf(name))),
    ]);
    const paths = /** @type {string[][]} */ (keys).map(([, path]) => path);
    return card && { card, files: new Map(paths.map((path, index) => [path, contents[index]])) };
  });
}

/**
 * Stores the `changed` files of a map, and gives its new card. If what is stored under its name is not as the card
 * last saw it, that stays, and all the files are stored under a free name.
 * @param {Card} card @param {Map<string, Bytes>} all @param {Iterable<string>} changed
 */
export function writeMap(card, all, changed) {
  return transact("readwrite", async (cards, files) => {
    const stored = await outcome(cards.get(card.name));
    const isOwn = stored?.stamp === card.stamp;
    const name = isOwn ? card.name : freeName(card.name, await outcome(cards.getAllKeys()));
    for (const path of isOwn ? changed : all.keys()) {
      if (all.has(path)) files.put(all.get(path), [name, path]);
      else files.delete([name, path]);
    }
    const written = { ...card, name, modified: Date.now(), stamp: Math.random() };
    cards.put(written);
    return written;
  });
}

/** @param {string} name */
export function deleteMap(name) {
  return transact("readwrite", async (cards, files) => {
    cards.delete(name);
    files.delete(filesOf(name));
  });
}

/** @param {string} wanted @param {IDBValidKey[]} taken */
function freeName(wanted, taken) {
  const stem = wanted.replace(/ \(\d+\)$/, "");
  let name = wanted;
  for (let number = 2; taken.includes(name); number++) name = `${stem} (${number})`;
  return name;
}
