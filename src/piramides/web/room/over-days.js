// What a room has only when it is played over days: pushes, reminders, and a seat that lasts.

import { exchangeSeats } from "../backend/index.js";
import { button, dialog } from "../core/controls.js";
import { copyable } from "../core/copyable.js";
import { recall, remember } from "../core/memory.js";
import { language, say } from "../core/words.js";
import { askForPushes, markSeen, obstacle, showPushes, wantsPushes } from "../push/subscription.js";
import { publicAddress, shareSheet } from "./sharing.js";

/** @import { Notice } from "../core/notices.js" */
/** @import { RoomSession } from "./session.js" */

const WAS_OFFERED = "was-offered-pushes";

export class OverDays {
  #session;
  /** The token that the cookie has been given. @type {string | null} */
  #copied = null;

  /** @param {RoomSession} session */
  constructor(session) {
    this.#session = session;
    document.addEventListener("visibilitychange", () => this.seen(), { signal: session.signal });
    this.seen();
  }

  /** Call it when the room on screen has changed. */
  async seen() {
    const { client } = this.#session;
    const { id, token } = client;
    if (!token) return;
    if (this.#copied !== token && (await exchangeSeats({ [id]: token }))) this.#copied = token;
    if (!document.hidden) await markSeen(client);
  }

  /**
   * Asks once, when the player has nothing to do but wait.
   * @param {State} state
   * @returns {Notice | undefined}
   */
  offer({ turn, mine }) {
    const isWaiting = mine.length > 0 && turn !== null && !mine.includes(turn);
    if (!isWaiting || wantsPushes() || recall(WAS_OFFERED)) return;
    const { client } = this.#session;
    const dismiss = () => this.#endTheOffer();
    const run = () => {
      dismiss();
      return obstacle() ? showPushes(client) : askForPushes(client);
    };
    const yes = button({ icon: "bell", label: say("page.push.turn_on"), run, style: "primary" });
    return { text: say("page.push.offer"), buttons: [yes], dismiss };
  }

  #endTheOffer() {
    remember(WAS_OFFERED, true);
    this.#session.redraw();
  }

  /**
   * @param {State} state
   * @returns {Action[]}
   */
  actions({ id, turn, mine, seats, deadline }) {
    if (turn === null || !mine.length) return [];
    const { client } = this.#session;
    const run = () => {
      this.#endTheOffer();
      showPushes(client);
    };
    const pushes = { icon: "bell", label: say("page.push.label"), run };
    if (!deadline || mine.includes(turn) || seats[turn].kind === "bot") return [pushes];
    const label = say("page.days.remind", { name: seats[turn].shown[language] });
    return [{ icon: "share", label, run: () => remind(label, id) }, pushes];
  }
}

/**
 * @param {string} title
 * @param {string} room
 */
async function remind(title, room) {
  const url = `${await publicAddress()}#/room/${room}`;
  const text = say("page.days.reminder");
  if ("share" in navigator) await shareSheet({ text, url });
  else dialog(title, copyable(say("page.invite.link"), `${text} ${url}`));
}
