// What this device can ask of one room.

import {
  forgetRoom,
  keepToken,
  noteJoin,
  requestIdFor,
  tokenFor,
  unansweredJoin,
} from "../core/memory.js";
import { Refusal, ask, request } from "../core/server.js";

/** @param {object} body As for `POST /api/rooms`. */
export async function startRoom(body) {
  const { id, token } = await ask("api/rooms", { body });
  keepToken(id, token);
  location.hash = `#/room/${id}`;
}

export function startQuickGame() {
  return startRoom({ seats: [{ kind: "human" }, { kind: "bot", level: "easy" }] });
}

/**
 * The same token works in a rematch, unless the seat has since changed devices there.
 * @param {RoomClient} client
 * @param {string} id
 */
export function followRematch({ token }, id) {
  if (token && !tokenFor(id)) keepToken(id, token);
  location.hash = `#/room/${id}`;
}

export class RoomClient {
  /** @param {string} id */
  constructor(id) {
    this.id = id;
  }

  get token() {
    return tokenFor(this.id);
  }

  /** @returns {Promise<Card[]>} */
  deck() {
    return ask(`ui/rooms/${this.id}/deck`);
  }

  /**
   * @param {number} [seat]
   * @returns {Promise<State>}
   */
  state(seat) {
    return ask(`api/rooms/${this.id}${seat === undefined ? "" : `?seat=${seat}`}`, {
      token: this.token,
    });
  }

  /**
   * @param {number} version
   * @param {string} move
   * @returns {Promise<State>}
   */
  move(version, move) {
    return ask(`api/rooms/${this.id}/moves`, { body: { version, move }, token: this.token });
  }

  /** @param {string} action */
  do(action, body = {}) {
    return ask(`ui/rooms/${this.id}/${action}`, { body, token: this.token });
  }

  /** @param {string} name */
  async join(name) {
    if (this.token) return; // Another tab got there first.
    noteJoin(this.id, name);
    try {
      await this.#takeSeat(`api/rooms/${this.id}/join`, { name });
    } catch (error) {
      const mayHaveArrived =
        error instanceof Refusal && ["offline", "store_failed"].includes(error.code);
      if (!mayHaveArrived) noteJoin(this.id, undefined);
      throw error;
    }
  }

  /** A join whose reply was lost may have taken a seat. Asking again brings its token. */
  async retryJoin() {
    const name = unansweredJoin(this.id);
    if (name !== undefined) await this.join(name).catch(() => {});
  }

  /** @param {string} secret */
  claim(secret) {
    return this.#takeSeat(`ui/rooms/${this.id}/claim`, { secret });
  }

  async record() {
    return (await request(`api/rooms/${this.id}/record`)).blob();
  }

  async delete() {
    await ask(`ui/rooms/${this.id}`, { method: "DELETE", token: this.token });
    forgetRoom(this.id);
  }

  /**
   * @param {string} path
   * @param {object} body
   */
  async #takeSeat(path, body) {
    const { token } = await ask(path, { body: { ...body, request_id: requestIdFor(this.id) } });
    keepToken(this.id, token);
  }
}
