// Keeping the site on the device. The static site always does, and a server's page if asked to.

import { hasServer, openedFromTheCopy, prefer } from "../backend/index.js";
import { every } from "../core/clock.js";
import { recall, remember } from "../core/memory.js";
import { notify } from "../core/notices.js";
import { say } from "../core/words.js";
import { allowUpdates, watchForUpdates } from "./updates.js";

const RETRY_MS = 15_000;

// There are none over plain HTTP, nor in some private windows.
const workers = /** @type {ServiceWorkerContainer | undefined} */ (navigator.serviceWorker);
const scope = new URL(".", location.href).href;
let isPythonHere = false;

/** Whether the whole site is on the device. The window gets a `kept` event when this changes. */
export let keeping = workers ? "not_yet" : "impossible";

workers?.addEventListener("controllerchange", check);
addEventListener("online", check);
// An app on a home screen may stay open for weeks.
document.addEventListener("visibilitychange", () => document.hidden || check());
every(RETRY_MS, () => keeping === "not_yet" && check());
check();

/** Python's files have arrived, so the rest can follow with nothing downloaded twice. */
export function completeTheCopy() {
  isPythonHere = true;
  check();
}

/** Erases the copy, and no game. */
export async function removeTheCopy() {
  remember("keeps", false);
  remember("was-kept", false);
  await (await registered())?.unregister();
  const own = (await caches.keys()).filter((name) => name.startsWith(`piramides ${scope} `));
  await Promise.all(own.map((name) => caches.delete(name)));
}

async function registered() {
  const registration = await workers?.getRegistration().catch(() => undefined);
  return registration?.scope === scope ? registration : undefined;
}

/** Looks for a new version, and has the service worker fill any gap in this one. */
async function check() {
  // A server's page that opens from the copy plays in the browser, so Python must be in it.
  if (hasServer && !(recall("keeps") && (isPythonHere || openedFromTheCopy))) return;
  // Registering again would queue behind an update, which takes long on a bad network.
  const register = () => workers?.register("service-worker.js", { updateViaCache: "none" });
  const registration = (await registered()) ?? (await register()?.catch(() => undefined));
  if (!registration) return;
  watchForUpdates(registration);
  if (isPythonHere || openedFromTheCopy) registration.update().catch(() => {});
  if (!isPythonHere) return;
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = ({ data: isWhole }) => {
    if (isWhole && !recall("was-kept")) notify(say("page.offline.kept"));
    if (isWhole && keeping !== "kept") prefer("browser");
    remember("was-kept", isWhole);
    keeping = isWhole ? "kept" : "not_yet";
    dispatchEvent(new Event("kept"));
    allowUpdates();
  };
  registration.active?.postMessage("complete", [port2]);
}
