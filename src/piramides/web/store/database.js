// The one IndexedDB database in which this browser keeps all that a player makes. It works in a
// page and in a worker.

/** The path of this edition. On the static site, the code is in a folder named by its hash. */
export const SITE = new URL("../..", import.meta.url).pathname.replace(/app-[0-9a-f]+\/$/, "");
/** Version 1 held only rooms' events. It is upgraded in place, so it keeps that name. */
export const DATABASE = `piramides${SITE}rooms`;
const VERSION = 2;
/** @type {IDBTransactionOptions} */
const DURABLE = { durability: "strict" };

/** Each table's key. `summaries` follows from `events`, and is in no backup. */
export const KEYS = {
  games: "room",
  results: "id",
  puzzles: "id",
  decks: "id",
  images: "id",
  events: ["room", "version"],
  summaries: "room",
};

/** @type {Promise<IDBDatabase> | undefined} */
let opened;

async function open() {
  const request = indexedDB.open(DATABASE, VERSION);
  request.onupgradeneeded = ({ oldVersion }) => {
    const { result: database, transaction } = request;
    if (oldVersion === 1 && transaction) transaction.objectStore("items").name = "events";
    for (const [name, keyPath] of Object.entries(KEYS)) {
      if (!database.objectStoreNames.contains(name)) database.createObjectStore(name, { keyPath });
    }
  };
  const database = await resultOf(request);
  database.onversionchange = () => database.close();
  return database;
}

/**
 * Does some work in a transaction, and resolves to its result once all of it is on disk.
 * @template {keyof typeof KEYS} Name
 * @template T
 * @param {Name[]} names
 * @param {IDBTransactionMode} mode
 * @param {(tables: Record<Name, IDBObjectStore>) => T | Promise<T>} work It may await only requests.
 */
export async function transact(names, mode, work) {
  const begin = async () => (await (opened ??= open())).transaction(names, mode, DURABLE);
  const transaction = await begin().catch(() => {
    opened = undefined; // Safari drops the connection of a page that has been in the background.
    return begin();
  });
  const committed = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const tables = Object.fromEntries(names.map((name) => [name, transaction.objectStore(name)]));
  const workOrAbort = async () => {
    try {
      return await work(/** @type {Record<Name, IDBObjectStore>} */ (tables));
    } catch (error) {
      if (!transaction.error) transaction.abort();
      throw error;
    }
  };
  return (await Promise.all([workOrAbort(), committed]))[0];
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
export function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * Returns the code of the error that says why storage failed.
 * @param {unknown} error
 */
export function troubleOf(error) {
  const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
  return isFull ? "storage_full" : "storage_blocked";
}
