// Serves one version of the site from the device. `make site` puts it at the site's root, after a
// line that defines `BUILD`. A version's files are in folders named by their hash.

/* global BUILD */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const PREFIX = `piramides ${scope} `;
const CACHE = PREFIX + BUILD.version;
/** Where `backend/browser/python.js` leaves Python's files, so that none is downloaded twice. */
const DOWNLOADS = `${PREFIX}downloads`;
const NAMED_BY_HASH = /^\w+-[0-9a-f]{12}\//;
const LARGE = /\.(wasm|zip|pdf)$/;

worker.addEventListener("install", (event) => {
  // An update must be whole before it replaces anything. A first version is useful sooner without
  // the large files, which the page is downloading at this moment.
  const isUpdate = Boolean(worker.registration.active);
  event.waitUntil(fill((path) => isUpdate || !LARGE.test(path)));
  // Where it can, the browser takes the page's hundred files from the cache without asking us.
  const route = { condition: { urlPattern: `./${BUILD.app}/*` }, source: "cache" };
  /** @type {any} */ (event).addRoutes?.(route).catch(() => {});
});
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("message", (event) => {
  const [port] = event.ports;
  const answer = (/** @type {boolean} */ isWhole) => () => port.postMessage(isWhole);
  if (port) event.waitUntil(complete().then(answer(true), answer(false)));
  else event.waitUntil(stopWaitingIfAlone(event.data.despiteHiddenTabs));
});
worker.addEventListener("fetch", (event) => {
  const { url, method, mode } = event.request;
  const address = mode === "navigate" ? url.split(/[?#]/)[0].replace(/index\.html$/, "") : url;
  const path = address.slice(scope.length);
  // Anything else, such as a call to the server, goes its way as if there were no copy.
  const isOurs = !path || Object.hasOwn(BUILD.files, path) || NAMED_BY_HASH.test(path);
  if (method === "GET" && url.startsWith(scope) && isOurs)
    event.respondWith(respond(address, event.request));
});

/**
 * Gets the files that the copy lacks. It fails if one is missing or is not this version's.
 * @param {(path: string) => boolean} isWanted
 */
async function fill(isWanted) {
  const cache = await caches.open(CACHE);
  const present = new Set((await cache.keys()).map(({ url }) => url));
  const keep = async (/** @type {[string, string]} */ [path, integrity]) => {
    if (present.has(scope + path) || !isWanted(path)) return;
    const kept = NAMED_BY_HASH.test(path) && (await caches.match(path));
    // The page has just downloaded most of them, but a wrong copy must not stay in the way.
    const fetched = () =>
      fetch(path, { integrity }).catch(() => fetch(path, { integrity, cache: "reload" }));
    await cache.put(path, kept || (await fetched()));
  };
  const keepThePage = async () => {
    const page = await fetch(scope, { cache: "reload" });
    // Some hosts add to a page, so this one cannot be checked by its hash.
    if (!(await page.clone().text()).includes(BUILD.app)) throw new Error("Another version's page");
    return page;
  };
  const page = !present.has(scope) && (await keepThePage());
  await Promise.all(Object.entries(BUILD.files).map(keep));
  if (page) await cache.put(scope, page);
}

/** Makes the copy whole: after a first visit, or when something else has erased it. */
async function complete() {
  await fill(() => true);
  await caches.delete(DOWNLOADS);
}

async function takeOver() {
  const isOld = (/** @type {string} */ name) =>
    name.startsWith(PREFIX) && ![CACHE, DOWNLOADS].includes(name);
  await Promise.all((await caches.keys()).filter(isOld).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/**
 * Another tab may be in the middle of a game, and would have to reload.
 * @param {boolean} [despiteHiddenTabs]
 */
async function stopWaitingIfAlone(despiteHiddenTabs) {
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const inUse = tabs.filter((tab) => !despiteHiddenTabs || tab.visibilityState === "visible");
  if (inUse.filter(({ url }) => url.startsWith(scope)).length < 2) await worker.skipWaiting();
}

/**
 * @param {string} address
 * @param {Request} request
 */
async function respond(address, request) {
  // A file that is named by its hash is the same in any cache.
  const cacheName = NAMED_BY_HASH.test(address.slice(scope.length)) ? undefined : CACHE;
  return (await caches.match(address, { cacheName, ignoreVary: true })) ?? fetch(request);
}
