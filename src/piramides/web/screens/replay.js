// Stepping through a record, with every hand shown.

import { after } from "../core/clock.js";
import { call } from "../backend/index.js";
import { announce } from "../core/announcer.js";
import { button, link, reportingRefusals } from "../core/controls.js";
import { html } from "../core/elements.js";
import { render } from "../core/render.js";
import { recallInTab, rememberInTab } from "../core/memory.js";
import { notify, setNotices } from "../core/notices.js";
import { say } from "../core/words.js";
import { blockedFigure, loadPictures } from "../game/cards.js";
import { menuAction, rulesAction } from "../game/menu.js";
import { Narrator } from "../game/narrator.js";
import { adviceOf, fetchReview, showReview } from "../game/review.js";
import { Stage } from "../game/stage.js";
import { saveRecord } from "../room/actions.js";
import { RoomClient } from "../room/client.js";
import { rematchOffer } from "../room/notices.js";
import { keptGame } from "../store/games.js";

const HISTORY_LENGTH = 20;

/** @param {Blob} file */
export async function openRecord(file) {
  await call("replay_a_record", file); // So that a bad file is refused on the page that chose it.
  // The tab's history keeps the record through a reload.
  history.pushState({ record: await file.arrayBuffer() }, "", "#/replay");
  dispatchEvent(new Event("hashchange"));
}

/**
 * @param {string} [room] With none, the file that was just opened.
 * @param {string} [withReview]
 * @returns {Promise<Page | undefined>}
 */
