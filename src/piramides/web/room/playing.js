// A room's game, from the first move to the result.

import { button, link } from "../core/controls.js";
import { renderOnChange, html } from "../core/elements.js";
import { say } from "../core/words.js";
import { cardBack, cardGrid } from "../game/cards.js";
import { askWhichToExchange } from "../game/choose-card.js";
import { menuAction, pileAction } from "../game/menu.js";
import { Stage } from "../game/stage.js";
import { menuExtras, saveRecord } from "./actions.js";
import { followRematch } from "./client.js";
import { noticeText, turnPrompt } from "./prompts.js";
import { awaySeats, freshCards, isCurtainDown, visibleHand, visibleScene } from "./selectors.js";

/** @import { Narrator } from "../game/narrator.js" */
/** @import { RoomScreen } from "./reducer.js" */
/** @import { RoomSession } from "./session.js" */

const DOUBLE_TAP_MS = 500;

export class Playing {
  stage = new Stage({
    move: (move) => this.#session.move(move),
    refused: ({ message }) => this.#setNotice({ text: message }),
    liftChanged: () => this.#setNotice(null),
  });
  #tray = html("div", { class: "panel" });
  #session;

  /** @param {RoomSession} session */
  constructor(session) {
    this.#session = session;
  }

  /**
   * @param {RoomScreen} screen
   * @param {State} state
   * @param {Narrator} narrator
   */
  show(screen, state, narrator) {
    const hadFocus = this.stage.element.contains(document.activeElement);
    const scene = visibleScene(screen, state);
    document.body.classList.toggle("simple", state.options.simple);
    this.stage.show({
      scene,
      narrator,
      away: awaySeats(screen),
      prompt: turnPrompt(screen, state, narrator),
      notice: noticeText(screen),
      suggested: screen.suggested,
      isBusy: screen.moveUnderWay !== null,
      fresh: freshCards(screen),
      goalStands: screen.isCelebrating || state.status === "over",
      tray: visibleHand(screen)
        ? undefined
        : this.#fillTray(state, narrator, isCurtainDown(screen)),
      actions: this.#actions(state, narrator, scene, screen.isCelebrating),
    });
    if (hadFocus && document.activeElement === document.body) this.stage.focus();
  }

  /** @param {RoomScreen["notice"]} notice */
  #setNotice(notice) {
    this.#session.dispatch({ type: "noticeChanged", notice });
  }

  /** @param {number} seat */
  async #liftCurtain(seat) {
    await this.#session.liftCurtain(seat);
    this.stage.focus();
  }

  /**
   * The result, the curtain, or the backs of someone else's cards.
   * @param {State} state
   * @param {Narrator} narrator
   * @param {boolean} hasCurtain
   */
  #fillTray(state, narrator, hasCurtain) {
    const { status, turn, rematch } = state;
    const { client } = this.#session;
    renderOnChange(this.#tray, [status, hasCurtain && turn, rematch], () => {
      if (status !== "playing") {
        const again = {
          icon: "rematch",
          label: say("page.rematch"),
          run: () => this.#rematch(rematch),
          style: "primary",
        };
        const save = async () => saveRecord(await client.record());
        return [
          html(
            "div",
            { class: "result" },
            state.outcome &&
              html(
                "div",
                { class: "victory" },
                narrator.outcome(state),
                cardGrid(state.scores[state.outcome.winner].won.map((id) => narrator.card(id))),
              ),
            (client.token || rematch) && button(again),
            link("graph", say("page.review.open"), `#/replay/${state.id}/review`),
            link("eye", say("page.replay.open"), `#/replay/${state.id}`),
            button({ icon: "download", label: say("page.download"), run: save }),
          ),
        ];
      }
      const label = turn === null ? "" : say("page.curtain.lift", { name: narrator.name(turn) });
      return [
        html("div", { class: "hand" }, cardBack(), cardBack(), cardBack()),
        hasCurtain &&
          button({
            icon: "eye",
            label,
            run: () => this.#liftCurtain(Number(turn)),
            style: "primary curtain",
          }),
        !client.token && html("p", { class: "curtain" }, say("page.watching")),
      ];
    });
    return this.#tray;
  }

  /** @param {string | null} begun The rematch's id, which is all that a spectator can follow. */
  async #rematch(begun) {
    const { client } = this.#session;
    const id = client.token ? (await client.call("make_a_rematch")).rematch : begun;
    if (id) followRematch(client, id);
  }

  /**
   * @param {State} state
   * @param {Narrator} narrator
   * @param {Scene} scene
   * @param {boolean} isCelebrating
   * @returns {Action[]}
   */
  #actions(state, narrator, scene, isCelebrating) {
    const { stage } = this;
    const { client } = this.#session;
    const cards = scene.legal_moves
      .filter((move) => move.startsWith("x:"))
      .map((move) => narrator.card(move.slice(2)));
    const exchange = {
      icon: "exchange",
      label: say("page.exchange.label"),
      disabled: !cards.length,
      run: () => askWhichToExchange(cards, stage.hand.chosen, (card) => stage.send(`x:${card.id}`)),
    };
    const pass = {
      icon: "next",
      label: say("page.pass"),
      run: () => stage.send("pass"),
      style: "primary",
    };
    const takeBack = {
      icon: "undo",
      label: say("page.take_back.label"),
      disabled: !state.can_take_back || isCelebrating,
      run: async () => {
        await this.#session.takeBack(state.version);
        await new Promise((resume) => setTimeout(resume, DOUBLE_TAP_MS));
      },
    };
    const hint = {
      icon: "hint",
      label: say("page.hint.label"),
      disabled: !scene.legal_moves.length,
      run: () => this.#session.hint((advice) => narrator.hint(advice)),
    };
    const home = { icon: "home", label: say("page.home"), run: () => (location.hash = "#/") };
    const ofATurn = [
      scene.legal_moves.includes("pass") ? pass : exchange,
      ...(state.allows_hints ? [hint] : []),
      takeBack,
    ];
    return [
      ...(state.mine.length && state.status === "playing" ? ofATurn : [home]),
      pileAction(state, narrator.deck),
      menuAction(state.rules, () => menuExtras(client, state, narrator)),
    ];
  }
}
