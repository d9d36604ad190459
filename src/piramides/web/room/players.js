// What can be done to a seat: renaming it, moving it to another device, and the host's repairs.

import { ignoring } from "../backend/index.js";
import {
  buttons,
  closeDialogs,
  confirmedAction,
  dialog,
  field,
  form,
  liveDialog,
} from "../core/controls.js";
import { html, present } from "../core/elements.js";
import { loaded } from "../core/lazy.js";
import { remember } from "../core/memory.js";
import { notify } from "../core/notices.js";
import { randomText } from "../core/random.js";
import { render } from "../core/render.js";
import { say } from "../core/words.js";
import { avatarPicker } from "../game/avatars.js";
import { keptGames, noteGame } from "../store/games.js";
import { narratorOf } from "./prompts.js";
import { isSolo } from "./selectors.js";

/** @import { RoomSession } from "./session.js" */

const SECRET_LENGTH = 32;
const NOTHING_TO_ERASE = ["no_such_room", "no_such_gathering", "room_damaged", "bad_token"];

/**
 * @param {RoomSession} session
 * @param {number} seat
 * @returns {Action[]}
 */
export function seatActions(session, seat) {
  const { state } = session.screen;
  const narrator = narratorOf(session.screen);
  if (!state || !narrator) return [];
  if (state.mine.includes(seat)) {
    const canMove =
      state.status === "playing" &&
      session.client.isShareable &&
      !isSolo(state) &&
      !state.gathering;
    const canErase = session.client.isShareable && seat === state.mine.at(-1);
    return present([
      !state.gathering && renaming(session, state, seat),
      canMove && moving(session, seat),
      canErase && confirmedAction("trash", "page.erase_name", () => eraseName(session.client)),
    ]);
  }
  const { kind, stand_in, resigned } = state.seats[seat];
  const isTheBots = resigned || (kind === "bot" && !stand_in);
  if (!state.is_host || state.status !== "playing" || isTheBots) return [];
  const name = narrator.name(seat);
  const reissue = () => showSeatLink(session, say("page.reissue.label"), seat);
  const giveToABot = () => removePlayer(session, seat);
  const botMayPlay = kind !== "bot" && state.kind === "table";
  return present([
    confirmedAction("phone", "page.reissue", reissue, { name }),
    botMayPlay && confirmedAction("bot", "page.give_to_bot", giveToABot, { name }),
  ]);
}

/**
 * Erases this device's names from every game that it has had a seat in on the server.
 * @param {{connection: Connection}} client
 */
export async function eraseName({ connection }) {
  remember("name", "");
  for (const { room, backend, tokens, lostTokens } of keptGames()) {
    if (backend !== connection.backend) continue;
    await noteGame(room, { name: undefined });
    for (const token of [...tokens, ...lostTokens]) {
      const options = { room, token, outlivesScreen: true };
      await connection
        .call("erase_my_name", undefined, options)
        .catch(ignoring(...NOTHING_TO_ERASE));
    }
  }
  closeDialogs();
  notify(say("page.erase_name.done"));
}

/** @param {RoomSession} session */
export function showPlayers(session) {
  liveDialog((body) => {
    const narrator = narratorOf(session.screen);
    const players = narrator?.seats.map((_, seat) => ({
      name: narrator.labels(seat)[0],
      actions: seatActions(session, seat),
    }));
    render(body, playersView, players ?? []);
    return say("page.seats");
  });
}

/** @param {{name: string, actions: Action[]}[]} players */
function playersView(players) {
  return players.map(({ name, actions }) => {
    const heading = html("h3", {}, html("bdi", {}, name));
    return actions.length > 0 && html("div", { class: "stack" }, heading, ...buttons(actions));
  });
}

/**
 * @param {RoomSession} session
 * @param {number} seat
 */
export function removePlayer(session, seat) {
  return session.act("remove_a_player", { seat, version: session.screen.newestVersion });
}

/**
 * @param {RoomSession} session
 * @param {number} seat
 * @returns {Action}
 */
export function moving(session, seat) {
  const isOnlySeat = session.screen.state?.mine.length === 1;
  const label = say(isOnlySeat ? "page.transfer.mine" : "page.transfer.any");
  const run = async () => {
    // The device is about to be shown to someone's camera.
    session.dispatch({ type: "curtainLowered" });
    await showSeatLink(session, label, seat);
  };
  return { icon: "phone", label, run };
}

/**
 * @param {RoomSession} session
 * @param {State} state
 * @param {number} seat
 * @returns {Action}
 */
export function renaming(session, { seats, mine }, seat) {
  const label = say("page.rename.with_picture");
  const run = () => {
    let { picture } = seats[seat];
    const name = html("input", { value: seats[seat].name, maxlength: 40, autocomplete: "off" });
    const save = async () => {
      await session.act("rename_a_player", { seat, name: name.value, picture });
      if (mine.length === 1) remember("name", name.value);
      closeDialogs();
    };
    const taken = seats.map((other) => other.picture);
    const picker = avatarPicker(say("page.picture"), picture, taken, (one) => (picture = one));
    const action = { icon: "check", label: say("page.rename.save"), run: save, style: "primary" };
    dialog(label, form(action, field(say("page.new.name"), name), picker));
  };
  return { icon: "pencil", label, run };
}

/**
 * @param {RoomSession} session
 * @param {string} title
 * @param {number} seat
 */
async function showSeatLink(session, title, seat) {
  const secret = randomText(SECRET_LENGTH);
  await session.act("offer_a_seat", { seat, secret });
  // The seat is in the link only so that its page can name it.
  const link = await linkTo(`#/seat/${session.client.id}/${secret}/${seat}`);
  dialog(title, html("p", {}, say("page.transfer.warning")), link).classList.add("seat-link");
}

/** @param {string} route Few games need a link, so its code is no part of the first load. */
export async function linkTo(route) {
  return (await loaded(import("./sharing.js"))).sharing(route);
}
