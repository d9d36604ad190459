// The ways to play with other people.

import { callTheServer, hasServer, isServerThere } from "../backend/index.js";
import { dialog, field, form } from "../core/controls.js";
import { html } from "../core/elements.js";
import { say } from "../core/words.js";
import { isGathering } from "../store/formats.js";
import { frame, tile } from "./frame.js";

/** @returns {Page} */
export function friendsPage() {
  const about = (/** @type {string} */ way) => say(`page.friends.${way}_about`);
  const ways = html(
    "div",
    { class: "columns tight" },
    tile("people", say("page.friends.here"), about("here"), "#/new/here"),
    hasServer && tile("phone", say("page.new.phones"), about("phones"), "#/new/phones"),
    hasServer && tile("next", say("page.code.open"), about("code"), askForCode),
    hasServer && tile("screen", say("page.gathering.new"), about("gathering"), "#/gather"),
    tile("pyramid", say("page.real.title"), about("real"), "#/real"),
  );
  const limits = !hasServer && html("p", { class: "aside" }, say("page.offline.about"));
  return { element: frame(say("page.start.friends"), serverWarning(), ways, limits) };
}

/** A page that is kept on the device opens even when its server is out of reach. */
export function serverWarning() {
  const warning = html(
    "p",
    { class: "ruling", role: "status", hidden: true },
    say("page.friends.no_server"),
  );
  if (hasServer) isServerThere().then((isThere) => (warning.hidden = isThere));
  return warning;
}

function askForCode() {
  const code = html("input", {
    inputmode: "numeric",
    autocomplete: "off",
    class: "code",
    maxlength: 12,
  });
  const run = async () => {
    const { id } = await callTheServer("find_by_code", { code: code.value });
    location.hash = `#/${isGathering(id) ? "gathering" : "room"}/${id}`;
  };
  const join = { icon: "next", label: say("page.code.go"), run, style: "primary" };
  dialog(say("page.code.open"), form(join, field(say("page.code.label"), code)));
  code.focus();
}
