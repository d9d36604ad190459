// What this device can ask of one room, over the connection to the backend that holds it.

import { Refusal, callTheServer, connection, ignoring } from "../backend/index.js";
import { forgetGame, keepToken, keptGame, noteGame, requestIdFor } from "../store/games.js";
import { askToKeep } from "../store/tables.js";
import { noteWhoseTurn } from "./badge.js";
import { recallSeats } from "./seat-cookie.js";

/** Opens the owner's own server to their Wi-Fi. If that fails, the invitation says why. */
export async function openToGuests() {
  if ((await callTheServer("describe_the_network")).can_switch)
    await callTheServer("switch_the_network", { is_open: true }).catch(() => {});
}

/** @param {NewRoom} body */
export async function startRoom(body) {
  const hasGuests = body.seats.some((seat) => seat.kind === "open");
  const { backend, call } = connection(hasGuests ? "server" : undefined);
  if (hasGuests) await openToGuests();
  const { id, token } = await call("make_a_room", body);
  await keepToken(id, backend, token);
  if (backend === "browser") askToKeep();
  location.hash = `#/room/${id}`;
}

export class RoomClient {
  /** @param {string} id */
  constructor(id) {
    this.id = id;
    // A room that this browser does not know came in a link.
    this.connection = connection(keptGame(id)?.backend ?? "server");
  }

  get token() {
    return keptGame(this.id)?.tokens[0] ?? null;
  }

  /** Whether other devices can reach the room. */
  get isShareable() {
    return this.connection.backend === "server";
  }

  /**
   * Makes a call about this room, with this device's token.
   * @type {Connection["call"]}
   */
  call = (name, body, options) =>
    this.connection.call(name, body, { room: this.id, token: this.token, ...options });

  record() {
    return this.call("get_the_record", undefined, { token: null });
  }

  /**
   * @param {string} name
   * @param {string} [picture]
   */
  async join(name, picture) {
    const request_id = await requestIdFor(this.id, this.connection.backend, name);
    if (this.token) return; // Another tab got there first.
    try {
      await this.#keep((await this.call("join_a_room", { name, picture, request_id })).token);
    } catch (error) {
      if (error instanceof Refusal && !error.isSilent) await noteGame(this.id, { name: undefined });
      throw error;
    }
  }

  /** @param {string} secret */
  async claim(secret) {
    const request_id = await requestIdFor(this.id, this.connection.backend);
    await this.#keep((await this.call("claim_a_seat", { secret, request_id })).token);
  }

  /**
   * Looks for a seat that this browser has here and does not know of: that of a join whose reply
   * was lost, one that a restored server has given back, or the one that its gathering gave it.
   * @param {string | null} [earlierRoom] Or a gathering. Its token may work here too.
   */
  async recoverSeat(earlierRoom) {
    await recallSeats();
    const { name, lostTokens = [] } = keptGame(this.id) ?? {};
    const earlier = keptGame(earlierRoom ?? "")?.tokens ?? [];
    if (name !== undefined) await this.join(name).catch(ignoring());
    for (const token of [...earlier, ...lostTokens]) {
      if (!this.token && (await this.accepts(token))) await this.#keep(token);
    }
  }

  /**
   * Whether the room is there, and takes this token.
   * @param {string | null} token
   */
  accepts(token) {
    return this.call("poll_the_room", undefined, { token }).then(Boolean, ignoring());
  }

  /** Offers a rematch, or accepts the one on offer, and goes there. The same token works in it. */
  async rematch() {
    const { token } = this;
    const { rematch } = await this.call("make_a_rematch");
    if (rematch && token) await this.#keep(token, rematch);
    location.hash = `#/room/${rematch}`;
  }

  /** @param {string} room The rematch, where this device's seat is opened if it is still waiting. */
  async declineRematch(room) {
    const { mine, seats } = (await this.call("poll_the_room", undefined, { room })).state;
    if (mine.some((seat) => seats[seat].invited)) await this.call("leave_the_room", {}, { room });
  }

  async delete() {
    await this.call("delete_the_room").catch(ignoring("no_such_room"));
    await forgetGame(this.id);
    noteWhoseTurn(this.id, false);
    location.hash = "#/";
  }

  /** @param {string} token */
  #keep(token, room = this.id) {
    return keepToken(room, this.connection.backend, token);
  }
}
