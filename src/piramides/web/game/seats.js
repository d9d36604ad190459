// Each seat's name, shown cards and nearness to the three endings.

import { dialog } from "../core/controls.js";
import { html, svg } from "../core/elements.js";
import { icon } from "../core/icons.js";
import { language, listed, say } from "../core/words.js";
import { picture } from "../table/shapes.js";
import { cardGrid, thumbnail } from "./cards.js";

/** @import { Narrator } from "./narrator.js" */

/**
 * For where there is no room for a word: three alike, four different, five slots.
 * @type {Record<string, string>}
 */
const RACE_MARKS = {
  same_colour:
    "M1 5a3 3 0 106 0 3 3 0 10-6 0M8 5a3 3 0 106 0 3 3 0 10-6 0M15 5a3 3 0 106 0 3 3 0 10-6 0",
  different_colours:
    "M0 5a2.5 2.5 0 105 0 2.5 2.5 0 10-5 0M8 1.5l2.5 3.5L8 8.5 5.5 5zM13.5 2l3 6h-6zM17.5 2.5H22V8h-4.5z",
  total: "M1 1h3v8H1zM5.2 1h3v8h-3zM9.5 1h3v8h-3zM13.8 1h3v8h-3zM18 1h3v8h-3z",
};

/**
 * @param {Scene} scene
 * @param {Narrator} narrator
 * @param {number[]} away
 */
export function seatPanels(scene, narrator, away) {
  return scene.scores.map((full, seat) => {
    // In a short game, an ending that needs as many cards as the total adds nothing.
    const matters = (/** @type {Score["races"][number]} */ race) =>
      race.reason === "total" || race.need < scene.rules.goals;
    const score = { ...full, races: full.races.filter(matters) };
    const { kind, level, stand_in } = narrator.seats[seat];
    const isAway = away.includes(seat);
    const role = stand_in
      ? say("page.seat.stand_in")
      : isAway
        ? say("page.seat.away")
        : level && say(`level.${level}`);
    const hand = scene.hands?.[seat].map((id) => narrator.card(id));
    const won = score.won.map((id) => narrator.card(id));
    const isWinner = scene.outcome?.winner === seat;
    const summary = [
      narrator.name(seat),
      role,
      ...score.races.map((race) => `${say(`race.${race.reason}`)} ${race.have}/${race.need}`),
      listed(won.map((card) => `${card.name[language]} (${say(`colour.${card.frame}`)})`)),
    ];
    return html(
      "button",
      {
        class: `seat ${isWinner ? "winner" : ""} ${isAway ? "away" : ""}`,
        "data-key": `seat-${seat}`,
        "aria-label": summary.filter(Boolean).join(", "),
        onclick: () => showSeat(narrator.name(seat), score, won, hand),
      },
      html(
        "span",
        { class: "seat-name" },
        (kind === "bot" || stand_in) && icon("bot"),
        isAway && !stand_in && icon("moon"),
        html("bdi", {}, narrator.name(seat)),
        role && html("small", {}, role),
      ),
      html("span", { class: "won" }, ...won.map(thumbnail)),
      html("span", { class: "races" }, ...score.races.map((race) => raceGauge(race))),
      hand && html("span", { class: "held" }, ...hand.map(thumbnail)),
    );
  });
}

/** @param {Score["races"][number]} race */
function raceGauge({ reason, have, need }, label = say(`race.${reason}`)) {
  const nearness = have >= need ? "done" : have && have === need - 1 ? "near" : "";
  return html(
    "span",
    { class: `race ${nearness}` },
    picture("0 0 22 10", svg("path", { d: RACE_MARKS[reason] })),
    html("small", {}, label),
    html("b", {}, `${have}/${need}`),
  );
}

/**
 * @param {string} name
 * @param {Score} score
 * @param {Card[]} won
 * @param {Card[] | undefined} hand
 */
function showSeat(name, score, won, hand) {
  const spelt = score.races.map((race) =>
    raceGauge(race, say(`page.race.${race.reason}`, { count: race.need })),
  );
  dialog(
    name,
    html("h3", {}, say("page.seat.ways")),
    html("div", { class: "races-in-full" }, ...spelt),
    html("h3", {}, say("page.seat.shown")),
    won.length ? cardGrid(won) : html("p", {}, say("page.seat.none")),
    html("h3", {}, say("page.seat.holds", { count: score.hand_size })),
    hand && cardGrid(hand),
  );
}
