// The room's notices in words: requests and absences while they last, and then the news.

import { present } from "../core/elements.js";
import { blockedFigure } from "../game/cards.js";
import { historyView } from "../game/history.js";
import { button, dialog } from "../core/controls.js";
import { listed, say } from "../core/words.js";
import { keptGame } from "../store/games.js";
import { phraseNotice } from "./phrases.js";
import { ALWAYS_TOLD } from "./reducer.js";

/** @import { Notice } from "../core/notices.js" */
/** @import { Narrator } from "../game/narrator.js" */
/** @import { RoomClient } from "./client.js" */
/** @import { RoomNotice } from "./reducer.js" */
/** @import { RoomSession } from "./session.js" */

/** News that its subject needs no telling: they did it, or a standing notice already says it. */
const OWN_DOING = [
  "left",
  "stood_in",
  "renamed",
  "moved_device",
  "take_back_withdrawn",
  "take_back_refused",
];
const WORDED_FOR_YOU = ["took_back", "take_back_lapsed", "reissued", "new_host", "time_given_back"];

/**
 * @param {RoomSession} session
 * @param {State} state
 * @param {Narrator} narrator
 * @returns {Notice[]}
 */
export function roomNotices(session, state, narrator) {
  const passing = session.screen.notices.map((notice) => {
    const dismiss = () => session.dispatch({ type: "noticeDismissed", notice });
    if (notice.type === "news" && notice.news.kind === "rematch_offered") {
      const { seat } = notice.news;
      if (!state.rematch || !state.mine.length || state.mine.includes(seat)) return;
      return rematchOffer(session.client, state.rematch, narrator.name(seat), dismiss);
    }
    if (notice.type === "said") return phraseNotice(notice.said, narrator, dismiss);
    const worded = wording(session, notice, state, narrator);
    return worded && { ...worded, dismiss };
  });
  const standing =
    state.status === "playing" && state.kind === "table"
      ? [takeBackRequest(session, state, narrator), standIn(session, state, narrator)]
      : [];
  return present([...standing, ...passing, session.overDays?.offer(state)]);
}

/**
 * Says whose moves a take-back undoes, such as "Ana, Luis and Eva".
 * @param {number[]} seats
 * @param {Narrator} narrator
 */
export function undoneMoves(seats, narrator) {
  const nameOf = (/** @type {number} */ seat) =>
    seat === narrator.you ? say("page.seat.you") : narrator.name(seat);
  const names = seats.map(nameOf);
  return { count: seats.length, names: listed(names) };
}

/**
 * @param {RoomSession} session
 * @param {TableState} state
 * @param {Narrator} narrator
 * @returns {Notice | undefined}
 */
function takeBackRequest(session, { take_back: asked, mine }, narrator) {
  if (!asked) return;
  /** @param {string} icon @param {string} label @param {boolean} agree */
  const answer = (icon, label, agree) =>
    button({
      icon,
      label: say(label),
      run: () => session.act("answer_take_back", { turns: asked.turns, agree }),
      style: agree ? "primary" : "",
    });
  if (asked.agreed || !mine.length) {
    const names = listed(asked.waiting_for.map((seat) => narrator.name(seat)));
    const buttons = mine.length ? [answer("close", "page.cancel", false)] : undefined;
    return { text: say("page.take_back.waiting", { names }), buttons };
  }
  return {
    text: say("page.take_back.asks", {
      name: narrator.name(asked.seat),
      ...undoneMoves(asked.seats, narrator),
    }),
    buttons: [
      answer("close", "page.take_back.refuse", false),
      answer("check", "page.take_back.agree", true),
    ],
  };
}

/**
 * @param {RoomSession} session
 * @param {State} state
 * @param {Narrator} narrator
 * @returns {Notice | undefined}
 */
function standIn(session, { mine, seats, turn }, narrator) {
  if (mine.some((seat) => seats[seat].stand_in)) {
    const run = () => session.act("come_back", {});
    const comeBack = button({ icon: "person", label: say("page.stand_in.return"), run });
    return { text: say("page.stand_in.yours"), buttons: [comeBack] };
  }
  if (
    session.screen.presence?.overdue &&
    turn !== null &&
    !mine.includes(turn) &&
    session.client.token
  ) {
    const run = () => session.act("call_a_stand_in", { seat: turn });
    const call = button({ icon: "bot", label: say("page.stand_in.call"), run });
    return { text: say("page.stand_in.overdue", { name: narrator.name(turn) }), buttons: [call] };
  }
}

