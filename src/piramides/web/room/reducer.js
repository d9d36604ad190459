// All the state of the room screen, as one value, and the pure function that changes it.
// Nothing here touches the page, the clock or the backend: `session.js` does that.

import { curtainSeat, visibleHand } from "./selectors.js";

/**
 * @typedef {object} RoomScreen
 * @property {string | null} endedBy The code that closed the connection for good, if any.
 * @property {Card[] | null} deck
 * @property {Presence | null} presence
 * @property {State | null} state The one on screen.
 * @property {State[]} queue States that have arrived and wait to be shown, oldest first.
 * @property {number} newestVersion
 * @property {number | null} toldUpTo The version whose news this browser has already been told.
 * @property {boolean} isCelebrating Whether a goal's card is up, which holds the queue.
 * @property {string | null} moveUnderWay Sent, and not yet answered.
 * @property {boolean} isMoveSlow
 * @property {TableState | null} revealed On a shared device, the state of the seat whose curtain is up.
 * @property {boolean} isCovered Whether a device that was shared still hides its last seat's hand.
 * @property {number} curtainsLowered Counts them, so that a late timer or reply can be told apart.
 * @property {boolean} isCurtainArmed Whether it has been down for long enough to heed a tap.
 * @property {Record<number, Record<string, number>>} drawnOn By seat and card, its first turn here.
 * @property {RoomNotice[]} notices
 * @property {RunningScore | null} score Of a table that has played before.
 * @property {Hint | null} hint Its move is pointed out until the turn ends.
 */

/**
 * @typedef {{type: "news", news: News}
 *   | {type: "said", said: Said}
 *   | {type: "since", moves: Turn[]}
 *   | {type: "candidate", seat: number}
 *   | {type: "unformed", card: string}
 *   | {type: "thinking" | "hint" | "watching" | "no_storage"}} RoomNotice
 */

/**
 * @typedef {{type: "deckLoaded", deck: Card[]}
 *   | {type: "stateArrived", state: State, isTheTruth?: boolean}
 *   | {type: "presenceChanged", presence: Presence}
 *   | {type: "scoreCounted", score: RunningScore}
 *   | {type: "connectionEnded", code: string | null}
 *   | {type: "nextStateShown", isVisible: boolean}
 *   | {type: "celebrationEnded"}
 *   | {type: "moveSent", move: string}
 *   | {type: "moveDelayed"}
 *   | {type: "moveSettled"}
 *   | {type: "curtainArmed", curtain: number}
 *   | {type: "curtainLifted", curtain: number, state: TableState}
 *   | {type: "curtainLowered"}
 *   | {type: "hintGiven", hint: Hint | null}
 *   | {type: "noticeAdded", notice: RoomNotice}
 *   | {type: "noticeDismissed", notice: RoomNotice}} RoomEvent
 */

const MOST_NEWS_AT_ONCE = 2;
/** These can put a hand in new sight, which nobody should miss by looking away. */
export const ALWAYS_TOLD = ["reclaimed", "new_host"];
/** These are about the hand on screen, and so go when it does, or when the turn ends. */
const SECRET_NOTICES = ["unformed", "thinking", "hint"];

/** @type {RoomScreen} */
export const INITIAL = {
  endedBy: null,
  deck: null,
  presence: null,
  state: null,
  queue: [],
  newestVersion: 0,
  toldUpTo: null,
  isCelebrating: false,
  moveUnderWay: null,
  isMoveSlow: false,
  revealed: null,
  isCovered: false,
  curtainsLowered: 0,
  isCurtainArmed: false,
  drawnOn: {},
  notices: [],
  score: null,
  hint: null,
};

/**
 * @param {RoomScreen} screen
 * @param {RoomEvent} event
 * @returns {RoomScreen}
 */
export function reduce(screen, event) {
  let next = apply(screen, event);
  const isNewTurn = next.state?.turns !== screen.state?.turns;
  const seat = curtainSeat(next);
  if (seat !== null && (isNewTurn || seat !== curtainSeat(screen))) {
    next = { ...next, curtainsLowered: next.curtainsLowered + 1, isCurtainArmed: false };
  }
  if (isNewTurn || (visibleHand(screen) && !visibleHand(next))) {
    next = { ...withoutNotices(next, SECRET_NOTICES), hint: null };
  }
  if (isNewTurn && screen.state) next = withoutNotices(next, ["since"]);
  return noteUnformed(screen, next);
}

