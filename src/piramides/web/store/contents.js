// Reading the whole store, and adding to it.

import { randomText } from "../core/random.js";
import { DATABASE, resultOf, transact } from "./database.js";
import { TABLES } from "./formats.js";
import { merge } from "./merge.js";
import { reloadEverywhere } from "./tables.js";

const ROOM_ID_LENGTH = 22;
const RECORDS_BETWEEN_REPORTS = 200;

/**
 * @param {Record<string, IDBObjectStore>} tables
 * @param {(keyof Tables)[]} names
 * @returns {Promise<Contents>}
 */
export async function readTables(tables, names) {
  const reading = names.map(async (name) => [name, await resultOf(tables[name].getAll())]);
  return Object.fromEntries(await Promise.all(reading));
}

/**
 * Merges contents into the store, in one transaction: all of it is kept, or none.
 * @param {Contents} contents
 * @param {(share: number) => void} [onProgress]
 */
export async function addContents(contents, onProgress) {
  const report = await transact([...TABLES, "summaries"], "readwrite", async (tables) => {
    const here = await readTables(
      tables,
      TABLES.filter((name) => name !== "images"),
    );
    const { writes, report } = merge(here, contents, () => randomText(ROOM_ID_LENGTH));
    for (const room of report.longerGames) tables.summaries.delete(room);
    const puts = TABLES.flatMap((name) => writes[name].map((record) => ({ name, record })));
    for (const [done, { name, record }] of puts.entries()) {
      const request = tables[name].put(record);
      if (done % RECORDS_BETWEEN_REPORTS) continue;
      await resultOf(request);
      onProgress?.(done / puts.length);
    }
    return report;
  });
  const workers = new BroadcastChannel(DATABASE);
  for (const room of report.longerGames) workers.postMessage(room);
  workers.close();
  await reloadEverywhere();
  return report;
}
