// This browser's games, to resume or to look back on.

import { connection, hasBackend } from "../backend/index.js";
import { after, pause } from "../core/clock.js";
import { button, link } from "../core/controls.js";
import { html } from "../core/elements.js";
import { icon } from "../core/icons.js";
import { loaded } from "../core/lazy.js";
import { render } from "../core/render.js";
import { dateAndTime, duration, say } from "../core/words.js";
import { avatar } from "../game/avatars.js";
import { Narrator } from "../game/narrator.js";
import { noteResult } from "../rivals/games.js";
import { isAwaited, noteWhoseTurn } from "../room/badge.js";
import { recallSeats } from "../room/seat-cookie.js";
import { isMyTurn } from "../room/selectors.js";
import { isGathering } from "../store/formats.js";
import { keptGames, noteGame } from "../store/games.js";
import { tile } from "./frame.js";

const GAMES_AT_A_TIME = 8;
const MS_BETWEEN_LOOKS = 60_000;
const MOST_ON_HOME = 3;
const MOST_IN_ONE_CALL = 20;
const MS_TO_WAIT_FOR_ANSWERS = 1500;
/** A game that this tab starts is stored just before the list is left. */
const MS_FOR_THE_STORE_TO_SETTLE = 300;

/**
 * The games that are under way, with those that wait for this player first.
 * @param {AbortSignal} signal Aborts when the page is left.
 */
export function waitingGames(signal) {
  const element = html("ul", { class: "waiting-games" });
  // The backend may take a while to answer, and meanwhile a game must not look lost.
  const mayBeLive = (/** @type {KeptGame} */ game) => !game.hasEnded && game.tokens.length;
  render(element, waitingView, { games: [], unheard: listed().filter(mayBeLive) });
  // A game that had ended may be live again, with a rematch on offer or after a server's restore.
  const ask = followGames(GAMES_AT_A_TIME, signal, ({ found, unheard }) => {
    render(element, waitingView, {
      games: found.filter(isLive),
      unheard: unheard.filter(mayBeLive),
    });
    const isCalled = found.some(isAwaited);
    if (!signal.aborted) document.title = isCalled ? say("page.turn.title") : "Pirámides";
  });
  recallSeats();
  keepLooking(ask, signal);
  return element;
}

/**
 * A friend may move while Home is open.
 * @param {() => Promise<unknown>} ask
 * @param {AbortSignal} signal
 */
async function keepLooking(ask, signal) {
  for (;;) {
    await pause(MS_BETWEEN_LOOKS);
    if (signal.aborted) return;
    if (listed().some(({ backend, hasEnded }) => backend === "server" && !hasEnded)) await ask();
  }
}

/** @param {AbortSignal} signal */
export function allGames(signal) {
  const element = html("section", { hidden: true, class: "games" });
  let count = GAMES_AT_A_TIME;
  const ask = followGames(count, signal, ({ found, damaged, hasMore, unheard }) => {
    const showMore = () => ask((count += GAMES_AT_A_TIME));
    const games = found.slice(0, count);
    render(element, gamesView, {
      games,
      damaged,
      unheard: unheard.slice(0, count),
      hasMore: hasMore || found.length > count || unheard.length > count,
      showMore,
    });
    element.hidden = !found.length && !damaged.length && !unheard.length;
  });
  return element;
}

/**
 * The gatherings that this browser has a place in.
 * @param {boolean} onlyLive
 */
export function gatherings(onlyLive) {
  const element = html("ul", { class: "waiting-games" });
  const kept = keptGames().filter((one) => isGathering(one.room) && !(onlyLive && one.hasEnded));
  if (kept.length && hasBackend("server"))
    loaded(import("../gathering/listing.js")).then(({ list }) => list(element, kept, onlyLive));
  return element;
}

function listed() {
  return keptGames().filter(
    (game) => hasBackend(game.backend) && tokensOf(game).length && !isGathering(game.room),
  );
}

function listedRooms() {
  return String(
    listed()
      .map(({ room }) => room)
      .sort(),
  );
}

/**
 * Asks each backend now, whenever the page is shown again, and when a restore or another tab adds
 * or removes a game. Returns the function that asks.
 * @param {number} count How many games are wanted, besides every one that is live.
 * @param {AbortSignal} signal
 * @param {(listing: Listing & {unheard: KeptGame[]}) => void} show `unheard` have no answer yet.
 */
function followGames(count, signal, show) {
  /** By backend. One that is slow or down must not hide another's games. @type {Record<string, Listing>} */
  const listings = {};
  const urgency = (/** @type {Summary} */ game) =>
    Number(isLive(game)) + Number(isMyTurn(game)) + Number(isAwaited(game));
  /** @type {Set<BackendName>} */
  const backends = new Set();
  let askedAbout = "";
  const askOne = async (/** @type {BackendName} */ backend) => {
    const games = listed().filter((game) => game.backend === backend);
    const rooms = askedAbout;
    const listing = await list(connection(backend), games, count);
    if (rooms !== askedAbout) return; // A later question has the right games.
    listings[backend] = listing;
    draw();
  };
  const draw = () => {
    const all = Object.values(listings);
    const found = all.flatMap((listing) => listing.found);
    found.sort((one, other) => urgency(other) - urgency(one) || other.changed_at - one.changed_at);
    show({
      found,
      damaged: all.flatMap(({ damaged }) => damaged),
      hasMore: all.some(({ hasMore }) => hasMore),
      unheard: listed().filter(({ backend }) => !listings[backend]),
    });
  };
  const ask = (wanted = count) => {
    count = wanted;
    askedAbout = listedRooms();
    for (const { backend } of listed()) backends.add(backend);
    after(MS_TO_WAIT_FOR_ANSWERS, draw);
    return Promise.all([...backends].map(askOne));
  };
  const askIfChanged = () => signal.aborted || listedRooms() === askedAbout || ask();
  addEventListener("stored", () => after(MS_FOR_THE_STORE_TO_SETTLE, askIfChanged), { signal });
  document.addEventListener("visibilitychange", () => document.hidden || ask(), { signal });
  ask();
  return ask;
}

