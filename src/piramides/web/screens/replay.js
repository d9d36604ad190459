// Stepping through a record, with every hand shown.

import { announce } from "../core/announcer.js";
import { html } from "../core/elements.js";
import { ask } from "../core/server.js";
import { say } from "../core/words.js";
import { Cast } from "../game/cast.js";
import { menuAction } from "../game/menu.js";
import { Stage } from "../game/stage.js";
import { saveRecord } from "../room/actions.js";
import { RoomClient } from "../room/client.js";

/** @type {{record: Blob, replay: Replay} | undefined} */
let openedFile;

/** @param {Blob} record */
export async function openRecord(record) {
  openedFile = { record, replay: await ask("ui/replay", { body: record }) };
  location.hash = "#/replay";
}

/**
 * @param {string} [room] With none, the file that was just opened.
 * @returns {Promise<Page | undefined>}
 */
export async function replayPage(room) {
  if (!room) return openedFile && new ReplayPage(openedFile.record, openedFile.replay, "#/");
  const record = await new RoomClient(room).record();
  return new ReplayPage(record, await ask("ui/replay", { body: record }), `#/room/${room}`);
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
  #record;
  #scenes;
  #cast;
  #exit;

  /**
   * @param {Blob} record
   * @param {Replay} replay
   * @param {string} exit
   */
  constructor(record, { seats, deck, scenes }, exit) {
    this.#record = record;
    this.#scenes = scenes;
    this.#cast = new Cast(seats, deck);
    this.#exit = exit;
    this.#slider.max = String(scenes.length - 1);
    this.#stage.banner.append(this.#slider);
    this.element.classList.add("replay");
    this.element.addEventListener("keydown", ({ key, target }) => {
      const isTaken = target instanceof Element && target.matches("input, .cell");
      if (!isTaken && key === "ArrowLeft") this.#go(this.#at - 1);
      if (!isTaken && key === "ArrowRight") this.#go(this.#at + 1);
    });
    this.refresh();
  }

  refresh() {
    const [at, last, cast] = [this.#at, this.#scenes.length - 1, this.#cast];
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
      cast,
      prompt:
        at === last
          ? cast.outcome(scene)
          : `${place} · ${say("page.replay.hand", { name: cast.name(seat) })}`,
      goalStands: true,
      actions: [
        ...[step("first", 0), step("back", at - 1), step("next", at + 1), step("last", last)],
        menuAction(scene.rules, () => [
          { icon: "download", label: say("page.download"), run: () => saveRecord(this.#record) },
          {
            icon: "leave",
            label: say("page.replay.close"),
            run: () => (location.hash = this.#exit),
          },
        ]),
      ],
    });
  }

  /** @param {number} to */
  #go(to) {
    if (!this.#scenes[to]) return;
    this.#at = to;
    this.refresh();
    const [turn] = this.#scenes[to].moves;
    if (turn) announce(`${this.#cast.turn(turn)} ${this.#cast.goal(turn)}`);
  }
}
