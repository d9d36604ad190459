// The bots' levels.

import { setup } from "../core/setup.js";
import { say } from "../core/words.js";

/**
 * Names a bot with its place on the ladder, since ten adjectives do not sort themselves.
 * @param {string} level
 */
export function botLabel(level) {
  const number = setup.levels.indexOf(level) + 1;
  return say("page.new.who.bot", { number, level: say(`level.${level}`) });
}
