// The link that moves a seat to this device.

import { button, link } from "../core/controls.js";
import { html } from "../core/elements.js";
import { say } from "../core/words.js";
import { RoomClient } from "../room/client.js";
import { frame } from "./frame.js";

/**
 * It waits for a tap, so that a chat app's preview cannot use the link up.
 * @param {string} id
 * @param {string} secret
 * @returns {Promise<Page>}
 */
export async function claimPage(id, secret) {
  const client = new RoomClient(id);
  const route = `#/room/${id}`;
  // A second token would replace the first, and that seat would be lost.
  const isSeated =
    client.token && (await client.state().catch((error) => error.code !== "bad_token"));
  const run = async () => {
    await client.claim(secret);
    location.replace(route);
  };
  const label = say("page.transfer.accept");
  const action = isSeated
    ? link("play", label, route)
    : button({ icon: "play", label, run, style: "primary" });
  const text = html(
    "p",
    {},
    say(isSeated ? "page.transfer.already_seated" : "page.transfer.about"),
  );
  return {
    element: frame(say("page.transfer.title"), text, html("div", { class: "row" }, action)),
  };
}
