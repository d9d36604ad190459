// A game on screen: seats, table, prompt, hand and buttons. Rooms, replays and the lesson share it.

import { after } from "../core/clock.js";
import { Refusal, connection } from "../backend/index.js";
import { announce } from "../core/announcer.js";
import { closeDialogs, liveDialog, refreshDialog } from "../core/controls.js";
import { html } from "../core/elements.js";
import { render } from "../core/render.js";
import { clearPassingNotice, notify } from "../core/notices.js";
import { sound } from "../core/sounds.js";
import { language, pieceName, say } from "../core/words.js";
import { Board } from "../table/board.js";
import { Gestures } from "../table/gestures.js";
import { ActionBar } from "./action-bar.js";
import { goalView } from "./celebration.js";
import { askWhichToScore } from "./choose-card.js";
import { deckView } from "./deck.js";
import { Hand } from "./hand.js";
import { historyItems, historyView } from "./history.js";
import { endingView } from "./score.js";
import { Seats, seatView } from "./seats.js";
import { Status, goalsOnShow } from "./status.js";

/** @import { Narrator } from "./narrator.js" */
/** @import { Aside } from "./status.js" */

const REFUSAL_CUE_MS = 1500;
const REASON_IS_STALE_MS = 10_000;

/**
 * @typedef {object} Show
 * @property {TableScene} scene
 * @property {Narrator} narrator
 * @property {string} prompt Whose turn it is, or the result. Nothing takes its place.
 * @property {HTMLElement} [clock] Goes beside the prompt.
 * @property {number | null} spotlight The seat to light: the one on turn, or the one that scored.
 * @property {Action[]} actions
 * @property {(seat: number) => Action[]} [seatActions]
 * @property {string} [whyNoMove] What a tap on the table is told when no move can be made.
 * @property {Turn | null} [suggested] A move to point out.
 * @property {Pick<Hint, "figure" | "danger"> | null} [reason] What to show of the reason for it.
 * @property {HTMLElement} [tray] Takes the hand's place.
 * @property {boolean} [goalStands] Whether the last goal's tower is yet to fall.
 * @property {boolean} [isCelebrating] Whether the last goal's card is up, over the hand.
 * @property {boolean} [hasPictures] Whether the face of whoever is on turn is large, for children.
 * @property {Tower} [marked]
 * @property {Card} [building] Its pyramids are numbered, as if it had been picked.
 * @property {{piece: Piece, card?: Card, aside: Aside}} [reading] While a tower is being read.
 * @property {(card: Card) => Aside} [aboutACard] What to say of a card that is picked.
 * @property {string[]} [fresh] Cards that were just drawn.
 * @property {number[]} [away]
 */

/**
 * @typedef {object} StageListener
 * @property {(move: string) => unknown} [move] Gets a legal move.
 * @property {(piece: Piece | undefined) => void} [read] Gets a tower that is tapped while reading.
 * @property {(code: string) => boolean} [expectsRefusal] If so, the stage does not give the reason.
 */

export class Stage {
  /** @type {Show | undefined} */
  #show;
  /** Stops the last attempt's cue, and drops its explanation if that has yet to come. */
  #refusal = new AbortController();
  /** @type {Piece | undefined} */
  #refusedAt;
  #listener;
  #call;

