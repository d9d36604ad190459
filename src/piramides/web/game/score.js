// The score: the cards that a player has shown, and who is one card from winning.

import { html } from "../core/elements.js";
import { colourName, language, listed, say } from "../core/words.js";
import { COLUMNS } from "../table/shapes.js";
import { avatar } from "./avatars.js";
import { badge, thumbnail } from "./cards.js";
import { limitLine } from "./limit.js";

/** @import { Narrator } from "./narrator.js" */

/**
 * The shown cards, then an empty slot for each that would still be needed of any colours.
 * @param {Score} score
 * @param {Narrator} narrator
 * @param {string[]} fresh Cards that have just been shown.
 */
export function shownCards({ won, races }, narrator, fresh = []) {
  const slots = Array.from({ length: races[races.length - 1].need }, (_, n) => {
    const element = won[n] ? thumbnail(narrator.card(won[n])) : html("i");
    element.classList.toggle("new", fresh.includes(won[n]));
    return element;
  });
  return html("span", { class: "shown" }, ...slots);
}

/**
 * The same in words, for a screen reader.
 * @param {Score} score
 * @param {Narrator} narrator
 */
export function scoreInWords({ won }, narrator) {
  const cards = won.map((id) => narrator.card(id));
  const names = cards.map((card) => `${card.name[language]} (${colourName(card.frame)})`);
  return [say("page.score.shown", { count: won.length }), listed(names)].filter(Boolean).join(": ");
}

/**
 * Each ending, with how far a player has come toward it.
 * @param {Score} score
 */
export function racesTable(score) {
  const rows = racesOf(score).map(({ reason, have, need }) =>
    html("li", {}, say(`page.race.${reason}`, { count: need }), html("b", {}, `${have}/${need}`)),
  );
  return html("ul", { class: "races" }, ...rows);
}

/**
 * In a short game, an ending that needs as many cards as the total adds nothing to it.
 * @param {Score} score
 */
function racesOf({ races }) {
  const total = races[races.length - 1];
  return races.filter((race) => race === total || race.need < total.need);
}

/**
 * The seats that one more card would make the winner. Where the first goal wins, that is no news.
 * @param {Score[]} scores
 */
export function nearWinners(scores) {
  return scores.flatMap(({ won, winning_frames: frames }, seat) =>
    won.length && frames.length ? [{ seat, frames, isAny: frames.length === COLUMNS.length }] : [],
  );
}

/**
 * @param {ReturnType<typeof nearWinners>[number]} near
 * @param {Narrator} narrator
 * @param {number | null} [leader] Under a limit of rounds, that seat can also win with no more.
 */
export function nearInWords({ seat, frames, isAny }, narrator, leader) {
  const colours = listed(frames.map(colourName), "disjunction");
  const key = `page.score.${isAny ? "near_any" : "near"}${seat === leader ? "_at_once" : ""}`;
  return narrator.about(seat, key, { colours });
}

/**
 * What would end the game. A limit of rounds takes the place of the usual ways, to spare the table.
 * @param {{scores: Score[], narrator: Narrator, limit?: Limit | null}} data
 */
export function endingView({ scores, narrator, limit }) {
  const near = nearLine(scores, narrator, limit?.leader);
  return limit ? [limitLine(limit, narrator), near] : [near ?? waysLine(scores)];
}

/**
 * @param {Score[]} scores
 * @param {Narrator} narrator
 * @param {number | null} [leader]
 */
function nearLine(scores, narrator, leader) {
  const near = nearWinners(scores);
  const marks = (/** @type {string[]} */ frames) =>
    html("span", { class: "marks" }, ...frames.map(badge));
  const style = near.some(({ seat }) => seat !== narrator.you) ? "near threat" : "near";
  if (near.length === 1) {
    const [face, words] = [
      avatar(narrator.seats[near[0].seat].picture),
      nearInWords(near[0], narrator, leader),
    ];
    return html("p", { class: style }, face, words, marks(near[0].frames));
  }
  if (near.length) {
    const each = near.map(({ seat, frames, isAny }) => {
      const colours = isAny
        ? say("page.score.any_colour")
        : listed(frames.map(colourName), "disjunction");
      return html("span", {}, html("b", {}, narrator.label(seat)), marks(frames), colours);
    });
    return html(
      "p",
      { class: `${style} several` },
      html("b", {}, say("page.score.several")),
      ...each,
    );
  }
  return null;
}

/** @param {Score[]} scores */
function waysLine(scores) {
  const ways = racesOf(scores[0]).map(({ reason, need }) =>
    say(`page.score.way.${reason}`, { count: need }),
  );
  return html("p", {}, say("page.score.to_win", { ways: listed(ways, "disjunction") }));
}
