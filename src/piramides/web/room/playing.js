// A room's game, from the first move to the result.

import { pause } from "../core/clock.js";
import { confirmed } from "../core/controls.js";
import { html } from "../core/elements.js";
import { say } from "../core/words.js";
import { askWhichToExchange } from "../game/choose-card.js";
import { menuAction, rulesAction } from "../game/menu.js";
import { Stage } from "../game/stage.js";
import { menuExtras } from "./actions.js";
import { undoneMoves } from "./notices.js";
import { seatActions } from "./players.js";
import { turnPrompt, whyNoMove } from "./prompts.js";
import { awaySeats, freshCards, spotlight, visibleHand, visibleScene } from "./selectors.js";
import { drawTray } from "./tray.js";

/** @import { Narrator } from "../game/narrator.js" */
/** @import { RoomSession } from "./session.js" */

const DOUBLE_TAP_MS = 500;

export class Playing {
  #tray = html("div", { class: "panel" });
  #session;

  /** @param {RoomSession} session */
  constructor(session) {
    this.#session = session;
    this.stage = new Stage({ move: (move) => session.move(move) }, session.client.connection);
    this.element = this.stage.element;
  }

  /**
   * @param {TableState} state
   * @param {Narrator} narrator
   */
  show(state, narrator) {
    const { screen } = this.#session;
    const hadFocus = this.stage.element.contains(document.activeElement);
    const scene = visibleScene(screen, state);
    const tray = visibleHand(screen) ? undefined : this.#tray;
    if (tray) drawTray(tray, this.#session, state, narrator, () => this.stage.focus());
    this.stage.show({
      scene,
      narrator,
      prompt: turnPrompt(screen, state, narrator),
      spotlight: spotlight(screen),
      whyNoMove: whyNoMove(screen, state, narrator),
      away: awaySeats(screen),
      suggested: screen.hint?.turn,
      fresh: freshCards(screen),
      goalStands: screen.isCelebrating || state.status === "over",
      isCelebrating: screen.isCelebrating,
      hasPictures: state.options.simple,
      tray,
      actions: this.#actions(state, narrator, scene),
      seatActions: (seat) => seatActions(this.#session, seat),
    });
    if (hadFocus && document.activeElement === document.body) this.stage.focus();
  }

  /**
   * @param {TableState} state
   * @param {Narrator} narrator
   * @param {TableScene} scene
   * @returns {Action[]}
   */
  #actions(state, narrator, scene) {
    const session = this.#session;
    const { screen } = session;
    const home = { icon: "home", label: say("page.home"), run: () => (location.hash = "#/") };
    const pile = {
      icon: "cards",
      label: say("page.pile", { count: state.pile_size }),
      run: () => this.stage.openDeck(),
    };
    const menu = menuAction(() => [rulesAction(state.rules), ...menuExtras(session, state)]);
    if (!state.mine.length || state.status !== "playing") return [home, pile, menu];

    const whyNot = whyNoMove(screen, state, narrator) ?? !scene.legal_moves.length;
    const hint = {
      icon: "hint",
      label: say("page.hint.label"),
      disabled: whyNot,
      run: () => session.hint(),
    };
    const hide = {
      icon: "hide",
      label: say("page.curtain.lower"),
      disabled: !screen.revealed && say("page.curtain.is_down"),
      run: () => session.dispatch({ type: "curtainLowered" }),
    };
    return [
      this.#exchangeOrPass(narrator, scene, whyNot),
      ...(state.allows_hints ? [hint] : []),
      this.#takeBack(state, narrator),
      ...(state.mine.length > 1 && !state.options.open_hands ? [hide] : []),
      pile,
      menu,
    ];
  }

  /**
   * @param {Narrator} narrator
   * @param {TableScene} scene
   * @param {string | boolean} whyNot
   * @returns {Action}
   */
  #exchangeOrPass(narrator, { passing, exchanges, pile_size }, whyNot) {
    const { stage } = this;
    if (passing)
      return {
        icon: "next",
        label: say("page.pass"),
        run: () => stage.send(passing),
        style: "primary",
      };
    const cards = Object.keys(exchanges).map((id) => narrator.card(id));
    return {
      icon: "exchange",
      label: say("page.exchange.label"),
      disabled: whyNot || (!cards.length && say(pile_size ? "table.no_cards" : "error.empty_pile")),
      run: () =>
        askWhichToExchange(cards, stage.hand.chosen, (card) => stage.send(exchanges[card.id])),
    };
  }

  /**
   * @param {TableState} state
   * @param {Narrator} narrator
   * @returns {Action}
   */
  #takeBack({ take_back_obstacle: obstacle, take_back_seats: seats, version, mine }, narrator) {
    const session = this.#session;
    const [icon, label] = ["undo", say("page.take_back.label")];
    const ask = async () => {
      await session.act("ask_take_back", { version });
      await pause(DOUBLE_TAP_MS);
    };
    // People who share a device are not asked for consent, so they are told whose moves go.
    const warning = () => say("page.take_back.warning", undoneMoves(seats, narrator));
    const disabled = obstacle
      ? say(`page.take_back.why_not.${obstacle}`)
      : session.screen.isCelebrating;
    const run = mine.length > 1 ? () => confirmed({ icon, label, run: ask }, warning()) : ask;
    return { icon, label, disabled, run };
  }
}
