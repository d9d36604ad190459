// What takes the hand's place: the result, the curtain, or the backs of someone else's cards.

import { button, link, setDisabled } from "../core/controls.js";
import { html } from "../core/elements.js";
import { render } from "../core/render.js";
import { say } from "../core/words.js";
import { avatar } from "../game/avatars.js";
import { cardBack, cardGrid } from "../game/cards.js";
import { offerAfter, playRival } from "../rivals/games.js";
import { saveRecord } from "./actions.js";
import { curtainSeat } from "./selectors.js";

/** @import { Narrator } from "../game/narrator.js" */
/** @import { RoomSession } from "./session.js" */

/**
 * @param {HTMLElement} tray
 * @param {RoomSession} session
 * @param {TableState} state
 * @param {Narrator} narrator
 * @param {() => void} lifted Hears that the curtain has been lifted.
 */
export function drawTray(tray, session, state, narrator, lifted) {
  const [{ screen, client }, { id, outcome, options, rematch, scores }] = [session, state];
  const isWatching = !client.token;
  if (state.status !== "playing") {
    const winner = outcome && {
      sentence: narrator.outcome(state),
      cards: scores[outcome.winner].won.map((card) => narrator.card(card)),
      picture: options.simple ? state.seats[outcome.winner].picture : "",
    };
    return render(tray, resultView, {
      id,
      winner,
      offer: options.simple ? undefined : offerAfter(state.ending),
      playAgain: isWatching ? rematch : () => client.rematch(),
      save: async () => saveRecord(await client.record()),
    });
  }
  const seat = curtainSeat(screen);
  const curtain = seat !== null && {
    name: narrator.name(seat),
    picture: options.simple ? state.seats[seat].picture : "",
    lift: () => session.liftCurtain().then(lifted),
  };
  render(tray, coveredView, { curtain, isWatching });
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
  if (curtain.picture) lift.prepend(avatar(curtain.picture));
  return [backs, lift];
}

/**
 * @param {object} data
 * @param {string} data.id
 * @param {{sentence: string, cards: Card[], picture: string} | null} data.winner
 * @param {{level: string, isHarder: boolean}} [data.offer]
 * @param {(() => unknown) | string | null} data.playAgain For a spectator, the rematch to watch.
 * @param {() => unknown} data.save
 */
function resultView({ id, winner, offer, playAgain, save }) {
  const [label, style] = [say("page.rematch"), offer ? "" : "primary"];
  const result = html(
    "div",
    { class: `result ${winner?.picture ? "has-picture" : offer ? "has-offer" : ""}` },
    winner?.picture && avatar(winner.picture, true),
    winner && html("div", { class: "victory" }, winner.sentence, cardGrid(winner.cards)),
    offer && nextRival(offer),
    typeof playAgain === "function"
      ? button({ icon: "rematch", label, run: playAgain, style })
      : playAgain && link("rematch", label, `#/watch/${playAgain}`, style),
    link("graph", say("page.review.open"), `#/replay/${id}/review`),
    link("eye", say("page.replay.open"), `#/replay/${id}`),
    button({ icon: "download", label: say("page.download"), run: save, style: offer && "bare" }),
  );
  return [result];
}

/** @param {{level: string, isHarder: boolean}} offer */
function nextRival({ level, isHarder }) {
  const name = say(`rival.${level}.name`);
  const label = say(isHarder ? "page.rival.next" : "page.rival.gentler", { name });
  const element = button({ ...playRival(level), label, style: "primary offer" });
  element.prepend(avatar(level));
  return element;
}
