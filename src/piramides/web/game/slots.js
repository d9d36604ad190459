// The three endings as rows of slots. Shown cards fill them, and a full row wins.

import { html } from "../core/elements.js";
import { say } from "../core/words.js";
import { badge } from "./cards.js";

/** @import { Narrator } from "./narrator.js" */

/**
 * The endings worth showing. In a short game, one that needs as many cards as the total is not.
 * @param {Score} score
 */
function rowsOf({ races, counted }) {
  const rows = races.map((race, n) => ({ ...race, cards: counted[n] }));
  const total = rows[rows.length - 1];
  return rows.filter((row) => row === total || row.need < total.need);
}

/**
 * @param {Score} score
 * @param {Narrator} narrator
 * @param {{inFull?: boolean, newest?: string | null}} options `newest` is a card that was just shown.
 */
export function slots(score, narrator, { inFull, newest } = {}) {
  const rows = rowsOf(score).map(({ reason, have, need, cards }) => {
    const shown = cards.map((id) => narrator.card(id));
    // The slots that only one colour can fill are outlined in it.
    const wanted = reason === "same_colour" && shown[0]?.frame;
    const cells = Array.from({ length: need }, (_, n) =>
      shown[n]
        ? html(
            "i",
            { class: shown[n].id === newest ? "filled new" : "filled" },
            badge(shown[n].frame),
          )
        : html("i", { class: wanted }),
    );
    const nearness = have >= need ? "done" : have && have === need - 1 ? "near" : "";
    const label = say(`page.${inFull ? "race" : "slots"}.${reason}`, { count: need });
    const tally = inFull && html("b", {}, `${have}/${need}`);
    const attributes = { class: `race ${nearness}`, "data-reason": reason };
    return html("span", attributes, ...cells, html("small", {}, label), tally);
  });
  return html("span", { class: inFull ? "races in-full" : "races" }, ...rows);
}

/**
 * The same in words, for a screen reader.
 * @param {Score} score
 */
export function slotsInWords(score) {
  return rowsOf(score).map(({ reason, have, need }) => `${say(`race.${reason}`)} ${have}/${need}`);
}

/** @param {Score} score */
export function rowLabels(score) {
  return rowsOf(score).map(({ reason, need }) => `${say(`page.slots.${reason}`)}: ${need}`);
}
