// This browser's gatherings, for Home and for the list of games.

import { callTheServer } from "../backend/index.js";
import { html } from "../core/elements.js";
import { dateAndTime, say } from "../core/words.js";
import { tile } from "../screens/frame.js";
import { noteGame } from "../store/games.js";

const MOST_IN_ONE_CALL = 20;

/**
 * @param {HTMLElement} element
 * @param {KeptGame[]} kept The latest first.
 * @param {boolean} onlyLive Then only the latest is listed.
 */
export async function list(element, kept, onlyLive) {
  const asked = kept.slice(0, MOST_IN_ONE_CALL);
  const tokens = Object.fromEntries(asked.map(({ room, tokens }) => [room, tokens.slice(0, 1)]));
  const { gatherings } = await callTheServer("summarise_rooms", { tokens }, { canWait: true });
  for (const { room, at, hasEnded } of asked) {
    const found = gatherings.find(({ id }) => id === room);
    if (!found?.is_live !== Boolean(hasEnded)) noteGame(room, { hasEnded: !found?.is_live });
    if (!found || (onlyLive && (!found.is_live || element.firstChild))) continue;
    const about = `${say("page.gathering.people", { count: found.people })} · ${dateAndTime(at)}`;
    element.append(
      html("li", {}, tile("people", say("page.gathering.title"), about, `#/gathering/${room}`)),
    );
  }
}
