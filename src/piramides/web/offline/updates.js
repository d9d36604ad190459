// Moving to a new version that has been downloaded, at a moment when a reload disturbs nobody.
//
// Chromium first stops the old service worker. A request or a message at that moment starts it
// again, and the change is put off however often we ask. So we ask only when the page is quiet.

import { hasServer, openedFromTheCopy } from "../backend/index.js";
import { after } from "../core/clock.js";
import { keptGame } from "../store/games.js";

/** For a screen that has just opened to fetch its parts. */
const MS_TO_SETTLE = 1000;

/** @type {ServiceWorkerRegistration | undefined} */
let registration;
let isAllowed = false;
let cancelLook = () => {};

addEventListener("hashchange", () => isAllowed && lookSoon());

/** @param {ServiceWorkerRegistration} own */
export function watchForUpdates(own) {
  if (registration) return;
  registration = own;
  let isFirstVersion = !openedFromTheCopy && !own.active;
  navigator.serviceWorker.addEventListener("controllerchange", () => {
    if (!isFirstVersion) location.reload();
    isFirstVersion = false;
  });
}

/** The page's start, and Python's, have no more to ask of the service worker. */
export function allowUpdates() {
  if (!isAllowed) lookSoon();
  isAllowed = true;
}

function lookSoon() {
  cancelLook();
  cancelLook = after(MS_TO_SETTLE, () => {
    const isAtHome = ["", "#/"].includes(location.hash);
    // The download may end, or another tab may close, only once Home is on screen.
    if (isAtHome) lookSoon();
    // An old page may not understand an upgraded server, so the server's rooms do not wait.
    if (document.hidden || !(isAtHome || isInAServersRoom())) return;
    // Each invitation opens one more tab, so a server's page cannot wait for the forgotten ones.
    registration?.waiting?.postMessage({ despiteHiddenTabs: hasServer });
  });
}

function isInAServersRoom() {
  const [, room] = /^#\/(?:room|watch|seat)\/([\w-]+)/.exec(location.hash) ?? [];
  return hasServer && Boolean(room) && keptGame(room)?.backend !== "browser";
}
