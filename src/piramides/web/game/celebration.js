// The rewards: a goal's card, with its scorer and what a rival has to say, and a win's confetti.

import { html } from "../core/elements.js";
import { avatar, reaction } from "./avatars.js";
import { cardFigure } from "./cards.js";

/** @import { Narrator } from "./narrator.js" */

const CONFETTI = 40;

/**
 * It lies over the hand, so that it hides no pyramid. A rival's line depends only on who scored.
 * @param {{goal: string, seat: number, narrator: Narrator}} data
 */
export function goalView({ goal, seat, narrator }) {
  const seats = [seat, ...narrator.seats.keys()];
  const speaker = seats.find(
    (one) => narrator.rivalAt(one) && (one === seat || seat === narrator.you),
  );
  const rival = speaker === undefined ? null : narrator.rivalAt(speaker);
  return [
    html("i", { class: "rays" }),
    (!rival || speaker !== seat) && avatar(narrator.seats[seat].picture),
    cardFigure(narrator.card(goal)),
    rival && reaction(rival, speaker === seat ? "scored" : "conceded"),
  ];
}

/** The steps spread the scraps evenly, with no two in line. */
export function confetti() {
  const scraps = Array.from({ length: CONFETTI }, (_, n) => {
    const scrap = html("i", { class: ["red", "yellow", "green", "blue"][n % 4] });
    Object.assign(scrap.style, {
      left: `${2 + ((n * 37) % 95)}%`,
      top: `${2 + ((n * 59) % 93)}%`,
      rotate: `${n * 47}deg`,
      animationDelay: `${(n % 7) * 0.12}s`,
    });
    return scrap;
  });
  return html("div", { class: "confetti" }, ...scraps);
}
