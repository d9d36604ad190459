// Playing one puzzle. The page keeps the moves, and the host says what they lead to.

import { call, capabilities } from "../backend/index.js";
import { announce } from "../core/announcer.js";
import { button, confirmedAction, dialog, link } from "../core/controls.js";
import { copyable } from "../core/copyable.js";
import { html, renderOnChange } from "../core/elements.js";
import { recallInTab, rememberInTab } from "../core/memory.js";
import { setNotices } from "../core/notices.js";
import { keepStars } from "../core/progress.js";
import { setup } from "../core/setup.js";
import { sound } from "../core/sounds.js";
import { language, say } from "../core/words.js";
import { menuAction } from "../game/menu.js";
import { Narrator } from "../game/narrator.js";
import { Stage } from "../game/stage.js";
import { shareableResult, stars } from "../puzzles/stars.js";

/** @type {Seat} */
const SOLVER = {
  kind: "human",
  name: "",
  level: null,
  stand_in: false,
  invited: false,
  picture: "",
};
const SHARE_OF_A_GOAL_FOR_ITS_CARD = 0.55;

/** @param {string} id A puzzle's, or a date. */
export async function puzzlePage(id) {
  /** @type {PuzzleAttempt} */
  const attempt = recallInTab("attempt") ?? { id, moves: [] };
  const [position, chapters] = await Promise.all([
    call("play_a_puzzle", attempt),
    call("list_the_puzzles"),
  ]);
  return new PuzzlePage(attempt, position, chapters);
}

class PuzzlePage {
  #stage = new Stage({ move: (move) => this.#goTo([...this.#attempt.moves, move]) });
  #tray = html("div", { class: "panel" });
  element = this.#stage.element;
  /** The move that is pointed out, or null if a hint found none. @type {Turn | null | undefined} */
  #hint;
  /** Whether each move is being pointed out in turn. */
  #isShowingSolution = false;
  #isCelebrating = false;
  #isWaiting = false;
  #timer = 0;
  #attempt;
  #position;
  #chapter;
  #next;

  /**
   * @param {PuzzleAttempt} attempt
   * @param {PuzzlePosition} position
   * @param {Chapter[]} chapters
   */
  constructor(attempt, position, chapters) {
    const all = chapters.flatMap(({ puzzles }) => puzzles);
    this.#attempt = attempt;
    this.#position = position;
    this.#chapter = chapters.find(({ puzzles }) => puzzles.includes(attempt.id));
    this.#next = this.#chapter && all[all.indexOf(attempt.id) + 1];
    this.element.classList.add("puzzle");
    this.refresh();
  }

