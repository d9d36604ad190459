// Loading a part of the page only when it is needed, so that Home stays small.

import { Refusal, call } from "../backend/index.js";
import { recallInTab, rememberInTab } from "./memory.js";
import { say } from "./words.js";

/**
 * Awaits an `import()`. A browser never fetches a failed module again, so if it fails, this waits
 * for the network and reloads the page, once.
 * @template T
 * @param {Promise<T>} importing
 */
export async function loaded(importing) {
  const module = await importing.catch(() => null);
  const hasReloaded = recallInTab("hasReloaded");
  if (hasReloaded || !module) rememberInTab("hasReloaded", !module && !hasReloaded);
  if (module) return module;
  if (hasReloaded) throw new Refusal("not_loaded", say("page.not_loaded"));
  await call("get_the_setup");
  location.reload();
  throw Object.assign(new Refusal("reloading", say("page.loading")), { isSilent: true });
}
