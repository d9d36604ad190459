// What follows from the results against rivals. These functions are pure.

const LOSSES_FOR_A_GENTLER_RIVAL = 2;

/**
 * Lists each game's result once, oldest first. One from before endings had ids may have been
 * noted again since, or on another device too.
 * @param {KeptResult[]} results
 */
export function counted(results) {
  const gameOf = (/** @type {KeptResult} */ { room, won }) => `${room} ${won}`;
  const seen = new Set(results.filter(({ isOld }) => !isOld).map(gameOf));
  const isFirst = (/** @type {string} */ game) => !seen.has(game) && Boolean(seen.add(game));
  return [...results]
    .sort((one, other) => one.at - other.at)
    .filter((result) => !result.isOld || isFirst(gameOf(result)));
}

/**
 * @param {KeptResult[]} results
 * @param {string} level
 */
export function recordAgainst(results, level) {
  const own = results.filter((result) => result.level === level);
  const wins = own.filter(({ won }) => won);
  const helped = wins.filter((result) => result.helped).length;
  return { wins: wins.length, helped, losses: own.length - wins.length };
}

/**
 * Beating the current rival or a harder one leads to the next, and two losses in a row to the
 * current one lead a step down. Games against easier rivals change nothing.
 * @param {KeptResult[]} results Oldest first.
 * @param {string[]} levels
 * @param {string} first
 */
export function currentRival(results, levels, first) {
  let [rung, losses] = [levels.indexOf(first), 0];
  for (const { level, won } of results) {
    const played = levels.indexOf(level);
    if (won && played >= rung) [rung, losses] = [Math.min(played + 1, levels.length - 1), 0];
    else if (!won && played === rung && ++losses === LOSSES_FOR_A_GENTLER_RIVAL)
      [rung, losses] = [Math.max(rung - 1, 0), 0];
  }
  return levels[rung];
}

/**
 * The rival to offer after a game: the next after a win, and a gentler one after losses in a row.
 * @param {KeptResult[]} results Oldest first.
 * @param {KeptResult} result
 * @param {string[]} levels
 * @returns {string | undefined}
 */
export function rivalToOffer(results, { level, won, at }, levels) {
  if (won) return levels[levels.indexOf(level) + 1];
  const latest = results
    .filter((one) => one.level === level && one.at <= at)
    .slice(-LOSSES_FOR_A_GENTLER_RIVAL);
  const keepsLosing = latest.filter((one) => !one.won).length === LOSSES_FOR_A_GENTLER_RIVAL;
  return keepsLosing ? levels[levels.indexOf(level) - 1] : undefined;
}
