// What the menu offers in a room.

import { capabilities } from "../backend/index.js";
import { button, closeDialogs, confirmed, dialog } from "../core/controls.js";
import { html } from "../core/elements.js";
import { download } from "../core/files.js";
import { forgetRoom } from "../core/memory.js";
import { say } from "../core/words.js";
import { sharing } from "./sharing.js";

/** @import { Narrator } from "../game/narrator.js" */
/** @import { RoomClient } from "./client.js" */

/**
 * @param {RoomClient} client
 * @param {State} state
 * @param {Narrator} narrator
 * @returns {Action[]}
 */
export function menuExtras(client, state, narrator) {
  if (state.status !== "playing" || !capabilities.otherDevices) return endingActions(client, state);
  const label = say(state.mine.length > 1 ? "page.transfer.any" : "page.transfer.mine");
  const offer = async (/** @type {number} */ seat) => {
    const { secret } = await client.call("offer_a_seat", { number: seat });
    closeDialogs();
    dialog(
      label,
      html("p", {}, say("page.transfer.warning")),
      sharing(`#/seat/${state.id}/${secret}`),
    );
  };
  const whom = () =>
    state.mine.map((seat) =>
      button({ icon: "person", label: narrator.name(seat), run: () => offer(seat) }),
    );
  const run = () => (state.mine.length > 1 ? dialog(label, ...whom()) : offer(state.mine[0]));
  const transfers = state.mine.length ? [{ icon: "phone", label, run }] : [];
  const watch = () => dialog(say("page.invite.watchers"), sharing(`#/room/${state.id}`));
  return [
    ...transfers,
    { icon: "eye", label: say("page.invite.watchers"), run: watch },
    ...endingActions(client, state),
  ];
}

/**
 * Leaving, stopping and deleting.
 * @param {RoomClient} client
 * @param {State} state
 * @returns {Action[]}
 */
export function endingActions(client, { status, mine, is_host, one_device }) {
  const leave = async () => {
    // The game may have started while the question was on screen.
    const after = await client.call("leave_the_room");
    if (!after.mine.length && !after.is_host) forgetRoom(client.id);
    location.hash = "#/";
  };
  const erase = async () => {
    await client.delete();
    location.hash = "#/";
  };
  const mayLeave =
    mine.length > 0 && (status === "playing" ? !one_device : status === "waiting" && !is_host);
  return [
    ...(mayLeave ? [confirmedAction("leave", `page.leave.${status}`, leave)] : []),
    ...(is_host && status === "playing"
      ? [confirmedAction("stop", "page.stop", () => client.call("stop_the_game"))]
      : []),
    ...(is_host ? [confirmedAction("trash", "page.delete", erase)] : []),
  ];
}

/** @param {Blob} record */
export function saveRecord(record) {
  download(record, `piramides-${new Date().toLocaleDateString("sv")}.json`);
}

/**
 * @param {string} icon
 * @param {string} key
 * @param {() => unknown} run
 * @returns {Action}
 */
function confirmedAction(icon, key, run) {
  const label = say(`${key}.label`);
  return { icon, label, run: () => confirmed({ icon, label, run }, say(`${key}.warning`)) };
}
