// What the menu offers in a room.

import { confirmed, confirmedAction, dialog } from "../core/controls.js";
import { present } from "../core/elements.js";
import { loaded } from "../core/lazy.js";
import { language, say } from "../core/words.js";
import { noteResult, rivalIn } from "../rivals/games.js";
import { loseToken } from "../store/games.js";
import { linkTo, moving, showPlayers } from "./players.js";
import { isSolo } from "./selectors.js";

/** @import { RoomSession } from "./session.js" */

/**
 * @param {RoomSession} session
 * @param {State} state
 * @returns {Action[]}
 */
export function menuExtras(session, state) {
  const { id, mine, is_host, status, gathering } = state;
  const players = { icon: "people", label: say("page.players"), run: () => showPlayers(session) };
  const watch = async () => dialog(say("page.invite.watchers"), await linkTo(`#/watch/${id}`));
  const canShare = status === "playing" && session.client.isShareable && !isSolo(state);
  if (gathering) {
    const back = {
      icon: "people",
      label: say("page.gathering.title"),
      run: () => (location.hash = `#/gathering/${gathering}`),
    };
    return [back, ...(session.overDays?.actions(state) ?? []), ...endingActions(session, state)];
  }
  return present([
    !mine.length && bigScreen(session, state),
    ...(session.overDays?.actions(state) ?? []),
    !isSolo(state) && status === "playing" && (mine.length || is_host) && players,
    canShare && mine.length === 1 && moving(session, mine[0]),
    canShare && { icon: "eye", label: say("page.invite.watchers"), run: watch },
    ...hostVotes(session, state),
    ...endingActions(session, state),
  ]);
}

/**
 * A screen that everyone sees must hold no hand, so any seat on it is opened for someone's phone.
 * @param {RoomSession} session
 * @param {State} state
 * @returns {Action | Nothing}
 */
export function bigScreen({ client }, { id, mine, kind, is_host, rematch_of }) {
  const run = async () => {
    if (mine.length) await client.call("leave_the_room", {});
    location.hash = `#/screen/${id}`;
  };
  // In a rematch, giving the seat up would also give up its score.
  const isOffered =
    client.isShareable && kind === "table" && (!mine.length || (is_host && !rematch_of));
  return isOffered && { icon: "screen", label: say("page.screen.use"), run };
}

/**
 * While the host is gone, a player may stand for host, or back someone who does.
 * @param {RoomSession} session
 * @param {State} state
 * @returns {Action[]}
 */
export function hostVotes(session, { mine, seats, host_candidates }) {
  if (!session.screen.presence?.is_host_gone || !mine.length) return [];
  const vote = (/** @type {number} */ seat) => () => session.act("vote_for_a_host", { seat });
  const others = host_candidates.filter((seat) => !mine.includes(seat));
  return [
    confirmedAction("star", "page.new_host.stand", vote(mine[0])),
    ...others.map((seat) => {
      const label = say("page.new_host.back", { name: seats[seat].shown[language] });
      return { icon: "check", label, run: vote(seat) };
    }),
  ];
}

/**
 * Leaving, resigning, stopping and deleting.
 * @param {RoomSession} session
 * @param {State} state
 * @returns {Action[]}
 */
export function endingActions(session, state) {
  const { status, mine, seats, is_host, one_device, kind } = state;
  const isSeated = mine.some((seat) => !seats[seat].invited);
  const mayLeave =
    isSeated &&
    !state.gathering &&
    (status === "playing" ? kind === "table" && !one_device : status === "waiting" && !is_host);
  const isALoss = status === "playing" && Boolean(rivalIn(state));
  const stop = async () => noteResult(await session.act("stop_the_game", {}));
  const erase = async () => {
    if (isALoss) await stop();
    await session.client.delete();
  };
  const deleting = { icon: "trash", label: say("page.delete.label"), run: erase };
  const mayResign = status === "playing" && kind === "table";
  return present([
    mayLeave && confirmedAction("leave", `page.leave.${status}`, () => leave(session)),
    ...mine.map((seat) => mayResign && resigning(session, state, seat)),
    // Against one rival, stopping would be a second way to resign.
    is_host && status === "playing" && !isALoss && confirmedAction("stop", "page.stop", stop),
    is_host && warned(state, deleting, "page.delete.warning"),
  ]);
}

/**
 * @param {RoomSession} session
 * @param {State} state
 * @param {number} seat
 */
function resigning(session, state, seat) {
  const { seats, mine } = state;
  const name = seats[seat].shown[language];
  const label = say(mine.length > 1 ? "page.resign.for" : "page.resign.label", { name });
  const run = async () => {
    // A shared device must not be left showing that seat's hand, so the state comes as a push.
    await session.client.call("resign", {}, { seat });
  };
  const goesOn = seats.filter(({ resigned }) => !resigned).length > 2;
  return warned(state, { icon: "flag", label, run }, `page.resign.${goesOn ? "goes_on" : "ends"}`);
}

/**
 * Makes an action ask first, and say so if it loses a game against a rival.
 * @param {State} state
 * @param {Action} action
 * @param {string} warning The key of a message.
 * @returns {Action}
 */
function warned(state, action, warning) {
  const loss = state.status === "playing" && rivalIn(state) ? say("page.rival.is_a_loss") : "";
  return confirmed(action, `${say(warning)} ${loss}`.trim());
}

/** @param {RoomSession} session */
export async function leave({ client }) {
  const { token } = client;
  // The game may have started while the question was on screen.
  const after = await client.call("leave_the_room", {});
  if (token && !after.mine.length && !after.is_host) await loseToken(client.id, token);
  location.hash = "#/";
}

/** @param {Blob} record */
export async function saveRecord(record) {
  const { download, today } = await loaded(import("../core/files.js"));
  download(record, `piramides-${today()}.json`);
}
