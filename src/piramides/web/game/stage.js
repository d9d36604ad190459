// A game on screen: seats, table, prompt, hand and buttons. Rooms, replays and the lesson share it.

import { Refusal, call } from "../backend/index.js";
import { announce } from "../core/announcer.js";
import { button, dialog } from "../core/controls.js";
import { renderOnChange, html } from "../core/elements.js";
import { sound } from "../core/sounds.js";
import { language, pieceName, say } from "../core/words.js";
import { Board } from "../table/board.js";
import { Gestures } from "../table/gestures.js";
import { columnOf, picture, topOf, towerShape } from "../table/shapes.js";
import { cardFigure } from "./cards.js";
import { askWhichToScore } from "./choose-card.js";
import { Hand } from "./hand.js";
import { seatPanels } from "./seats.js";

/** @import { Narrator } from "./narrator.js" */

/**
 * @typedef {object} Show
 * @property {Scene} scene
 * @property {Narrator} narrator
 * @property {string} prompt
 * @property {Action[]} actions
 * @property {HTMLElement} [tray] Takes the hand's place.
 * @property {boolean} [goalStands] Whether the last goal's tower is yet to fall.
 * @property {boolean} [promptStays] Whether it outranks the stage's own remarks.
 * @property {Tower} [marked]
 * @property {string[]} [fresh] Cards that were just drawn.
 * @property {number[]} [away]
 */

export class Stage {
  /** @type {Show | undefined} */
  #show;
  #notice = "";
  /** @type {Turn | undefined} */
  #suggested;
  #isSending = false;
  #play;
  #refused;

