// The rewards on the table: a goal's card, and a win's confetti. Neither hides the scoring tower.

import { html } from "../core/elements.js";
import { render } from "../core/render.js";
import { columnOf } from "../table/shapes.js";
import { avatar } from "./avatars.js";
import { cardFigure } from "./cards.js";

/** @import { Show } from "./stage.js" */

const CONFETTI = 40;

export class Celebration {
  behind = html("div", { class: "confetti" });
  inFront = html("div", { class: "celebration" });

  /**
   * @param {Show} show
   * @param {Card | undefined} goal The card whose tower is standing.
   */
  show({ scene, narrator, isCelebrating, hasPictures }, goal) {
    const card = isCelebrating ? goal : undefined;
    const seat = scene.moves.at(-1)?.seat ?? 0;
    const hasFace = hasPictures || narrator.seats[seat].kind === "bot";
    const scorer = card && hasFace && narrator.seats[seat].picture;
    const tower = card && scene.built?.find((one) => one.includes(card.figure[0]));
    this.inFront.classList.toggle("left", Boolean(tower && columnOf(tower[0]) > 2));
    render(this.inFront, goalView, { card, scorer });
    const winner = scene.outcome?.winner;
    const hasConfetti =
      winner !== undefined &&
      (hasPictures || winner === narrator.you || narrator.you === null) &&
      (hasPictures || narrator.seats[winner].kind !== "bot");
    render(this.behind, confetti, hasConfetti);
  }
}

/** @param {{card?: Card, scorer?: string | false}} data */
function goalView({ card, scorer }) {
  return [card && html("i", { class: "rays" }), scorer && avatar(scorer), card && cardFigure(card)];
}

/** The steps spread the scraps evenly, with no two in line. */
export function confetti(isFalling = true) {
  return Array.from({ length: isFalling ? CONFETTI : 0 }, (_, n) => {
    const scrap = html("i", { class: ["red", "yellow", "green", "blue"][n % 4] });
    Object.assign(scrap.style, {
      left: `${2 + ((n * 37) % 95)}%`,
      top: `${2 + ((n * 59) % 93)}%`,
      rotate: `${n * 47}deg`,
      animationDelay: `${(n % 7) * 0.12}s`,
    });
    return scrap;
  });
}
