import assert from "node:assert/strict";
import { test } from "node:test";
import { INITIAL, reduce } from "../../../src/piramides/web/room/reducer.js";
import * as select from "../../../src/piramides/web/room/selectors.js";
import { after, pushed, shared, showing, state } from "./states.js";

const GOAL = { built: [] };
const lifted = (turns, seat, hand) => ({
  type: "curtainLifted",
  state: shared(turns, { seat, hand, legal_moves: ["r3-t"] }),
});

test("no state is shown before the deck has come", () => {
  const screen = after(INITIAL, pushed(state(0), true));
  assert.equal(screen.state, null);
  assert.equal(after(screen, { type: "deckLoaded", deck: [] }).state.turns, 0);
});

test("a state that comes twice, or late, is ignored", () => {
  const screen = showing(state(2));
  assert.equal(reduce(screen, { type: "stateReturned", state: state(2) }), screen);
  assert.equal(after(screen, pushed(state(1))).state.turns, 2);
});

test("the first state of a connection is believed, even if it is older", () => {
  assert.equal(after(showing(state(5)), pushed(state(3), true)).state.turns, 3);
});

test("a goal holds later states, and the seat's moves, until its celebration ends", () => {
  const screen = after(showing(state(1)), pushed(state(2, GOAL)), pushed(state(3)));
  assert.deepEqual([screen.state.turns, screen.isCelebrating], [2, true]);
  assert.deepEqual(select.visibleScene(screen, screen.state).legal_moves, []);
  assert.equal(after(screen, { type: "celebrationEnded" }).state.turns, 3);
});

test("a goal is not celebrated on loading, in a hidden tab, or a round late", () => {
  assert.equal(showing(state(1, GOAL)).isCelebrating, false);
  const show = (isVisible, ...queue) =>
    reduce({ ...showing(state(0)), queue }, { type: "nextStateShown", isVisible }).isCelebrating;
  assert.equal(show(true, state(1, GOAL), state(2)), true);
  assert.equal(show(false, state(1, GOAL)), false);
  assert.equal(show(true, state(1, GOAL), state(2), state(3)), false);
});

test("only one move is under way at a time", () => {
  const sent = (move) => ({ type: "moveSent", move });
  const screen = after(showing(state(0)), sent("r3-t"), sent("b3-t"));
  assert.equal(screen.moveUnderWay, "r3-t");
  assert.equal(after(screen, { type: "moveSettled" }).moveUnderWay, null);
});

test("a shared device shows a hand only between its curtain's lifting and the next turn", () => {
  const down = showing(shared(0));
  assert.deepEqual([select.isCurtainDown(down), select.visibleHand(down)], [true, null]);
  const up = after(down, lifted(0, 0, ["bee"]));
  assert.deepEqual([select.isCurtainDown(up), select.visibleHand(up)], [false, ["bee"]]);
  assert.equal(select.visibleHand(after(up, pushed(shared(1)))), null);
});

test("a curtain's reply for another turn or seat shows nothing", () => {
  for (const late of [lifted(0, 0, ["bee"]), lifted(1, 0, ["bee"]), lifted(3, 1, ["bee"])]) {
    assert.equal(select.visibleHand(after(showing(shared(1)), late)), null);
  }
});

test("a hint lasts for its own turn", () => {
  const hint = { type: "hintGiven", hint: { turns: 0, turn: { move: "r3-t" } }, text: "Do it." };
  const screen = after(showing(state(0)), hint);
  assert.equal(screen.suggested.move, "r3-t");
  assert.equal(after(screen, pushed(state(1))).suggested, null);
  assert.equal(after(showing(state(1)), hint).suggested, null);
});

test("a take-back is noticed, and so is its refusal", () => {
  const asked = showing(state(2, { take_back: { seat: 0, turns: 0 } }));
  const noticeAfter = (turns) => after(asked, pushed(state(turns, { version: 9 }))).notice.key;
  assert.equal(noticeAfter(0), "page.take_back.done");
  assert.equal(noticeAfter(2), "page.take_back.refused");
});

test("coming back online clears the notice of a failed request", () => {
  const offline = after(
    showing(state(0)),
    { type: "linkChanged", link: { status: "offline" } },
    { type: "noticeChanged", notice: { text: "Unreachable." } },
  );
  const online = after(offline, pushed(state(0), true));
  assert.deepEqual([online.link.status, online.notice], ["online", null]);
});

test("a drawn card is fresh for one round", () => {
  const hand = ["taxi", "whale", "frog"];
  const drawn = after(showing(state(0)), pushed(state(1, { hand })));
  assert.deepEqual(select.freshCards(showing(state(0))), []);
  assert.deepEqual(select.freshCards(drawn), ["whale"]);
  assert.deepEqual(select.freshCards(after(drawn, pushed(state(3, { hand })))), []);
});

test("only other people can be away", () => {
  const screen = after(showing(state(0)), { type: "presenceChanged", presence: { present: [] } });
  assert.deepEqual(select.awaySeats(screen), [1]);
});
