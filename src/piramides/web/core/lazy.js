// Loading a part of the page only when it is needed, so that Home stays small.

import { Refusal, call } from "../backend/index.js";
import { html } from "./elements.js";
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

/** @type {Record<string, Promise<unknown>>} */
const stylesheets = {};

/**
 * Awaits an `import()` together with the stylesheet that it needs.
 * @template T
 * @param {string} name Of a file in `styles/`.
 * @param {Promise<T>} importing
 */
export async function styled(name, importing) {
  stylesheets[name] ??= new Promise((onload, onerror) => {
    const { href } = new URL(`../styles/${name}.css`, import.meta.url);
    document.head.append(html("link", { rel: "stylesheet", href, onload, onerror }));
  });
  return (await Promise.all([importing, stylesheets[name]]))[0];
}
