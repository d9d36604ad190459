import os
import random
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import assume, given

from benchmarks.agreement import compare
from piramides import STANDARD_DECK, Game, GameError, Place, bots, possible_game
from piramides.bots import coach, review
from piramides.bots.distance import Distances
from piramides.bots.expert import position_of
from piramides.bots.kernel import game as kernel
from piramides.bots.kernel import loading
from tests.fair_play import bot_turn_in_a_room, hint_in_a_room, with_other_unseen_cards
from tests.positions import after, dealt, games, played_out, position, with_cards

BEE = STANDARD_DECK.card("bee")


def move_of(game, seed=1):
    return bots.create("expert", seed, playouts=3000).choose(game.view(game.turn))


def bee_in_the_making():
    """Seat 0 has plainly built the Bee's base, and it would win."""
    game = position(
        "k3 r1, y2 b1", hand="bee rainbow cherries frog cactus poppy", won="storm island"
    )
    return after(game, "r1-t r2-b2 b1-t k2-r2 k3-y3")


def test_the_kernel_agrees_with_the_rules():
    seen = compare(6000)
    cases = ("pass", "empty pile", "choice of goals", "same_colour", "different_colours", "total")
    assert all(seen[case] for case in cases), seen


@given(games())
def test_unseen_cards_change_neither_the_experts_move_nor_a_hint(game):
    assume(not game.outcome)
    other = with_other_unseen_cards(game)
    assert bot_turn_in_a_room(game, "expert") == bot_turn_in_a_room(other, "expert")
    assert hint_in_a_room(game) == hint_in_a_room(other)


@given(games())
def test_beliefs_add_up_and_never_rule_out_the_truth(game):
    view = game.view(game.turn)
    for seat, chances in bots.beliefs(view).items():
        assert sum(chances.values()) == pytest.approx(len(game.hands[seat]), abs=0.25)
        assert all(0 < chances[card] <= 1 for card in game.hands[seat])


@given(games())
def test_a_sampled_world_holds_each_unseen_card_once(game):
    view = game.view(game.turn)
    world = position_of(view, seed=1).sample()
    places = [*world[kernel.HANDS : kernel.WON], *world[kernel.PILE : kernel.PILE + view.pile_size]]
    cards = [view.deck[word >> 16].id for word in places if word != kernel.NO_CARD]
    assert sorted(cards) == sorted(card.id for card in (*view.unseen(), *view.hand))


def test_building_raises_a_belief_and_worlds_follow_it():
    view = position().play("k3-y3").view(1)
    belief = bots.beliefs(view)[0][BEE]
    assert belief > 3 * 3 / 27
    sampler, place = position_of(view, seed=1), STANDARD_DECK.index(BEE)
    hands = np.array([sampler.sample()[kernel.HANDS : kernel.HANDS + 3] for _ in range(2000)])
    assert (hands >> 16 == place).sum() / 2000 == pytest.approx(belief, abs=0.04)


def test_a_figure_that_was_formed_and_not_shown_is_ruled_out():
    game = after(dealt("frog taxi boat house fish whale"), "k3-y3 r3-t k3-t r2-t y3-t b3-t")
    game = after(game, "k3-y3 b2-t y2-k3")
    assert bots.beliefs(game.view(1))[0][BEE] == 0


def test_ones_own_exchanged_card_is_followed_through_the_pile():
    game = dealt("bee", deck=STANDARD_DECK[:9]).play("x:bee")
    for drawn in (0, 0, 1):
        game = game.play(f"x:{game.hands[1][0]}")
        assert bots.beliefs(game.view(0))[1][BEE] == pytest.approx(drawn, abs=0.01)
        game = game.play(next(move for move in game.legal_moves() if move.onto and not move.goal))


def test_the_expert_wins_when_it_can_and_blocks_when_it_must():
    assert str(move_of(position("y3 k3, b3 g3", won="lighthouse fish"))) == "g2-g3:frog"
    game = bee_in_the_making()
    for seed in range(5):
        assert "y2-k3:bee" not in map(str, game.play(move_of(game, seed)).legal_moves())


