// What takes the hand's place when it may not be seen: the backs of cards, and the curtain.

import { button, setDisabled } from "../core/controls.js";
import { html } from "../core/elements.js";
import { render } from "../core/render.js";
import { say } from "../core/words.js";
import { avatar } from "../game/avatars.js";
import { cardBack } from "../game/cards.js";
import { curtainSeat } from "./selectors.js";

/** @import { Narrator } from "../game/narrator.js" */
/** @import { RoomSession } from "./session.js" */

/**
 * @param {HTMLElement} tray
 * @param {RoomSession} session
 * @param {Narrator} narrator
 * @param {() => void} lifted Hears that the curtain has been lifted.
 */
export function drawCurtain(tray, session, narrator, lifted) {
  const [{ screen, client }, seat] = [session, curtainSeat(session.screen)];
  const curtain = seat !== null && {
    name: narrator.name(seat),
    picture: narrator.seats[seat].picture,
    lift: () => session.liftCurtain().then(lifted),
  };
  render(tray, coveredView, { curtain, isWatching: !client.token });
  const element = tray.querySelector("button.curtain");
  if (element instanceof HTMLElement) setDisabled(element, !screen.isCurtainArmed);
}

/**
 * @param {object} data
 * @param {false | {name: string, picture: string, lift: () => unknown}} data.curtain
 * @param {boolean} data.isWatching
 */
function coveredView({ curtain, isWatching }) {
  const backs = html("div", { class: "hand" }, cardBack(), cardBack(), cardBack());
  if (!curtain) return [backs, isWatching && html("p", { class: "curtain" }, say("page.watching"))];
  const label = say("page.curtain.lift", { name: curtain.name });
  const lift = button({ icon: "eye", label, run: curtain.lift, style: "primary curtain" });
  lift.prepend(avatar(curtain.picture));
  return [backs, lift];
}