/** @param {RoomScreen} screen */
export function canShowNext({ deck, queue, isCelebrating, endedBy }) {
  return deck !== null && queue.length > 0 && !isCelebrating && !endedBy;
}

/**
 * @param {RoomScreen} screen
 * @param {RoomEvent} event
 * @returns {RoomScreen}
 */
function apply(screen, event) {
  switch (event.type) {
    case "deckLoaded":
      return { ...screen, deck: event.deck };
    case "stateArrived":
      if (!isNew(screen, event.state, event.isTheTruth)) return screen;
      return {
        ...screen,
        newestVersion: event.state.version,
        queue: [...screen.queue, event.state],
      };
    case "presenceChanged":
      return { ...screen, presence: event.presence };
    case "scoreCounted":
      return { ...screen, score: event.score };
    case "connectionEnded":
      return { ...screen, endedBy: event.code, revealed: null, notices: [] };
    case "nextStateShown":
      return canShowNext(screen) ? showNext(screen, event.isVisible) : screen;
    case "celebrationEnded":
      return { ...screen, isCelebrating: false };
    case "moveSent":
      return { ...screen, moveUnderWay: screen.moveUnderWay ?? event.move };
    case "moveDelayed":
      return { ...screen, isMoveSlow: screen.moveUnderWay !== null };
    case "moveSettled":
      return { ...screen, moveUnderWay: null, isMoveSlow: false };
    case "curtainArmed":
      return event.curtain === screen.curtainsLowered
        ? { ...screen, isCurtainArmed: true }
        : screen;
    case "curtainLifted":
      return event.curtain === screen.curtainsLowered ? liftCurtain(screen, event.state) : screen;
    case "curtainLowered":
      // The count also rises if it is already down, so that a tap still on its way lifts nothing.
      return {
        ...screen,
        revealed: null,
        curtainsLowered: screen.curtainsLowered + 1,
        isCurtainArmed: false,
      };
    case "hintGiven": {
      const { hint } = event;
      const quiet = withoutNotices(screen, ["thinking", "hint"]);
      if (hint?.turns !== screen.state?.turns || !visibleHand(screen)) return quiet;
      return { ...quiet, hint, notices: [...quiet.notices, { type: "hint" }] };
    }
    case "noticeAdded":
      return {
        ...screen,
        notices: [...withoutNotices(screen, [event.notice.type]).notices, event.notice],
      };
    case "noticeDismissed":
      return { ...screen, notices: screen.notices.filter((notice) => notice !== event.notice) };
  }
}

/**
 * Most states come twice, as a reply and as a push. But one that cannot have been overtaken is the
 * truth, even if the database has been restored to an older version.
 * @param {RoomScreen} screen
 * @param {State} state
 * @param {boolean} [isTheTruth]
 */
function isNew(screen, state, isTheTruth) {
  if (!isTheTruth) return state.version > screen.newestVersion;
  return JSON.stringify(state) !== JSON.stringify(screen.queue.at(-1) ?? screen.state);
}

/**
 * Puts the oldest waiting state on screen.
 * @param {RoomScreen} screen
 * @param {boolean} isVisible
 */
function showNext(screen, isVisible) {
  const [before, [state, ...queue]] = [screen.state, screen.queue];
  const hasScored = state.kind === "table" && state.built !== null;
  const isFreshGoal = hasScored && before?.turns === state.turns - 1;
  const hasStoppedBeingShared =
    before !== null && before.mine.length > 1 && state.mine.length === 1;
  const next = {
    ...screen,
    state,
    queue,
    // A page that is hidden, or a round behind, catches up instead.
    isCelebrating: isFreshGoal && isVisible && queue.length < state.seats.length,
    revealed: screen.revealed && isForThisTurn(screen.revealed, state) ? screen.revealed : null,
    // Whoever is holding the device may not be the player whose seat is left on it.
    isCovered: screen.isCovered || (hasStoppedBeingShared && !state.options.open_hands),
  };
  const candidates = state.host_candidates
    .filter((seat) => !before?.host_candidates.includes(seat))
    .map((seat) => ({ type: /** @type {const} */ ("candidate"), seat }));
  const notices = [...next.notices, ...candidates, ...(before ? [] : whatHappenedSince(state))];
  return noteDraws(noteNews({ ...next, notices }, state), state);
}

