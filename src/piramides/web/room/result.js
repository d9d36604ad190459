// The end of a game: who won and how, everyone's cards, and what to do next.

import { button, link } from "../core/controls.js";
import { html } from "../core/elements.js";
import { styled } from "../core/lazy.js";
import { render } from "../core/render.js";
import { colourName, say } from "../core/words.js";
import { avatar, reaction } from "../game/avatars.js";
import { cardFigure, describe, thumbnail } from "../game/cards.js";
import { confetti } from "../game/celebration.js";
import { endingKey } from "../game/limit.js";
import { menuAction, rulesAction } from "../game/menu.js";
import { offerAfter, playRival } from "../rivals/games.js";
import { menuExtras, saveRecord } from "./actions.js";
import { phraseActions } from "./phrases.js";
import { runningScore } from "./prompts.js";

/** @import { Narrator } from "../game/narrator.js" */
/** @import { RoomSession } from "./session.js" */
/**
 * @typedef {object} ResultFacts
 * @property {Pick<TableState, "id" | "outcome" | "scores" | "hands" | "rematch" | "limit">} game
 * @property {Narrator} narrator
 * @property {string} resignations
 * @property {string} score
 * @property {string | null} gathering
 * @property {Action[]} speaking
 * @property {{level: string, isHarder: boolean}} [offer]
 * @property {() => unknown} [playAgain] A spectator cannot.
 * @property {Action} menu
 * @property {HTMLElement} hindsight
 */

/**
 * Loads what the coach adds to a result. Small children's has no reading, and any does without it.
 * @param {State} state
 */
export async function hindsightOf({ options }) {
  if (!options.simple) return styled("review", import("../game/hindsight.js")).catch(() => {});
}

export class Result {
  element = html("div", { class: "result" });
  #hindsight = html("div", { class: "hindsight", "aria-live": "polite" });
  #session;

  /** @param {RoomSession} session */
  constructor(session) {
    this.#session = session;
  }