  board = new Board();
  gestures = new Gestures(this.board, {
    liftChanged: () => this.#liftChanged(),
    attempt: (piece, onto) => this.#attempt(piece, onto),
    points: (spot) => {
      if (this.#show?.reading) this.#listener.read?.(spot);
      return Boolean(this.#show?.reading);
    },
    putBackFromAPair: () => notify(say("page.table.never_two")),
  });
  hand = new Hand((chosen) => this.#cardChosen(chosen));
  /** For its owner's own controls, above the rest. */
  toolbar = html("div", { class: "banner" });

  #seats = new Seats((seat) => this.#openSeat(seat));
  #status = new Status(this.gestures, () => this.#openHistory());
  #ending = html("div", { class: "ending" });
  #celebration = html("div", { class: "celebration" });
  /** For what its owner shows in place of the seats. */
  heading = html("div", { class: "heading" });
  #tray = html("div", { class: "tray" });
  #actions = new ActionBar();
  #log = html("ol", { class: "log", "aria-hidden": "true" });
  #hasRoomForTheLog = false;
  element = html(
    "div",
    { class: "stage" },
    html("h1", { class: "unseen", tabindex: -1 }, "Pirámides"),
    this.toolbar,
    html("div", { class: "side" }, this.heading, this.#seats.element, this.#log),
    this.#ending,
    html("div", { class: "table" }, this.board.element),
    this.#status.element,
    this.#tray,
    this.#celebration,
    this.#status.noticeSpot,
    this.#actions.element,
  );

  /**
   * @param {StageListener} listener
   * @param {Connection} backend The one that holds the game.
   */
  constructor(listener = {}, backend = connection()) {
    this.#call = backend.call;
    this.#listener = listener;
    this.element.addEventListener("keydown", (event) => this.#key(event));
    new ResizeObserver(([{ contentRect }]) => {
      this.#hasRoomForTheLog = contentRect.width > 0;
      requestAnimationFrame(() => this.#drawLog());
    }).observe(this.#log);
  }

  /** @param {Show} show */
  show(show) {
    const [before, now] = [this.#show?.scene, show.scene];
    const isNewTurn = before?.turns !== now.turns;
    if (show.reading) this.gestures.release();
    if (isNewTurn || before.legal_moves.length !== now.legal_moves.length) {
      this.gestures.release();
      this.#endRefusal();
      if (document.querySelector("dialog.about-a-turn")) closeDialogs();
      if (before) clearPassingNotice();
    }
    this.#show = show;
    this.#draw();
  }

  /** Moves the focus to what needs doing: the tray's main button, or else the table. */
  focus() {
    const main =
      this.#tray.querySelector(".primary") ?? this.element.querySelector(".cell:not([hidden])");
    if (main instanceof HTMLElement) main.focus();
  }

  /** @param {string} move A legal one. What was lifted stays up until it has been answered. */
  async send(move) {
    try {
      await this.#listener.move?.(move);
    } finally {
      if (this.#show?.whyNoMove === undefined) this.gestures.release();
      this.#draw();
    }
  }

  /** Opens the list of all cards, with the pile's size. */
  openDeck() {
    this.#openPanel((body, { scene: { scores, hand, hands, pile_size, exchanged }, narrator }) => {
      render(body, deckView, { scores, hand, hands, pile_size, exchanged, narrator });
      return say("page.deck.title", { count: narrator.deck.length });
    }).classList.add("wide");
  }

  /**
   * @param {Piece} piece
   * @param {Piece | null} onto
   */
  async #attempt(piece, onto) {
    if (!this.#show) return;
    const { scene, narrator, whyNoMove } = this.#show;
    if (whyNoMove) return notify(whyNoMove);
    if (!scene.legal_moves.length) return;
    const meant = scene.lifts[piece]?.filter((landing) => landing.onto === onto) ?? [];
    if (meant.length === 1) return this.send(meant[0].move);
    this.gestures.putDown();
    if (!meant.length) return this.#refuse(piece, onto, scene);
    const goals = meant.map(({ goal }) => narrator.card(String(goal)));
    askWhichToScore(goals, (card) => this.send(meant[goals.indexOf(card)].move));
  }

  /**
   * Marks the table at once, and gives the reason when the backend has worded it.
   * @param {Piece} piece
   * @param {Piece | null} onto
   * @param {TableScene} scene
   */
  async #refuse(piece, onto, { towers, locked, rules }) {
    const { signal } = this.#refusal;
    this.#refusedAt = onto ?? piece;
    this.#draw();
    sound("refuse");
    after(REFUSAL_CUE_MS, () => {
      if (!signal.aborted) this.#refusedAt = undefined;
      this.#draw();
    });
    const cancel = after(REASON_IS_STALE_MS, () => signal.aborted || this.#endRefusal());
    const attempt = { towers, locked, rules, piece, onto };
    const why = await this.#call("explain_a_refusal", attempt, { signal }).finally(cancel);
    if (why && !this.#listener.expectsRefusal?.(why.code)) throw new Refusal(why.code, why.message);
  }

  #endRefusal() {
    this.#refusal.abort();
    this.#refusal = new AbortController();
    this.#refusedAt = undefined;
  }

  /**
   * Lets the table's keys work from anywhere on the stage that has no use for them.
   * @param {KeyboardEvent} event
   */
  #key(event) {
    const { key, target } = event;
    if (key === "Escape" && this.#show?.reading) return this.#listener.read?.(undefined);
    const isElsewhere = target instanceof Element && !target.matches(".cell, input");
    if (!isElsewhere || !this.board.state.isActive) return;
    const isLifting = this.gestures.lifted.length > 0;
    if (isLifting) this.gestures.key(event);
    const hasLetGo = isLifting && !this.gestures.lifted.length;
    if (hasLetGo || key === "Escape" || key.startsWith("Arrow")) this.focus();
  }

  #openHistory() {
    this.#openPanel((body, { scene, narrator }) => {
      render(body, historyView, { moves: scene.moves, narrator });
      return say("page.history");
    });
  }

  /** @param {number} seat */
  #openSeat(seat) {
    this.#openPanel((body, { scene, narrator, away = [], seatActions }) => {
      const facts = { seat, narrator, score: scene.scores[seat], hand: scene.hands?.[seat] };
      const actions = seatActions?.(seat) ?? [];
      render(body, seatView, { ...facts, isAway: away.includes(seat), actions });
      return narrator.labels(seat)[0];
    });
  }

  /** @param {(body: HTMLElement, show: Show) => string} draw As for `liveDialog`. */
  #openPanel(draw) {
    return liveDialog((body) => draw(body, /** @type {Show} */ (this.#show)));
  }

  #liftChanged() {
    this.#endRefusal();
    this.#draw();
    const { lifted } = this.gestures;
    if (!lifted.length) return;
    const [what, piece] = [lifted.length > 1 ? "trio" : "piece", pieceName(lifted[0])];
    if (!this.board.state.landings.length)
      return notify(say(`page.table.nowhere.${what}`, { piece }));
    clearPassingNotice();
    announce(say(`page.table.where.${what}`, { piece }));
  }

  /** @param {Card | undefined} card */
  #cardChosen(card) {
    this.#draw();
    if (card && this.#show?.scene.unformed.includes(card.id)) {
      notify(say("table.stands_unformed", { card: card.name[language] }));
    }
  }

  #draw() {
    const show = this.#show;
    if (!show) return;
    const { scene, narrator, tray, fresh = [] } = show;
    this.element.classList.toggle("is-won", Boolean(scene.outcome));
    this.element.dataset.turns = String(scene.turns);
    const [{ scores, hands, outcome }, goals] = [scene, goalsOnShow(scene, narrator)];
    const [away, justShown] = [show.away ?? [], goals.map(({ goal }) => String(goal))];
    this.#seats.show({ scores, hands, outcome, narrator, away, fresh: justShown }, show.spotlight);
    render(this.#ending, endingView, { scores, narrator, limit: outcome ? null : scene.limit });
    this.hand.suggested = narrator.toExchange(show.suggested);
    this.hand.show(tray ? [] : scene.hand.map((id) => narrator.card(id)), scene.unformed, fresh);
    const wanted = tray ?? this.hand.element;
    if (this.#tray.firstChild !== wanted) this.#tray.replaceChildren(wanted);
    this.#drawTable(show);
    const { chosen } = this.hand;
    this.#status.show(show, goals, show.reading?.aside ?? (chosen && show.aboutACard?.(chosen)));
    this.element.classList.toggle("is-counting", this.gestures.tower.length > 1);
    this.#actions.show(show.actions);
    this.#drawLog();
    refreshDialog();
  }

  /** It is a quarter of a move's drawing, and a phone has no room to show it. */
  #drawLog() {
    if (!this.#show || !this.#hasRoomForTheLog) return;
    const { scene, narrator } = this.#show;
    render(this.#log, historyItems, { moves: scene.moves, narrator });
  }

  /** @param {Show} show */
  #drawTable(show) {
    const { scene, narrator, goalStands, marked, suggested, whyNoMove, reading } = show;
    const last = scene.moves.at(-1);
    const goal = goalStands && last?.goal ? narrator.card(last.goal) : undefined;
    const [{ lifted }, picked] = [
      this.gestures,
      reading?.card ?? show.building ?? this.hand.marked,
    ];
    const figure = (goal ?? picked ?? (show.reason?.figure.length ? show.reason : null))?.figure;
    this.gestures.lifts = whyNoMove || reading ? [] : Object.keys(scene.lifts);
    this.board.state = {
      towers: (goal && scene.built) || scene.towers,
      locked: scene.locked,
      last,
      suggested,
      danger: picked ? null : show.reason?.danger,
      lifted,
      landings: whyNoMove ? [] : (scene.lifts[lifted[0]] ?? []).map(({ onto }) => onto),
      marked: figure ?? suggested?.lifted ?? marked ?? [],
      isNumbered: !goal && Boolean(figure),
      ringed: reading && scene.towers.find((tower) => tower.includes(reading.piece))?.[0],
      refusedAt: this.#refusedAt,
      isGoal: Boolean(goal),
      isActive: scene.legal_moves.length > 0 && !whyNoMove,
    };
    this.board.draw();
    const celebrated = show.isCelebrating &&
      last?.goal && { goal: last.goal, seat: last.seat, narrator };
    render(this.#celebration, goalView, celebrated);
    this.element.classList.toggle("is-celebrating", this.#celebration.hasChildNodes());
  }
}
