// The bots' levels.

import { setup } from "../core/setup.js";
import { say } from "../core/words.js";

/**
 * Names a rival with its place on the ladder.
 * @param {string} level
 */
export function botLabel(level) {
  const [number, name] = [setup.levels.indexOf(level) + 1, say(`rival.${level}.name`)];
  return say("page.new.who.bot", { number, name, level: say(`level.${level}`) });
}
