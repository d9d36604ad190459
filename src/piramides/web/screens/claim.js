// The link that moves a seat to this device.

import { ignoring } from "../backend/index.js";
import { form, link } from "../core/controls.js";
import { html } from "../core/elements.js";
import { say } from "../core/words.js";
import { Narrator } from "../game/narrator.js";
import { RoomClient } from "../room/client.js";
import { frame } from "./frame.js";

/**
 * Asks for a tap before it takes the seat, so that a chat app's preview cannot use the link up.
 * @param {string} id
 * @param {string} secret
 * @param {string} [seat]
 * @returns {Promise<Page>}
 */
export async function claimPage(id, secret, seat) {
  const client = new RoomClient(id);
  const [route, label] = [`#/room/${id}`, say("page.transfer.accept")];
  const reply = await client.call("poll_the_room").catch(ignoring("bad_token"));
  // A second token would replace the first, and that seat would be lost.
  if (reply && client.token) {
    const open = html("div", { class: "row" }, link("play", say("page.games.playing"), route));
    return {
      element: frame(
        say("page.transfer.title"),
        html("p", {}, say("page.transfer.already_seated")),
        open,
      ),
    };
  }
  const run = async () => {
    await client.claim(secret);
    location.replace(route);
  };
  const claim = form(
    { icon: "play", label, run, style: "primary" },
    html("p", {}, say("page.transfer.about")),
  );
  const isNamed = reply?.state.seats[Number(seat)] !== undefined;
  const name = reply && isNamed && new Narrator(reply.state.seats, []).name(Number(seat));
  return {
    element: frame(name ? say("page.transfer.whose", { name }) : say("page.transfer.title"), claim),
  };
}
