// A room's game, from the first move to the result.

import { confirmed } from "../core/controls.js";
import { say } from "../core/words.js";
import { askWhichToExchange } from "../game/choose-card.js";
import { menuAction } from "../game/menu.js";
import { Stage } from "../game/stage.js";
import { menuExtras } from "./actions.js";
import { undoneMoves } from "./notices.js";
import { seatActions } from "./players.js";
import { turnPrompt, whyNoMove } from "./prompts.js";
import { awaySeats, freshCards, spotlight, visibleHand, visibleScene } from "./selectors.js";
import { Tray } from "./tray.js";

/** @import { Narrator } from "../game/narrator.js" */
/** @import { RoomSession } from "./session.js" */

const DOUBLE_TAP_MS = 500;

export class Playing {
  stage = new Stage({ move: (move) => this.#session.move(move) });
  element = this.stage.element;
  #session;
  #tray;

  /** @param {RoomSession} session */
  constructor(session) {
    this.#session = session;
    this.#tray = new Tray(session, () => this.stage.focus());
  }

  /**
   * @param {State} state
   * @param {Narrator} narrator
   */
  show(state, narrator) {
    const { screen } = this.#session;
    const hadFocus = this.stage.element.contains(document.activeElement);
    const scene = visibleScene(screen, state);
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
      tray: visibleHand(screen) ? undefined : this.#tray.show(state, narrator),
      actions: this.#actions(state, narrator, scene),
      seatActions: (seat) => seatActions(this.#session, seat),
    });
    if (hadFocus && document.activeElement === document.body) this.stage.focus();
  }

  /**
   * @param {State} state
   * @param {Narrator} narrator
   * @param {Scene} scene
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
    const menu = menuAction(state.rules, () => menuExtras(session, state));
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
   * @param {Scene} scene
   * @param {string | boolean} whyNot
   * @returns {Action}
   */
  #exchangeOrPass(narrator, { legal_moves, pile_size }, whyNot) {
    const { stage } = this;
    if (legal_moves.includes("pass")) {
      return {
        icon: "next",
        label: say("page.pass"),
        run: () => stage.send("pass"),
        style: "primary",
      };
    }
    const cards = legal_moves
      .filter((move) => move.startsWith("x:"))
      .map((move) => narrator.card(move.slice(2)));
    return {
      icon: "exchange",
      label: say("page.exchange.label"),
      disabled: whyNot || (!cards.length && say(pile_size ? "table.no_cards" : "error.empty_pile")),
      run: () => askWhichToExchange(cards, stage.hand.chosen, (card) => stage.send(`x:${card.id}`)),
    };
  }

  /**
   * @param {State} state
   * @param {Narrator} narrator
   * @returns {Action}
   */
  #takeBack({ take_back_obstacle: obstacle, take_back_seats: seats, version, mine }, narrator) {
    const session = this.#session;
    const [icon, label] = ["undo", say("page.take_back.label")];
    const ask = async () => {
      await session.act("ask_take_back", { version });
      await new Promise((resume) => setTimeout(resume, DOUBLE_TAP_MS));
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
