// What this device can ask of one room.

import { Refusal, call } from "../backend/index.js";
import {
  forgetRoom,
  keepToken,
  noteJoin,
  requestIdFor,
  tokenFor,
  unansweredJoin,
} from "../core/memory.js";

/** @param {NewRoom} body */
export async function startRoom(body) {
  const { id, token } = await call("make_a_room", body);
  keepToken(id, token);
  location.hash = `#/room/${id}`;
}

export function startQuickGame() {
  return startRoom({ seats: [{ kind: "human" }, { kind: "bot", level: "easy" }] });
}

/**
 * Opens a rematch. The same token works in it, unless the seat has since changed devices there.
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

  /**
   * Makes a call about this room, with this device's token.
   * @template {CallName} Name
   * @param {Name} name
   * @param {BodyOf<Name>} [body]
   * @param {CallOptions} [options]
   */
  call(name, body, options) {
    return call(name, body, { room: this.id, token: this.token, ...options });
  }

  /** @param {number} [seat] Which of this device's seats, if it has several. */
  state(seat) {
    return this.call("get_the_state", undefined, { seat });
  }

  deck() {
    return this.call("get_the_deck", undefined, { token: null });
  }

  /** @param {string} name */
  async join(name) {
    if (this.token) return; // Another tab got there first.
    noteJoin(this.id, name);
    try {
      await this.#takeSeat("join_a_room", { name });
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
    return this.#takeSeat("claim_a_seat", { secret });
  }

  record() {
    return this.call("get_the_record", undefined, { token: null });
  }

  async delete() {
    await this.call("delete_the_room");
    forgetRoom(this.id);
  }

  /**
   * @template {"join_a_room" | "claim_a_seat"} Name
   * @param {Name} name
   * @param {BodyOf<Name>} body
   */
  async #takeSeat(name, body) {
    const { token } = await this.call(name, { ...body, request_id: requestIdFor(this.id) });
    keepToken(this.id, token);
  }
}
