import random
import re
from collections import Counter
from dataclasses import replace
from itertools import count, islice

import pytest

from benchmarks.hint_check import is_true
from benchmarks.hints import followed_hints
from piramides import Game, GameError, Rules, Words, bots
from piramides.bots import coach
from piramides.locales import LANGUAGES
from piramides.terminal import Screen
from piramides.terminal.coaching import show_hint
from tests.bots.test_limit import last_turns
from tests.positions import after, bee_in_the_making, position, with_cards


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


def worded(hint, language):
    named = {"card": hint.card, "other": hint.other, "piece": hint.piece, "count": hint.count}
    text = Words(language)(hint.message, name="Ana", moves=hint.moves_left, **named)
    return "None" not in text


@pytest.mark.parametrize("hints", [100, pytest.param(1000, marks=pytest.mark.slow)])
def test_nearly_every_hint_has_a_reason_which_an_independent_check_confirms(hints):
    reasons, unexplained = Counter(), 0
    for game, hint, is_open in islice(followed_hints(3000), hints):
        assert is_true(game, hint, is_open), hint
        assert all(worded(hint, language) for language in LANGUAGES)
        reasons[hint.why] += 1
        unexplained += not hint.has_a_reason
    assert {*reasons} >= {"scores", "blocks", "spoils", "builds", "one_away", "exchange"}
    assert hints < 1000 or unexplained <= 50


@pytest.mark.slow
def test_the_reason_for_any_move_is_true_and_the_check_rejects_it_for_others():
    """The review explains people's moves too, and those reach the rare reasons."""
    rng, said, caught = random.Random(1), set(), set()
    for number, game in enumerate([*islice(positions(), 0, 600, 5), *last_turns()[::3]]):
        is_open, moves = number % 4 == 0, game.legal_moves()
        for move in [*rng.choices(moves, k=3), moves[-1]]:
            hint = coach.explain(game.view(game.turn), move, game.hands if is_open else None)
            assert is_true(game, hint, is_open), hint
            assert worded(hint, "es")
            if hint.card and hint.has_a_reason:
                said.add(hint.why)
                if not is_true(game, replace(hint, move=rng.choice(moves)), is_open):
                    caught.add(hint.why)
    assert caught & said >= {"blocks", "spoils", "guards", "builds", "waits", "exchange"}


@pytest.mark.parametrize(
    ("game", "move", "reason"),
    [
        (position("y2 r1", hand="bee"), "r1-t", "builds"),
        (position("y3 k3, y2 r1", hand="bee"), "r1-t", "one_away_unseen"),
        (position("y2 r1", hand="bee"), "r1-y3", "frees"),
        (position("", hand="bee"), "k3-y3", "one_away"),
        (position("y3 k3", hand="bee", locked="y2"), "r1-g1", "waits_for_the_lock"),
        (position("", hand="bee"), "x:bee", "exchange"),
    ],
)
def test_reasons_in_plain_positions(game, move, reason):
    game = with_cards(game, hands=(game.hands[0][:1], game.hands[1]))
    view = game.view(0)
    hint = coach.explain(view, view.check(move))
    assert hint.message == f"coach.why.{reason}"
    assert is_true(game, hint, is_open=False)
    assert not is_true(game, replace(hint, move=view.check("g1-k3")), is_open=False)


def test_a_card_is_given_away_only_by_its_own_seat_and_only_while_it_is_secret():
    start = position("y2 r1", hand="bee rainbow cherries frog cactus poppy")
    begun, by_the_rival = after(start, "k3-y3 r2-b2"), after(start, "r2-b2 k3-y3")

    def hint(game, open_hands=None):
        return coach.explain(game.view(0), game.view(0).check("x:bee"), open_hands)

    assert hint(begun).message == "coach.why.exchange_given_away"
    assert is_true(begun, hint(begun), is_open=False)
    assert not is_true(by_the_rival, hint(begun), is_open=False)
    assert "given_away" not in (hint(by_the_rival).detail, hint(begun, begun.hands).detail)


def test_the_terminal_numbers_a_hints_card_on_the_table_and_names_the_danger(capsys):
    show_hint(bee_in_the_making().view(1), ["Ana", "Luis"], Screen("en"), seed=1)
    shown = capsys.readouterr().out
    assert "The move to beware of is y2-k3." in shown
    assert re.findall(r"(\w\d) *\\ (\d)", shown) == [("y2", "3"), ("k3", "2"), ("y3", "1")]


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