  board = new Board();
  gestures = new Gestures(
    this.board,
    () => this.#liftChanged(),
    (path) => this.#attempt(path),
  );
  hand = new Hand(() => this.#draw());
  /** For whatever its owner must say above the rest. */
  banner = html("div", { class: "banner" });

  #seats = html("div", { class: "seats", role: "group" });
  #celebration = html("div", { class: "celebration" });
  #lastMove = html("button", { class: "last-move", onclick: () => this.#showHistory() });
  #prompt = html("p", { class: "prompt" });
  #count = html("div", { class: "count", role: "group" });
  #tray = html("div", { class: "tray" });
  #actions = html("div", { class: "actions" });
  #log = html("ol", { class: "log", "aria-hidden": "true" });
  element = html(
    "div",
    { class: "stage" },
    html("h1", { class: "unseen", tabindex: -1 }, "Pirámides"),
    this.banner,
    html("div", { class: "side" }, this.#seats, this.#log),
    html("div", { class: "table" }, this.board.element, this.#celebration),
    html("div", { class: "status" }, html("div", {}, this.#lastMove, this.#prompt), this.#count),
    this.#tray,
    this.#actions,
  );

  /**
   * @param {(move: string) => unknown} play Gets a legal move.
   * @param {(code: string) => unknown} refused Hears why one was not.
   */
  constructor(play = () => {}, refused = () => {}) {
    this.#play = play;
    this.#refused = refused;
    this.element.addEventListener("keydown", (event) => this.#key(event));
  }

  /** @param {Show} show */
  show(show) {
    const [before, now] = [this.#show?.scene, show.scene];
    if (before?.turns !== now.turns || (before.legal_moves.length && !now.legal_moves.length)) {
      this.gestures.release();
      this.#notice = "";
      this.#suggested = undefined;
      for (const open of document.querySelectorAll("dialog")) {
        if (open.classList.contains("about-a-turn")) open.close();
      }
    }
    if (this.element.lang !== language) this.#notice = "";
    this.element.lang = language;
    this.#show = show;
    this.#draw();
  }

  /** Go to what needs doing: the tray's main button, or else the table. */
  focus() {
    const main =
      this.#tray.querySelector(".primary") ?? this.element.querySelector(".cell:not([hidden])");
    if (main instanceof HTMLElement) main.focus();
  }

  /** @param {string} sentence Stays until the next thing that the person does. */
  tell(sentence) {
    this.#notice = sentence;
    announce(sentence);
    this.#draw();
  }

  hush() {
    this.#notice = "";
    this.#draw();
  }

  /**
   * Points a move out, until the turn ends.
   * @param {Turn} turn
   * @param {string} sentence
   */
  suggest(turn, sentence) {
    this.#suggested = turn;
    this.tell(sentence);
  }

  /** @param {string} move */
  async send(move) {
    await this.#guarded(() => this.#play(move));
  }

  /** @param {() => unknown} work */
  async #guarded(work) {
    if (this.#isSending) return;
    this.#isSending = true;
    try {
      await work();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      sound("refuse");
      this.tell(error.message);
      this.#refused(error.code);
    } finally {
      this.#isSending = false;
      this.gestures.release();
      this.#draw();
    }
  }

  /** @param {string} path */
  async #attempt(path) {
    if (!this.#show?.scene.legal_moves.length) return;
    const { scene, narrator } = this.#show;
    const meant = scene.legal_moves.filter((move) => move.split(":")[0] === path);
    if (meant.length === 1) return this.send(meant[0]);
    if (meant.length) {
      this.gestures.putDown();
      const goals = meant.map((move) => narrator.card(move.split(":")[1]));
      return askWhichToScore(goals, (card) => this.send(`${path}:${card.id}`));
    }
    await this.#guarded(async () => {
      const { towers, locked, rules } = scene;
      const why = await call("explain_a_refusal", { towers, locked, rules, move: path });
      if (why) throw new Refusal(why.code, why.message);
    });
  }

  /**
   * The table's keys work from anywhere that has no use for them.
   * @param {KeyboardEvent} event
   */
  #key({ key, target }) {
    const isElsewhere = target instanceof Element && !target.matches(".cell, input");
    if (!isElsewhere || !this.board.state.isActive) return;
    if (key === "Escape" || key.startsWith("Arrow")) this.focus();
    if (key === "Escape") this.gestures.putDown();
  }

  #showHistory() {
    if (!this.#show) return;
    dialog(say("page.history"), html("ol", { class: "history" }, ...history(this.#show)));
  }

  #liftChanged() {
    this.#notice = "";
    this.#draw();
    if (this.gestures.lifted.length) announce(this.#liftedPrompt());
  }

  #draw() {
    if (!this.#show) return;
    const { scene, narrator, tray, away = [], fresh = [] } = this.#show;
    this.element.classList.toggle("is-won", Boolean(scene.outcome));
    this.element.dataset.turns = String(scene.turns);
    this.#seats.setAttribute("aria-label", say("page.seats"));
    const { scores, hands, outcome } = scene;
    renderOnChange(this.#seats, [scores, hands, outcome, narrator.seats, narrator.you, away], () =>
      seatPanels(scene, narrator, away),
    );
    [...this.#seats.children].forEach((panel, seat) =>
      panel.setAttribute("aria-current", String(seat === scene.turn)),
    );
    this.hand.show(tray ? [] : scene.hand.map((id) => narrator.card(id)), scene.unformed, fresh);
    const wanted = tray ?? this.hand.element;
    if (this.#tray.firstChild !== wanted) this.#tray.replaceChildren(wanted);
    this.#drawTable(this.#show);
    this.#drawStatus(this.#show);
    this.#drawActions(this.#show.actions);
    renderOnChange(this.#log, [scene.moves, narrator.seats], () => history({ scene, narrator }));
  }

  /** @param {Show} show */
  #drawTable({ scene, narrator, goalStands, marked }) {
    const last = scene.moves.at(-1);
    const goal = goalStands && last?.goal ? narrator.card(last.goal) : undefined;
    const { lifted } = this.gestures;
    this.gestures.lifts = scene.lifts;
    this.board.state = {
      towers: (goal && scene.built) || scene.towers,
      locked: scene.locked,
      last,
      suggested: this.#suggested,
      lifted,
      landings: scene.legal_moves
        .filter((move) => move.startsWith(`${lifted[0]}-`))
        .map((move) => move.split(/[-:]/)[1]),
      marked: (goal ?? this.hand.marked)?.figure ?? this.#suggested?.lifted ?? marked ?? [],
      isGoal: Boolean(goal),
      isActive: scene.legal_moves.length > 0,
    };
    this.board.draw();
    const isOnTheRight = goal && columnOf(this.board.towerOf(goal.figure[0])[0]) > 2;
    this.#celebration.classList.toggle("left", Boolean(isOnTheRight));
    renderOnChange(this.#celebration, goal, () => [goal && cardFigure(goal)]);
  }

  /** @param {Show} show */
  #drawStatus({ scene, narrator, prompt, promptStays }) {
    const last = scene.moves.at(-1);
    const { lifted } = this.gestures;
    const unformed = scene.legal_moves.length ? scene.unformed[0] : undefined;
    const explanation =
      unformed && say("table.stands_unformed", { card: narrator.card(unformed).name[language] });
    const remark = promptStays ? "" : lifted.length ? this.#liftedPrompt() : explanation;
    this.#lastMove.hidden = !last;
    this.#lastMove.textContent = last ? narrator.turn(last) : "";
    this.#prompt.textContent = this.#notice || remark || prompt;
    this.#prompt.classList.toggle("notice", Boolean(this.#notice || (remark && !lifted.length)));

    const choices = this.gestures.choices().length > 1 ? this.gestures.choices() : [];
    this.#count.setAttribute("aria-label", say("page.table.how_many"));
    renderOnChange(this.#count, choices, () => choices.map((pieces) => this.#countButton(pieces)));
    [...this.#count.children].forEach((choice, n) => {
      choice.setAttribute("aria-pressed", String(choices[n].length === lifted.length));
    });
  }

  /** @param {Tower} pieces */
  #countButton(pieces) {
    const count = pieces.length;
    return html(
      "button",
      {
        "aria-label": say("page.table.lift", { count }),
        onclick: () => this.gestures.lift(pieces),
      },
      picture("-36 -116 72 118", towerShape(pieces)),
      String(count),
    );
  }

  #liftedPrompt() {
    const { lifted } = this.gestures;
    const piece = pieceName(lifted[0]);
    const canLand = this.#show?.scene.legal_moves.some((move) => move.startsWith(`${lifted[0]}-`));
    const what = topOf(lifted) === lifted[0] ? "piece" : "trio";
    return say(`page.table.${canLand ? "where" : "nowhere"}.${what}`, { piece });
  }

  /** @param {Action[]} actions */
  #drawActions(actions) {
    // A button outlives the state that it was made in, so it looks its action up when pressed.
    const current = (/** @type {number} */ n) => () => this.#show?.actions[n].run();
    renderOnChange(
      this.#actions,
      actions.map(({ icon, style }) => [icon, style]),
      () => actions.map((action, n) => button({ ...action, run: current(n) })),
    );
    [...this.#actions.children].forEach((element, n) => {
      element.setAttribute("aria-disabled", String(Boolean(actions[n].disabled)));
      /** @type {Element} */ (element.lastChild).textContent = actions[n].label;
    });
  }
}

/** @param {{scene: Scene, narrator: Narrator}} show */
function history({ scene, narrator }) {
  const line = (/** @type {Turn} */ turn) =>
    html(
      "li",
      { value: turn.number },
      `${narrator.turn(turn)} `,
      html("b", {}, narrator.goal(turn)),
    );
  return scene.moves.map(line).reverse();
}
