// One game on the big screen: the faces, the scores, the table and each goal. It draws no hand.

import { html } from "../core/elements.js";
import { render } from "../core/render.js";
import { language, say } from "../core/words.js";
import { avatar } from "../game/avatars.js";
import { cardFigure } from "../game/cards.js";
import { endingView, shownCards } from "../game/score.js";
import { RoomClient } from "../room/client.js";
import { Countdown } from "../room/countdown.js";
import { announceChanges } from "../room/news.js";
import { narratorOf, runningScore, turnPrompt } from "../room/prompts.js";
import { spotlight } from "../room/selectors.js";
import { RoomSession } from "../room/session.js";
import { Board } from "../table/board.js";

/** @import { Narrator } from "../game/narrator.js" */

/** Watches, even on a device that has a seat in the room. */
class Spectator extends RoomClient {
  get token() {
    return null;
  }

  async recoverSeat() {}
}

export class OneTable {
  #board = new Board();
  #seats = html("ol", { class: "screen-seats" });
  #prompt = html("h2");
  #ending = html("div", { class: "ending" });
  #goal = html("div", { class: "screen-goal" });
  #session;
  #countdown;

  /**
   * @param {string} room
   * @param {() => void} onChange
   */
  constructor(room, onChange) {
    this.room = room;
    this.#session = new RoomSession(new Spectator(room), true, (before, now) => {
      const narrator = narratorOf(now);
      if (narrator && !now.endedBy) announceChanges(before, now, narrator);
      onChange();
    });
    this.#countdown = new Countdown(this.#session);
    const line = html("div", { class: "turn-line" }, this.#prompt, this.#countdown.element);
    const table = html("div", { class: "table", inert: true }, this.#board.element);
    const side = html("div", { class: "screen-side" }, this.#seats, this.#goal);
    this.element = html("div", { class: "one-table" }, side, line, table, this.#ending);
  }

  get state() {
    return this.#session.screen.state;
  }

  close() {
    this.#session.close();
  }

  trouble() {
    const { state, endedBy } = this.#session.screen;
    if (state?.kind === "cards") return say("page.screen.cards_only");
    return endedBy ? say(`error.${endedBy}`) : "";
  }

  heading() {
    const narrator = narratorOf(this.#session.screen);
    return (narrator && runningScore(this.#session.screen, narrator)) || "Pirámides";
  }

  people() {
    const seated =
      this.state?.seats.filter(({ kind, invited }) => kind !== "open" && !invited) ?? [];
    return seated.map(({ shown, picture }) => ({ name: shown[language], picture }));
  }

  draw() {
    const { screen } = this.#session;
    const [{ state, isCelebrating }, narrator] = [screen, narratorOf(screen)];
    if (state?.kind !== "table" || !narrator) return;
    const { scores, outcome, limit, moves, ending } = state;
    const [last, lit] = [moves.at(-1), spotlight(screen)];
    const goal = isCelebrating && last?.goal ? narrator.card(last.goal) : undefined;
    const isStopped = state.gathering && ending && !outcome;
    const prompt = isStopped ? say("page.gathering.stopped") : turnPrompt(screen, state, narrator);
    this.#prompt.textContent = prompt;
    this.#countdown.show(state);
    const winner = isCelebrating ? undefined : outcome?.winner;
    render(this.#seats, seatsView, { scores, narrator, lit, winner });
    render(this.#goal, cardFigure, goal);
    render(this.#ending, endingView, !ending && { scores, narrator, limit });
    const towers = (goal && state.built) || state.towers;
    const shown = { towers, locked: state.locked, last, marked: goal?.figure ?? [] };
    this.#board.state = { ...this.#board.state, ...shown, isGoal: Boolean(goal) };
    this.#board.draw();
  }
}

/** @param {{scores: Score[], narrator: Narrator, lit: number | null, winner?: number}} data */
function seatsView({ scores, narrator, lit, winner }) {
  return scores.map((score, seat) =>
    html(
      "li",
      { "aria-current": String(seat === lit) },
      avatar(narrator.seats[seat].picture, seat === winner),
      html("bdi", {}, narrator.player(seat)),
      html("b", {}, String(score.won.length)),
      shownCards(score, narrator),
    ),
  );
}
