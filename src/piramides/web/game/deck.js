// Every card of a game, marked with what the reader knows of it.

import { html } from "../core/elements.js";
import { say } from "../core/words.js";
import { byFrame, cardFigure } from "./cards.js";

/** @import { Narrator } from "./narrator.js" */

/**
 * @param {Pick<Scene, "scores" | "hand" | "hands" | "pile_size">
 *   & {exchanged: string[], narrator: Narrator}} data
 */
export function deckView({ scores, hand, hands, pile_size, exchanged, narrator }) {
  /** @returns {[string, string] | undefined} */
  const markOf = (/** @type {string} */ id) => {
    const shownBy = scores.findIndex(({ won }) => won.includes(id));
    const heldBy = hands?.findIndex((cards) => cards.includes(id)) ?? -1;
    const named = (key = "", seat = 0) =>
      say(`page.deck.mark.${key}`, { name: narrator.label(seat) });
    if (shownBy >= 0) return ["shown", named("shown", shownBy)];
    if (heldBy >= 0 && heldBy !== narrator.you) return ["held", named("held", heldBy)];
    if (hand.includes(id)) return ["yours", say("page.deck.mark.yours")];
    if (exchanged.includes(id)) return ["exchanged", say("page.deck.mark.exchanged")];
  };
  const cards = byFrame(narrator.deck).map((card) => {
    const [mark, words] = markOf(card.id) ?? [];
    const caption = words && html("figcaption", {}, words);
    return html("figure", { "data-key": card.id, "data-mark": mark }, cardFigure(card), caption);
  });
  return [
    html(
      "p",
      {},
      html("b", {}, `${say("table.pile", { count: pile_size })}. `),
      say("page.deck.marks"),
    ),
    html("div", { class: "card-grid marked-deck" }, ...cards),
  ];
}
