// Following a room over a WebSocket, which reconnects by itself.

import { language } from "../core/words.js";

const RETRY_MS = 1000;
const PING_MS = 2000;
/** A locked phone or a lost network closes nothing: the link only goes quiet. */
const SILENCE_MS = 6000;
const FINAL_ERRORS = ["no_such_room", "bad_token", "seat_moved"];

/**
 * Follows a room, as the token's seats or as a spectator. Returns the function that ends it.
 * @param {string} room
 * @param {string | null} token
 * @param {RoomListener} listener
 */
export function subscribe(room, token, listener) {
  const connection = new Connection(room, token, listener);
  return () => connection.close();
}

class Connection {
  /** @type {WebSocket | undefined} */
  #socket;
  #heardAt = 0;
  #retry = 0;
  #closing = new AbortController();
  #heartbeat = setInterval(() => this.#beat(), PING_MS);
  #id;
  #token;
  #listener;

  /**
   * @param {string} id
   * @param {string | null} token
   * @param {RoomListener} listener
   */
  constructor(id, token, listener) {
    this.#id = id;
    this.#token = token;
    this.#listener = listener;
    const { signal } = this.#closing;
    addEventListener("online", () => this.#open(), { signal });
    addEventListener("offline", () => this.#lost(), { signal });
    const woke = () => !document.hidden && Date.now() - this.#heardAt > PING_MS && this.#open();
    document.addEventListener("visibilitychange", woke, { signal });
    this.#open();
  }

  close() {
    this.#closing.abort();
    clearInterval(this.#heartbeat);
    this.#drop();
  }

  #open() {
    this.#drop();
    const url = new URL(`api/rooms/${this.#id}/live?lang=${language}`, location.href);
    url.protocol = url.protocol.replace("http", "ws");
    const socket = (this.#socket = new WebSocket(url));
    let isFirst = true;
    this.#heardAt = Date.now();
    socket.onopen = () =>
      socket.send(JSON.stringify({ type: "hello", token: this.#token, page: true }));
    socket.onclose = () => this.#lost();
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      this.#heardAt = Date.now();
      if (message.type === "state") {
        this.#listener.state(message.state, isFirst);
        isFirst = false;
      } else if (message.type === "presence") {
        this.#listener.presence?.(message);
      } else if (FINAL_ERRORS.includes(message.code)) {
        this.close();
        this.#listener.ended?.(message.code, message.message);
      } else if (message.type === "error") {
        this.#lost(message.message);
      }
    };
  }

  #beat() {
    const socket = this.#socket;
    // A hidden tab's timers are slowed, so its silence means nothing.
    if (socket && !document.hidden && Date.now() - this.#heardAt > SILENCE_MS) this.#lost();
    else if (socket?.readyState === WebSocket.OPEN) socket.send('{"type":"ping"}');
  }

  /** @param {string} [reason] */
  #lost(reason) {
    this.#drop();
    this.#listener.offline?.(reason);
    this.#retry = setTimeout(() => this.#open(), RETRY_MS * (0.5 + Math.random()));
  }

  #drop() {
    clearTimeout(this.#retry);
    const socket = this.#socket;
    this.#socket = undefined;
    if (!socket) return;
    socket.onclose = socket.onmessage = null;
    // Closing before it has opened is logged as an error.
    if (socket.readyState === WebSocket.CONNECTING) socket.onopen = () => socket.close();
    else socket.close();
  }
}