/**
 * @param {RoomSession} session
 * @param {RoomNotice} notice
 * @param {State} state
 * @param {Narrator} narrator
 * @returns {Notice | undefined}
 */
function wording(session, notice, state, narrator) {
  const { client, screen } = session;
  switch (notice.type) {
    case "thinking":
      return { text: say("page.hint.thinking") };
    case "hint":
      if (!screen.hint) return;
      return {
        text: narrator.hint(screen.hint),
        picture: blockedFigure(screen.hint, narrator),
        expires: state.options.simple, // A child follows the arrow, and needs to see the hands.
      };
    case "unformed": {
      const card = narrator.cardName(notice.card);
      return { text: say("table.stands_unformed", { card }), expires: true };
    }
    case "since": {
      const { moves } = notice;
      const late = moves.filter((turn) => turn.timed_out && state.mine.includes(turn.seat)).length;
      const lines = [
        say("page.days.since", { count: moves.length }),
        late && say("page.days.timed_out", { count: late }),
        ...moves.map((turn) => narrator.goal(turn)),
      ];
      const run = () => dialog(say("page.history"), historyView({ moves, narrator }));
      const open = button({ icon: "history", label: say("page.days.see"), run });
      return { text: lines.filter(Boolean).join(" "), buttons: [open] };
    }
    case "candidate":
      return candidacy(session, state, notice.seat, narrator.name(notice.seat));
    case "no_storage":
      return { text: say("page.no_storage") };
    case "watching":
      // The game may start before the answer to this device's own join has come.
      return !client.token && keptGame(client.id)?.name === undefined && state.status === "playing"
        ? { text: say("page.no_seat"), expires: true }
        : undefined;
    case "news":
      return newsNotice(notice.news, state, narrator);
  }
}

/**
 * @param {RoomSession} session
 * @param {State} state
 * @param {number} seat One that someone has named as the new host.
 * @param {string} name
 * @returns {Notice | undefined}
 */
function candidacy(session, { host_candidates, host_vote, mine }, seat, name) {
  const isOpen = host_candidates.includes(seat) && session.screen.presence?.is_host_gone;
  if (!isOpen || !mine.length) return;
  const run = () => session.act("vote_for_a_host", { seat });
  // Votes are counted when one is cast, and those who held out may have gone since.
  const recount = button({ icon: "rematch", label: say("page.new_host.recount"), run });
  if (host_vote === seat)
    return { text: say("page.new_host.waiting", { name }), buttons: [recount] };
  const agree = button({ icon: "check", label: say("page.new_host.agree"), run, style: "primary" });
  return { text: say("page.new_host.asks", { name }), buttons: [agree] };
}

/**
 * @param {News} news
 * @param {State} state
 * @param {Narrator} narrator
 * @returns {Notice | undefined}
 */
function newsNotice({ kind, seat, seats, name: old, count }, { mine, is_host, ending }, narrator) {
  if (ending && ["resigned", "timed_out", "time_called"].includes(kind)) return; // The result says so.
  if (mine.includes(seat) && kind === "returned") {
    return count ? { text: say("page.news.own.returned", { count }) } : undefined;
  }
  if ((mine.includes(seat) && OWN_DOING.includes(kind)) || (is_host && kind === "reissued")) return;
  const isAboutYou = seat === narrator.you && WORDED_FOR_YOU.includes(kind) && seats.length < 2;
  const before = old || say("name.numbered", { number: seat + 1 });
  const params = { name: narrator.name(seat), before, ...undoneMoves(seats, narrator) };
  const expires = ![...ALWAYS_TOLD, "reissued"].includes(kind);
  return { text: say(`page.news.${isAboutYou ? "own." : ""}${kind}`, params), expires };
}

/**
 * @param {RoomClient} client
 * @param {string} rematch Its room's id.
 * @param {string} name Who offered it.
 * @param {() => void} dismiss
 * @returns {Notice}
 */
export function rematchOffer(client, rematch, name, dismiss) {
  const decline = () => client.declineRematch(rematch).finally(dismiss);
  const buttons = [
    button({ icon: "close", label: say("page.take_back.refuse"), run: decline }),
    button({
      icon: "check",
      label: say("page.rematch_accept"),
      run: () => client.rematch(),
      style: "primary",
    }),
  ];
  return { text: say("page.news.rematch_offered", { name }), buttons };
}