  /**
   * @param {TableState} state
   * @param {Narrator} narrator
   */
  show(state, narrator) {
    const [session, { id, outcome, scores, hands, rematch, options }] = [this.#session, state];
    const { client } = session;
    const save = async () => saveRecord(await client.record());
    const download = { icon: "download", label: say("page.download"), run: save };
    render(this.element, resultView, {
      game: { id, outcome, scores, hands, rematch, limit: state.limit },
      narrator,
      resignations: lastResignation(state, narrator),
      score: runningScore(session.screen, narrator),
      gathering: state.gathering,
      speaking: phraseActions(session, state),
      offer: options.simple || state.gathering ? undefined : offerAfter(state.ending),
      playAgain: client.token ? () => client.rematch() : undefined,
      menu: menuAction(() => [rulesAction(state.rules), download, ...menuExtras(session, state)]),
      hindsight: this.#hindsight,
    });
    hindsightOf(state).then((module) => module?.show(this.#hindsight, client, state, narrator));
  }
}

/**
 * @param {TableState} state
 * @param {Narrator} narrator
 */
function lastResignation({ seats, news }, narrator) {
  const seat = seats.findIndex(({ resigned, stand_in }) => resigned && !stand_in);
  const wasLate = news.some((one) => one.kind === "timed_out" && one.seat === seat);
  return seat < 0 ? "" : narrator.about(seat, `page.result.${wasLate ? "timed_out" : "resigned"}`);
}

/** @param {ResultFacts} facts */
function resultView(facts) {
  const { outcome, scores } = facts.game;
  const isWinner = (/** @type {number} */ seat) => Number(seat === outcome?.winner);
  const seats = [...scores.keys()].sort(
    (one, other) =>
      isWinner(other) - isWinner(one) || scores[other].won.length - scores[one].won.length,
  );
  const winner = outcome && facts.narrator.seats[outcome.winner];
  const hasAPersonWon = winner?.kind === "human" && !winner.resigned;
  const isForTheReader = [outcome?.winner, null].includes(facts.narrator.you);
  return [
    hasAPersonWon && isForTheReader && confetti(),
    verdict(facts),
    html(
      "ol",
      { class: seats.length > 3 ? "standings crowded" : "standings", tabindex: 0 },
      ...seats.map((seat) => standing(facts, seat)),
    ),
    whatNext(facts),
  ];
}

/** @param {ResultFacts} facts */
function verdict({ game: { outcome, scores, limit }, narrator, resignations, gathering }) {
  const heading = (/** @type {string} */ text) => html("h1", { tabindex: -1 }, text);
  if (!outcome)
    return html(
      "header",
      {},
      heading(say("page.result.stopped")),
      html("p", {}, say(gathering ? "page.gathering.stopped" : "page.stopped")),
    );
  const { winner } = outcome;
  const { won, winning_cards: winning } = scores[winner];
  const cards = winning.length ? winning : won;
  const how =
    outcome.reason === "resigned"
      ? resignations
      : say(`page.result.how.${endingKey(outcome, limit)}`, {
          count: cards.length,
          colour: colourName(narrator.card(cards[0]).frame),
        });
  const speaker = [winner, ...scores.keys()].find((seat) => narrator.rivalAt(seat));
  const rival = speaker === undefined ? null : narrator.rivalAt(speaker);
  return html(
    "header",
    {},
    html(
      "div",
      { class: "podium" },
      avatar(narrator.seats[winner].picture, true),
      cards.length > 0 && cardFigure(narrator.card(String(scores[winner].won.at(-1)))),
    ),
    heading(narrator.about(winner, "page.result.wins")),
    html("p", {}, how),
    rival && reaction(rival, speaker === winner ? "won" : "lost"),
  );
}

/**
 * @param {ResultFacts} facts
 * @param {number} seat
 */
function standing({ game: { outcome, scores, hands }, narrator }, seat) {
  const { won, races, winning_cards: winning } = scores[seat];
  const wasNear = !winning.length && races.some(({ have, need }) => have && have + 1 === need);
  /** @type {(key: string, ids: string[]) => HTMLElement | false} */
  const row = (key, ids) => {
    const cards = ids.map((id) => {
      const element = thumbnail(narrator.card(id));
      element.classList.toggle("winning", winning.includes(id));
      element.setAttribute("role", "img");
      element.setAttribute("aria-label", describe(narrator.card(id)));
      return element;
    });
    const label = html("small", {}, say(`page.result.${key}`));
    return (
      ids.length > 0 &&
      html("div", { class: `was-${key}` }, label, html("div", { class: "cards" }, ...cards))
    );
  };
  return html(
    "li",
    { class: seat === outcome?.winner ? "winner" : "", "data-key": `seat-${seat}` },
    avatar(narrator.seats[seat].picture),
    html(
      "h2",
      {},
      html("bdi", {}, narrator.labels(seat)[0]),
      " ",
      wasNear && html("small", {}, say("page.result.near")),
    ),
    html("b", { class: "tally" }, String(won.length)),
    html("div", { class: "hands" }, row("shown", won), row("held", hands?.[seat] ?? [])),
  );
}

/** @param {ResultFacts} facts */
function whatNext({
  game: { id, rematch },
  offer,
  playAgain: run,
  score,
  gathering,
  speaking,
  menu,
  hindsight,
}) {
  const [label, style] = [say("page.rematch"), offer ? "" : "primary large"];
  const again = gathering
    ? link("people", say("page.gathering.back"), `#/gathering/${gathering}`, style)
    : run
      ? button({ icon: "rematch", label, run, style })
      : rematch && link("rematch", label, `#/watch/${rematch}`, style);
  const others = [
    offer && again,
    link("graph", say("page.review.open"), `#/replay/${id}`),
    ...speaking.map(button),
    link("home", say("page.home"), "#/"),
    button(menu),
  ];
  return html(
    "footer",
    {},
    html("div", { class: "notice-spot" }),
    score && html("p", { class: "running-score" }, score),
    hindsight,
    offer ? nextRival(offer) : again,
    html("div", { class: "actions" }, ...others),
  );
}

/** @param {{level: string, isHarder: boolean}} offer */
function nextRival({ level, isHarder }) {
  const name = say(`rival.${level}.name`);
  const label = say(isHarder ? "page.rival.next" : "page.rival.gentler", { name });
  const element = button({ ...playRival(level), label, style: "primary large" });
  element.firstChild?.replaceWith(avatar(level));
  return element;
}
