// The owner's link for friends anywhere: opening it, and noticing that it has ended.

import { callTheServer, isThisComputer } from "../backend/index.js";
import { every } from "../core/clock.js";
import { button, closeDialogs, dialog, reportingRefusals } from "../core/controls.js";
import { copyable } from "../core/copyable.js";
import { html } from "../core/elements.js";
import { setNotices } from "../core/notices.js";
import { say } from "../core/words.js";

const MS_BETWEEN_LOOKS = 5000;

/**
 * Says who would carry the traffic, and opens the link only if the owner then agrees.
 * @param {() => unknown} [then]
 */
export async function offerTheTunnel(then) {
  const { install_command: command } = await callTheServer("describe_the_network");
  const label = say("page.tunnel.open");
  if (command) {
    const how = copyable(say("page.tunnel.command"), command);
    return void dialog(label, html("p", {}, say("page.tunnel.install")), how);
  }
  const progress = html("p", { role: "status" });
  const run = async () => {
    progress.textContent = say("tunnel.opening");
    try {
      tell(await callTheServer("switch_the_tunnel", { is_open: true }));
    } finally {
      progress.textContent = "";
    }
    closeDialogs();
    then?.();
  };
  const agree = button({
    icon: "language",
    label: say("page.tunnel.agree"),
    run,
    style: "primary",
  });
  dialog(label, html("p", {}, say("tunnel.terms")), progress, agree);
}

/**
 * Shows a notice if the link ends while a room is on screen.
 * @param {() => unknown} offerNewLinks
 * @param {AbortSignal} signal
 */
export function watchTheTunnel(offerNewLinks, signal) {
  if (signal.aborted || !isThisComputer(location.href)) return;
  /** @type {Network | undefined} */
  let known;
  const dismiss = () => setNotices("tunnel", []);
  const carryOn = () => {
    dismiss();
    return offerNewLinks();
  };
  /** @param {Network} now */
  const compare = (now) => {
    // `serve --share` opens another by itself.
    const hasMoved = known?.tunnel_url && now.tunnel_url && now.tunnel_url !== known.tunnel_url;
    if (hasMoved || (now.is_tunnel_lost && !known?.is_tunnel_lost)) {
      const run = () =>
        known?.tunnel_url || !now.can_switch ? carryOn() : offerTheTunnel(carryOn);
      const renew = button({
        icon: "share",
        label: say("page.tunnel.renew"),
        run,
        style: "primary",
      });
      setNotices("tunnel", [{ text: say("tunnel.lost"), buttons: [renew], dismiss }]);
    }
    known = now;
  };
  let isLooking = false;
  const look = async () => {
    if (isLooking) return;
    isLooking = true;
    await reportingRefusals(async () => tell(await callTheServer("describe_the_network")));
    isLooking = false;
  };
  onNetworkChange(compare, signal);
  signal.addEventListener("abort", dismiss);
  look();
  every(MS_BETWEEN_LOOKS, () => (known?.tunnel_url || known?.is_tunnel_lost) && look(), signal);
}

/**
 * @param {(network: Network) => unknown} listener Hears each new description of the network.
 * @param {AbortSignal} signal
 */
export function onNetworkChange(listener, signal) {
  const hear = (/** @type {Event} */ event) => listener(/** @type {CustomEvent} */ (event).detail);
  addEventListener("network", hear, { signal });
}

/** @param {Network} network */
function tell(network) {
  dispatchEvent(new CustomEvent("network", { detail: network }));
}