def test_it_thinks_by_the_clock_and_plays_on_with_no_cards():
    game = with_cards(position(), hands=((), ()), pile=())
    assert bots.create("expert", seconds=0.01).choose(game.view(0)) in game.legal_moves()


@pytest.mark.parametrize("options", [{"seconds": 0}, {"depth": 1}, {"seconds": 1, "playouts": 9}])
def test_bad_options_are_refused(options):
    with pytest.raises(GameError):
        bots.create("expert", **options)


def test_a_hint_names_the_card_that_a_block_is_against():
    hint = coach.hint(bee_in_the_making().view(1), seed=1, playouts=3000)
    assert (hint.why, hint.card, hint.rival) == ("blocks", BEE, 0)


@given(games())
def test_the_reason_for_a_move_is_true(game):
    view = game.view(game.turn)

    def could_form(table, card):
        hands = ((card,),) * game.players
        return any(
            getattr(move, "goal", None)
            for move in with_cards(replace(game, table=table), hands=hands).legal_moves()
        )

    for move in game.legal_moves()[::4]:
        hint, then = coach.explain(view, move), game.play(move)
        assert (hint.why == "wins") == bool(then.outcome)
        assert (hint.why in ("wins", "scores")) == bool(isinstance(move, Place) and move.goal)
        if hint.why in ("builds", "one_away"):
            was, now = (
                Distances(one.table, game.rules.claim).to(hint.card.figure) for one in (game, then)
            )
            assert hint.card in view.hand
            assert now < was
            assert (hint.why == "one_away") == could_form(then.table.unlocked(), hint.card)
        if hint.why == "blocks":
            assert hint.card in view.unseen()
            assert could_form(game.table.unlocked(), hint.card)
            assert not could_form(then.table, hint.card)


def test_a_review_finds_a_missed_win_and_judges_it_on_what_the_seat_knew():
    rules = replace(Game.new().rules, goals=1)
    game = after(dealt("taxi", rules=rules), "y3-k3 r3-t")
    missed = next(move for move in game.legal_moves() if str(move) == "g1-r2")
    moment = review.judge(game, missed)
    assert (str(moment.better.move), moment.better.why) == ("g3-y3:taxi", "wins")
    assert sum(moment.win_probabilities) == pytest.approx(1)
    elsewhere = review.judge(possible_game(game.view(0), random.Random(1)), missed)
    assert (elsewhere.better, elsewhere.loss) == (moment.better, moment.loss)
    assert review.judge(game, moment.better.move).better is None


def test_a_finished_games_chances_are_certain():
    game = played_out()
    assert review.judge(game, None).win_probabilities[game.outcome.winner] == 1


@pytest.mark.slow
def test_with_no_writable_cache_the_kernel_does_without(monkeypatch, tmp_path):
    (tmp_path / "file").touch()
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "file"))
    code = (
        "from piramides.bots.kernel import compiler, loading;"
        "print(loading.cache_folder(), compiler.entry_point(compiler.random_bits.py_func)"
        "(compiler.np.ones(1, 'uint64')) > 0)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "None True\n"


@pytest.mark.slow
def test_a_second_process_loads_the_kernel_from_the_cache():
    loading.load()
    code = (
        "from piramides.bots.kernel import loading, search; loading.load();"
        "print(len(search.try_moves.stats.cache_hits), len(search.try_moves.stats.cache_misses))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "1 0\n"


@pytest.mark.slow
def test_without_numba_the_rest_works_and_the_expert_says_why(tmp_path):
    (tmp_path / "numba.py").write_text("raise OSError('LLVM is broken')")

    def play(*seats):
        command = [sys.executable, "-m", "piramides", "play", *seats]
        environment = os.environ | {"PYTHONPATH": str(tmp_path)}
        return subprocess.run(
            command, input="hint\nr3-t\n", env=environment, capture_output=True, text=True
        )

    assert "cannot load: LLVM is broken" in play("Ana", "bot:expert").stderr
    game = play("Ana", "bot:normal")
    assert (game.returncode, "LLVM is broken" in game.stdout, "2. " in game.stdout) == (
        0,
        True,
        True,
    )
