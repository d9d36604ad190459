// The playable lessons. The host plays their games on the real rules; this only points the way.

import { call } from "../backend/index.js";
import { announce } from "../core/announcer.js";
import { button, link } from "../core/controls.js";
import { renderOnChange, html } from "../core/elements.js";
import { recallInTab, rememberInTab } from "../core/memory.js";
import { clearPassingNotice, notify } from "../core/notices.js";
import { setup } from "../core/setup.js";
import { sound } from "../core/sounds.js";
import { say } from "../core/words.js";
import { cardButton } from "../game/cards.js";
import { askWhichToExchange } from "../game/choose-card.js";
import { menuAction } from "../game/menu.js";
import { Narrator } from "../game/narrator.js";
import { Stage } from "../game/stage.js";
import { playRival } from "../rivals/games.js";
import { BASICS, TACTICS } from "./lesson-steps.js";

/** @import { Step } from "./lesson-steps.js" */

const SHARE_OF_A_GOAL_PER_MOVE = 0.4;

export async function lessonPage() {
  const next = () => link("hint", say("page.tactics.next"), "#/tactics");
  return new LessonPage(BASICS, [await call("get_the_lesson")], next);
}

export async function tacticsPage() {
  const next = () => link("star", say("page.puzzle.all"), "#/puzzles");
  return new LessonPage(TACTICS, await call("get_the_tactics"), next);
}

class LessonPage {
  #stage = new Stage({
    move: (move) => this.#moved(move),
    expectsRefusal: (code) => this.#expectsRefusal(code),
  });
  #tray = html("div", { class: "panel" });
  element = this.#stage.element;
  #step = 0;
  #scene = 0;
  #isBetweenSteps = false;
  #timer = 0;
  #steps;
  #games;
  #whatNext;

  /**
   * @param {Step[]} steps
   * @param {Replay[]} games
   * @param {() => HTMLElement} whatNext A link for the end.
   */
  constructor(steps, games, whatNext) {
    this.#steps = steps;
    this.#games = games;
    this.#whatNext = whatNext;
    this.element.classList.add("lesson");
    this.#begin(recallInTab("step") ?? 0);
  }

  get #current() {
    return this.#steps[this.#step];
  }

  get #replay() {
    return this.#games[this.#current.game ?? 0];
  }

  get #narrator() {
    return new Narrator(this.#replay.seats, this.#replay.deck, 0);
  }

  leave() {
    clearTimeout(this.#timer);
  }

  refresh() {
    const scene = this.#replay.scenes[this.#scene];
    const isEnd = this.#step === this.#steps.length - 1;
    const isPaused = this.#isBetweenSteps;
    const last = scene.moves[0];
    const hand = scene.hand.map((id) => this.#narrator.card(id));
    const exchange = {
      icon: "exchange",
      label: say("page.exchange.label"),
      style: "primary",
      run: () =>
        askWhichToExchange(hand, this.#stage.hand.chosen, (card) => this.#moved(`x:${card.id}`)),
    };
    this.element.dataset.step = isPaused ? "" : this.#current.name;
    this.#stage.show({
      scene: isPaused ? { ...scene, legal_moves: [], lifts: [] } : scene,
      narrator: this.#narrator,
      prompt: isPaused
        ? this.#narrator.goal(last) || say(last.seat ? "page.lesson.bot_moved" : "page.lesson.good")
        : this.#instruction(),
      spotlight: isEnd || (isPaused && last?.goal) ? 0 : scene.turn,
      isCelebrating: isPaused,
      goalStands: isPaused,
      marked: isPaused ? [] : this.#current.marked,
      tray: this.#trayContent(),
      whyNoMove: this.#current.cards && say("page.lesson.choose_a_card"),
      actions: [
        { icon: "home", label: say("page.home"), run: () => (location.hash = "#/") },
        ...(this.#current.move && !isPaused ? [exchange] : []),
        {
          icon: "next",
          label: say(this.#current.isOnlyRead ? "page.replay.next" : "page.lesson.skip"),
          style: this.#current.isOnlyRead ? "primary" : "",
          run: () => this.#begin(this.#step + 1),
          disabled: isEnd,
        },
        menuAction(scene.rules),
      ],
    });
  }

  #instruction() {
    return `${this.#step + 1}/${this.#steps.length} · ${say(`page.lesson.${this.#current.name}`)}`;
  }

  /** @param {number} step */
  #begin(step) {
    clearTimeout(this.#timer);
    clearPassingNotice();
    rememberInTab("step", step);
    this.#stage.gestures.release();
    [this.#step, this.#scene, this.#isBetweenSteps] = [step, this.#steps[step].scene, false];
    this.refresh();
    announce(this.#instruction());
    if (step === this.#steps.length - 1) this.#stage.focus();
  }

  /** @param {string} move */
  #moved(move) {
    const wanted = this.#current.move ?? this.#replay.scenes[this.#scene + 1].moves[0].move;
    if (move === wanted && !this.#current.refusal) return this.#playOn();
    notify(say("page.lesson.not_now"));
  }

  /** @param {string} code */
  #expectsRefusal(code) {
    // The next instruction gives the reason, so no notice need repeat it.
    const isExpected = code === this.#current.refusal;
    if (isExpected) this.#begin(this.#step + 1);
    return isExpected;
  }

  /** Show the moves that lead to the next step, one at a time. */
  #playOn() {
    const { game, scene } = this.#steps[this.#step + 1];
    const last = game === this.#current.game ? scene : this.#replay.scenes.length - 1;
    if (this.#scene === last) return this.#begin(this.#step + 1);
    const [turn] = this.#replay.scenes[++this.#scene].moves;
    this.#isBetweenSteps = true;
    this.refresh();
    announce(`${this.#narrator.turn(turn)} ${this.#narrator.goal(turn)}`);
    sound(turn.goal ? "goal" : "place");
    const seconds = setup.goal_seconds * (turn.goal ? 1 : SHARE_OF_A_GOAL_PER_MOVE);
    this.#timer = setTimeout(() => this.#playOn(), seconds * 1000);
  }

  /** What takes the hand's place, if anything: cards to choose from, or where to go next. */
  #trayContent() {
    const { cards, answer } = this.#current;
    if (!cards && this.#steps[this.#step + 1]) return;
    /** @param {string} id */
    const choice = (id) =>
      cardButton(this.#narrator.card(id), () =>
        id === answer ? this.#begin(this.#step + 1) : notify(say("page.lesson.not_that_card")),
      );
    renderOnChange(this.#tray, cards, () => [
      cards
        ? html("div", { class: "hand" }, ...cards.map(choice))
        : html("div", { class: "stack" }, button(playRival()), this.#whatNext()),
    ]);
    return this.#tray;
  }
}
