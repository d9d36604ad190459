// Playing one puzzle. The page keeps the moves, and the backend says what they lead to.

import { after } from "../core/clock.js";
import { call, hasServer } from "../backend/index.js";
import { announce } from "../core/announcer.js";
import { button, confirmedAction, dialog, link } from "../core/controls.js";
import { copyable } from "../core/copyable.js";
import { html } from "../core/elements.js";
import { render } from "../core/render.js";
import { recallInTab, rememberInTab } from "../core/memory.js";
import { setNotices } from "../core/notices.js";
import { setup } from "../core/setup.js";
import { sound } from "../core/sounds.js";
import { language, say } from "../core/words.js";
import { menuAction, rulesAction } from "../game/menu.js";
import { Narrator } from "../game/narrator.js";
import { Stage } from "../game/stage.js";
import { isOwn, nextOwnPuzzle } from "../puzzles/own.js";
import { shareableResult, stars } from "../puzzles/stars.js";
import { sharing } from "../room/sharing.js";
import { mergedPuzzle } from "../store/merge.js";
import { get, update } from "../store/tables.js";

/** @type {Seat} */
const SOLVER = {
  kind: "human",
  name: "",
  shown: { es: "?", en: "?" },
  level: null,
  stand_in: false,
  resigned: false,
  invited: false,
  picture: "",
};
const SHARE_OF_A_GOAL_FOR_ITS_CARD = 0.55;

/** @param {string} id A puzzle's, or a date. */
export async function puzzlePage(id) {
  const had_a_hint = Boolean(get("puzzles", id)?.hadAHint);
  const attempt = { id, moves: recallInTab("moves") ?? [], had_a_hint };
  const [position, chapters] = await Promise.all([
    call("play_a_puzzle", attempt),
    call("list_the_puzzles"),
  ]);
  // Stars and hints are kept by id, so each puzzle has one address.
  if (position.id !== id) return void location.replace(`#/puzzle/${position.id}`);
  return new PuzzlePage(attempt, position, chapters);
}

/**
 * @param {string} id
 * @param {{stars?: number, hadAHint?: boolean}} facts
 */
function keep(id, facts) {
  return update("puzzles", id, (old) => mergedPuzzle(old, { id, ...facts }));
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
  #cancelTimer = () => {};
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
    if (isOwn(attempt.id)) this.#next = nextOwnPuzzle(attempt.id);
    this.element.classList.add("puzzle");
    this.refresh();
  }

  get #narrator() {
    return new Narrator([SOLVER], this.#position.cards, 0);
  }

  leave() {
    this.#cancelTimer();
  }

  refresh() {
    const { scene, solution, stars: earned } = this.#position;
    const narrator = this.#narrator;
    const tally = { moves: scene.turns, count: scene.turns, par: solution.length };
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
    render(this.#stage.heading, headingView, { title: this.#title(), tally });
    const dismiss = () => this.#point(undefined);
    setNotices(
      "screen",
      this.#hint === null ? [{ text: say("page.puzzle.too_far"), dismiss }] : [],
    );
  }

  #title() {
    const [{ id }, chapter] = [this.#attempt, this.#chapter];
    if (chapter) return `${say(`puzzle.${chapter.name}.title`)} ${chapter.puzzles.indexOf(id) + 1}`;
    if (isOwn(id)) return say("puzzle.own.title");
    return new Date(`${id}T12:00`).toLocaleDateString(language, { day: "numeric", month: "long" });
  }

  /** @returns {Action[]} */
  #actions() {
    const [{ moves }, { scene, stars: earned }] = [this.#attempt, this.#position];
    const atStart = !moves.length && say("page.take_back.why_not.no_move");
    const solved = Boolean(earned);
    const { passing } = scene;
    const pass = {
      icon: "next",
      label: say("page.pass"),
      run: () => this.#stage.send(String(passing)),
    };
    const label = say("page.link.puzzle");
    const linking = { icon: "share", label, run: () => dialog(label, sharing(location.hash)) };
    const undo = () => this.#goTo(moves.slice(0, -1));
    return [
      ...(passing ? [pass] : []),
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
      menuAction(() => [rulesAction(scene.rules, "puzzle"), linking]),
    ];
  }

  /** @param {number} earned */
  #result(earned) {
    const share = this.#chapter || isOwn(this.#attempt.id) ? undefined : () => this.#share(earned);
    render(this.#tray, solvedView, {
      earned,
      next: this.#next,
      hadAHint: this.#attempt.had_a_hint,
      share,
    });
    return this.#tray;
  }

  /** @param {number} count */
  #share(count) {
    const { id: date, moves } = this.#attempt;
    const par = this.#position.solution.length;
    const result = shareableResult({ date, count, moves: moves.length, par });
    // A server's address is seldom one that a friend can reach.
    const text = hasServer ? result : `${result} ${location.href}`;
    dialog(
      say("page.puzzle.share"),
      html("p", {}, say("page.puzzle.no_spoilers")),
      copyable(say("page.puzzle.result"), text),
    );
  }

  /** @param {string[]} moves */
  async #goTo(moves) {
    if (this.#isWaiting) return;
    const { id } = this.#attempt;
    const attempt = { id, moves, had_a_hint: Boolean(get("puzzles", id)?.hadAHint) };
    const isForward = moves.length > this.#attempt.moves.length;
    this.#isWaiting = true;
    try {
      const position = await call("play_a_puzzle", attempt);
      if (position.stars) await keep(id, { stars: position.stars });
      [this.#attempt, this.#position] = [attempt, position];
    } finally {
      this.#isWaiting = false;
    }
    rememberInTab("moves", moves);
    this.#cancelTimer();
    const { scene, stars: earned } = this.#position;
    this.#isCelebrating = isForward && !earned && scene.built !== null;
    if (this.#isCelebrating) {
      const ms = 1000 * setup.goal_seconds * SHARE_OF_A_GOAL_FOR_ITS_CARD;
      this.#cancelTimer = after(ms, () => this.#endCelebration());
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
    if (turn.goal) sound(earned ? "win" : "goal");
  }

  #restart(isShowingSolution = false) {
    this.#isShowingSolution = isShowingSolution;
    return this.#goTo([]);
  }

  async #askHint() {
    const attempt = (this.#attempt = { ...this.#attempt, had_a_hint: true });
    const hint = await call("hint_at_a_puzzle", attempt);
    await keep(attempt.id, { hadAHint: true });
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

/** @param {{title: string, tally: {moves: number, par: number}}} data */
function headingView({ title, tally }) {
  return [
    link("back", say("page.puzzle.all"), "#/puzzles", "bare"),
    html("b", {}, title),
    html("span", {}, say("page.puzzle.tally", tally)),
  ];
}

/** @param {{earned: number, next?: string, hadAHint?: boolean, share?: () => void}} data */
function solvedView({ earned, next, hadAHint, share }) {
  const onward = next
    ? link("next", say("page.puzzle.next"), `#/puzzle/${next}`, "primary")
    : link("star", say("page.puzzle.all"), "#/puzzles", share ? "" : "primary");
  const label = say("page.puzzle.share");
  const sharing = share && button({ icon: "share", label, run: share, style: "primary" });
  const cost = hadAHint && html("small", {}, say("page.puzzle.hint_cost"));
  const choices = html("div", { class: "row" }, sharing, onward);
  return html("div", { class: "stack solved" }, stars(earned), cost, choices);
}
