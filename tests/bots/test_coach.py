import random
from collections import Counter
from itertools import count, islice

import pytest

from piramides import Exchange, Game, GameError, Pass, Rules, Words, bots
from piramides.bots import coach
from tests.bots.exhaustive import can_score, fewest_moves
from tests.positions import bee_in_the_making, position


def positions():
    """Yield positions of games among bots, at several sizes and under several house rules."""
    for seed in count():
        rng = random.Random(seed)
        rules = Rules(rng.choice(["formed", "standing"]), rng.choice(["pieces", "unit"]), goals=3)
        game, bot = (
            Game.new(rng.choice([2, 2, 3, 4]), seed=seed, rules=rules),
            bots.create("careful", seed),
        )
        while not game.outcome:
            yield game
            game = game.play(bot.choose(game.view(game.turn)))


def check_reason(game, hint):
    then, rules, card = game.play(hint.move), game.rules, hint.card
    before, after = game.table.unlocked(), then.table.unlocked()
    assert (hint.why == "wins") == bool(then.outcome)
    assert (hint.why in ("wins", "scores")) == (then.history[-1].goal is not None)
    assert (hint.why == "exchange") == isinstance(hint.move, Exchange)
    assert (hint.why == "pass") == isinstance(hint.move, Pass)
    if hint.why in ("builds", "one_away", "uncovers"):
        assert card in game.hands[game.turn]
    if hint.why in ("builds", "one_away"):
        assert fewest_moves(after, card, rules, hint.moves_left) == hint.moves_left
        assert fewest_moves(before, card, rules, hint.moves_left) is None
        assert (hint.why == "one_away") == (hint.moves_left == 1)
    if hint.why == "uncovers":
        assert hint.piece in card.figure
        assert len(after.lifted_with(hint.piece)) < len(before.lifted_with(hint.piece))
    if hint.why == "blocks":
        assert card in (
            game.hands[hint.rival] if hint.is_certain else game.view(game.turn).unseen()
        )
        assert can_score(before, card, rules)
        assert can_score(after, card, rules) == hint.is_by_lock
        assert not can_score(then.table if hint.rival == then.turn else after, card, rules)


@pytest.mark.parametrize("hints", [100, pytest.param(1000, marks=pytest.mark.slow)])
def test_each_hints_reason_is_confirmed_by_a_plain_search(hints):
    reasons = Counter()
    for number, game in enumerate(islice(positions(), hints)):
        open_hands = game.hands if number % 4 == 0 else None
        hint = bots.hint(game.view(game.turn), number, 1000, open_hands=open_hands)
        check_reason(game, hint)
        assert Words("es")(hint.message, card=hint.card, name="", moves=2, piece=hint.piece)
        reasons[hint.why] += 1
    assert {*reasons} >= {"scores", "blocks", "builds", "one_away"}
    assert hints < 1000 or reasons["uncovers"]  # It is rare.


def test_a_move_that_sets_a_card_back_is_not_said_to_build_it():
    game = position("b1 b2 b3, g1 g2 g3 y2 y3 r3, y1 k1 k2 k3 r2", hand="lighthouse")
    view = game.view(0)
    assert str(coach.explain(view, view.check("r1-r3")).card) != "lighthouse"


def test_a_hint_names_the_card_that_a_block_is_against():
    hint = bots.hint(bee_in_the_making().view(1), seed=1, playouts=3000)
    assert (hint.why, str(hint.card), hint.rival) == ("blocks", "bee", 0)


def test_with_open_hands_a_hint_leaves_no_visible_goal_that_it_could_stop():
    def leaves_a_goal(then):
        return any(getattr(move, "goal", None) for move in then.legal_moves())

    threats = 0
    for game in islice(positions(), 200):
        then = game.play(bots.hint(game.view(game.turn), 0, 200, open_hands=game.hands).move)
        replies = [leaves_a_goal(game.play(move)) for move in game.legal_moves()[::3]]
        threats += all(replies[:1]) and not all(replies)
        assert then.history[-1].goal or all(replies) or not leaves_a_goal(then)
    assert threats > 10


def test_a_hint_is_only_for_the_seat_on_turn():
    with pytest.raises(GameError, match="seat on turn"):
        bots.hint(Game.new().view(1))
