// The playable lessons. The backend plays their games on the real rules; this only points the way.

import { after } from "../core/clock.js";
import { call } from "../backend/index.js";
import { announce } from "../core/announcer.js";
import { button, link } from "../core/controls.js";
import { html } from "../core/elements.js";
import { render } from "../core/render.js";
import { recallInTab, rememberInTab } from "../core/memory.js";
import { clearPassingNotice, notify } from "../core/notices.js";
import { setup } from "../core/setup.js";
import { sound } from "../core/sounds.js";
import { say } from "../core/words.js";
import { avatar } from "../game/avatars.js";
import { cardButton } from "../game/cards.js";
import { askWhichToExchange } from "../game/choose-card.js";
import { menuAction, rulesAction } from "../game/menu.js";
import { presets } from "../game/choices.js";
import { Narrator } from "../game/narrator.js";
import { Stage } from "../game/stage.js";
import { myRival, playRival } from "../rivals/games.js";
import { startRoom } from "../room/client.js";
import { NO_MOVES } from "../room/selectors.js";
import { BASICS, FOR_CHILDREN, TACTICS } from "./lesson-steps.js";

/** @import { Step } from "./lesson-steps.js" */
/** @typedef {{icon: string, key: string, href: string}} NextPage */

const SHARE_OF_A_GOAL_PER_MOVE = 0.4;

export async function lessonPage() {
  const next = { icon: "hint", key: "page.tactics.next", href: "#/tactics" };
  return new LessonPage(BASICS, [await call("get_the_lesson")], next);
}

export async function tacticsPage() {
  const next = { icon: "star", key: "page.puzzle.all", href: "#/puzzles" };
  return new LessonPage(TACTICS, await call("get_the_tactics"), next);
}

export async function childrensLessonPage() {
  return new LessonPage(FOR_CHILDREN, [await call("get_the_childrens_lesson")]);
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
  #cancelTimer = () => {};
  #steps;
  #games;
  #whatNext;

  /**
   * @param {Step[]} steps
   * @param {Replay[]} games
   * @param {NextPage} [whatNext] A link for the end. With none, the lesson is for children.
   */
  constructor(steps, games, whatNext) {
    this.#steps = steps;
    this.#games = games;
    this.#whatNext = whatNext;
    this.element.classList.add("lesson");
    this.element.classList.toggle("simple", !whatNext);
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
    this.#cancelTimer();
  }

  refresh() {
    const scene = this.#replay.scenes[this.#scene];
    const isEnd = this.#step === this.#steps.length - 1;
    const isPaused = this.#isBetweenSteps;
    const last = scene.moves[0];
    const builds = !isPaused && this.#current.builds;
    const hand = scene.hand.map((id) => this.#narrator.card(id));
    const exchange = {
      icon: "exchange",
      label: say("page.exchange.label"),
      style: "primary",
      run: () =>
        askWhichToExchange(hand, this.#stage.hand.chosen, (card) =>
          this.#moved(scene.exchanges[card.id]),
        ),
    };
    this.element.dataset.step = isPaused ? "" : this.#current.name;
    this.#stage.show({
      scene: isPaused ? { ...scene, ...NO_MOVES } : scene,
      narrator: this.#narrator,
      prompt: isPaused
        ? this.#narrator.goal(last) || say(last.seat ? "page.lesson.bot_moved" : "page.lesson.good")
        : this.#instruction(),
      spotlight: isEnd || (isPaused && last?.goal) ? 0 : scene.turn,
      isCelebrating: isPaused,
      goalStands: isPaused,
      marked: isPaused ? [] : this.#current.marked,
      suggested: builds ? this.#replay.scenes[this.#scene + 1].moves[0] : undefined,
      building: builds ? this.#narrator.card(builds) : undefined,
      hasPictures: !this.#whatNext,
      tray: this.#trayContent(),
      whyNoMove: this.#current.cards && say("page.lesson.choose_a_card"),
      actions: [
        { icon: "home", label: say("page.home"), run: () => (location.hash = "#/") },
        ...(this.#current.exchange && !isPaused ? [exchange] : []),
        {
          icon: "next",
          label: say(this.#current.isOnlyRead ? "page.replay.next" : "page.lesson.skip"),
          style: this.#current.isOnlyRead ? "primary" : "",
          run: () => this.#begin(this.#step + 1),
          disabled: isEnd,
        },
        menuAction(() => [rulesAction(scene.rules)]),
      ],
    });
  }

  #instruction() {
    return `${this.#step + 1}/${this.#steps.length} · ${say(`page.lesson.${this.#current.name}`)}`;
  }

  /** @param {number} step */
  #begin(step) {
    this.#cancelTimer();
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
    const [scene, next] = this.#replay.scenes.slice(this.#scene);
    const { exchange } = this.#current;
    const wanted = exchange ? scene.exchanges[exchange] : next?.moves[0].move;
    if (move === wanted && !this.#current.refusal) return this.#playOn();
    if (this.#whatNext) notify(say("page.lesson.not_now"));
    else sound("refuse"); // The pyramid goes back, and the arrow stays.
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
    if (turn.goal) sound("goal");
    const seconds = setup.goal_seconds * (turn.goal ? 1 : SHARE_OF_A_GOAL_PER_MOVE);
    this.#cancelTimer = after(seconds * 1000, () => this.#playOn());
  }

  /** What takes the hand's place, if anything: cards to choose from, or where to go next. */
  #trayContent() {
    const { cards, answer } = this.#current;
    if (!cards && this.#steps[this.#step + 1]) return;
    const choose = (/** @type {string} */ id) =>
      id === answer ? this.#begin(this.#step + 1) : notify(say("page.lesson.not_that_card"));
    if (cards)
      render(this.#tray, choicesView, {
        cards: cards.map((id) => this.#narrator.card(id)),
        choose,
      });
    else if (this.#whatNext)
      render(this.#tray, endView, { rival: myRival(), next: this.#whatNext });
    else render(this.#tray, childrensEndView, this.#replay.seats[0].picture);
    return this.#tray;
  }
}

/** @param {{cards: Card[], choose: (id: string) => void}} data */
function choicesView({ cards, choose }) {
  const choices = cards.map((card) => cardButton(card, () => choose(card.id)));
  return html("div", { class: "hand" }, ...choices);
}

/** @param {{rival: string, next: NextPage}} data */
function endView({ rival, next }) {
  const onward = link(next.icon, say(next.key), next.href);
  return html("div", { class: "stack" }, button(playRival(rival)), onward);
}

/** @param {string} picture The child's. */
function childrensEndView(picture) {
  /** @type {NewSeat[]} */
  const seats = [
    { kind: "human", picture },
    { kind: "bot", level: setup.childrens_level },
  ];
  const run = () => startRoom({ seats, ...presets(seats.length).children });
  const play = button({ ...playRival(setup.childrens_level), run, style: "primary large bare" });
  return html("div", { class: "crowned" }, avatar(picture, true), play);
}
