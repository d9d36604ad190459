// What everyone may see: the last card shown, and how near each player is to winning.

import { button, buttons, link } from "../core/controls.js";
import { html } from "../core/elements.js";
import { say } from "../core/words.js";
import { cardFigure, thumbnail } from "../game/cards.js";
import { confetti } from "../game/celebration.js";
import { rowLabels, slots, slotsInWords } from "../game/slots.js";
import { setUpPicture } from "./set-up.js";

/** @import { Narrator } from "../game/narrator.js" */
/**
 * @typedef {object} Scoreboard
 * @property {CardsState} state
 * @property {Narrator} narrator
 * @property {(seat: number) => unknown} look Opens a seat's hand.
 * @property {(seat: number) => unknown} openSeat
 * @property {Action[]} withdrawals
 * @property {() => unknown} [playAgain]
 * @property {Action[]} others
 */

/** @param {Scoreboard} data */
export function scoreboardView(data) {
  const { scores } = data.state;
  const labels = [say("page.real.rows"), ...rowLabels(scores[0])].map((one) =>
    html("span", {}, one),
  );
  const players = scores.map((_, seat) => player(data, seat));
  const board = html(
    "div",
    { class: "scoreboard" },
    html("h1", { class: "unseen", tabindex: -1 }, say("page.real.scoreboard")),
    latest(data),
    html(
      "ul",
      { class: "players", "data-count": scores.length },
      ...players,
      html("li", { class: "row-names" }, ...labels),
    ),
    html("div", { class: "actions" }, ...buttons(data.others)),
  );
  return [board];
}

/** @param {Scoreboard} data */
function latest({ state, narrator, withdrawals, playAgain: run }) {
  const { outcome, ending, last_shown: shown, moves, rematch } = state;
  const [last, label] = [moves.at(-1), say("page.rematch")];
  const result = outcome ? narrator.outcome(state) : say("page.stopped");
  const headline = ending ? result : last && narrator.turn(last);
  const caption = last?.kind !== "show" && shown && narrator.name(shown.seat);
  const step = !ending && (!last ? "begin" : last.kind === "show" && "check");
  return html(
    "div",
    { class: `latest notice-spot ${outcome ? "is-won" : ""}` },
    outcome && html("div", { class: "confetti" }, ...confetti()),
    shown ? cardFigure(narrator.card(shown.card)) : !ending && setUpPicture(),
    caption && html("small", {}, say("page.real.last_shown", { name: caption })),
    headline && html("p", { class: "prompt" }, headline),
    html(
      "div",
      { class: "row" },
      step && html("p", { class: "next-step" }, say(`page.real.${step}`)),
      ...buttons(withdrawals),
      ending && run && button({ icon: "rematch", label, run, style: "primary" }),
      !run && rematch && link("rematch", label, `#/watch/${rematch}`),
    ),
  );
}

/**
 * @param {Scoreboard} data
 * @param {number} seat
 */
function player({ state, narrator, look, openSeat }, seat) {
  const { scores, outcome, ending, last_shown, hands, mine } = state;
  const about = {
    type: "button",
    class: "about",
    "data-key": `seat-${seat}`,
    "aria-label": [narrator.fullName(seat), ...slotsInWords(scores[seat])].join(", "),
    onclick: () => openSeat(seat),
  };
  const held = hands?.[seat].map((id) => thumbnail(narrator.card(id)));
  const label = say("page.real.look");
  const looking = button({ icon: "eye", label, run: () => look(seat), style: "primary" });
  looking.dataset.key = `look-${seat}`;
  return html(
    "li",
    { class: outcome?.winner === seat ? "seat winner" : "seat" },
    html(
      "button",
      about,
      html("b", { class: "seat-name" }, html("bdi", {}, narrator.name(seat))),
      slots(scores[seat], narrator, { newest: last_shown?.card }),
      held && html("span", { class: "held" }, ...held),
    ),
    !ending && mine.includes(seat) && looking,
  );
}
