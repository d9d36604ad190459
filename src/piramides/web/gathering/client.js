// What this device can ask of a gathering. It has no socket: a look every two seconds is enough.

import { Refusal, connection, exchangeSeats } from "../backend/index.js";
import { pause } from "../core/clock.js";
import { language } from "../core/words.js";
import { recallSeats } from "../room/seat-cookie.js";
import { keepToken, keptGame, loseToken, noteGame, requestIdFor } from "../store/games.js";

const MS_BETWEEN_LOOKS = 2000;

export class GatheringClient {
  connection = connection("server");
  /** Counts changes, so that a look which one has overtaken is dropped. */
  #changes = 0;
  /** @type {((state: GatheringState) => unknown) | undefined} */
  #show;
  /** @type {((refusal: Refusal) => unknown) | undefined} */
  #refused;
  /** The token that the cookie has been given. */
  #copied = "";
  #isPublic;

  /**
   * @param {string} id
   * @param {boolean} isPublic Whether it is told only what anyone may see.
   */
  constructor(id, isPublic = false) {
    this.id = id;
    this.#isPublic = isPublic;
  }

  get token() {
    return keptGame(this.id)?.tokens[0] ?? null;
  }

  /** @type {Connection["call"]} */
  call = (name, body, options) =>
    this.connection.call(name, body, { room: this.id, token: this.token, language, ...options });

  /**
   * @param {(state: GatheringState) => unknown} show
   * @param {(refusal: Refusal) => unknown} refused The looks go on, since a place may come back.
   * @param {AbortSignal} signal
   */
  async follow(show, refused, signal) {
    [this.#show, this.#refused] = [show, refused];
    if (!this.token && !this.#isPublic) await recallSeats();
    while (!signal.aborted) {
      await this.look(signal);
      await pause(MS_BETWEEN_LOOKS);
    }
  }

  /** @param {AbortSignal} [signal] */
  async look(signal) {
    const [changes, token] = [this.#changes, this.#isPublic ? null : this.token];
    try {
      const state = await this.call("get_the_gathering", undefined, { token, signal });
      // A class may not meet again for weeks.
      if (token && token !== this.#copied) exchangeSeats({ [this.id]: (this.#copied = token) });
      if (changes === this.#changes && !signal?.aborted) await this.#show?.(state);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (token && error.code === "bad_token") await loseToken(this.id, token);
      else if (!error.isSilent && error.code !== "too_often") this.#refused?.(error);
    }
  }

  /**
   * Makes a call that changes the gathering, and shows the result.
   * @template {CallName} Name
   * @param {Name} name
   * @param {BodyOf<Name>} [body]
   */
  async act(name, body) {
    await this.call(name, body);
    this.#changes++;
    await this.look();
  }

  /**
   * @param {"join_a_gathering" | "claim_a_place"} way
   * @param {{name: string, picture: string} | {secret: string}} body
   */
  async enter(way, body) {
    const request_id = await requestIdFor(this.id, "server");
    const { token } = await this.call(way, { ...body, request_id }, { token: null });
    await keepToken(this.id, "server", token);
    this.#changes++;
    await this.look();
  }

  /**
   * Opens this device's table, the first time that it hears of it.
   * @param {GatheringState} state
   */
  async goToANewTable({ room, tables, is_finished }) {
    const [{ token }, table] = [this, tables.find((one) => one.room === room)];
    if (is_finished !== Boolean(keptGame(this.id)?.hasEnded))
      await noteGame(this.id, { hasEnded: is_finished });
    if (!token || !table || table.has_ended || keptGame(table.room)?.tokens[0] === token) return;
    await keepToken(table.room, "server", token);
    location.hash = `#/room/${table.room}`;
  }
}

/**
 * From a game that has just ended, goes on to the next table, or to the final standings.
 * @param {string} id
 * @param {string} room
 * @param {AbortSignal} signal
 */
export function awaitTheNextRound(id, room, signal) {
  const client = new GatheringClient(id);
  /** @param {GatheringState} state */
  const show = async (state) => {
    const hasJustFinished = state.is_finished && !keptGame(id)?.hasEnded && state.room === room;
    await client.goToANewTable(state);
    if (hasJustFinished) location.hash = `#/gathering/${id}`;
  };
  if (client.token) client.follow(show, () => {}, signal);
}
