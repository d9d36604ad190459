// Looking back over a game: every position with all hands shown, and the coach's review of it.

import { Refusal, call } from "../backend/index.js";
import { announce } from "../core/announcer.js";
import { dialog, link } from "../core/controls.js";
import { html } from "../core/elements.js";
import { render } from "../core/render.js";
import { recallInTab, rememberInTab } from "../core/memory.js";
import { notify, setNotices } from "../core/notices.js";
import { say } from "../core/words.js";
import { loadPictures } from "../game/cards.js";
import { playOn } from "../game/hindsight.js";
import { menuAction, rulesAction } from "../game/menu.js";
import { Narrator } from "../game/narrator.js";
import { graphView, momentsOf, momentsView, storyView } from "../game/review.js";
import { Stage } from "../game/stage.js";
import { saveRecord } from "../room/actions.js";
import { RoomClient } from "../room/client.js";
import { rematchOffer } from "../room/notices.js";
import { keptGame } from "../store/games.js";

/** @import { Moment } from "../game/review.js" */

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
 * @returns {Promise<Page | undefined>}
 */
export async function replayPage(room) {
  const client = room ? new RoomClient(room) : undefined;
  if (!client && !recallInTab("record")) return void location.replace("#/");
  const record = client ? await client.record() : new Blob([recallInTab("record")]);
  const replay = await call("replay_a_record", record);
  await loadPictures(replay.deck);
  return new ReplayPage(record, replay, client);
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
   * The key of the moment that is being told, while the position before its turn is on screen.
   * @type {string | undefined}
   */
  #told;
  /** @type {Review | undefined} */
  #review;
  /**
   * A rematch that has been offered since the room was last on screen.
   * @type {{room: string, seat: number} | undefined}
   */
  #offer;
  /** The reader's seat, if they played. @type {number | null} */
  #you = null;
  #hasPlayed = false;
  /** Why there is no review, if the coach has refused. */
  #refusal = "";
  #graph = html("div", { class: "chart" });
  #progress = html("progress");
  #caption = html("small", { "aria-hidden": "true" });
  #moments = html("div", { class: "review" });
  #story = html("div", { class: "story" });
  #exit = html("div");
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
    const timeline = html("div", { class: "timeline" }, this.#graph, this.#caption, this.#slider);
    this.#stage.toolbar.append(timeline, this.#exit, this.#moments);
    this.#stage.toolbar.after(this.#story);
    this.element.classList.add("replay");
    this.element.addEventListener("keydown", ({ key, target }) => {
      const isTaken = target instanceof Element && target.matches("input, .cell");
      if (!isTaken && key === "ArrowLeft") this.#go(this.#at - 1);
      if (!isTaken && key === "ArrowRight") this.#go(this.#at + 1);
    });
    this.refresh();
    this.#askTheCoach();
  }

  leave() {
    this.#unsubscribe?.();
  }

  /** The replay can be stepped through meanwhile. */
  async #askTheCoach() {
    /** @param {ReviewProgress} progress */
    const onProgress = ({ done, total }) =>
      Object.assign(this.#progress, { max: total || 1, value: done });
    try {
      this.#review = /** @type {Review} */ (
        await call("review_a_record", this.#record, { onProgress })
      );
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.isSilent) return;
      this.#refusal = error.message;
    }
    this.refresh();
  }

  /**
   * @param {Moment[]} moments
   * @param {Narrator} narrator
   */
  #drawReview(moments, narrator) {
    const review = this.#review;
    this.#progress.setAttribute("aria-label", say("coach.working"));
    if (!review)
      return render(this.#moments, waitingView, { bar: this.#progress, refusal: this.#refusal });
    const places = this.#replay.scenes.map(
      (_, turns) => this.#stepAt(turns) / (this.#steps.length - 1 || 1),
    );
    const choose = (/** @type {string} */ key) => {
      const moment = moments.find((one) => one.key === key && key !== this.#told);
      this.#go(moment ? this.#stepAt(moment.turns) : this.#at, moment);
    };
    const marked = moments.map(({ turns }) => turns);
    render(this.#graph, graphView, { chances: review.chances, marked, places });
    this.#caption.textContent = say("page.review.chances");
    render(this.#moments, momentsView, { moments, narrator, current: this.#told, choose });
  }

  /** @param {number} turns */
  #stepAt(turns) {
    return this.#steps.findIndex((step) => step.scene.turns === turns && !step.goalStands);
  }

  refresh() {
    const [at, last, narrator] = [this.#at, this.#steps.length - 1, this.#narrator()];
    const [{ scene, goalStands }, { scenes }] = [this.#steps[at], this.#replay];
    const seat = goalStands ? scene.moves[0].seat : (scene.turn ?? scene.outcome?.winner ?? 0);
    const played = scenes.slice(1, scene.turns + 1).map((one) => one.moves[0]);
    const moments = this.#review ? momentsOf(this.#review, scenes, narrator) : [];
    const [moment, room] = [moments.find(({ key }) => key === this.#told), this.#room];
    const run =
      room && this.#hasPlayed && !scene.outcome ? () => playOn(room, scene.turns) : undefined;
    const place = moment
      ? say("page.replay.before", { number: scene.turns + 1 })
      : say("page.replay.place", { number: scene.turns, total: scenes.length - 1 });
    const about = goalStands
      ? narrator.goal(scene.moves[0])
      : narrator.about(seat, "page.replay.hand");
    /**
     * @param {string} icon
     * @param {number} to
     */
    const step = (icon, to) => {
      const disabled = to === at || !this.#steps[to];
      return { icon, label: say(`page.replay.${icon}`), run: () => this.#go(to), disabled };
    };
    this.#slider.value = String(at);
    this.#slider.setAttribute("aria-label", say("page.review.open"));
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
      suggested: moment?.suggested,
      reason: moment?.reason,
      actions: [
        ...[step("first", 0), step("back", at - 1), step("next", at + 1), step("last", last)],
        menuAction(() => [
          rulesAction(scene.rules),
          run && { icon: "play", label: say("page.play_on.here"), run },
          { icon: "graph", label: say("page.review.about"), run: explainTheGraph },
          { icon: "download", label: say("page.download"), run: () => saveRecord(this.#record) },
        ]),
      ],
    });
    render(this.#exit, exitView, room ? `#/room/${room.id}` : "#/");
    render(this.#story, storyView, moment && { moment, playOn: run });
    this.element.classList.toggle("is-telling", Boolean(moment));
    this.#drawReview(moments, narrator);
    this.#showNotices(narrator);
  }

  #narrator() {
    return new Narrator(this.#replay.seats, this.#replay.deck, this.#you);
  }

  /** @param {Narrator} narrator */
  #showNotices(narrator) {
    const [room, offer] = [this.#room, this.#offer];
    if (!room?.token || !offer) return setNotices("screen", []);
    const dismiss = () => {
      this.#offer = undefined;
      this.refresh();
    };
    setNotices("screen", [rematchOffer(room, offer.room, narrator.name(offer.seat), dismiss)]);
  }

  /**
   * Listens for a rematch, which would otherwise wait for this player in vain.
   * @param {RoomClient} room
   */
  #followRoom(room) {
    let told = keptGame(room.id)?.told ?? Infinity;
    return room.connection.subscribe(room.id, room.token, {
      state: ({ news, version, rematch, seat, mine }) => {
        [this.#you, this.#hasPlayed] = [seat, mine.length > 0];
        const offer = news.find((one) => one.kind === "rematch_offered" && one.version > told);
        if (offer && rematch) this.#offer = { room: rematch, seat: offer.seat };
        if (!rematch) this.#offer = undefined;
        told = version;
        this.refresh();
      },
      ended: (code) => {
        this.#room = this.#offer = undefined;
        this.refresh();
        if (code === "no_such_room") notify(say("page.replay.deleted"));
      },
    });
  }

  /**
   * @param {number} to
   * @param {Moment} [moment]
   */
  #go(to, moment) {
    if (!this.#steps[to]) return;
    [this.#at, this.#told] = [to, moment?.key];
    rememberInTab("step", to);
    this.refresh();
    const [{ scene, goalStands }, narrator] = [this.#steps[to], this.#narrator()];
    const [turn] = scene.moves;
    if (moment) announce(moment.text);
    else if (turn?.goal && !goalStands) announce(say("turn.falls"));
    else if (turn) announce(`${narrator.turn(turn)} ${narrator.goal(turn)}`);
  }
}

/** @param {string} address */
function exitView(address) {
  return link("close", say("page.replay.close"), address, "bare");
}

/** @param {{bar: HTMLElement, refusal: string}} data */
function waitingView({ bar, refusal }) {
  return [html("small", {}, refusal || say("coach.working")), !refusal && bar];
}

function explainTheGraph() {
  dialog(say("coach.graph"), html("p", {}, say("page.review.fair")));
}
