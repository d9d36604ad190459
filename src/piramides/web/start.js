// Runs before the page's modules, in syntax that any browser reads, so that a page which cannot
// start says why. The oldest browsers are those of `browserslist` in package.json.

(function () {
  var SLOW_MS = 700;
  var RELOAD_MS = 3000;
  var STALLED_MS = 30000;
  var folder = /** @type {HTMLScriptElement} */ (document.currentScript).src.replace(/[^/]*$/, "");

  /** @param {string} id */
  function show(id) {
    var message = document.getElementById(id);
    if (message) message.removeAttribute("hidden");
    return Boolean(message);
  }

  var isRecent =
    "HTMLDialogElement" in window &&
    "TextDecoderStream" in window &&
    "at" in Array.prototype &&
    CSS.supports("translate", "1px");
  if (!isRecent) return show("too-old");

  setTimeout(show, SLOW_MS, "connecting");
  var modules = document.createElement("script");
  modules.type = "module";
  modules.src = folder + "main.js";
  // A browser never fetches a failed module again, so only a reload can mend it.
  var stalled = setTimeout(reloadWhenReachable, STALLED_MS);
  modules.onload = function () {
    clearTimeout(stalled);
  };
  modules.onerror = reloadWhenReachable;
  document.head.appendChild(modules);

  // Reloading while offline would swap this page for the browser's own error page.
  function reloadWhenReachable() {
    if (!show("connecting")) return;
    setTimeout(function () {
      var probe = new Image();
      probe.onload = function () {
        location.reload();
      };
      probe.onerror = reloadWhenReachable;
      probe.src = folder + "icon.svg?" + Date.now();
    }, RELOAD_MS);
  }
})();
