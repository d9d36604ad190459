"""What the page says of each rival, measured over the same seeded positions."""

from dataclasses import replace
from functools import cache
from statistics import fmean

import pytest

from piramides import Colour, Game, Place, bots
from piramides.bots.distance import Distances
from piramides.bots.levels import takes_a_budget
from piramides.bots.likings import is_a_base, is_a_feint, is_a_trio
from piramides.bots.review import positions
from tests.positions import after, bee_in_the_making, legal, played_out, position


def move_of(level, game, seed):
    playouts = 1500 if takes_a_budget(level) else None
    return bots.create(level, seed, playouts=playouts).choose(game.view(game.turn))


@cache
def quiet_positions():
    """Positions of a few games in which the seat on turn cannot score."""
    every = [one for seed in range(8) for one in positions(played_out(seed)) if not one.outcome]
    return [one for one in every if not any(":" in m and m[0] != "x" for m in legal(one))][:150]


@cache
def turns_of(level):
    return [(game, move_of(level, game, seed)) for seed, game in enumerate(quiet_positions())]


def share(level, habit):
    return fmean(bool(habit(game.view(game.turn), move)) for game, move in turns_of(level))


def built(view, move):
    """The cards of the hand that the move brings nearer."""
    if not isinstance(move, Place):
        return []
    was, now = (Distances(table, "formed") for table in (view.table, view.table.after(move)))
    return [card for card in view.hand if now.to(card.figure) < was.to(card.figure)]


def blocks(level, game=None, seeds=40):
    game = game or bee_in_the_making()
    replies = (legal(game.play(move_of(level, game, seed))) for seed in range(seeds))
    return fmean("y2-k3:bee" not in moves for moves in replies)


def builds_its_first_card(view, move):
    return view.hand[0] in built(view, move)


@pytest.mark.parametrize("level", ["beginner", "novice", "casual"])
def test_some_chase_one_card(level):
    assert share(level, builds_its_first_card) > 1.4 * share("normal", builds_its_first_card)


def test_the_beginner_forgets_its_card_more_often_than_the_novice():
    game = position("y3 k3")
    beginner, novice = (
        fmean(not move_of(level, game, seed).goal for seed in range(200))
        for level in ("beginner", "novice")
    )
    assert beginner > 0.33 > novice > 0.1


def test_easy_builds_and_now_and_then_daydreams():
    assert 0.6 < share("easy", built) < 0.9


@pytest.mark.parametrize("level", ["beginner", "novice", "easy"])
def test_the_gentlest_never_look_at_what_a_rival_builds(level):
    game = bee_in_the_making()
    view = game.view(game.turn)
    for seed in range(20):
        unseen = bots.create(level, seed).choose(replace(view, history=()))
        assert move_of(level, game, seed) == unseen
    assert blocks(level) < 0.35  # Building can get in the way by chance.


@pytest.mark.parametrize("level", ["casual", "careful"])
def test_some_watch_half_the_time(level):
    assert 0.35 < blocks(level) < 0.75


def test_careful_collects_green_cards():
    shown = []
    for seed in range(20):
        game, seats = Game.new(seed=seed), [bots.create(one, seed) for one in ("careful", "easy")]
        while not game.outcome:
            game = game.play(seats[game.turn].choose(game.view(game.turn)))
        shown += game.won[0]
    assert fmean(card.frame is Colour.GREEN for card in shown) > 0.33  # The deck has a fifth.


def test_normal_blocks_until_it_is_bored():
    game = position(hand="bee rainbow cherries frog cactus poppy", won="storm island")
    soon, late = (after(game, "r1-r2 g1-g2 r1-t g1-t " * rounds + "k3-y3") for rounds in (0, 8))
    assert (blocks("normal", soon, 10), blocks("normal", late, 10)) == (1, 0)


def test_skilled_loves_trios():
    assert share("skilled", is_a_trio) > 2 * share("expert", is_a_trio)


def test_skilled_remembers_only_two_rounds_and_the_expert_more():
    # The Bee's top is covered until the last move, or passing the goal over would rule it out.
    game = position("y2 y1", hand="bee rainbow cherries frog cactus poppy")
    by_the_rival, by_itself = (
        after(game, f"{moves} b1-g1 k1-r1 y1-b1") for moves in ("k3-y3 r2-b2", "r2-b2 k3-y3")
    )

    def notices(level):
        return any(
            move_of(level, by_the_rival, n) != move_of(level, by_itself, n) for n in range(9)
        )

    assert (notices("skilled"), notices("expert")) == (False, True)


def test_the_expert_builds_in_plain_sight_and_the_master_hides_its_plans():
    assert blocks("expert", seeds=5) == 1
    assert share("expert", is_a_base) > 2 * share("master", is_a_base)


def test_the_veteran_feints():
    assert share("veteran", is_a_feint) > 2 * share("master", is_a_feint)


def test_the_master_makes_two_threats_at_once():
    def doubled(level):
        """Of the moves that leave a card of its own one move away, those with a second threat."""
        counts = []
        for game, move in turns_of(level):
            view = game.view(game.turn)
            if cards := built(view, move):
                distances = Distances(view.table.after(move), "formed")
                near = [
                    one for one in (*view.hand, *view.unseen()) if distances.to(one.figure) == 1
                ]
                counts += [len(near)] if {*near} & {*cards} else []
        return fmean(count > 1 for count in counts)

    assert doubled("master") > 0.5 > doubled("normal")
