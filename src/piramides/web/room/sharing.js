// A link for another device, as text and as a QR code.

import { connection } from "../backend/index.js";
import { button, reportingRefusals } from "../core/controls.js";
import { copyable } from "../core/copyable.js";
import { html, svg } from "../core/elements.js";
import { say } from "../core/words.js";

const QUIET_ZONE = 4;

/**
 * @param {string} route Such as "#/room/…". After the #, it never reaches a server's log.
 * @param {string | null} code
 */
export function sharing(route, code = null) {
  const element = html("div", { class: "sharing" });
  /** @param {Network} network */
  const draw = ({ urls, can_switch }, chosen = urls[0]) => {
    if (can_switch && !urls.length) {
      const run = async () =>
        draw(await connection("server").call("switch_the_network", { is_open: true }));
      const open = button({
        icon: "phone",
        label: say("page.network.open"),
        run,
        style: "primary",
      });
      return element.replaceChildren(html("p", {}, say("page.network.closed")), open);
    }
    const base = chosen ?? location.href.split("#")[0];
    const isOnlyHere = /\/\/(localhost|127\.0\.0\.1)\b/.test(base);
    const another = urls[(urls.indexOf(base) + 1) % urls.length];
    const parts = [
      isOnlyHere && html("p", { class: "ruling" }, say("page.network.only_here")),
      qrCode(base + route),
      code &&
        html("p", {}, say("page.invite.code", { address: base.replace(/^\w+:\/\/|\/$/g, "") })),
      code && html("p", { class: "code" }, `${code.slice(0, 3)} ${code.slice(3)}`),
      copyable(say("page.invite.link"), base + route),

      urls.length > 1 &&
        button({
          icon: "exchange",
          label: say("page.network.another"),
          run: () => draw({ urls, can_switch }, another),
        }),
      can_switch &&
        html(
          "details",
          {},
          html("summary", {}, say("page.network.help")),
          html("p", {}, say("page.network.trouble")),
        ),
    ];
    element.replaceChildren(...html("div", {}, ...parts).childNodes);
  };
  reportingRefusals(async () => draw(await connection("server").call("describe_the_network")));
  return element;
}

/**
 * Makes a QR code, which is drawn when its squares arrive. The link and the code do not wait.
 * @param {string} text
 */
function qrCode(text) {
  const element = svg("svg", {
    class: "qr",
    viewBox: "0 0 1 1",
    role: "img",
    "aria-label": say("page.invite.qr"),
  });
  reportingRefusals(async () => {
    const rows = await connection("server").call("make_a_qr_code", { text });
    const squares = rows.flatMap((row, y) =>
      [...row].map((dark, x) => (dark === "1" ? `M${x} ${y}h1v1h-1z` : "")),
    );
    const size = rows.length + 2 * QUIET_ZONE;
    element.setAttribute("viewBox", `${-QUIET_ZONE} ${-QUIET_ZONE} ${size} ${size}`);
    element.append(svg("path", { d: squares.join("") }));
  });
  return element;
}
