// What follows from the games against rivals. These functions are pure.

/**
 * A two-player game against a level. Flags are 0 or 1, so that a backup merges them by the greater.
 * @typedef {object} RivalGame
 * @property {string} level
 * @property {number} seat The person's.
 * @property {number} at When it began or, once it has, ended.
 * @property {number} [onLadder] Whether it was started from the ladder, and so moves you on it.
 * @property {number} [helped] Whether a hint or a take-back was used.
 * @property {number} [won] Missing until it ends.
 */

const LOSSES_FOR_A_GENTLER_RIVAL = 2;

/**
 * @param {RivalGame[]} games
 * @param {string} level
 */
export function recordAgainst(games, level) {
  const own = games.filter((game) => game.level === level);
  const wins = own.filter((game) => game.won);
  return {
    wins: wins.length,
    helped: wins.filter((game) => game.helped).length,
    losses: own.filter((game) => game.won === 0).length,
  };
}

/**
 * The rival last chosen from the ladder or, if that game was won, the next one.
 * @param {RivalGame[]} games
 * @param {string[]} levels
 */
export function currentRival(games, levels) {
  const last = latestFirst(games).find((game) => game.onLadder && levels.includes(game.level));
  return last && ((last.won && levels[levels.indexOf(last.level) + 1]) || last.level);
}

/**
 * The rival to offer after a game: the next after a win, and a gentler one after losses in a row.
 * @param {RivalGame[]} games
 * @param {RivalGame} game
 * @param {string[]} levels
 * @returns {string | undefined}
 */
export function rivalToOffer(games, { level, won, at }, levels) {
  if (won) return levels[levels.indexOf(level) + 1];
  const ended = games.filter((one) => one.level === level && one.won !== undefined && one.at <= at);
  const latest = latestFirst(ended).slice(0, LOSSES_FOR_A_GENTLER_RIVAL);
  const keepsLosing = latest.filter((one) => !one.won).length === LOSSES_FOR_A_GENTLER_RIVAL;
  return keepsLosing ? levels[levels.indexOf(level) - 1] : undefined;
}

/** @param {RivalGame[]} games */
function latestFirst(games) {
  return [...games].sort((one, other) => other.at - one.at);
}
