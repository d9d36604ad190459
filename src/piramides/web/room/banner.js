// The one thing, if any, that interrupts a game: a lost link, a request, an absence.

import { announce } from "../core/announcer.js";
import { button } from "../core/controls.js";
import { renderOnChange, html } from "../core/elements.js";
import { say } from "../core/words.js";

/** @import { Narrator } from "../game/narrator.js" */
/** @import { RoomClient } from "./client.js" */

/** @typedef {{text: string, actions?: Action[]}} Notice */

/**
 * @param {HTMLElement} banner
 * @param {Notice | undefined} notice
 */
export function showNotice(banner, notice) {
  renderOnChange(banner, notice, () => {
    if (!notice) return [];
    announce(notice.text);
    return [
      html("p", {}, notice.text),
      notice.actions && html("div", { class: "row" }, ...notice.actions.map(button)),
    ];
  });
}

/**
 * @param {RoomClient} client
 * @param {State} state
 * @param {Presence | null} presence
 * @param {Narrator} narrator
 * @returns {Notice | undefined}
 */
export function roomNotice(client, state, presence, narrator) {
  const { take_back: asked, mine, turn } = state;
  if (state.status !== "playing") return;
  if (asked && mine.length) {
    const answer = (/** @type {boolean} */ agree) => () =>
      client.call("answer_take_back", { turns: asked.turns, agree });
    if (asked.agreed) {
      const withdraw = { icon: "close", label: say("page.cancel"), run: answer(false) };
      return { text: say("page.take_back.waiting"), actions: [withdraw] };
    }
    return {
      text: say("page.take_back.asks", { name: narrator.name(asked.seat) }),
      actions: [
        { icon: "close", label: say("page.take_back.refuse"), run: answer(false) },
        { icon: "check", label: say("page.take_back.agree"), run: answer(true), style: "primary" },
      ],
    };
  }
  if (mine.some((seat) => state.seats[seat].stand_in)) {
    const comeBack = {
      icon: "person",
      label: say("page.stand_in.return"),
      run: () => client.state(),
    };
    return { text: say("page.stand_in.yours"), actions: [comeBack] };
  }
  if (presence?.overdue && turn !== null && client.token) {
    const call = {
      icon: "bot",
      label: say("page.stand_in.call"),
      run: () => client.call("call_a_stand_in"),
    };
    return { text: say("page.stand_in.overdue", { name: narrator.name(turn) }), actions: [call] };
  }
}
