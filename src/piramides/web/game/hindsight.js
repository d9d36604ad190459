// Under a result: the turn that decided the game, and playing on from it.

import { Refusal } from "../backend/index.js";
import { button } from "../core/controls.js";
import { html } from "../core/elements.js";
import { notify } from "../core/notices.js";
import { render } from "../core/render.js";
import { say } from "../core/words.js";
import { keepOwnPuzzles } from "../puzzles/own.js";
import { keepToken } from "../store/games.js";

/** @import { RoomClient } from "../room/client.js" */
/** @import { Narrator } from "./narrator.js" */

/** By the id of its ending, what the coach says of a game. @type {Map<string, Promise<LookBack>>} */
const asked = new Map();

/**
 * Fills the element once the coach has answered, and keeps the puzzles that it found.
 * @param {HTMLElement} element
 * @param {RoomClient} client
 * @param {TableState} state That of a game that has ended.
 * @param {Narrator} narrator
 */
export async function show(element, client, state, narrator) {
  const { outcome, mine, is_practice } = state;
  const { deciding } = await lookBack(client, /** @type {Ending} */ (state.ending));
  const turns = outcome?.reason === "resigned" ? state.turns : deciding?.turns;
  const number = Number(turns) + 1;
  const decided = deciding
    ? narrator.about(deciding.seat, `coach.decided.${deciding.why}`, {
        number,
        card: narrator.cardName(deciding.card),
      })
    : turns !== undefined && say("coach.decided.resigned", { number });
  render(element, hindsightView, {
    text: [decided, is_practice && say("page.play_on.practice")].filter(Boolean).join(" "),
    run: mine.length && turns !== undefined ? () => playOn(client, turns) : undefined,
  });
}

/**
 * Starts a practice game after so many turns of one that has ended, and goes there.
 * @param {RoomClient} client
 * @param {number} turns
 */
export async function playOn(client, turns) {
  const { id, token } = await client.call("play_on", { turns });
  await keepToken(id, client.connection.backend, token);
  // A change of screen clears the notices.
  addEventListener("hashchange", () => notify(say("page.play_on.practice")), { once: true });
  location.hash = `#/room/${id}`;
}

/**
 * Asks the coach, once. A result is complete without its answer, so a refusal is not reported.
 * @param {RoomClient} client
 * @param {Ending} ending
 */
export function lookBack(client, { id, at }) {
  const ask = async () => {
    try {
      const found = await client.call("look_back");
      await keepOwnPuzzles(found.puzzles, at);
      return found;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      asked.delete(id);
      return { deciding: null, puzzles: [] };
    }
  };
  if (!asked.has(id)) asked.set(id, ask());
  return /** @type {Promise<LookBack>} */ (asked.get(id));
}

/** @param {{text: string, run?: () => unknown}} data */
function hindsightView({ text, run }) {
  return [
    text && html("p", {}, text),
    run && button({ icon: "play", label: say("page.play_on.label"), run }),
  ];
}
