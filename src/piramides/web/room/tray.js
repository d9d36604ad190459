// What takes the hand's place: the result, the curtain, or the backs of someone else's cards.

import { button, link } from "../core/controls.js";
import { html, renderOnChange } from "../core/elements.js";
import { say } from "../core/words.js";
import { avatar } from "../game/avatars.js";
import { cardBack, cardGrid } from "../game/cards.js";
import { offerAfter, playRival } from "../rivals/games.js";
import { saveRecord } from "./actions.js";
import { curtainSeat } from "./selectors.js";

/** @import { Narrator } from "../game/narrator.js" */
/** @import { RoomSession } from "./session.js" */

export class Tray {
  #element = html("div", { class: "panel" });
  #session;
  #lifted;

  /**
   * @param {RoomSession} session
   * @param {() => void} lifted Hears that the curtain has been lifted.
   */
  constructor(session, lifted) {
    this.#session = session;
    this.#lifted = lifted;
  }

  /**
   * @param {State} state
   * @param {Narrator} narrator
   */
  show(state, narrator) {
    const { screen, client } = this.#session;
    const seat = curtainSeat(screen);
    const data = [state.status, state.rematch, state.seats, seat, client.token];
    renderOnChange(this.#element, data, () => {
      if (state.status !== "playing") return [this.#result(state, narrator)];
      return [
        html("div", { class: "hand" }, cardBack(), cardBack(), cardBack()),
        seat !== null && this.#curtain(state, seat, narrator),
        !client.token && html("p", { class: "curtain" }, say("page.watching")),
      ];
    });
    const curtain = this.#element.querySelector("button.curtain");
    curtain?.setAttribute("aria-disabled", String(!screen.isCurtainArmed));
    return this.#element;
  }

  /**
   * @param {State} state
   * @param {number} seat
   * @param {Narrator} narrator
   */
  #curtain({ options, seats }, seat, narrator) {
    const run = () => this.#session.liftCurtain().then(this.#lifted);
    const label = say("page.curtain.lift", { name: narrator.name(seat) });
    const curtain = button({ icon: "eye", label, run, style: "primary curtain" });
    if (options.simple) curtain.prepend(avatar(seats[seat].picture));
    return curtain;
  }

  /**
   * @param {State} state
   * @param {Narrator} narrator
   */
  #result(state, narrator) {
    const { id, outcome, options, rematch, scores } = state;
    const { client } = this.#session;
    const [label, offer] = [say("page.rematch"), options.simple ? undefined : offerAfter(id)];
    const style = offer ? "" : "primary";
    const again = client.token
      ? button({ icon: "rematch", label, run: () => client.rematch(), style })
      : rematch && link("rematch", label, `#/watch/${rematch}`, style);
    const save = async () => saveRecord(await client.record());
    const won = outcome && cardGrid(scores[outcome.winner].won.map((card) => narrator.card(card)));
    const hasPicture = outcome && options.simple;
    return html(
      "div",
      { class: `result ${hasPicture ? "has-picture" : offer ? "has-offer" : ""}` },
      hasPicture && avatar(narrator.picture(outcome.winner), true),
      won && html("div", { class: "victory" }, narrator.outcome(state), won),
      offer && nextRival(offer),
      again,
      link("graph", say("page.review.open"), `#/replay/${id}/review`),
      link("eye", say("page.replay.open"), `#/replay/${id}`),
      button({ icon: "download", label: say("page.download"), run: save, style: offer && "bare" }),
    );
  }
}

/** @param {{level: string, isHarder: boolean}} offer */
function nextRival({ level, isHarder }) {
  const name = say(`rival.${level}.name`);
  const label = say(isHarder ? "page.rival.next" : "page.rival.gentler", { name });
  const element = button({ ...playRival(level), label, style: "primary offer" });
  element.prepend(avatar(level));
  return element;
}