export async function replayPage(room, withReview) {
  const client = room ? new RoomClient(room) : undefined;
  if (!client && !recallInTab("record")) return void location.replace("#/");
  const record = client ? await client.record() : new Blob([recallInTab("record")]);
  const replay = await call("replay_a_record", record);
  await loadPictures(replay.deck);
  const page = new ReplayPage(record, replay, client);
  if (withReview) after(0, () => reportingRefusals(() => page.review()));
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
  /** A turn that scores has two steps: its tower standing, and then fallen. */
  #steps;
  #at = 0;
  /**
   * The review's advice, while the position before its turn is on screen.
   * @type {TurningPoint | undefined}
   */
  #advice;
  /** @type {Review | undefined} */
  #review;
  /**
   * A rematch that has been offered since the room was last on screen.
   * @type {{room: string, seat: number} | undefined}
   */
  #offer;
  #bar = html("div", { class: "row" });
  #record;
  #replay;
  #room;
  #unsubscribe;

  /**
   * @param {Blob} record
   * @param {Replay} replay
   * @param {RoomClient} [room]
   */
  constructor(record, replay, room) {
    this.#record = record;
    this.#replay = replay;
    this.#room = room;
    this.#steps = replay.scenes.flatMap((scene) =>
      (scene.built ? [true, false] : [false]).map((goalStands) => ({ scene, goalStands })),
    );
    this.#at = Math.min(recallInTab("step") ?? 0, this.#steps.length - 1);
    this.#unsubscribe = room && this.#followRoom(room);
    this.#slider.max = String(this.#steps.length - 1);
    this.#stage.toolbar.append(this.#slider, this.#bar);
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
    showReview(this.#review, this.#replay.scenes, this.#narrator(), (point) => {
      const isBeforeIt = (/** @type {{scene: TableScene, goalStands: boolean}} */ step) =>
        step.scene.turns === point.turns && !step.goalStands;
      this.#go(this.#steps.findIndex(isBeforeIt), point);
    });
  }

  refresh() {
    const [at, last, narrator] = [this.#at, this.#steps.length - 1, this.#narrator()];
    const [{ scene, goalStands }, { scenes }] = [this.#steps[at], this.#replay];
    const seat = goalStands ? scene.moves[0].seat : (scene.turn ?? scene.outcome?.winner ?? 0);
    const played = scenes.slice(1, scene.turns + 1).map((one) => one.moves[0]);
    const place = this.#advice
      ? say("page.replay.before", { number: scene.turns + 1 })
      : say("page.replay.place", { number: scene.turns, total: scenes.length - 1 });
    const about = goalStands
      ? narrator.goal(scene.moves[0])
      : say("page.replay.hand", { name: narrator.name(seat) });
    /**
     * @param {string} icon
     * @param {number} to
     */
    const step = (icon, to) => {
      const disabled = to === at || !this.#steps[to];
      return { icon, label: say(`page.replay.${icon}`), run: () => this.#go(to), disabled };
    };
    this.#slider.value = String(at);
    this.#slider.setAttribute("aria-label", say("page.replay.open"));
    this.#slider.setAttribute("aria-valuetext", place);
    // While a tower stands, the hand is the one that scored, with that card still in it.
    const hands = goalStands ? scenes[scene.turns - 1].hands : scene.hands;
    this.#stage.show({
      scene: { ...scene, moves: played.slice(-HISTORY_LENGTH), hand: hands?.[seat] ?? [] },
      narrator,
      prompt: at === last ? narrator.outcome(scene) : `${place} · ${about}`,
      spotlight: seat,
      whyNoMove: say("page.replay.no_moves"),
      goalStands,
      suggested: this.#advice?.turn,
      actions: [
        ...[step("first", 0), step("back", at - 1), step("next", at + 1), step("last", last)],
        menuAction(() => [
          rulesAction(scene.rules),
          { icon: "download", label: say("page.download"), run: () => saveRecord(this.#record) },
        ]),
      ],
    });
    const exit = this.#room ? `#/room/${this.#room.id}` : "#/";
    render(this.#bar, barView, { exit, review: () => this.review() });
    this.#showNotices(narrator);
  }

  #narrator() {
    return new Narrator(this.#replay.seats, this.#replay.deck);
  }

  /** @param {Narrator} narrator */
  #showNotices(narrator) {
    const [room, offer, advice] = [this.#room, this.#offer, this.#advice];
    const notices = [];
    if (advice) {
      const [text, picture] = [adviceOf(advice, narrator), blockedFigure(advice, narrator)];
      notices.push({ text, picture, dismiss: () => this.#go(this.#at) });
    }
    if (room?.token && offer) {
      const dismiss = () => {
        this.#offer = undefined;
        this.refresh();
      };
      notices.push(rematchOffer(room, offer.room, narrator.name(offer.seat), dismiss));
    }
    setNotices("screen", notices);
  }

  /**
   * Listens for a rematch, which would otherwise wait for this player in vain.
   * @param {RoomClient} room
   */
  #followRoom(room) {
    let told = keptGame(room.id)?.told ?? Infinity;
    return room.connection.subscribe(room.id, null, {
      state: ({ news, version, rematch }) => {
        const offer = news.find((one) => one.kind === "rematch_offered" && one.version > told);
        if (offer && rematch) this.#offer = { room: rematch, seat: offer.seat };
        if (!rematch) this.#offer = undefined;
        told = version;
        this.refresh();
      },
      ended: () => {
        this.#room = this.#offer = undefined;
        this.refresh();
        notify(say("page.replay.deleted"));
      },
    });
  }

  /**
   * @param {number} to
   * @param {TurningPoint} [advice]
   */
  #go(to, advice) {
    if (!this.#steps[to]) return;
    [this.#at, this.#advice] = [to, advice];
    rememberInTab("step", to);
    this.refresh();
    const [{ scene, goalStands }, narrator] = [this.#steps[to], this.#narrator()];
    const [turn] = scene.moves;
    if (turn?.goal && !goalStands) announce(say("turn.falls"));
    else if (turn) announce(`${narrator.turn(turn)} ${narrator.goal(turn)}`);
  }
}

/** @param {{exit: string, review: () => unknown}} data */
function barView({ exit, review }) {
  return [
    button({ icon: "graph", label: say("page.review.open"), run: review }),
    link("close", say("page.replay.close"), exit, "bare"),
  ];
}
