// Keeping the site on the device, and moving to a new version between games.

import { notify } from "../core/notices.js";
import { say } from "../core/words.js";

const RETRY_MS = 15_000;

// There are none over plain HTTP, nor in some private windows.
const workers = /** @type {ServiceWorkerContainer | undefined} */ (navigator.serviceWorker);
const wasKept = Boolean(workers?.controller);

workers?.addEventListener("controllerchange", () => {
  if (wasKept || hasAskedForUpdate) location.reload();
  else notify(say("page.offline.kept"));
});
let hasAskedForUpdate = false;
addEventListener("hashchange", updateAtHome);
updateAtHome();

/** Downloads this version whole, or the next if there is one. A failed download is tried again. */
export function keepForOffline() {
  const check = () =>
    workers
      ?.register("service-worker.js", { updateViaCache: "none" })
      .then((registration) => registration.update())
      .catch(() => {});
  check();
  setInterval(() => workers?.controller || check(), RETRY_MS);
  // An app on a home screen may stay open for weeks.
  document.addEventListener("visibilitychange", () => document.hidden || check());
  addEventListener("online", check);
}

async function updateAtHome() {
  const next = (await workers?.getRegistration())?.waiting;
  if (!next || !isAtHome()) return;
  hasAskedForUpdate = true;
  next.postMessage("take over");
}

function isAtHome() {
  return ["", "#/"].includes(location.hash);
}