/** @typedef {Omit<Summaries, "gatherings"> & {hasMore: boolean}} Listing */

/**
 * Asks about every game that may still be live, so that none is pushed off the list, and then
 * about enough others. It notes which have ended or gone, so that they can wait next time.
 * @param {Connection} backend
 * @param {KeptGame[]} unasked
 * @param {number} wanted
 * @returns {Promise<Listing>}
 */
async function list({ backend, call }, unasked, wanted) {
  const [found, damaged] = /** @type {[Summary[], string[]]} */ ([[], []]);
  const canWait = backend !== connection().backend; // A kept page is often used with no network.
  while (unasked.length && (!unasked[0].hasEnded || found.length < wanted)) {
    const games = unasked.splice(0, MOST_IN_ONE_CALL);
    const tokens = Object.fromEntries(games.map((game) => [game.room, tokensOf(game)]));
    const answer = await call("summarise_rooms", { tokens }, { canWait });
    const own = answer.found.filter((summary) => summary.is_member);
    for (const { room, hasEnded, at } of games) {
      const summary = own.find(({ id }) => id === room);
      if (summary) await noteResult(summary);
      noteWhoseTurn(room, Boolean(summary && isAwaited(summary)));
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
function isLive({ status, has_resigned, is_rematch_waiting }) {
  return (status === "playing" && !has_resigned) || status === "waiting" || is_rematch_waiting;
}

/** @param {KeptGame} game One whose backend has not answered. */
function unheardRow({ room, backend, at, hasEnded }) {
  const label = say(hasEnded ? "page.games.over" : "page.games.resume_last");
  const about = `${say(`page.games.held_by.${backend}`)} · ${dateAndTime(at)}`;
  return html("li", {}, tile(hasEnded ? "eye" : "play", label, about, `#/room/${room}`));
}

/** @param {{games: Summary[], unheard: KeptGame[]}} data */
function waitingView({ games, unheard }) {
  const rows = games.slice(0, MOST_ON_HOME).map((game) => {
    const { id, seats, mine, status, is_rematch_waiting } = game;
    const key = is_rematch_waiting ? "rematch" : status === "waiting" ? "waiting" : "resume_last";
    const label = whoseTurn(game) ?? say(`page.games.${key}`);
    const left = isMyTurn(game) && game.seconds_left;
    const title = left ? say("page.start.time_left", { time: duration(left) }) : label;
    const element = tile("play", title, scoreLine(game), `#/room/${id}`);
    const other = seats.find((seat, number) => seat.picture && !mine.includes(number));
    if (other) element.firstChild?.replaceWith(avatar(other.picture));
    element.append(icon("next"));
    return html("li", {}, element);
  });
  const hasMore = games.length + unheard.length > MOST_ON_HOME;
  const rest = hasMore && link("history", say("page.games.title"), "#/more");
  return [
    ...[...rows, ...unheard.map(unheardRow)].slice(0, MOST_ON_HOME),
    rest && html("li", {}, rest),
  ];
}

/** @param {Summary} summary */
function whoseTurn(summary) {
  const { turn, mine, seats } = summary;
  if (turn === null || mine.length !== 1 || seats[turn].kind === "bot") return;
  const name = narratorOf(summary).player(turn);
  return say(turn === mine[0] ? "page.turn.yours" : "page.turn.of", { name });
}

/** @param {Summary} summary */
function narratorOf({ seats, mine }) {
  return new Narrator(seats, [], mine.length === 1 ? mine[0] : null);
}

/** @param {Summary} summary */
function scoreLine(summary) {
  const [{ seats, goals }, narrator] = [summary, narratorOf(summary)];
  const scores = seats.flatMap(({ kind }, n) =>
    kind === "open" ? [] : `${narrator.label(n)} (${goals[n]})`,
  );
  return scores.join(" · ");
}

/** @param {{games: Summary[], damaged: string[], unheard: KeptGame[], hasMore: boolean, showMore: () => unknown}} data */
function gamesView({ games, damaged, unheard, hasMore, showMore }) {
  return [
    html("h2", {}, say("page.games.title")),
    html("ul", { class: "list" }, ...games.map(entry), ...damaged.map(damagedEntry)),
    unheard.length > 0 && html("ul", { class: "waiting-games" }, ...unheard.map(unheardRow)),
    hasMore && button({ icon: "plus", label: say("page.games.more"), run: showMore }),
  ];
}

/** @param {string} id */
function damagedEntry(id) {
  const about = html("span", {}, html("b", {}, say("page.games.damaged")));
  return html("li", {}, about, link("eye", say("page.games.closed"), `#/room/${id}`));
}

/** @param {Summary} summary */
function entry(summary) {
  const { id, status, ending, cards_only, changed_at, is_rematch_waiting } = summary;
  const winner = ending?.winner ?? null;
  const notes = [
    cards_only && say("page.games.real"),
    winner !== null && narratorOf(summary).about(winner, "page.games.won_by"),
    is_rematch_waiting && say("page.games.rematch"),
    dateAndTime(1000 * changed_at),
  ];
  const about = html(
    "span",
    {},
    html("b", {}, scoreLine(summary)),
    html("small", {}, notes.filter(Boolean).join(" · ")),
  );
  const isOpen = status === "playing" || status === "waiting";
  const open = link(isOpen ? "play" : "eye", say(`page.games.${status}`), `#/room/${id}`);
  return html("li", {}, about, open);
}
