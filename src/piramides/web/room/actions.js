// What the menu offers in a room.

import { capabilities } from "../backend/index.js";
import { confirmedAction, dialog } from "../core/controls.js";
import { download, today } from "../core/files.js";
import { forgetRoom } from "../core/memory.js";
import { say } from "../core/words.js";
import { moving, showPlayers } from "./players.js";
import { sharing } from "./sharing.js";

/** @import { RoomSession } from "./session.js" */

/**
 * @param {RoomSession} session
 * @param {State} state
 * @returns {Action[]}
 */
export function menuExtras(session, state) {
  const { id, mine, is_host, status } = state;
  const players = { icon: "people", label: say("page.players"), run: () => showPlayers(session) };
  const watch = () => dialog(say("page.invite.watchers"), sharing(`#/watch/${id}`));
  const canShare = status === "playing" && capabilities.otherDevices;
  return [
    ...(mine.length || (is_host && status === "playing") ? [players] : []),
    ...(canShare && mine.length === 1 ? [moving(session, mine[0])] : []),
    ...(canShare ? [{ icon: "eye", label: say("page.invite.watchers"), run: watch }] : []),
    ...endingActions(session, state),
  ];
}

/**
 * Leaving, stopping and deleting.
 * @param {RoomSession} session
 * @param {State} state
 * @returns {Action[]}
 */
export function endingActions(session, { status, mine, seats, is_host, one_device, takes_bots }) {
  const { client } = session;
  const erase = async () => {
    await client.delete();
    location.hash = "#/";
  };
  const isSeated = mine.some((seat) => !seats[seat].invited);
  const mayLeave =
    isSeated &&
    (status === "playing" ? takes_bots && !one_device : status === "waiting" && !is_host);
  const stop = () => session.act("stop_the_game");
  return [
    ...(mayLeave ? [confirmedAction("leave", `page.leave.${status}`, () => leave(session))] : []),
    ...(is_host && status === "playing" ? [confirmedAction("stop", "page.stop", stop)] : []),
    ...(is_host ? [confirmedAction("trash", "page.delete", erase)] : []),
  ];
}

/** @param {RoomSession} session */
export async function leave({ client }) {
  // The game may have started while the question was on screen.
  const after = await client.call("leave_the_room");
  if (!after.mine.length && !after.is_host) forgetRoom(client.id);
  location.hash = "#/";
}

/** @param {Blob} record */
export function saveRecord(record) {
  download(record, `piramides-${today()}.json`);
}
