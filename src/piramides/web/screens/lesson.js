// A minute's lesson. The server plays its game on the real rules; this only points the way.

import { call } from "../backend/index.js";
import { announce } from "../core/announcer.js";
import { button, link } from "../core/controls.js";
import { renderOnChange, html } from "../core/elements.js";
import { recallInTab, rememberInTab } from "../core/memory.js";
import { clearPassingNotice, notify } from "../core/notices.js";
import { setup } from "../core/setup.js";
import { sound } from "../core/sounds.js";
import { say } from "../core/words.js";
import { askWhichToExchange } from "../game/choose-card.js";
import { menuAction } from "../game/menu.js";
import { Narrator } from "../game/narrator.js";
import { Stage } from "../game/stage.js";
import { startQuickGame } from "../room/client.js";

/**
 * Each step shows one scene, and ends with that scene's next move or with a `refusal`.
 * An exchange needs its `move` spelt out, since a scene does not name the card.
 * @type {{name: string, scene: number, marked: Tower, move?: string, refusal?: string}[]}
 */
const STEPS = [
  { name: "move", scene: 0, marked: ["y3", "g3"] },
  { name: "size", scene: 2, marked: ["r3", "b2"], refusal: "too_large" },
  { name: "fits", scene: 2, marked: ["y2", "b3"] },
  { name: "trio", scene: 4, marked: ["r1", "r2", "r3", "k3"] },
  { name: "lock", scene: 6, marked: ["k2"], refusal: "locked" },
  { name: "goal", scene: 6, marked: ["g3", "y3", "r3"] },
  { name: "exchange", scene: 8, marked: [], move: "x:boat" },
  { name: "endings", scene: 9, marked: [] },
];
const SHARE_OF_A_GOAL_PER_MOVE = 0.4;

export async function lessonPage() {
  return new LessonPage(await call("get_the_lesson"));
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
  #replay;
  #narrator;

  /** @param {Replay} replay */
  constructor(replay) {
    this.#replay = replay;
    this.#narrator = new Narrator(replay.seats, replay.deck, 0);
    this.element.classList.add("lesson");
    this.#begin(recallInTab("step") ?? 0);
  }

  leave() {
    clearTimeout(this.#timer);
  }

  refresh() {
    const scene = this.#replay.scenes[this.#scene];
    const isEnd = this.#step === STEPS.length - 1;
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
    this.element.dataset.step = isPaused ? "" : STEPS[this.#step].name;
    this.#stage.show({
      scene: isPaused ? { ...scene, legal_moves: [], lifts: [] } : scene,
      narrator: this.#narrator,
      prompt: isPaused
        ? this.#narrator.goal(last) || say(last.seat ? "page.lesson.bot_moved" : "page.lesson.good")
        : this.#instruction(),
      spotlight: isEnd || (isPaused && last?.goal) ? 0 : scene.turn,
      isCelebrating: isPaused,
      goalStands: isPaused,
      marked: isPaused ? [] : STEPS[this.#step].marked,
      tray: isEnd ? this.#farewell() : undefined,
      actions: [
        { icon: "home", label: say("page.home"), run: () => (location.hash = "#/") },
        ...(STEPS[this.#step].name === "exchange" && !isPaused ? [exchange] : []),
        {
          icon: "next",
          label: say("page.lesson.skip"),
          run: () => this.#begin(this.#step + 1),
          disabled: isEnd,
        },
        menuAction(scene.rules),
      ],
    });
  }

  #instruction() {
    return `${this.#step + 1}/${STEPS.length} · ${say(`page.lesson.${STEPS[this.#step].name}`)}`;
  }

  /** @param {number} step */
  #begin(step) {
    clearTimeout(this.#timer);
    clearPassingNotice();
    rememberInTab("step", step);
    this.#stage.gestures.release();
    [this.#step, this.#scene, this.#isBetweenSteps] = [step, STEPS[step].scene, false];
    this.refresh();
    announce(this.#instruction());
    if (step === STEPS.length - 1) this.#stage.focus();
  }

  /** @param {string} move */
  #moved(move) {
    const wanted = STEPS[this.#step].move ?? this.#replay.scenes[this.#scene + 1].moves[0].move;
    if (move === wanted && !STEPS[this.#step].refusal) return this.#playOn();
    notify(say("page.lesson.not_now"));
  }

  /** @param {string} code */
  #expectsRefusal(code) {
    // The next instruction gives the reason, so no notice need repeat it.
    const isExpected = code === STEPS[this.#step].refusal;
    if (isExpected) this.#begin(this.#step + 1);
    return isExpected;
  }

  /** Show the moves that lead to the next step, one at a time. */
  #playOn() {
    if (this.#scene === STEPS[this.#step + 1].scene) return this.#begin(this.#step + 1);
    const [turn] = this.#replay.scenes[++this.#scene].moves;
    this.#isBetweenSteps = true;
    this.refresh();
    announce(`${this.#narrator.turn(turn)} ${this.#narrator.goal(turn)}`);
    sound(turn.goal ? "goal" : "place");
    const seconds = setup.goal_seconds * (turn.goal ? 1 : SHARE_OF_A_GOAL_PER_MOVE);
    this.#timer = setTimeout(() => this.#playOn(), seconds * 1000);
  }

  #farewell() {
    renderOnChange(this.#tray, null, () => [
      html(
        "div",
        { class: "stack" },
        button({
          icon: "play",
          label: say("page.quick_game"),
          run: startQuickGame,
          style: "primary",
        }),
        link("book", say("page.rules"), "#/rules"),
      ),
    ]);
    return this.#tray;
  }
}
