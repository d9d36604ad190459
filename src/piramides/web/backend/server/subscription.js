// Following a room. It uses a WebSocket, which reconnects by itself, and polls while that is down.

import { after, every, now } from "../../core/clock.js";
import { language } from "../../core/words.js";
import { reportHealth } from "../health.js";
import { request } from "./http.js";
import { Refusal } from "../refusal.js";

const TICK_MS = 2000;
/** A locked phone or a lost network closes nothing: the socket only goes quiet. */
const SILENCE_MS = 5000;
const POLL_TIMEOUT_MS = 4000;
const RECONNECT_MS = 1000;
/** After this many sockets fail while polls succeed, something must be blocking them. */
const FAILURES_THAT_MEAN_BLOCKED = 4;
const RECONNECT_WHEN_BLOCKED_MS = 20_000;
const FINAL_ERRORS = /^(no_such_room|room_damaged|bad_token|seat_\w+)$/;

/** @type {Transport["subscribe"]} */
export function subscribe(room, token, listener) {
  const subscription = new Subscription(room, token, listener);
  return () => subscription.close();
}

/** @typedef {{type: "changes", parts: {fields: any, kept: Record<string, number>}[]}} Changes */

/**
 * Applies what `changes_message` in `rooms/writing.py` has written.
 * @param {any} earlier
 * @param {Changes} changes
 * @returns {State}
 */
function changed(earlier, { parts }) {
  const state = { ...earlier };
  for (const { fields, kept } of parts) {
    for (const name in fields)
      state[name] = kept[name]
        ? [...earlier[name].slice(-kept[name]), ...fields[name]]
        : fields[name];
  }
  return state;
}

class Subscription {
  /** @type {WebSocket | undefined} */
  #socket;
  /** Whether the socket has delivered a state. */
  #isLive = false;
  /** The last that it delivered, to which its next changes apply. @type {State | undefined} */
  #state;
  #isPolling = false;
  #hasPolled = false;
  #failures = 0;
  #heardAt = 0;
  #cancelReconnection = () => {};
  #closing = new AbortController();
  #room;
  #token;
  #listener;

  /**
   * @param {string} room
   * @param {string | null} token
   * @param {RoomListener} listener
   */
  constructor(room, token, listener) {
    this.#room = room;
    this.#token = token;
    this.#listener = listener;
    const { signal } = this.#closing;
    every(TICK_MS, () => this.#tick(), signal);
    addEventListener("online", () => this.#connect(), { signal });
    addEventListener("offline", () => this.#lost(), { signal });
    const woke = () => !document.hidden && now() - this.#heardAt > TICK_MS && this.#connect();
    document.addEventListener("visibilitychange", woke, { signal });
    this.#connect();
  }

  close() {
    this.#closing.abort();
    this.#disconnect();
    reportHealth(this, null);
  }

  #connect() {
    this.#disconnect();
    const url = new URL(`api/rooms/${this.#room}/live?lang=${language}`, location.href);
    url.protocol = url.protocol.replace("http", "ws");
    try {
      this.#socket = new WebSocket(url);
    } catch {
      return this.#lost(); // Safari 15 throws where a page's policy does not name the socket.
    }
    const socket = this.#socket;
    this.#heardAt = now();
    socket.onopen = () =>
      socket.send(JSON.stringify({ type: "hello", token: this.#token, page: true, changes: true }));
    socket.onclose = () => this.#lost();
    socket.onmessage = ({ data }) => this.#heard(JSON.parse(data));
  }

  /** @param {Backend["message"] | Changes | {type: "pong"} | {type: "error", code: string}} message */
  #heard(message) {
    this.#heardAt = now();
    if (message.type === "state" || message.type === "changes") {
      this.#state = message.type === "state" ? message.state : changed(this.#state, message);
      const isFirst = !this.#isLive;
      [this.#isLive, this.#failures] = [true, 0];
      reportHealth(this, null);
      this.#listener.state(this.#state, isFirst);
    } else if (message.type === "presence") {
      this.#listener.presence?.(message);
    } else if (message.type === "error") {
      if (FINAL_ERRORS.test(message.code)) this.#end(message.code);
      else this.#lost();
    }
  }

  #tick() {
    const socket = this.#socket;
    // A hidden tab's timers are slowed, so its silence means nothing.
    if (socket && !document.hidden && now() - this.#heardAt > SILENCE_MS) this.#lost();
    else if (!this.#isLive) this.#poll();
    else socket?.send('{"type":"ping"}');
  }

  #lost() {
    this.#disconnect();
    if (this.#hasPolled) this.#failures++;
    const pause = this.#isBlocked() ? RECONNECT_WHEN_BLOCKED_MS : RECONNECT_MS;
    this.#cancelReconnection = after(pause * (0.5 + Math.random()), () => this.#connect());
    this.#poll();
  }

  #isBlocked() {
    return this.#failures >= FAILURES_THAT_MEAN_BLOCKED;
  }

  async #poll() {
    if (this.#isPolling) return;
    this.#isPolling = true;
    const { signal } = this.#closing;
    const [options, askedAt] = [{ room: this.#room, token: this.#token }, now()];
    const reply = await request("poll_the_room", undefined, options, POLL_TIMEOUT_MS, [
      signal,
    ]).catch((/** @type {Error} */ error) => error);
    this.#isPolling = false;
    if (signal.aborted || this.#isLive) return;
    this.#hasPolled = !(reply instanceof Error);
    if (reply instanceof Refusal && FINAL_ERRORS.test(reply.code)) return this.#end(reply.code);
    if (reply instanceof Error) {
      this.#failures = 0;
      return reportHealth(this, "offline");
    }
    reportHealth(this, this.#isBlocked() ? "no_live_updates" : null);
    this.#listener.state(reply.state, false, askedAt);
    this.#listener.presence?.(reply.presence);
  }

  /** @param {string} code */
  #end(code) {
    this.close();
    this.#listener.ended?.(code);
  }

  /** Closes even a socket that is still connecting, or Chromium queues the next one behind it. */
  #disconnect() {
    this.#cancelReconnection();
    const socket = this.#socket;
    [this.#socket, this.#isLive] = [undefined, false];
    if (!socket) return;
    socket.onopen = socket.onclose = socket.onmessage = null;
    socket.close();
  }
}
