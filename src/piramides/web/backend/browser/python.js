// Downloading Pyodide and our bytecode, and starting them. `make site` lists them in `python.json`.

/** @import { PyodideInterface } from "pyodide" */

import { pause } from "../../core/clock.js";
import { SITE } from "../../store/database.js";
import { withSafeCalls } from "./apple.js";

const LIST = new URL("../../../python.json", import.meta.url);
/** Once a tab has been killed while it wrote to a cache, Chromium's caches may never answer. */
const MS_TO_WAIT_FOR_THE_CACHE = 5000;

export class StartError extends Error {
  /** @param {StartFailure} why */
  constructor(why) {
    super(why);
    this.why = why;
  }
}

/**
 * @param {(share: number) => void} onProgress Hears how much has been downloaded, from 0 to 1.
 * @returns {Promise<PyodideInterface>}
 */
export async function startPython(onProgress) {
  const { files, paths, lock, loadPyodide, createPyodideModule } = await download(onProgress).catch(
    (error) => {
      throw new StartError(error instanceof SyntaxError ? "too_old" : "not_downloaded");
    },
  );
  onProgress(1);
  // Pyodide would only warn of this, and then wait for ever.
  if (!WebAssembly.validate(files["pyodide.asm.wasm"])) throw new StartError("too_old");

  // Pyodide fetches two of the files itself. A static host may not give `.wasm` the right type.
  const networkFetch = self.fetch;
  const headers = { "Content-Type": "application/wasm" };
  self.fetch = async (url) => new Response(files[nameOf(String(url))], { headers });
  const options = {
    indexURL: new URL(".", LIST).href,
    lockFileContents: lock,
    createPyodideModule,
    env: { PYDANTIC_DISABLE_PLUGINS: "true" }, // Looking for them reads every archive.
  };
  /** @type {PyodideInterface} */
  const python = await withSafeCalls(() => loadPyodide(options)).finally(
    () => (self.fetch = networkFetch),
  );

  // A compiled extension cannot be imported from inside an archive.
  python.unpackArchive(files["extensions.zip"], "zip", { extractDir: "/lib/extensions" });
  const archives = ["libraries.zip", "piramides.zip"];
  for (const name of archives) python.FS.writeFile(`/lib/${name}`, files[name]);
  for (const name of ["extensions", ...archives])
    python.pyimport("sys").path.append(`/lib/${name}`);
  python.pyimport("piramides.offline.kernel").use(await kernel(files["kernel.wasm"]));
  const left = leaveForOffline(paths, files).catch(() => {}); // The service worker can fetch them.
  await Promise.race([left, pause(MS_TO_WAIT_FOR_THE_CACHE)]);
  return python;
}

/**
 * Stores the files that have just worked, so that the next start needs no network.
 * @param {string[]} paths
 * @param {Record<string, Uint8Array<ArrayBuffer>>} files
 */
async function leaveForOffline(paths, files) {
  for (const path of paths) {
    const url = new URL(path, LIST);
    if (await caches.match(url)) continue;
    const cache = await caches.open(`piramides ${new URL(SITE, LIST)} downloads`);
    await cache.put(url, new Response(files[nameOf(path)]));
  }
}

/** @param {(share: number) => void} onProgress */
async function download(onProgress) {
  const listing = await fetch(LIST);
  /** @type {{sizes: Record<string, number>, scripts: string[], lock: object}} */
  const { sizes, scripts, lock } = await listing.json().catch(() => Promise.reject(new Error()));
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  let received = 0;
  const count = (/** @type {number} */ bytes) => onProgress(0.99 * ((received += bytes) / total));
  const [[{ loadPyodide }, { default: createPyodideModule }], contents] = await Promise.all([
    Promise.all(scripts.map((path) => import(new URL(path, LIST).href))),
    Promise.all(Object.entries(sizes).map(([path, size]) => file(path, size, count))),
  ]);
  const [files, paths] = [Object.fromEntries(contents), Object.keys(sizes)];
  return { files, paths, lock, loadPyodide, createPyodideModule };
}

/**
 * @param {string} path
 * @param {number} size
 * @param {(bytes: number) => void} count
 * @returns {Promise<[string, Uint8Array<ArrayBuffer>]>}
 */
async function file(path, size, count) {
  const response = await fetch(new URL(path, LIST), { cache: "no-cache" });
  const reader = /** @type {ReadableStream<Uint8Array>} */ (response.body).getReader();
  const content = new Uint8Array(size);
  let filled = 0;
  for (let chunk; (chunk = (await reader.read()).value); filled += chunk.length) {
    content.set(chunk, filled);
    count(chunk.length);
  }
  if (!response.ok || filled !== size) throw new Error(`${path} did not arrive whole`);
  return [nameOf(path), content];
}

/** @param {Uint8Array<ArrayBuffer>} code */
async function kernel(code) {
  /** @type {any} */
  const { exports } = (await WebAssembly.instantiate(code)).instance;
  const start = exports.__heap_base.value;
  return {
    block: (/** @type {number} */ size) => new Uint8Array(exports.memory.buffer, start, size),
    run: (/** @type {string} */ name) => exports[name](start),
  };
}

/** @param {string} path */
function nameOf(path) {
  return path.slice(path.lastIndexOf("/") + 1);
}
