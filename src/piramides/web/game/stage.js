// A game on screen: seats, table, prompt, hand and buttons. Rooms, replays and the lesson share it.

import { Refusal, call } from "../backend/index.js";
import { announce } from "../core/announcer.js";
import { dialog } from "../core/controls.js";
import { renderOnChange, html } from "../core/elements.js";
import { sound } from "../core/sounds.js";
import { language, pieceName, say } from "../core/words.js";
import { Board } from "../table/board.js";
import { Gestures } from "../table/gestures.js";
import { columnOf, picture, topOf, towerShape } from "../table/shapes.js";
import { ActionBar } from "./action-bar.js";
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
 * @property {string} [notice] Takes the prompt's place.
 * @property {Turn | null} [suggested] A move to point out.
 * @property {boolean} [isBusy] Whether a move is on its way, so that no other may start.
 * @property {HTMLElement} [tray] Takes the hand's place.
 * @property {boolean} [goalStands] Whether the last goal's tower is yet to fall.
 * @property {boolean} [promptStays] Whether it outranks the stage's own remarks.
 * @property {Tower} [marked]
 * @property {string[]} [fresh] Cards that were just drawn.
 * @property {number[]} [away]
 */

/**
 * @typedef {object} StageListener
 * @property {(move: string) => unknown} [move] Gets a legal move.
 * @property {(refusal: Refusal) => void} [refused] Hears why a move was not made.
 * @property {() => void} [liftChanged] Hears that something was lifted or put back.
 */

export class Stage {
  /** @type {Show | undefined} */
  #show;
  #listener;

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
  #actions = new ActionBar();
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
    this.#actions.element,
  );

  /** @param {StageListener} listener */
  constructor(listener = {}) {
    this.#listener = listener;
    this.element.addEventListener("keydown", (event) => this.#key(event));
  }

  /** @param {Show} show */
  show(show) {
    const [before, now] = [this.#show?.scene, show.scene];
    if (before?.turns !== now.turns || (before.legal_moves.length && !now.legal_moves.length)) {
      this.gestures.release();
      for (const open of document.querySelectorAll("dialog")) {
        if (open.classList.contains("about-a-turn")) open.close();
      }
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

  /** @param {string} move */
  async send(move) {
    await this.#reportRefusal(() => this.#listener.move?.(move));
  }

  /** @param {() => unknown} attempt However it ends, what was lifted is put down. */
  async #reportRefusal(attempt) {
    if (this.#show?.isBusy) return;
    try {
      await attempt();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      sound("refuse");
      this.#listener.refused?.(error);
    } finally {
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
    await this.#reportRefusal(async () => {
      const { towers, locked, rules } = scene;
      const why = await call("explain_a_refusal", { towers, locked, rules, move: path });
      if (why) throw new Refusal(why.code, why.message);
    });
  }

  /**
   * Lets the table's keys work from anywhere on the stage that has no use for them.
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
    this.#listener.liftChanged?.();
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
    for (const panel of this.#seats.querySelectorAll("button")) {
      panel.setAttribute("aria-current", String(panel.dataset.key === `seat-${scene.turn}`));
    }
    this.hand.show(tray ? [] : scene.hand.map((id) => narrator.card(id)), scene.unformed, fresh);
    const wanted = tray ?? this.hand.element;
    if (this.#tray.firstChild !== wanted) this.#tray.replaceChildren(wanted);
    this.#drawTable(this.#show);
    this.#drawStatus(this.#show);
    this.#actions.show(this.#show.actions);
    renderOnChange(this.#log, [scene.moves, narrator.seats], () => history({ scene, narrator }));
  }

  /** @param {Show} show */
  #drawTable({ scene, narrator, goalStands, marked, suggested }) {
    const last = scene.moves.at(-1);
    const goal = goalStands && last?.goal ? narrator.card(last.goal) : undefined;
    const { lifted } = this.gestures;
    this.gestures.lifts = scene.lifts;
    this.board.state = {
      towers: (goal && scene.built) || scene.towers,
      locked: scene.locked,
      last,
      suggested,
      lifted,
      landings: scene.legal_moves
        .filter((move) => move.startsWith(`${lifted[0]}-`))
        .map((move) => move.split(/[-:]/)[1]),
      marked: (goal ?? this.hand.marked)?.figure ?? suggested?.lifted ?? marked ?? [],
      isGoal: Boolean(goal),
      isActive: scene.legal_moves.length > 0,
    };
    this.board.draw();
    const isOnTheRight = goal && columnOf(this.board.towerOf(goal.figure[0])[0]) > 2;
    this.#celebration.classList.toggle("left", Boolean(isOnTheRight));
    renderOnChange(this.#celebration, goal, () => [goal && cardFigure(goal)]);
  }

  /** @param {Show} show */
  #drawStatus({ scene, narrator, prompt, promptStays, notice }) {
    const last = scene.moves.at(-1);
    const { lifted } = this.gestures;
    const unformed = scene.legal_moves.length ? scene.unformed[0] : undefined;
    const explanation =
      unformed && say("table.stands_unformed", { card: narrator.card(unformed).name[language] });
    const remark = promptStays ? "" : lifted.length ? this.#liftedPrompt() : explanation;
    this.#lastMove.hidden = !last;
    this.#lastMove.textContent = last ? narrator.turn(last) : "";
    this.#prompt.textContent = notice || remark || prompt;
    this.#prompt.classList.toggle("notice", Boolean(notice || (remark && !lifted.length)));

    const choices = this.gestures.choices().length > 1 ? this.gestures.choices() : [];
    this.#count.setAttribute("aria-label", say("page.table.how_many"));
    renderOnChange(this.#count, [choices, lifted], () =>
      choices.map((pieces) => this.#countButton(pieces)),
    );
  }

  /** @param {Tower} pieces */
  #countButton(pieces) {
    const count = pieces.length;
    return html(
      "button",
      {
        "aria-label": say("page.table.lift", { count }),
        "aria-pressed": String(count === this.gestures.lifted.length),
        "data-key": `lift-${count}`,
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