  get #narrator() {
    return new Narrator([SOLVER], setup.deck, 0);
  }

  leave() {
    clearTimeout(this.#timer);
  }

  refresh() {
    const { scene, solution, stars: earned } = this.#position;
    const narrator = this.#narrator;
    const tally = { moves: scene.turns, par: solution.length };
    const idea = this.#chapter && say(`puzzle.${this.#chapter.name}.idea`);
    const task = say("page.puzzle.task", { count: scene.hand.length });
    const advice = this.#hint && narrator.instruction(this.#hint);
    const isPaused = this.#isCelebrating || this.#isWaiting;
    this.#stage.show({
      scene,
      narrator,
      prompt: earned ? say("page.puzzle.solved", tally) : advice || (!scene.turns && idea) || task,
      spotlight: 0,
      whyNoMove: earned ? say("page.puzzle.solved", tally) : isPaused ? task : undefined,
      suggested: this.#hint,
      goalStands: this.#isCelebrating || Boolean(earned),
      isCelebrating: this.#isCelebrating,
      tray: earned ? this.#result(earned) : undefined,
      actions: this.#actions(),
    });
    renderOnChange(this.#stage.heading, tally, () => [
      link("back", say("page.puzzle.all"), "#/puzzles", "bare"),
      html("b", {}, this.#title()),
      html("span", {}, say("page.puzzle.tally", tally)),
    ]);
    const dismiss = () => this.#point(undefined);
    setNotices(
      "screen",
      this.#hint === null ? [{ text: say("page.puzzle.too_far"), dismiss }] : [],
    );
  }

  #title() {
    const [{ id }, chapter] = [this.#attempt, this.#chapter];
    if (chapter) return `${say(`puzzle.${chapter.name}.title`)} ${chapter.puzzles.indexOf(id) + 1}`;
    return new Date(`${id}T12:00`).toLocaleDateString(language, { day: "numeric", month: "long" });
  }

  /** @returns {Action[]} */
  #actions() {
    const [{ moves }, { scene, stars: earned }] = [this.#attempt, this.#position];
    const atStart = !moves.length && say("page.take_back.why_not.no_move");
    const solved = Boolean(earned);
    const pass = { icon: "next", label: say("page.pass"), run: () => this.#stage.send("pass") };
    const undo = () => this.#goTo(moves.slice(0, -1));
    return [
      ...(scene.legal_moves.includes("pass") ? [pass] : []),
      { icon: "undo", label: say("page.take_back.label"), run: undo, disabled: atStart },
      {
        icon: "first",
        label: say("page.puzzle.restart"),
        run: () => this.#restart(),
        disabled: atStart,
      },
      { icon: "hint", label: say("page.hint.label"), run: () => this.#askHint(), disabled: solved },
      {
        ...confirmedAction("eye", "page.puzzle.solution", () => this.#restart(true)),
        disabled: solved,
      },
      menuAction({ ...scene.rules, goals: 5 }),
    ];
  }

  /** @param {number} earned */
  #result(earned) {
    renderOnChange(this.#tray, earned, () => {
      const onward = this.#next
        ? link("next", say("page.puzzle.next"), `#/puzzle/${this.#next}`, "primary")
        : link("star", say("page.puzzle.all"), "#/puzzles", this.#chapter ? "primary" : "");
      const run = () => this.#share(earned);
      const share = button({
        icon: "share",
        label: say("page.puzzle.share"),
        run,
        style: "primary",
      });
      const cost = this.#attempt.had_a_hint && html("small", {}, say("page.puzzle.hint_cost"));
      const choices = html("div", { class: "row" }, !this.#chapter && share, onward);
      return [html("div", { class: "stack solved" }, stars(earned), cost, choices)];
    });
    return this.#tray;
  }

  /** @param {number} count */
  #share(count) {
    const { id: date, moves } = this.#attempt;
    const par = this.#position.solution.length;
    const result = shareableResult({ date, count, moves: moves.length, par });
    // A server's address is seldom one that a friend can reach.
    const text = capabilities.isInBrowser ? `${result} ${location.href}` : result;
    dialog(
      say("page.puzzle.share"),
      html("p", {}, say("page.puzzle.no_spoilers")),
      copyable(say("page.puzzle.result"), text),
    );
  }

  /** @param {string[]} moves */
  async #goTo(moves) {
    if (this.#isWaiting) return;
    const attempt = { ...this.#attempt, moves };
    const isForward = moves.length > this.#attempt.moves.length;
    this.#isWaiting = true;
    this.#position = await call("play_a_puzzle", attempt).finally(() => (this.#isWaiting = false));
    rememberInTab("attempt", (this.#attempt = attempt));
    clearTimeout(this.#timer);
    const { scene, stars: earned } = this.#position;
    if (earned) keepStars(attempt.id, earned);
    this.#isCelebrating = isForward && !earned && scene.built !== null;
    if (this.#isCelebrating) {
      const ms = 1000 * setup.goal_seconds * SHARE_OF_A_GOAL_FOR_ITS_CARD;
      this.#timer = setTimeout(() => this.#endCelebration(), ms);
    }
    this.#point(undefined);
    if (isForward) this.#tell();
    if (earned) this.#stage.focus();
    else if (this.#isShowingSolution && !this.#isCelebrating) await this.#askHint();
  }

  async #endCelebration() {
    this.#isCelebrating = false;
    this.refresh();
    if (this.#isShowingSolution) await this.#askHint();
  }

  #tell() {
    const { scene, stars: earned } = this.#position;
    const [narrator, turn] = [this.#narrator, scene.moves[scene.turns - 1]];
    announce(`${narrator.turn(turn)} ${narrator.goal(turn)}`);
    if (earned) announce(say("page.puzzle.stars", { count: earned }));
    sound(earned ? "win" : turn.goal ? "goal" : "place");
  }

  #restart(isShowingSolution = false) {
    this.#isShowingSolution = isShowingSolution;
    return this.#goTo([]);
  }

  async #askHint() {
    const attempt = (this.#attempt = { ...this.#attempt, had_a_hint: true });
    rememberInTab("attempt", attempt);
    const hint = await call("hint_at_a_puzzle", attempt);
    if (attempt !== this.#attempt) return;
    this.#point(hint);
    if (hint) announce(this.#narrator.instruction(hint));
  }

  /** @param {Turn | null | undefined} hint */
  #point(hint) {
    this.#hint = hint;
    this.refresh();
  }
}
