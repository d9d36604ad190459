// What everyone may see: the last card shown, and how near each player is to winning.

import { button, link } from "../core/controls.js";
import { html } from "../core/elements.js";
import { say } from "../core/words.js";
import { cardFigure, thumbnail } from "../game/cards.js";
import { confetti } from "../game/celebration.js";
import { rowLabels, slots, slotsInWords } from "../game/slots.js";
import { setUpPicture } from "./set-up.js";

/** @import { Narrator } from "../game/narrator.js" */

/**
 * @typedef {object} ScoreboardActions
 * @property {(seat: number) => Action} look Opens a seat's hand.
 * @property {Action} withdraw
 * @property {Action | null} rematch
 * @property {Action[]} others
 */

/**
 * @param {State} state
 * @param {Narrator} narrator
 * @param {ScoreboardActions} actions
 */
export function scoreboard(state, narrator, actions) {
  const { outcome, last_shown, scores, mine, moves, rematch } = state;
  const shownBy = scores.findIndex(({ won }) => won.some((id) => id === last_shown));
  const last = moves.at(-1);
  const headline = outcome ? narrator.outcome(state) : last && narrator.turn(last);
  const caption = !last?.move.startsWith("show:") && last_shown && narrator.name(shownBy);
  const step = !last ? "begin" : !outcome && last.move.startsWith("show:") && "check";
  const latest = html(
    "div",
    { class: `latest notice-spot ${outcome ? "is-won" : ""}` },
    outcome && html("div", { class: "confetti" }, ...confetti()),
    last_shown ? cardFigure(narrator.card(last_shown)) : setUpPicture(),
    caption && html("small", {}, say("page.real.last_shown", { name: caption })),
    headline && html("p", { class: "prompt" }, headline),
    html(
      "div",
      { class: "row" },
      step && html("p", { class: "next-step" }, say(`page.real.${step}`)),
      mine.includes(shownBy) && !rematch && button(actions.withdraw),
      outcome && actions.rematch && button(actions.rematch),
      !actions.rematch && rematch && link("rematch", say("page.rematch"), `#/watch/${rematch}`),
    ),
  );
  const players = scores.map((_, seat) =>
    player(state, narrator, seat, !outcome && mine.includes(seat) && button(actions.look(seat))),
  );
  const labels = [say("page.real.rows"), ...rowLabels(scores[0])];
  const rowNames = html(
    "li",
    { class: "row-names" },
    ...labels.map((one) => html("span", {}, one)),
  );
  return html(
    "div",
    { class: "scoreboard" },
    html("h1", { class: "unseen", tabindex: -1 }, say("page.real.scoreboard")),
    latest,
    html("ul", { class: "players", "data-count": scores.length }, ...players, rowNames),
    html("div", { class: "actions" }, ...actions.others.map(button)),
  );
}

/**
 * @param {State} state
 * @param {Narrator} narrator
 * @param {number} seat
 * @param {HTMLElement | false} look
 */
function player({ scores, outcome, last_shown, hands }, narrator, seat, look) {
  const rows = slots(scores[seat], narrator, { newest: last_shown });
  rows.setAttribute("role", "img");
  rows.setAttribute("aria-label", slotsInWords(scores[seat]).join(", "));
  if (look) look.dataset.key = `look-${seat}`;
  return html(
    "li",
    { class: outcome?.winner === seat ? "seat winner" : "seat" },
    html("b", { class: "seat-name" }, html("bdi", {}, narrator.name(seat))),
    rows,
    hands &&
      html("span", { class: "held" }, ...hands[seat].map((id) => thumbnail(narrator.card(id)))),
    look,
  );
}
