// What the organiser can do next.

import { confirmed, confirmedAction } from "../core/controls.js";
import { say } from "../core/words.js";

/** @import { GatheringClient } from "./client.js" */

/**
 * @param {GatheringClient} client
 * @param {GatheringState} state
 * @returns {Action[]}
 */
export function roundActions(
  client,
  { round, tables, members, is_time_called, is_finished, shows_standings },
) {
  const count = tables.filter(({ has_ended }) => !has_ended).length;
  if (count && !is_time_called)
    return [
      confirmedAction("stop", "page.gathering.call", () => client.act("call_time", { round })),
    ];
  /** @type {Action[]} */
  const actions = [
    {
      icon: "play",
      label: say("page.gathering.begin", { number: round + 1 }),
      run: () => client.act("begin_a_round", {}),
      style: is_finished ? "" : "primary",
      disabled: members.every(({ attendance }) => attendance !== "in") && say("error.nobody_here"),
    },
  ];
  const finish = async () => {
    await client.act("finish_the_gathering");
    location.hash = `#/screen/${client.id}`;
  };
  const label = say(`page.gathering.${shows_standings ? "finish" : "finish_unranked"}`);
  if (round && !is_finished) actions.push({ icon: "star", label, run: finish });
  if (!count) return actions;
  const warning = say("page.gathering.overtime", { count });
  return actions.map((action) => confirmed(action, warning));
}