/**
 * For someone who comes back to a game over days. One move needs no notice: it is under the table.
 * @param {State} state
 * @returns {RoomNotice[]}
 */
function whatHappenedSince(state) {
  if (state.kind !== "table" || !state.is_over_days || state.turn === null) return [];
  const isOwn = state.moves.map((turn) => state.mine.includes(turn.seat) && !turn.by_stand_in);
  const moves = state.moves.slice(isOwn.lastIndexOf(true) + 1);
  return state.mine.length && moves.length > 1 ? [{ type: "since", moves }] : [];
}

/**
 * @param {RoomScreen} screen
 * @param {TableState} own The state of the curtain's seat. It may be ahead of the screen, or behind.
 */
function liftCurtain(screen, own) {
  if (!screen.state || own.seat !== curtainSeat(screen)) return screen;
  if (screen.state.mine.length === 1) return { ...screen, isCovered: false };
  return isForThisTurn(own, screen.state) ? noteDraws({ ...screen, revealed: own }, own) : screen;
}

/**
 * Whether one seat's own state is that of the seat on turn, which still shares this device.
 * @param {State} own
 * @param {State} shown
 */
function isForThisTurn(own, { turns, turn, mine }) {
  return (
    own.turns === turns &&
    own.seat === turn &&
    mine.length > 1 &&
    mine.some((seat) => seat === turn)
  );
}

/**
 * Turns the news that this browser has not been told into notices. A newcomer is told none.
 * @param {RoomScreen} screen
 * @param {State} state
 * @returns {RoomScreen}
 */
function noteNews(screen, state) {
  const isFresh = (/** @type {News | Said} */ { version }) =>
    version > (screen.toldUpTo ?? state.version);
  /** @type {RoomNotice[]} */
  const all = [
    ...screen.notices,
    ...state.news.filter(isFresh).map((news) => ({ type: /** @type {const} */ ("news"), news })),
    ...state.phrases.filter(isFresh).map((said) => ({ type: /** @type {const} */ ("said"), said })),
  ];
  // Later news of a seat or a take-back outdates the earlier, unless that is always told.
  const current = all.filter(
    (notice, n) => !all.slice(n + 1).some((later) => outdates(later, notice)),
  );
  const dropped = current
    .filter((notice) => notice.type === "news" && !ALWAYS_TOLD.includes(notice.news.kind))
    .slice(0, -MOST_NEWS_AT_ONCE);
  const notices = current.filter((notice) => !dropped.includes(notice));
  return { ...screen, toldUpTo: state.version, notices };
}

/**
 * @param {RoomNotice} later
 * @param {RoomNotice} earlier
 */
function outdates(later, earlier) {
  if (later.type === "said") return earlier.type === "said";
  if (later.type !== "news" || earlier.type !== "news" || ALWAYS_TOLD.includes(earlier.news.kind))
    return false;
  const topic = (/** @type {News} */ { kind, seat }) =>
    kind.includes("_back") ? "take-back" : seat;
  return topic(later.news) === topic(earlier.news);
}

/**
 * Adds a notice when a card's figure is first seen standing, since its holder expects it to score.
 * @param {RoomScreen} before
 * @param {RoomScreen} now
 * @returns {RoomScreen}
 */
function noteUnformed(before, now) {
  const unformed = (/** @type {RoomScreen} */ screen) => {
    const own = screen.revealed ?? screen.state;
    return own?.kind === "table" && visibleHand(screen) ? own.unformed : [];
  };
  const card = unformed(now).find((id) => !unformed(before).includes(id));
  return card ? { ...now, notices: [...now.notices, { type: "unformed", card }] } : now;
}

/**
 * Notes when each card of a hand was first seen. The first hand of all counts as long ago.
 * @param {RoomScreen} screen
 * @param {State} state
 * @returns {RoomScreen}
 */
function noteDraws(screen, { seat, hand, turns, status }) {
  if (seat === null || status !== "playing") return screen;
  const known = screen.drawnOn[seat];
  const fresh = Object.fromEntries(hand.map((id) => [id, known ? turns : -Infinity]));
  return { ...screen, drawnOn: { ...screen.drawnOn, [seat]: { ...fresh, ...known } } };
}

/**
 * @param {RoomScreen} screen
 * @param {string[]} types
 */
function withoutNotices(screen, types) {
  return { ...screen, notices: screen.notices.filter(({ type }) => !types.includes(type)) };
}
