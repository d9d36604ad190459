// IndexedDB, with promises. It works in a page and in a worker.

/**
 * Makes the function that runs a transaction on a database of one store. That resolves to the
 * work's result once the transaction is on disk.
 * @param {string} name
 * @param {string | string[]} keyPath
 */
export function transactions(name, keyPath) {
  /** @type {Promise<IDBDatabase> | undefined} */
  let opened;

  const open = async () => {
    const request = indexedDB.open(name, 1);
    request.onupgradeneeded = () => request.result.createObjectStore("items", { keyPath });
    const database = await resultOf(request);
    database.onversionchange = () => database.close();
    return database;
  };

  /** @param {IDBTransactionMode} mode */
  const begin = async (mode) => {
    try {
      return (await (opened ??= open())).transaction("items", mode, { durability: "strict" });
    } catch {
      // Safari drops the connection of a page that has been in the background.
      return (await (opened = open())).transaction("items", mode, { durability: "strict" });
    }
  };

  /**
   * @template T
   * @param {IDBTransactionMode} mode
   * @param {(store: IDBObjectStore) => T | Promise<T>} work It may await only the store's requests.
   */
  return async (mode, work) => {
    const transaction = await begin(mode);
    const committed = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const [result] = await Promise.all([work(transaction.objectStore("items")), committed]);
    return result;
  };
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
