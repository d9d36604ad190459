// Keeping the screen on during a game, where the browser allows it.

let isWanted = false;
/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let lock;

// The browser lets go of the lock whenever the page is hidden.
document.addEventListener("visibilitychange", renew);
// Safari grants it only after a tap.
addEventListener("click", () => lock || renew(), { capture: true });

/** @param {boolean} wanted */
export function keepAwake(wanted) {
  if (wanted === isWanted) return;
  isWanted = wanted;
  renew();
}

function renew() {
  lock?.then((held) => held?.release());
  lock = undefined;
  if (!isWanted || document.hidden) return;
  // eslint-disable-next-line compat/compat -- Without it, the screen sleeps as usual.
  const asked = navigator.wakeLock?.request("screen").catch(() => {
    if (lock === asked) lock = undefined;
    return undefined;
  });
  lock = asked;
}
