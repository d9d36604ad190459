// A link for another device, as text and as a QR code.

import { callTheServer, isThisComputer } from "../backend/index.js";
import { button, reportingRefusals } from "../core/controls.js";
import { copyable } from "../core/copyable.js";
import { html, svg } from "../core/elements.js";
import { render } from "../core/render.js";
import { say } from "../core/words.js";
import { offerTheTunnel, onNetworkChange } from "./tunnel.js";

const QUIET_ZONE = 4;

/**
 * @param {string} route Such as "#/room/…". After the #, it never reaches a server's log.
 * @param {string | null} code
 */
export function sharing(route, code = null) {
  const [element, gone] = [html("div", { class: "sharing" }), new AbortController()];
  let turns = 0;
  /** @param {Network} network */
  const draw = (network) => {
    const { tunnel_url: tunnel, urls, can_switch: canSwitch } = network;
    const bases = tunnel ? [tunnel, ...urls] : urls;
    const [base, next] = [0, 1].map((later) => bases[(turns + later) % bases.length]);
    const another = () => {
      turns += 1;
      draw(network);
    };
    const openToWifi = async () =>
      draw(await callTheServer("switch_the_network", { is_open: true }));
    render(element, sharingView, {
      route,
      code,
      base: base ?? (canSwitch ? "" : ownAddress()),
      isFar: base === tunnel,
      canSwitch,
      hasTunnel: Boolean(tunnel),
      another: bases.length > 1 ? another : undefined,
      isNextFar: next === tunnel,
      openToWifi,
    });
  };
  onNetworkChange((network) => (element.isConnected ? draw(network) : gone.abort()), gone.signal);
  reportingRefusals(async () => draw(await callTheServer("describe_the_network")));
  return element;
}

/**
 * @param {object} data
 * @param {string} data.route
 * @param {string | null} data.code
 * @param {string} data.base The address on show. With none, no other device can connect yet.
 * @param {boolean} data.isFar Whether that is the tunnel's.
 * @param {boolean} data.canSwitch
 * @param {boolean} data.hasTunnel
 * @param {() => void} [data.another]
 * @param {boolean} data.isNextFar
 * @param {() => unknown} data.openToWifi
 */
function sharingView({
  route,
  code,
  base,
  isFar,
  canSwitch,
  hasTunnel,
  another,
  isNextFar,
  openToWifi,
}) {
  const invite = { icon: "language", label: say("page.tunnel.open"), run: () => offerTheTunnel() };
  const fromAnywhere = canSwitch && !hasTunnel && button(invite);
  if (!base) {
    const open = {
      icon: "phone",
      label: say("page.network.open"),
      run: openToWifi,
      style: "primary",
    };
    return [html("p", {}, say("page.network.closed")), button(open), fromAnywhere];
  }
  const switchLabel = isNextFar
    ? "page.tunnel.open"
    : isFar
      ? "page.network.wifi"
      : "page.network.another";
  const send = () => shareSheet({ title: "Pirámides", url: base + route });
  const help = [
    html("summary", {}, say("page.network.help")),
    html("p", {}, say("page.network.trouble")),
  ];
  return [
    isThisComputer(base) && html("p", { class: "ruling" }, say("page.network.only_here")),
    fromAnywhere,
    "share" in navigator &&
      button({ icon: "share", label: say("page.invite.share"), run: send, style: "primary" }),
    isFar && html("p", { class: "aside" }, say("page.tunnel.works")),
    qrCode(base + route),
    code && html("p", {}, say("page.invite.code", { address: plainAddress(base) })),
    code && html("p", { class: "code" }, spaced(code)),
    copyable(say("page.invite.link"), base + route),
    another && button({ icon: "exchange", label: say(switchLabel), run: another }),
    canSwitch && !isFar && html("details", {}, ...help),
  ];
}

/** The address that reaches the most people. */
export async function publicAddress() {
  const { tunnel_url, urls } = await callTheServer("describe_the_network");
  return tunnel_url ?? urls[0] ?? ownAddress();
}

export function ownAddress() {
  return location.href.split("#")[0];
}

/**
 * Opens the device's share sheet. Closing that rejects too, and the link can still be copied.
 * @param {ShareData} data
 */
export function shareSheet(data) {
  return navigator.share(data).catch(() => {});
}

/** @param {string} address As someone would type it. */
export function plainAddress(address) {
  return address.replace(/^\w+:\/\/|\/$/g, "");
}

/** @param {string} code */
export function spaced(code) {
  return `${code.slice(0, 3)} ${code.slice(3)}`;
}

/**
 * Makes a QR code, which is drawn when its squares arrive. The link and the code do not wait.
 * @param {string} text
 */
export function qrCode(text) {
  const element = svg("svg", {
    class: "qr",
    viewBox: "0 0 1 1",
    role: "img",
    "aria-label": say("page.invite.qr"),
  });
  reportingRefusals(async () => {
    const rows = await callTheServer("make_a_qr_code", { text });
    const squares = rows.flatMap((row, y) =>
      [...row].map((dark, x) => (dark === "1" ? `M${x} ${y}h1v1h-1z` : "")),
    );
    const size = rows.length + 2 * QUIET_ZONE;
    element.setAttribute("viewBox", `${-QUIET_ZONE} ${-QUIET_ZONE} ${size} ${size}`);
    element.append(svg("path", { d: squares.join("") }));
  });
  return element;
}
