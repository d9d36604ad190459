// What everyone may see: the last card shown, and how near each player is to winning.

import { button, buttons, link } from "../core/controls.js";
import { html } from "../core/elements.js";
import { say } from "../core/words.js";
import { cardFigure } from "../game/cards.js";
import { confetti } from "../game/celebration.js";
import { endingView } from "../game/score.js";
import { panel } from "../game/seats.js";
import { setUpPicture } from "./set-up.js";

/** @import { Narrator } from "../game/narrator.js" */
/**
 * @typedef {object} Scoreboard
 * @property {CardsState} state
 * @property {Narrator} narrator
 * @property {string} score
 * @property {(seat: number) => unknown} look Opens a seat's hand.
 * @property {(seat: number) => unknown} openSeat
 * @property {Action[]} withdrawals
 * @property {() => unknown} [playAgain]
 * @property {Action[]} others
 */

/** @param {Scoreboard} data */
export function scoreboardView(data) {
  const [{ scores, ending }, { narrator }] = [data.state, data];
  const players = scores.map((_, seat) => player(data, seat));
  return html(
    "div",
    { class: "scoreboard" },
    html("h1", { class: "unseen", tabindex: -1 }, say("page.real.scoreboard")),
    latest(data),
    html(
      "div",
      { class: "score" },
      !ending && html("div", { class: "ending" }, ...endingView({ scores, narrator })),
      html("ul", { class: "seats players", "data-count": scores.length }, ...players),
    ),
    html("div", { class: "actions" }, ...buttons(data.others)),
  );
}

/** @param {Scoreboard} data */
function latest({ state, narrator, score, withdrawals, playAgain: run }) {
  const { outcome, ending, last_shown: shown, moves, rematch } = state;
  const [last, label] = [moves.at(-1), say("page.rematch")];
  const result = outcome ? narrator.outcome(state) : say("page.stopped");
  const headline = ending ? result : last && narrator.turn(last);
  const caption = last?.kind !== "show" && shown && narrator.name(shown.seat);
  const step = !ending && (!last ? "begin" : last.kind === "show" && "check");
  return html(
    "div",
    { class: `latest notice-spot ${outcome ? "is-won" : ""}` },
    outcome && confetti(),
    shown ? cardFigure(narrator.card(shown.card)) : !ending && setUpPicture(),
    caption && html("small", {}, say("page.real.last_shown", { name: caption })),
    headline && html("p", { class: "prompt" }, headline),
    ending && score && html("p", { class: "running-score" }, score),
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
  const [fresh, open] = [last_shown ? [last_shown.card] : [], openSeat];
  const label = say("page.real.look");
  const looking = button({ icon: "eye", label, run: () => look(seat), style: "primary" });
  looking.dataset.key = `look-${seat}`;
  const about = panel({ scores, hands, outcome, narrator, away: [], fresh, open }, seat);
  return html("li", {}, about, !ending && mine.includes(seat) && looking);
}
