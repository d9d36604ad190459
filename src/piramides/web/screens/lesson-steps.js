// What each lesson asks of the learner. Its games are in `app/lessons.py`.

/**
 * A step shows one scene of one game. It ends with that scene's next move, unless it says otherwise.
 * @typedef {object} Step
 * @property {string} name
 * @property {number} [game]
 * @property {number} scene
 * @property {Tower} [marked]
 * @property {string} [exchange] The card to give up, which the next scene does not name.
 * @property {string} [refusal] The code of the refusal that ends it.
 * @property {string[]} [cards] To choose from. Choosing `answer` ends it.
 * @property {string} [answer]
 * @property {boolean} [isOnlyRead]
 * @property {string} [builds] For a child: the card to light, while an arrow shows the move.
 */

/** @type {Step[]} */
export const BASICS = [
  { name: "move", scene: 0, marked: ["y3", "g3"] },
  { name: "size", scene: 2, marked: ["r3", "b2"], refusal: "too_large" },
  { name: "fits", scene: 2, marked: ["y2", "b3"] },
  { name: "trio", scene: 4, marked: ["r1", "r2", "r3", "k3"] },
  { name: "lock", scene: 6, marked: ["k2"], refusal: "locked" },
  { name: "goal", scene: 6, marked: ["g3", "y3", "r3"] },
  { name: "exchange", scene: 8, exchange: "boat" },
  { name: "endings", scene: 9 },
];

/** @type {Step[]} */
export const TACTICS = [
  { name: "read", scene: 1, cards: ["frog", "lighthouse", "house"], answer: "lighthouse" },
  { name: "block", scene: 1, marked: ["g1", "r2"] },
  { name: "blocked", scene: 2, isOnlyRead: true },
  { name: "use_the_lock", game: 1, scene: 1, marked: ["y2", "b2"] },
  { name: "locked", game: 1, scene: 2, isOnlyRead: true },
  { name: "double", game: 2, scene: 0, marked: ["r2", "b3"] },
  { name: "the_other", game: 2, scene: 2, marked: ["b1", "k2"] },
  { name: "hide", game: 3, scene: 0, marked: ["g1", "y1"] },
  { name: "finish", game: 3, scene: 2, marked: ["r2", "y1", "g1", "k3"] },
  { name: "hopeless", game: 4, scene: 0, exchange: "volcano" },
  { name: "ready", game: 4, scene: 1 },
];

/** @type {Step[]} */
export const FOR_CHILDREN = [
  { name: "children.begin", scene: 0, builds: "traffic-light" },
  { name: "children.finish", scene: 2, builds: "traffic-light" },
  { name: "children.again", scene: 4, builds: "boat" },
  { name: "children.win", scene: 6, builds: "boat" },
  { name: "children.done", scene: 7 },
];
