// This browser's games, to resume or to look back on.

import { connection, hasBackend } from "../backend/index.js";
import { button, link } from "../core/controls.js";
import { html } from "../core/elements.js";
import { render } from "../core/render.js";
import { dateAndTime, say } from "../core/words.js";
import { Narrator } from "../game/narrator.js";
import { noteResult } from "../rivals/games.js";
import { keptGames, noteGame } from "../store/games.js";

const GAMES_AT_A_TIME = 8;
const MOST_IN_ONE_CALL = 20;

/**
 * @param {HTMLAnchorElement} resume Made to lead to the latest game in play.
 * @param {AbortSignal} signal Aborts when Home is left.
 */
export function gamesList(resume, signal) {
  const element = html("section", { hidden: true, class: "games" });
  const offerToResume = (/** @type {string | undefined} */ room) =>
    Object.assign(resume, { hidden: !room, href: `#/room/${room}` });
  const listed = () =>
    keptGames().filter((game) => hasBackend(game.backend) && tokensOf(game).length);
  /** By backend. One that is slow or down must not hide another's games. @type {Record<string, Listing>} */
  const listings = {};
  let count = GAMES_AT_A_TIME;
  const draw = () => {
    const all = Object.values(listings);
    const found = all.flatMap((listing) => listing.found);
    found.sort((one, other) => +isLive(other) - +isLive(one) || other.changed_at - one.changed_at);
    const damaged = all.flatMap((listing) => listing.damaged);
    const hasMore = found.length > count || all.some((listing) => listing.hasMore);
    const showMore = () => ask((count += GAMES_AT_A_TIME));
    render(element, gamesView, { games: found.slice(0, count), damaged, hasMore, showMore });
    offerToResume(found.find(({ status }) => status === "playing" || status === "waiting")?.id);
    element.hidden = !found.length && !damaged.length;
  };
  const ask = (/** @type {number} */ wanted) => {
    const asking = [...new Set(listed().map((game) => game.backend))].map(async (backend) => {
      const games = listed().filter((game) => game.backend === backend);
      listings[backend] = await list(connection(backend), games, wanted);
      draw();
    });
    return Promise.all(asking);
  };
  // The backend may take a while to answer, and meanwhile a game must not look lost.
  offerToResume(listed().find(({ hasEnded, tokens }) => !hasEnded && tokens.length)?.room);
  document.addEventListener("visibilitychange", () => document.hidden || ask(count), { signal });
  ask(count);
  return element;
}

/** @typedef {Summaries & {hasMore: boolean}} Listing */

/**
 * Asks about every game that may still be live, so that none is pushed off the list, and then
 * about enough others. It notes which have ended or gone, so that they can wait next time.
 * @param {Connection} backend
 * @param {KeptGame[]} unasked
 * @param {number} wanted
 * @returns {Promise<Listing>}
 */
async function list({ call }, unasked, wanted) {
  const [found, damaged] = /** @type {[Summary[], string[]]} */ ([[], []]);
  while (unasked.length && (!unasked[0].hasEnded || found.length < wanted)) {
    const games = unasked.splice(0, MOST_IN_ONE_CALL);
    const tokens = Object.fromEntries(games.map((game) => [game.room, tokensOf(game)]));
    const answer = await call("summarise_rooms", { tokens });
    const own = answer.found.filter((summary) => summary.is_member);
    for (const { room, hasEnded, at } of games) {
      const summary = own.find(({ id }) => id === room);
      if (summary) await noteResult(summary);
      const now = {
        hasEnded: !summary || !isLive(summary),
        at: summary ? 1000 * summary.changed_at : at,
      };
      if (now.hasEnded !== hasEnded || now.at !== at) noteGame(room, now);
    }
    found.push(...own);
    damaged.push(...answer.damaged);
  }
  return { found, damaged, hasMore: unasked.length > 0 };
}

/** @param {KeptGame} game */
function tokensOf({ tokens, lostTokens }) {
  return [...tokens, ...lostTokens].slice(0, MOST_IN_ONE_CALL);
}

/** @param {Summary} summary */
function isLive({ status, is_rematch_waiting }) {
  return status === "playing" || status === "waiting" || is_rematch_waiting;
}

/** @param {{games: Summary[], damaged: string[], hasMore: boolean, showMore: () => unknown}} data */
function gamesView({ games, damaged, hasMore, showMore }) {
  return [
    html("h2", {}, say("page.games.title")),
    html("ul", { class: "list" }, ...games.map(entry), ...damaged.map(damagedEntry)),
    hasMore && button({ icon: "plus", label: say("page.games.more"), run: showMore }),
  ];
}

/** @param {string} id */
function damagedEntry(id) {
  const about = html("span", {}, html("b", {}, say("page.games.damaged")));
  return html("li", {}, about, link("eye", say("page.games.closed"), `#/room/${id}`));
}

/** @param {Summary} summary */
function entry({ id, status, seats, goals, ending, cards_only, changed_at, is_rematch_waiting }) {
  const [narrator, winner] = [new Narrator(seats, []), ending?.winner ?? null];
  const names = seats.flatMap((seat, n) =>
    seat.kind === "open" ? [] : [`${narrator.fullName(n)} (${goals[n]})`],
  );
  const notes = [
    cards_only && say("page.games.real"),
    winner !== null && say("page.games.won_by", { name: narrator.name(winner) }),
    is_rematch_waiting && say("page.games.rematch"),
    dateAndTime(1000 * changed_at),
  ];
  const about = html(
    "span",
    {},
    html("b", {}, names.join(" · ")),
    html("small", {}, notes.filter(Boolean).join(" · ")),
  );
  const isOpen = status === "playing" || status === "waiting";
  const open = link(isOpen ? "play" : "eye", say(`page.games.${status}`), `#/room/${id}`);
  return html("li", {}, about, open);
}
