// Starting games against rivals, and noting how they go.

import { keepGame, progress } from "../core/progress.js";
import { setup } from "../core/setup.js";
import { say } from "../core/words.js";
import { startRoom } from "../room/client.js";
import { currentRival, rivalToOffer } from "./record.js";

export function rivalGames() {
  return Object.values(progress().games);
}

export function myRival() {
  return currentRival(rivalGames(), setup.levels) ?? setup.childrens_level;
}

/**
 * @param {string} level
 * @returns {Action}
 */
export function playRival(level = myRival()) {
  const run = () =>
    startRoom({ seats: [{ kind: "human" }, { kind: "bot", level }] }, (room) =>
      keepGame(room, { level, seat: 0, at: Date.now(), onLadder: 1 }),
    );
  const label = say("page.rival.play", { name: say(`rival.${level}.name`) });
  return { icon: "play", label, run, style: "primary" };
}

/**
 * Notes a game of one person against one rival, if it is seen from its first round.
 * @param {State} state
 */
export function noteState({ id, seats, mine, turns, outcome, rematch_of, news }) {
  const { games } = progress();
  const [seat, rival] = [mine[0], seats[1 - mine[0]]];
  const isAgainstRival = seats.length === 2 && rival?.level && !rival.stand_in;
  if (!games[id] && isAgainstRival && turns < 2) {
    const onLadder = games[rematch_of ?? ""]?.onLadder;
    keepGame(id, { level: String(rival.level), seat, at: Date.now(), onLadder });
  }
  if (news.some(({ kind }) => kind === "took_back")) noteHelp(id);
  if (outcome) noteWinner(id, outcome.winner);
}

/** @param {string} room */
export function noteHelp(room) {
  const game = progress().games[room];
  if (game && !game.helped) keepGame(room, { ...game, helped: 1 });
}

/**
 * @param {string} room
 * @param {number} winner
 */
export function noteWinner(room, winner) {
  const game = progress().games[room];
  if (!game || game.won !== undefined) return;
  keepGame(room, { ...game, won: Number(winner === game.seat), at: Date.now() });
}

/** @param {string} room */
export function offerAfter(room) {
  const game = progress().games[room];
  if (game?.won === undefined) return;
  const level = rivalToOffer(rivalGames(), game, setup.levels);
  return level ? { level, isHarder: Boolean(game.won) } : undefined;
}
