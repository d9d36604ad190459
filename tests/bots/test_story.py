"""What the review says of each goal, and the deciding turn, held against the rules themselves."""

import random
from collections import Counter

import pytest

from piramides import Game, Player, Record, Rules, bots
from piramides.bots import review, story
from piramides.bots.deciding import deciding_turn
from tests.bots.exhaustive import can_score
from tests.positions import after, dealt, position


def finished(seed):
    rng = random.Random(seed)
    claim, lock = rng.choice(["formed", "standing"]), rng.choice(["pieces", "unit"])
    rules = Rules(
        claim, lock, goals=3, start=rng.choice(["nests", "loose"]), rounds=[None, 12][seed % 2]
    )
    game = Game.new(rng.choice([2, 2, 3, 4]), seed=seed, rules=rules)
    players = [bots.create(rng.choice(["novice", "careful"]), seed) for _ in range(game.players)]
    while not game.outcome:
        game = game.play(players[game.turn].choose(game.view(game.turn)))
    return game


def goals_left(game, move, scorer):
    then = game.play(move)
    table = then.table if then.turn == scorer else then.table.unlocked()
    return {card for card in then.hands[scorer] if can_score(table, card, game.rules)}


def test_each_verdict_is_true_of_the_real_hands():
    said = Counter()
    for seed in range(24):
        game, is_open = finished(seed), seed % 3 == 0
        for scored in story.goals_against(game, 0):
            told = story.setback(game, scored, 0, is_open)
            said[told.verdict] += 1
            between = [turn.seat for turn in game.history[told.turn + 1 : scored]]
            assert 0 not in between
            assert (told.seen is not None) == (told.probability >= 0.4)
            if told.verdict == "no_turn":
                assert all(turn.seat for turn in game.history[:scored])
                continue
            then, played = game.rewound(told.turn), game.moves[told.turn]
            left = {move: goals_left(then, move, told.scorer) for move in then.legal_moves()}
            ends = [then.play(move).outcome for move in left]
            assert (told.verdict == "could_have_won") == any(e and e.winner == 0 for e in ends)
            if told.verdict in ("missed", "hidden", "guess", "traded", "as_good"):
                assert (told.card in left[played], left[told.stop]) == (True, set())
                assert (told.verdict == "hidden") == (told.seen is None)
                assert not (is_open and told.verdict == "hidden")
                assert told.is_opened != can_score(then.table.unlocked(), told.card, game.rules)
            if told.verdict in ("unstoppable", "two_threats"):
                assert all(left.values())
                stoppable = any(told.card not in cards for cards in left.values())
                assert stoppable == (told.verdict == "two_threats")
            if told.verdict == "others":
                assert told.card not in left[played]
                assert between
            if told.seen is not None:
                assert told.card in game.rewound(told.seen).hands[told.scorer]
    assert {*said} >= {"missed", "hidden", "others", "guess", "traded"}


@pytest.mark.parametrize(
    ("start", "moves", "verdict"),
    [
        (
            position("k3 y3, b1 y1", "taxi bee frog rainbow", goals=1),
            "k1-g1 r1-y1",
            "could_have_won",
        ),
        (position("b1 y1", "taxi bee frog rainbow"), "k1-g1 r1-y1", "hidden"),
        (
            position("b1 y1, g1 g2, k1 k2", "taxi bee frog rainbow", locked="y1 r1"),
            "k3-y3 r1-y1",
            "unstoppable",
        ),
        (
            position("b1 y1, k3 y3, b2 y2", "bee frog storm rainbow taxi island"),
            "k1-g1 r1-y1",
            "two_threats",
        ),
    ],
)
def test_verdicts_in_plain_positions(start, moves, verdict):
    told = story.setback(after(start, moves), scored=1, seat=0)
    assert (told.card.id, told.verdict, bool(told.stop)) == (
        "rainbow",
        verdict,
        verdict == "hidden",
    )


def test_no_advice_about_another_card_stands_beside_a_goal():
    game = finished(4)
    record = Record([Player("Ana"), *[Player(level="easy")] * (game.players - 1)], game)
    setbacks = [story.setback(game, *goal) for goal in review.goals_to_tell(record)]
    assert setbacks
    for told in setbacks:
        other = next(card for card in game.deck if card != told.card)
        advice = bots.Hint(game.moves[told.turn], "blocks", other, told.scorer)
        turns = [
            review.TurnReview(told.turn, 0, [0.6] * game.players, advice, loss=0.2),
            review.TurnReview(told.turn + 1, 1, [0.1] * game.players),
        ]
        assert (len(review.highlights(turns)), review.highlights(turns, setbacks)) == (1, [])


def test_the_deciding_turn_is_the_losers_own_if_one_could_have_changed_things():
    start = dealt("taxi bee frog", rules=Rules(goals=1))
    game = after(start, "y3-k3 r3-t g3-y3")
    found = [deciding_turn(game, loser) for loser in (1, None)]
    assert [(one.turn, one.why, one.seat, one.card.id) for one in found] == [
        (1, "conceded", 0, "taxi"),
        (2, "scored", 0, "taxi"),
    ]


def test_a_win_that_was_passed_over_decided_the_game():
    start = dealt("taxi frog lighthouse bee", rules=Rules(goals=1, start="loose"))
    game = after(start, "y3-k3 r1-b1 y3-t k3-y3 r1-t y2-k3")
    found = deciding_turn(game, loser=0)
    assert (found.turn, found.why, found.seat, found.card.id) == (2, "missed_win", 0, "taxi")
