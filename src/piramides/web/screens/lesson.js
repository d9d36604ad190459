// A minute's lesson. The server plays its game on the real rules; this only points the way.

import { call } from "../backend/index.js";
import { announce } from "../core/announcer.js";
import { button, link } from "../core/controls.js";
import { renderOnChange, html } from "../core/elements.js";
import { setup } from "../core/setup.js";
import { sound } from "../core/sounds.js";
import { say } from "../core/words.js";
import { menuAction } from "../game/menu.js";
import { Narrator } from "../game/narrator.js";
import { Stage } from "../game/stage.js";
import { startQuickGame } from "../room/client.js";

/**
 * Each step shows one scene, and ends with that scene's next move or with a `refusal`.
 * @type {{name: string, scene: number, marked: Tower, refusal?: string}[]}
 */
const STEPS = [
  { name: "move", scene: 0, marked: ["y3", "g3"] },
  { name: "size", scene: 2, marked: ["r3", "b2"], refusal: "too_large" },
  { name: "fits", scene: 2, marked: ["y2", "b3"] },
  { name: "trio", scene: 4, marked: ["r1", "r2", "r3", "k3"] },
  { name: "lock", scene: 6, marked: ["k2"], refusal: "locked" },
  { name: "goal", scene: 6, marked: ["g3", "y3", "r3"] },
  { name: "endings", scene: 7, marked: [] },
];
const SHARE_OF_A_GOAL_PER_MOVE = 0.4;

export async function lessonPage() {
  return new LessonPage(await call("get_the_lesson"));
}

class LessonPage {
  #stage = new Stage({
    move: (move) => this.#moved(move),
    refused: (refusal) => this.#refused(refusal),
    liftChanged: () => this.#setNotice(""),
  });
  #notice = "";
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
    this.#begin(0);
  }

  leave() {
    clearTimeout(this.#timer);
  }

  refresh() {
    const scene = this.#replay.scenes[this.#scene];
    const isEnd = this.#step === STEPS.length - 1;
    const isPaused = this.#isBetweenSteps;
    const last = scene.moves[0];
    this.element.dataset.step = isPaused ? "" : STEPS[this.#step].name;
    this.#stage.show({
      scene: isPaused ? { ...scene, legal_moves: [], lifts: [] } : scene,
      narrator: this.#narrator,
      prompt: isPaused ? this.#narrator.goal(last) || say("page.lesson.good") : this.#instruction(),
      promptStays: true,
      notice: this.#notice,
      goalStands: isPaused,
      marked: isPaused ? [] : STEPS[this.#step].marked,
      tray: isEnd ? this.#farewell() : undefined,
      actions: [
        { icon: "home", label: say("page.home"), run: () => (location.hash = "#/") },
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
    this.#notice = "";
    [this.#step, this.#scene, this.#isBetweenSteps] = [step, STEPS[step].scene, false];
    this.refresh();
    announce(this.#instruction());
    if (step === STEPS.length - 1) this.#stage.focus();
  }

  /** @param {string} move */
  #moved(move) {
    const wanted = this.#replay.scenes[this.#scene + 1].moves[0].move;
    if (move === wanted && !STEPS[this.#step].refusal) return this.#playOn();
    this.#setNotice(
      `${say("page.lesson.not_now")} ${say(`page.lesson.${STEPS[this.#step].name}`)}`,
    );
  }

  /** @param {string} notice */
  #setNotice(notice) {
    this.#notice = notice;
    if (notice) announce(notice);
    this.refresh();
  }

  /** @param {{code: string, message: string}} refusal */
  #refused({ code, message }) {
    // The next instruction repeats the reason, so it need not wait to be read.
    if (code !== STEPS[this.#step].refusal) return this.#setNotice(message);
    this.#stage.gestures.putDown();
    this.#begin(this.#step + 1);
  }

  /** Show the moves that lead to the next step, one at a time. */
  #playOn() {
    if (this.#scene === STEPS[this.#step + 1].scene) return this.#begin(this.#step + 1);
    const [turn] = this.#replay.scenes[++this.#scene].moves;
    this.#isBetweenSteps = true;
    this.#notice = "";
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
