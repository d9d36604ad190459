// Keeping the site on the device, and moving to a new version between games.

import { every } from "../core/clock.js";
import { recall, remember } from "../core/memory.js";
import { notify } from "../core/notices.js";
import { say } from "../core/words.js";

const RETRY_MS = 15_000;

// There are none over plain HTTP, nor in some private windows.
const workers = /** @type {ServiceWorkerContainer | undefined} */ (navigator.serviceWorker);
const wasKept = Boolean(workers?.controller);
let hasAskedForUpdate = false;
let isPythonHere = false;

/** Whether the whole site is on the device. The window gets a `kept` event when this changes. */
export let keeping = workers ? "not_yet" : "impossible";

workers?.addEventListener("controllerchange", () => {
  if (wasKept || hasAskedForUpdate) location.reload();
  else check();
});
addEventListener("hashchange", updateAtHome);
addEventListener("online", check);
// An app on a home screen may stay open for weeks.
document.addEventListener("visibilitychange", () => document.hidden || check());
every(RETRY_MS, () => keeping === "not_yet" && check());
updateAtHome();
check();

/** Python's files have arrived, so the rest can follow with nothing downloaded twice. */
export function completeTheCopy() {
  isPythonHere = true;
  check();
}

/** Looks for a new version, and has the service worker fill any gap in this one. */
function check() {
  workers
    ?.register("service-worker.js", { updateViaCache: "none" })
    .then((registration) => (isPythonHere ? registration.update() : registration))
    .catch(() => {});
  if (!isPythonHere) return;
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = ({ data: isWhole }) => {
    if (isWhole && !recall("was-kept")) notify(say("page.offline.kept"));
    remember("was-kept", isWhole);
    keeping = isWhole ? "kept" : "not_yet";
    dispatchEvent(new Event("kept"));
  };
  workers?.controller?.postMessage("complete", [port2]);
}

async function updateAtHome() {
  const next = (await workers?.getRegistration())?.waiting;
  if (!next || !["", "#/"].includes(location.hash)) return;
  hasAskedForUpdate = true;
  next.postMessage("take over");
}
