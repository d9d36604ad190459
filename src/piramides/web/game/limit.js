// A limit of rounds: how many are left, who would win now, and how the limit ended the game.

import { html } from "../core/elements.js";
import { say } from "../core/words.js";
import { avatar } from "./avatars.js";

/** @import { Narrator } from "./narrator.js" */

const LAST_ROUNDS = 3;

/**
 * @param {Limit} limit
 * @param {Narrator} narrator
 */
export function limitLine(limit, narrator) {
  const style = limit.rounds_left <= LAST_ROUNDS ? "rounds-left few" : "rounds-left";
  return html(
    "div",
    { class: "limit" },
    html("b", { class: style }, roundsLeft(limit)),
    limit.leader !== null && avatar(narrator.seats[limit.leader].picture),
    html("span", { class: "who-leads" }, whoLeads(limit, narrator)),
  );
}

/**
 * What a screen reader should be told: a change in the lead, and each of the last rounds.
 * @param {Scene} before
 * @param {Scene} now
 * @param {Narrator} narrator
 */
export function limitNews(before, now, narrator) {
  const [old, lines] = [before, now].map((scene) => {
    const limit = scene.kind === "table" && !scene.outcome && scene.limit;
    if (!limit) return [];
    return [
      ...(limit.rounds_left <= LAST_ROUNDS ? [roundsLeft(limit)] : []),
      whoLeads(limit, narrator),
    ];
  });
  return lines.filter((line) => !old.includes(line));
}

/**
 * The last part of the keys of the messages that say how a game was won.
 * @param {Outcome | Resignation} outcome
 * @param {Limit | null} [limit]
 */
export function endingKey({ reason }, limit) {
  if (reason !== "most_goals") return reason;
  return limit?.is_overtime ? `${reason}_overtime` : limit?.is_tied ? `${reason}_tied` : reason;
}

/** @param {Limit} limit */
function roundsLeft({ rounds_left: count }) {
  return count ? say("limit.left", { count }) : say("limit.none_left");
}

/**
 * @param {Limit} limit
 * @param {Narrator} narrator
 */
function whoLeads({ leader, is_tied, is_overtime }, narrator) {
  if (leader === null) return say(is_overtime ? "limit.overtime" : "limit.nobody");
  return narrator.about(leader, is_tied ? "limit.tied" : "limit.leads");
}
