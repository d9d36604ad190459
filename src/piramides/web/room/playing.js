// A room's game, from the first move to the last.

import { pause } from "../core/clock.js";
import { confirmed } from "../core/controls.js";
import { html, present } from "../core/elements.js";
import { say } from "../core/words.js";
import { askWhichToExchange } from "../game/choose-card.js";
import { menuAction, rulesAction } from "../game/menu.js";
import { Stage } from "../game/stage.js";
import { menuExtras } from "./actions.js";
import { Countdown } from "./countdown.js";
import { drawCurtain } from "./curtain.js";
import { undoneMoves } from "./notices.js";
import { phraseActions } from "./phrases.js";
import { seatActions } from "./players.js";
import { turnPrompt, whyNoMove } from "./prompts.js";
import { Reader } from "./reader.js";
import { awaySeats, freshCards, spotlight, visibleHand, visibleScene } from "./selectors.js";

/** @import { Narrator } from "../game/narrator.js" */
/** @import { RoomSession } from "./session.js" */

const DOUBLE_TAP_MS = 500;

export class Playing {
  #tray = html("div", { class: "panel" });
  #session;
  #reader;
  #countdown;

  /** @param {RoomSession} session */
  constructor(session) {
    this.#session = session;
    this.#countdown = new Countdown(session);
    this.#reader = new Reader(session);
    const listener = {
      move: (move = "") => session.move(move),
      read: this.#reader.read.bind(this.#reader),
    };
    this.stage = new Stage(listener, session.client.connection);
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
    const [reader, own, isCovered] = [this.#reader, screen.revealed ?? state, !visibleHand(screen)];
    // What was read for one player says which cards they hold.
    if (state.turn === null || (isCovered && state.mine.length)) reader.piece = undefined;
    if (isCovered) drawCurtain(this.#tray, this.#session, narrator, () => this.stage.focus());
    const { piece } = reader;
    this.#countdown.show(state);
    this.stage.show({
      scene,
      narrator,
      prompt: turnPrompt(screen, state, narrator),
      clock: this.#countdown.element,
      spotlight: spotlight(screen),
      whyNoMove: whyNoMove(screen, state, narrator),
      away: awaySeats(screen),
      suggested: screen.hint?.turn,
      reason: state.options.simple ? null : screen.hint,
      fresh: freshCards(screen),
      goalStands: screen.isCelebrating,
      isCelebrating: screen.isCelebrating,
      hasPictures: state.options.simple,
      tray: piece ? reader.element : isCovered ? this.#tray : undefined,
      reading: piece
        ? { piece, card: reader.chosen, aside: reader.show(own, narrator) }
        : undefined,
      aboutACard:
        own.seat === null || own.options.simple || own.turn === null
          ? undefined
          : (card) => reader.about(own, card),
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
    const isReading = Boolean(this.#reader.piece);
    const read = {
      icon: isReading ? "check" : "lens",
      label: say(isReading ? "page.read.done" : "page.read.label"),
      style: isReading ? "primary" : "",
      disabled: state.mine.length > 0 && !visibleHand(screen) && say("page.curtain.first"),
      run: () => this.#reader.read(isReading ? undefined : towerToRead(state)),
    };
    const reading = !state.options.simple && state.turn !== null && read;
    const hasCurtain = state.mine.length > 1 && !state.options.open_hands;
    // A phone has room for six buttons.
    const speaking = phraseActions(session, state);
    const isCrowded = Number(hasCurtain) + Number(state.allows_hints) + speaking.length > 1;
    const menu = menuAction(() => [
      rulesAction(state.rules),
      isCrowded && pile,
      ...menuExtras(session, state),
    ]);
    if (!state.mine.length) return present([home, reading, pile, menu]);
    const whyNot = whyNoMove(screen, state, narrator) ?? !scene.legal_moves.length;
    const hint = {
      icon: "hint",
      label: say("page.hint.label"),
      disabled: whyNot,
      run: () => {
        this.#reader.read(undefined);
        return session.hint();
      },
    };
    const hide = {
      icon: "hide",
      label: say("page.curtain.lower"),
      disabled: !screen.revealed && say("page.curtain.is_down"),
      run: () => session.dispatch({ type: "curtainLowered" }),
    };
    return present([
      this.#exchangeOrPass(narrator, scene, whyNot),
      state.allows_hints && hint,
      this.#takeBack(state, narrator),
      hasCurtain && hide,
      reading,
      ...speaking,
      !isCrowded && pile,
      menu,
    ]);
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
      run: () => {
        const { chosen, suggested } = stage.hand;
        askWhichToExchange(cards, chosen ?? suggested, (card) => stage.send(exchanges[card.id]));
      },
    };
  }

  /**
   * @param {TableState} state
   * @param {Narrator} narrator
   * @returns {Action}
   */
  #takeBack({ take_back_obstacle: obstacle, take_back_seats: seats, version, mine }, narrator) {
    const session = this.#session;
    const run = async () => {
      await session.act("ask_take_back", { version });
      await pause(DOUBLE_TAP_MS);
    };
    const disabled = obstacle
      ? say(`page.take_back.why_not.${obstacle}`)
      : session.screen.isCelebrating;
    const action = { icon: "undo", label: say("page.take_back.label"), disabled, run };
    if (mine.length < 2) return action;
    // People who share a device are not asked for consent, so they are told whose moves go.
    return confirmed(action, say("page.take_back.warning", undoneMoves(seats, narrator)));
  }
}

/**
 * The tower that was last built on, or else the tallest.
 * @param {TableState} state
 */
function towerToRead({ moves, towers }) {
  const last = moves.at(-1);
  const [tallest] = [...towers].sort((one, other) => other.length - one.length);
  return (!last?.goal && last?.onto) || tallest[0];
}
