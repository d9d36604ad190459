// Serves one version of the site from the device. `make site` puts it at the site's root, after a
// line that defines `BUILD`. A version's files are in folders named by their hash.

/* global BUILD */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const PREFIX = `piramides ${scope} `;
const CACHE = PREFIX + BUILD.version;

worker.addEventListener("install", (event) => event.waitUntil(downloadWhole()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("message", (event) => event.waitUntil(stopWaitingIfAlone()));
worker.addEventListener("fetch", (event) => {
  if (event.request.url.startsWith(scope)) event.respondWith(respond(event.request));
});

/** If any file is missing or is not this version's, the install fails and the old one stays. */
async function downloadWhole() {
  const cache = await caches.open(CACHE);
  const page = await fetch(scope, { cache: "reload" });
  // Some hosts add to a page, so this one cannot be checked by its hash.
  if (!(await page.clone().text()).includes(BUILD.app)) throw new Error("Another version's page");
  const keep = async (/** @type {[string, string]} */ [path, integrity]) => {
    const isNamedByHash = /^\w+-[0-9a-f]{12}\//.test(path);
    const kept = isNamedByHash && (await caches.match(path));
    // The page has just downloaded most of them, but a wrong copy must not stay in the way.
    const fetched = () =>
      fetch(path, { integrity }).catch(() => fetch(path, { integrity, cache: "reload" }));
    await cache.put(path, kept || (await fetched()));
  };
  await Promise.all(Object.entries(BUILD.files).map(keep));
  await cache.put(scope, page);
}

async function takeOver() {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** Another tab may be in the middle of a game, and still need the old files. */
async function stopWaitingIfAlone() {
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  if (tabs.filter(({ url }) => url.startsWith(scope)).length < 2) await worker.skipWaiting();
}

/** @param {Request} request */
async function respond(request) {
  const url = request.mode === "navigate" ? request.url.split(/[?#]/)[0] : request.url;
  const options = { cacheName: CACHE, ignoreVary: true };
  return (await caches.match(url.replace(/index\.html$/, ""), options)) ?? fetch(request);
}
