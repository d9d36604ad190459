// All the state of the room screen, as one value, and the pure function that changes it.
// Nothing here touches the page, the clock or the host: `session.js` does that.

/**
 * @typedef {object} RoomScreen
 * @property {Link} link
 * @property {Card[] | null} deck
 * @property {Presence | null} presence
 * @property {State | null} state The one on screen.
 * @property {State[]} queue States that have arrived and wait to be shown, oldest first.
 * @property {number} newestVersion
 * @property {boolean} isCelebrating Whether a goal's card is up, which holds the queue.
 * @property {string | null} moveUnderWay Sent, and not yet answered.
 * @property {State | null} revealed On a shared device, the state of the seat whose curtain is up.
 * @property {Record<number, Record<string, number>>} drawnOn By seat and card, its first turn here.
 * @property {Notice | null} notice
 * @property {Turn | null} suggested The move that a hint points out.
 */

/**
 * @typedef {{status: "connecting" | "online"}
 *   | {status: "offline", reason?: string}
 *   | {status: "ended", code: string, message: string}} Link
 */

/** @typedef {{key: string} | {text: string}} Notice A catalogue's key, or a finished sentence. */

/**
 * @typedef {{type: "deckLoaded", deck: Card[]}
 *   | {type: "statePushed", state: State, isFirst: boolean}
 *   | {type: "stateReturned", state: State}
 *   | {type: "presenceChanged", presence: Presence}
 *   | {type: "linkChanged", link: Link}
 *   | {type: "nextStateShown", isVisible: boolean}
 *   | {type: "celebrationEnded"}
 *   | {type: "moveSent", move: string}
 *   | {type: "moveSettled"}
 *   | {type: "curtainLifted", state: State}
 *   | {type: "hintGiven", hint: Hint, text: string}
 *   | {type: "noticeChanged", notice: Notice | null}} RoomEvent
 */

/** @type {RoomScreen} */
export const INITIAL = {
  link: { status: "connecting" },
  deck: null,
  presence: null,
  state: null,
  queue: [],
  newestVersion: 0,
  isCelebrating: false,
  moveUnderWay: null,
  revealed: null,
  drawnOn: {},
  notice: null,
  suggested: null,
};

/**
 * @param {RoomScreen} screen
 * @param {RoomEvent} event
 * @returns {RoomScreen}
 */
export function reduce(screen, event) {
  switch (event.type) {
    case "deckLoaded":
      return { ...screen, deck: event.deck };
    case "statePushed": {
      const notice = screen.link.status === "offline" ? null : screen.notice;
      // What the host says on connecting is the truth, even if its database has been restored.
      const newestVersion = event.isFirst ? 0 : screen.newestVersion;
      return enqueue({ ...screen, link: { status: "online" }, notice, newestVersion }, event.state);
    }
    case "stateReturned":
      return enqueue(screen, event.state);
    case "presenceChanged":
      return { ...screen, presence: event.presence };
    case "linkChanged":
      return { ...screen, link: event.link };
    case "nextStateShown":
      return canShowNext(screen) ? showNext(screen, event.isVisible) : screen;
    case "celebrationEnded":
      return { ...screen, isCelebrating: false };
    case "moveSent":
      return { ...screen, moveUnderWay: screen.moveUnderWay ?? event.move };
    case "moveSettled":
      return { ...screen, moveUnderWay: null };
    case "curtainLifted":
      // The reply may be ahead of the socket, or behind it.
      if (!screen.state || !isForThisTurn(event.state, screen.state)) return screen;
      return noteDraws({ ...screen, revealed: event.state }, event.state);
    case "hintGiven":
      if (event.hint.turns !== screen.state?.turns) return { ...screen, notice: null };
      return { ...screen, suggested: event.hint.turn, notice: { text: event.text } };
    case "noticeChanged":
      return { ...screen, notice: event.notice };
  }
}

/** @param {RoomScreen} screen */
export function canShowNext({ deck, queue, isCelebrating, link }) {
  return deck !== null && queue.length > 0 && !isCelebrating && link.status !== "ended";
}

/**
 * Queues a state, unless it is old. Most come twice: as a reply, and as a push.
 * @param {RoomScreen} screen
 * @param {State} state
 */
function enqueue(screen, state) {
  if (state.version <= screen.newestVersion) return screen;
  return { ...screen, newestVersion: state.version, queue: [...screen.queue, state] };
}

/**
 * Puts the oldest waiting state on screen, and drops what belonged to the turn before.
 * @param {RoomScreen} screen
 * @param {boolean} isVisible
 */
function showNext(screen, isVisible) {
  const [before, [state, ...queue]] = [screen.state, screen.queue];
  const isSameTurn = before?.turns === state.turns && before.status === state.status;
  const isFreshGoal = state.built !== null && !state.outcome && before?.turns === state.turns - 1;
  const next = {
    ...screen,
    state,
    queue,
    // A page that is hidden, or a round behind, catches up instead.
    isCelebrating: isFreshGoal && isVisible && queue.length < state.seats.length,
    revealed: screen.revealed && isForThisTurn(screen.revealed, state) ? screen.revealed : null,
    notice: takeBackNotice(before, state) ?? (isSameTurn ? screen.notice : null),
    suggested: isSameTurn ? screen.suggested : null,
  };
  return noteDraws(next, state);
}

/**
 * Whether one seat's own state is that of the seat on turn, on a device that is still shared.
 * @param {State} own
 * @param {State} shown
 */
function isForThisTurn(own, shown) {
  return own.turns === shown.turns && own.seat === shown.turn && shown.mine.length > 1;
}

/**
 * @param {State | null} before
 * @param {State} now
 */
function takeBackNotice(before, now) {
  if (before && now.turns < before.turns) return { key: "page.take_back.done" };
  const wasRefused = before?.take_back && !now.take_back && now.turns === before.turns;
  return wasRefused ? { key: "page.take_back.refused" } : null;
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
