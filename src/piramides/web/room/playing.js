// A room's game, from the first move to the result.

import { button, link, reportingRefusals } from "../core/controls.js";
import { renderOnChange, html } from "../core/elements.js";
import { say } from "../core/words.js";
import { cardBack, cardGrid } from "../game/cards.js";
import { askWhichToExchange } from "../game/choose-card.js";
import { menuAction, pileAction } from "../game/menu.js";
import { Stage } from "../game/stage.js";
import { menuExtras, saveRecord } from "./actions.js";
import { followRematch } from "./client.js";

/** @import { Narrator } from "../game/narrator.js" */
/** @import { RoomClient } from "./client.js" */

const DOUBLE_TAP_MS = 500;

/** @type {Secrets} */
const NO_SECRETS = { hand: [], legal_moves: [], lifts: [], unformed: [] };

/**
 * @typedef {object} Moment
 * @property {State} state
 * @property {Narrator} narrator
 * @property {number[]} away
 * @property {boolean} isCelebrating
 */

export class Playing {
  stage = new Stage((move) => this.#move(move));
  prompt = "";
  /** @type {Moment | undefined} */
  #moment;
  /**
   * On a shared device, the state of the one seat whose curtain is up.
   * @type {State | undefined}
   */
  #unveiled;
  /** By seat, the turn on which each card was first shown here. */
  #seen = /** @type {Map<string, number>[]} */ ([]);
  #tray = html("div", { class: "panel" });
  #client;
  #receive;

  /**
   * @param {RoomClient} client
   * @param {(state: State) => void} receive
   */
  constructor(client, receive) {
    this.#client = client;
    this.#receive = receive;
  }

  /** @param {Moment} moment */
  show(moment) {
    this.#moment = moment;
    const hadFocus = this.stage.element.contains(document.activeElement);
    const { state, narrator, away, isCelebrating } = moment;
    const { turn, turns, mine, options } = state;
    const unveiled = this.#unveiled;
    if (unveiled && (unveiled.turns !== turns || unveiled.seat !== turn || mine.length < 2))
      this.#unveiled = undefined;
    const isMine = turn !== null && mine.includes(turn) && !isCelebrating;
    const isVeiled = isMine && mine.length > 1 && !this.#unveiled;
    if (isVeiled && options.open_hands) reportingRefusals(() => this.#unveil());

    const { hand, legal_moves, lifts, unformed } = this.#unveiled ?? state;
    const openHand = state.seat === null && turn !== null ? state.hands?.[turn] : undefined;
    const secrets = isMine ? { hand, legal_moves, lifts, unformed } : { ...NO_SECRETS, hand };
    const scene = { ...state, ...secrets, hand: openHand ?? hand };
    const showsHand =
      state.status === "playing" && (state.seat !== null || this.#unveiled || openHand);
    this.prompt = this.#prompt(moment, scene, isVeiled && !options.open_hands);
    document.body.classList.toggle("simple", options.simple);
    this.stage.show({
      scene,
      narrator,
      away,
      prompt: this.prompt,
      fresh: showsHand ? this.#freshCards(this.#unveiled ?? state) : [],
      goalStands: isCelebrating || state.status === "over",
      tray: showsHand ? undefined : this.#fillTray(moment, isVeiled),
      actions: this.#actions(moment, scene),
    });
    if (hadFocus && document.activeElement === document.body) this.stage.focus();
  }

  /** @param {State} state */
  #freshCards({ seat, hand, turns, seats }) {
    if (seat === null) return [];
    const seen = (this.#seen[seat] ??= new Map(hand.map((id) => [id, -Infinity])));
    for (const id of hand) seen.set(id, seen.get(id) ?? turns);
    return hand.filter((id) => turns - (seen.get(id) ?? 0) < seats.length);
  }

  /** @param {string} move */
  async #move(move) {
    if (this.#moment)
      this.#receive(
        await this.#client.call("make_a_move", { version: this.#moment.state.version, move }),
      );
  }

  /** @param {Narrator} narrator */
  async #hint(narrator) {
    this.stage.tell(say("page.hint.thinking"));
    /** @type {Hint} */
    const hint = await this.#client.call("get_a_hint").finally(() => this.stage.hush());
    if (hint.turns === this.#moment?.state.turns)
      this.stage.suggest(hint.turn, narrator.hint(hint));
  }

  async #unveil() {
    const seat = this.#moment?.state.turn;
    if (!this.#moment || seat === null) return;
    const own = await this.#client.state(seat);
    // This reply may be ahead of the socket, which will bring that version soon.
    if (own.turns !== this.#moment.state.turns) return;
    this.#unveiled = own;
    this.show(this.#moment);
    if (!this.#unveiled || this.#moment.state.options.open_hands) return;
    this.stage.focus();
  }

  /**
   * @param {Moment} moment
   * @param {Scene} scene
   * @param {boolean} isVeiled
   */
  #prompt({ state, narrator, isCelebrating }, scene, isVeiled) {
    const { turn, mine } = state;
    if (turn === null) return state.outcome ? narrator.outcome(state) : say("page.stopped");
    if (isCelebrating) return narrator.goal(state.moves[state.moves.length - 1]);
    const name = narrator.name(turn);
    if (isVeiled) return say("page.curtain.prompt", { name });
    if (!mine.includes(turn)) return say("page.turn.of", { name });
    if (scene.legal_moves.includes("pass")) return say("page.turn.must_pass");
    if (state.turns < state.seats.length) return say("page.turn.first");
    return say(mine.length > 1 ? "page.turn.of" : "page.turn.yours", { name });
  }

  /**
   * The result, the curtain, or the backs of someone else's cards.
   * @param {Moment} moment
   * @param {boolean} isVeiled
   */
  #fillTray({ state, narrator }, isVeiled) {
    const { status, turn, rematch } = state;
    const client = this.#client;
    renderOnChange(this.#tray, [status, isVeiled && turn, rematch], () => {
      if (status !== "playing") {
        const again = {
          icon: "rematch",
          label: say("page.rematch"),
          run: () => this.#rematch(),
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
        isVeiled &&
          button({ icon: "eye", label, run: () => this.#unveil(), style: "primary curtain" }),
        !client.token && html("p", { class: "curtain" }, say("page.watching")),
      ];
    });
    return this.#tray;
  }

  async #rematch() {
    const state = this.#client.token
      ? await this.#client.call("make_a_rematch")
      : this.#moment?.state;
    if (state?.rematch) followRematch(this.#client, state.rematch);
  }

  /**
   * @param {Moment} moment
   * @param {Scene} scene
   * @returns {Action[]}
   */
  #actions({ state, narrator, isCelebrating }, scene) {
    const { stage } = this;
    const client = this.#client;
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
        this.#receive(await client.call("ask_take_back", { version: state.version }));
        await new Promise((resume) => setTimeout(resume, DOUBLE_TAP_MS));
      },
    };
    const hint = {
      icon: "hint",
      label: say("page.hint.label"),
      disabled: !scene.legal_moves.length,
      run: () => this.#hint(narrator),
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
