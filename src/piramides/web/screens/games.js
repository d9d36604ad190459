// This browser's games, to resume or to look back on.

import { call } from "../backend/index.js";
import { button, link } from "../core/controls.js";
import { html } from "../core/elements.js";
import { knownRooms, noteRoom } from "../core/memory.js";
import { language, say } from "../core/words.js";
import { Narrator } from "../game/narrator.js";
import { noteWinner } from "../rivals/games.js";

const GAMES_AT_A_TIME = 8;
const MOST_IN_ONE_CALL = 20;

/** @param {HTMLAnchorElement} resume Made to lead to the latest game in play. */
export function gamesList(resume) {
  const unasked = knownRooms();
  /** @type {Summary[]} */
  const summaries = [];
  let shown = 0;
  /** @param {{id: string} | undefined} room */
  const offerToResume = (room) =>
    Object.assign(resume, { hidden: !room, href: `#/room/${room?.id}` });
  // The host may take a while to answer, and meanwhile a game must not look lost.
  offerToResume(unasked.find(({ hasEnded }) => !hasEnded));
  const list = html("ul", { class: "list" });

  const showMore = async () => {
    shown += GAMES_AT_A_TIME;
    // Every game that may still be live is asked about, so that none is pushed off the list.
    while (unasked.length && (!unasked[0].hasEnded || summaries.length < shown)) {
      summaries.push(...(await summarise(unasked.splice(0, MOST_IN_ONE_CALL).map(({ id }) => id))));
    }
    summaries.sort(
      (one, other) =>
        Number(isLive(other)) - Number(isLive(one)) || other.changed_at - one.changed_at,
    );
    list.replaceChildren(
      ...summaries.slice(0, shown).map((one) => (one.is_damaged ? damagedEntry(one) : entry(one))),
    );
    offerToResume(summaries.find(({ status }) => status === "playing" || status === "waiting"));
    more.hidden = !unasked.length && summaries.length <= shown;
    element.hidden = !summaries.length;
  };
  const more = button({ icon: "plus", label: say("page.games.more"), run: showMore });
  const heading = html("h2", {}, say("page.games.title"));
  const element = html("section", { hidden: true, class: "games" }, heading, list, more);
  showMore();
  return element;
}

/**
 * Asks about some rooms, and notes which have ended or gone, so that they can wait next time.
 * @param {string[]} ids
 */
async function summarise(ids) {
  const found = await call("summarise_rooms", { ids });
  for (const id of ids) {
    const summary = found.find((one) => one.id === id);
    if (typeof summary?.winner === "number") noteWinner(id, summary.winner);
    noteRoom(
      id,
      summary && !summary.is_damaged
        ? { hasEnded: !isLive(summary), at: 1000 * summary.changed_at }
        : { hasEnded: true },
    );
  }
  return found;
}

/** @param {Summary} summary */
function isLive({ status, is_rematch_waiting }) {
  return status === "playing" || status === "waiting" || is_rematch_waiting;
}

/** @param {Summary} summary */
function damagedEntry({ id }) {
  const about = html("span", {}, html("b", {}, say("page.games.damaged")));
  return html("li", {}, about, link("eye", say("page.games.closed"), `#/room/${id}`));
}

/** @param {Summary} summary */
function entry({ id, status, seats, goals, winner, changed_at, is_rematch_waiting }) {
  const narrator = new Narrator(seats, []);
  const names = seats.flatMap((seat, n) =>
    seat.kind === "open" ? [] : [`${narrator.fullName(n)} (${goals[n]})`],
  );
  const date = new Date(1000 * changed_at).toLocaleString(language, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const notes = [
    winner !== null && say("page.games.won_by", { name: narrator.name(winner) }),
    is_rematch_waiting && say("page.games.rematch"),
    date,
  ];
  const about = html(
    "span",
    {},
    html("b", {}, names.join(" · ")),
    html("small", {}, notes.filter(Boolean).join(" · ")),
  );
  const isOpen = status === "playing" || status === "waiting";
  return html(
    "li",
    {},
    about,
    link(isOpen ? "play" : "eye", say(`page.games.${status}`), `#/room/${id}`),
  );
}
