// What this device can ask of one room.

import { Refusal, call } from "../backend/index.js";
import {
  forgetRoom,
  keepToken,
  noteRoom,
  requestIdFor,
  roomMemory,
  tokenFor,
} from "../core/memory.js";

/**
 * @param {NewRoom} body
 * @param {(id: string) => void} [onMade] Hears of the room before it is opened.
 */
export async function startRoom(body, onMade) {
  const hasGuests = body.seats.some((seat) => seat.kind === "open");
  if (hasGuests && (await call("describe_the_network")).can_switch) {
    // If this fails, the waiting room offers it again and says why.
    await call("open_to_phones").catch(() => {});
  }
  const { id, token } = await call("make_a_room", body);
  keepToken(id, token);
  onMade?.(id);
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

  deck() {
    return this.call("get_the_deck", undefined, { token: null });
  }

  record() {
    return this.call("get_the_record", undefined, { token: null });
  }

  /**
   * @param {string} name
   * @param {string} [picture]
   */
  async join(name, picture) {
    if (this.token) return; // Another tab got there first.
    const request_id = requestIdFor(this.id);
    noteRoom(this.id, { name });
    try {
      keepToken(this.id, (await this.call("join_a_room", { name, picture, request_id })).token);
    } catch (error) {
      if (error instanceof Refusal && !error.isSilent) noteRoom(this.id, { name: undefined });
      throw error;
    }
  }

  /** @param {string} secret */
  async claim(secret) {
    const request_id = requestIdFor(this.id);
    keepToken(this.id, (await this.call("claim_a_seat", { secret, request_id })).token);
  }

  /**
   * Looks for a seat that this browser has here and has no token for: that of a join whose reply
   * was lost, or the one that it had in the game before a rematch.
   * @param {string | null} earlierRoom
   */
  async recoverSeat(earlierRoom) {
    const [name, token] = [roomMemory(this.id)?.name, earlierRoom && tokenFor(earlierRoom)];
    try {
      if (name !== undefined) return await this.join(name);
      if (!token) return;
      await this.call("poll_the_room", undefined, { token });
      keepToken(this.id, token);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
  }

  /** Offers a rematch, or accepts the one on offer, and goes there. The same token works in it. */
  async rematch() {
    const { token } = this;
    const { rematch } = await this.call("make_a_rematch");
    if (rematch && token) keepToken(rematch, token);
    location.hash = `#/room/${rematch}`;
  }

  /** @param {string} room The rematch, where this device's seat is opened if it is still waiting. */
  async declineRematch(room) {
    const { mine, seats } = (await this.call("poll_the_room", undefined, { room })).state;
    if (mine.some((seat) => seats[seat].invited))
      await this.call("leave_the_room", undefined, { room });
  }

  async delete() {
    await this.call("delete_the_room").catch((error) => {
      if (error.code !== "no_such_room") throw error;
    });
    forgetRoom(this.id);
  }
}
