// Stepping through a record, with every hand shown.

import { call, subscribe } from "../backend/index.js";
import { announce } from "../core/announcer.js";
import { button, link, reportingRefusals } from "../core/controls.js";
import { renderOnChange, html } from "../core/elements.js";
import { say } from "../core/words.js";
import { menuAction } from "../game/menu.js";
import { Narrator } from "../game/narrator.js";
import { fetchReview, showReview } from "../game/review.js";
import { Stage } from "../game/stage.js";
import { saveRecord } from "../room/actions.js";
import { RoomClient, followRematch } from "../room/client.js";

/** @type {{record: Blob, replay: Replay} | undefined} */
let openedFile;

/** @param {Blob} record */
export async function openRecord(record) {
  openedFile = { record, replay: await call("replay_a_record", record) };
  location.hash = "#/replay";
}

/**
 * @param {string} [room] With none, the file that was just opened.
 * @param {string} [withReview]
 * @returns {Promise<Page | undefined>}
 */
export async function replayPage(room, withReview) {
  if (!room) return openedFile && new ReplayPage(openedFile.record, openedFile.replay);
  const client = new RoomClient(room);
  const record = await client.record();
  const page = new ReplayPage(record, await call("replay_a_record", record), client);
  if (withReview) setTimeout(() => reportingRefusals(() => page.review()));
  return page;
}

class ReplayPage {
  #stage = new Stage();
  /** @type {HTMLInputElement} */
  #slider = html("input", {
    type: "range",
    min: 0,
    oninput: () => this.#go(this.#slider.valueAsNumber),
  });
  element = this.#stage.element;
  #at = 0;
  /**
   * The review's better move, while its turn is on screen.
   * @type {Hint | undefined}
   */
  #advice;
  #record;
  #scenes;
  #narrator;
  #bar = html("div", { class: "row" });
  #room;
  #unsubscribe;
  /** @type {string | null} */
  #rematch = null;
  /** @type {Review | undefined} */
  #review;

  /**
   * @param {Blob} record
   * @param {Replay} replay
   * @param {RoomClient} [room]
   */
  constructor(record, { seats, deck, scenes }, room) {
    this.#record = record;
    this.#scenes = scenes;
    this.#narrator = new Narrator(seats, deck);
    this.#room = room;
    // Only to hear of a rematch, which would otherwise start without this player.
    const state = (/** @type {State} */ { rematch }) => {
      this.#rematch = rematch;
      this.refresh();
    };
    this.#unsubscribe = room && subscribe(room.id, null, { state });
    this.#slider.max = String(scenes.length - 1);
    this.#stage.banner.append(this.#slider, this.#bar);
    this.element.classList.add("replay");
    this.element.addEventListener("keydown", ({ key, target }) => {
      const isTaken = target instanceof Element && target.matches("input, .cell");
      if (!isTaken && key === "ArrowLeft") this.#go(this.#at - 1);
      if (!isTaken && key === "ArrowRight") this.#go(this.#at + 1);
    });
    this.refresh();
  }

  leave() {
    this.#unsubscribe?.();
  }

  async review() {
    this.#review ??= await fetchReview(this.#record);
    if (!this.#review) return;
    showReview(this.#review, this.#scenes, this.#narrator, (point) => {
      this.#go(point.turns, point);
      announce(String(this.#adviceText()));
    });
  }

  #drawBar() {
    const [room, rematch] = [this.#room, this.#rematch];
    renderOnChange(this.#bar, rematch, () => [
      room &&
        rematch &&
        button({
          icon: "rematch",
          label: say("page.rematch_begun"),
          run: () => followRematch(room, rematch),
          style: "primary",
        }),
      button({ icon: "graph", label: say("page.review.open"), run: () => this.review() }),
      link("close", say("page.replay.close"), room ? `#/room/${room.id}` : "#/", "bare"),
    ]);
  }

  refresh() {
    this.#drawBar();
    const [at, last, narrator] = [this.#at, this.#scenes.length - 1, this.#narrator];
    const scene = this.#scenes[at];
    const seat = scene.turn ?? scene.outcome?.winner ?? 0;
    const moves = this.#scenes.slice(Math.max(1, at - 19), at + 1).map((one) => one.moves[0]);
    const place = say("page.replay.place", { number: at, total: last });
    /**
     * @param {string} icon
     * @param {number} to
     */
    const step = (icon, to) => {
      const disabled = to === at || !this.#scenes[to];
      return { icon, label: say(`page.replay.${icon}`), run: () => this.#go(to), disabled };
    };
    this.#slider.value = String(at);
    this.#slider.setAttribute("aria-label", say("page.replay.open"));
    this.#slider.setAttribute("aria-valuetext", place);
    this.#stage.show({
      scene: { ...scene, moves, hand: scene.hands?.[seat] ?? [] },
      narrator,
      prompt:
        at === last
          ? narrator.outcome(scene)
          : `${place} · ${say("page.replay.hand", { name: narrator.name(seat) })}`,
      goalStands: !this.#advice,
      suggested: this.#advice?.turn,
      notice: this.#adviceText(),
      actions: [
        ...[step("first", 0), step("back", at - 1), step("next", at + 1), step("last", last)],
        menuAction(scene.rules, () => [
          { icon: "download", label: say("page.download"), run: () => saveRecord(this.#record) },
        ]),
      ],
    });
  }

  #adviceText() {
    return this.#advice && `${say("page.review.better")} ${this.#narrator.hint(this.#advice)}`;
  }

  /**
   * @param {number} to
   * @param {Hint} [advice]
   */
  #go(to, advice) {
    if (!this.#scenes[to]) return;
    this.#at = to;
    this.#advice = advice;
    this.refresh();
    const [turn] = this.#scenes[to].moves;
    if (turn) announce(`${this.#narrator.turn(turn)} ${this.#narrator.goal(turn)}`);
  }
}
