import assert from "node:assert/strict";
import { test } from "node:test";
import { INITIAL, reduce } from "../../../src/piramides/web/room/reducer.js";
import * as select from "../../../src/piramides/web/room/selectors.js";
import { after, pushed, shared, showing, state } from "./states.js";

const GOAL = { built: [] };
const lift = (screen, seat, hand, changes) => ({
  type: "curtainLifted",
  curtain: screen.curtainsLowered,
  state: shared(screen.state.turns, { seat, hand, legal_moves: ["r3-t"], ...changes }),
});
const lifted = (screen, ...rest) => after(screen, lift(screen, ...rest));
const kinds = ({ notices }) => notices.map((notice) => notice.news?.kind ?? notice.type);
const HINT = { type: "hintGiven", hint: { turns: 0, turn: { move: "r3-t" } } };

test("no state is shown before the deck has come", () => {
  const screen = after(INITIAL, pushed(state(0), true));
  assert.equal(screen.state, null);
  assert.equal(after(screen, { type: "deckLoaded", deck: [] }).state.turns, 0);
});

test("a state that comes twice, or late, is ignored", () => {
  const screen = showing(state(2));
  assert.equal(reduce(screen, { type: "stateArrived", state: state(2) }), screen);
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

test("a shared device shows a hand only until the next turn, or until it is lowered", () => {
  const down = showing(shared(0));
  assert.deepEqual([select.curtainSeat(down), select.visibleHand(down)], [0, null]);
  const up = lifted(down, 0, ["bee"]);
  assert.deepEqual([select.curtainSeat(up), select.visibleHand(up)], [null, ["bee"]]);
  assert.equal(select.visibleHand(after(up, pushed(shared(1)))), null);
  assert.equal(select.visibleHand(after(up, { type: "curtainLowered" })), null);
});

test("a curtain's reply for another turn, seat or curtain shows nothing", () => {
  const down = showing(shared(1));
  assert.equal(select.visibleHand(lifted(down, 0, ["bee"])), null);
  assert.equal(select.visibleHand(lifted(down, 1, ["bee"], { turns: 3 })), null);
  const late = lift(down, 1, ["bee"]);
  assert.equal(select.visibleHand(after(down, { type: "curtainLowered" }, late)), null);
});

test("each new curtain ignores taps until its own timer has run", () => {
  const first = showing(shared(0));
  const timer = { type: "curtainArmed", curtain: first.curtainsLowered };
  assert.deepEqual([first.isCurtainArmed, after(first, timer).isCurtainArmed], [false, true]);
  assert.equal(after(first, timer, pushed(shared(1)), timer).isCurtainArmed, false);
});

test("when a seat moves away, neither its hand nor the one left behind shows", () => {
  const up = lifted(showing(shared(1)), 1, ["whale"]);
  const alone = after(up, pushed(state(1, { version: 9 })));
  assert.deepEqual([select.visibleHand(alone), select.curtainSeat(alone)], [null, 0]);
  assert.deepEqual(select.visibleHand(lifted(alone, 0, [])), ["taxi", "bee", "frog"]);
  const ofThree = after(up, pushed(shared(1, { version: 9, mine: [0, 2] })));
  assert.equal(select.visibleHand(ofThree), null);
});

test("a hint lasts for its own turn, and never outlasts or follows its hand", () => {
  const screen = after(showing(state(0)), HINT);
  assert.deepEqual([screen.hint.turn.move, kinds(screen)], ["r3-t", ["hint"]]);
  const up = lifted(showing(shared(0)), 0, ["bee"]);
  const lower = { type: "curtainLowered" };
  const gone = [
    after(screen, pushed(state(1))),
    after(showing(state(1)), HINT),
    after(up, HINT, lower),
    after(up, lower, HINT),
  ];
  for (const one of gone) assert.deepEqual([one.hint, kinds(one)], [null, []]);
});

test("a goal lights the seat that scored, and with open hands shows its cards", () => {
  const hands = [["bee"], ["whale"]];
  const screen = after(showing(shared(0, { hands })), pushed(shared(1, { hands, ...GOAL })));
  assert.deepEqual([select.spotlight(screen), select.visibleHand(screen)], [0, ["bee"]]);
});

test("news is told once, even after a reload, and later news of a seat replaces earlier", () => {
  const news = [
    { version: 2, kind: "stood_in", seat: 0 },
    { version: 5, kind: "returned", seat: 0 },
  ];
  const latest = pushed(state(4, { news }), true);
  const opened = (toldUpTo) => after({ ...INITIAL, deck: [], toldUpTo }, latest);
  assert.deepEqual([opened(null), opened(1), opened(5)].map(kinds), [[], ["returned"], []]);
  assert.deepEqual(kinds(after(opened(1), latest)), ["returned"]);
});

test("nothing crowds out the news that a seat's cards reached a new device", () => {
  const news = ["reclaimed", "renamed", "left", "left"].map((kind, n) => ({
    version: 2 + n,
    kind,
    seat: n && n - 1,
  }));
  assert.deepEqual(kinds(after(showing(state(0)), pushed(state(4, { news })))), [
    "reclaimed",
    "left",
    "left",
  ]);
});

test("a figure that stands unformed is explained once, and not behind a curtain", () => {
  const screen = after(showing(state(1)), pushed(state(2, { unformed: ["taxi"] })));
  assert.deepEqual(kinds(screen), ["unformed"]);
  assert.deepEqual(kinds(after(screen, pushed(state(3, { unformed: ["taxi"] })))), []);
  const up = lifted(showing(shared(0)), 0, ["taxi"], { unformed: ["taxi"] });
  assert.deepEqual([up, after(up, { type: "curtainLowered" })].map(kinds), [["unformed"], []]);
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
