"""The Bee is y3 k3 y2, in a yellow frame."""

import pytest

from piramides import STANDARD_DECK, AmbiguousMoveError, Card, IllegalMoveError, Outcome
from tests.positions import cards, legal, pieces, position, with_cards

BEE = cards("bee")


def score_the_bee(won, **rules):
    return position("y3 k3", won=won, **rules).play("y2-k3")


def test_making_the_upper_join_forms_a_figure():
    assert position("y3 k3").play("y2-k3").won[0] == BEE


def test_a_trio_can_make_the_lower_join():
    assert position("k3 y2 r1").play("k3-y3").won[0] == BEE


def test_pyramids_below_and_above_do_not_matter():
    assert position("b3 y3 k3, y2 r1 g1").play("y2-k3").won[0] == BEE


def test_the_three_must_be_in_order_and_touching():
    assert position("k3 y3").play("y2-y3").won[0] == ()
    assert position("y3 r3 k3").play("y2-k3").won[0] == ()


@pytest.mark.parametrize(
    ("towers", "move"),
    [("y3 k3 y2", "r1-g1"), ("y3 k3 y2", "y3-b3"), ("y3 k3 y2 r1", "r1-t")],
    ids=["found", "carried", "uncovered"],
)
def test_a_figure_that_you_did_not_form_scores_only_under_standing(towers, move):
    assert position(towers).play(move).won[0] == ()
    game = position(towers, claim="standing").play(move)
    assert game.won[0] == BEE
    assert pieces("k3") in game.towers


def test_finishing_the_figure_of_another_seat_scores_for_nobody():
    game = position("y3 k3", hand="frog taxi boat bee").play("y2-k3")
    assert game.won == game.play("r1-g1").won == ((), ())


def test_under_standing_an_exchange_scores_nothing():
    assert position("y3 k3 y2", claim="standing").play("x:frog").won[0] == ()


def test_under_standing_the_tower_that_falls_is_the_figures():
    assert pieces("g1 r1") in position("y3 k3 y2", claim="standing").play("r1-g1").towers


def test_showing_is_not_optional():
    game = position("y3 k3")
    assert "y2-k3" not in legal(game)
    assert game.play("y2-k3") == game.play("y2-k3:bee")


def test_a_card_that_the_move_does_not_form_cannot_be_shown():
    with pytest.raises(IllegalMoveError, match="does not form the figure of Frog"):
        position("y3 k3").play("y2-k3:frog")


def test_a_move_that_forms_two_cards_scores_the_chosen_one_only():
    deck = [*STANDARD_DECK, Card.new("wasp", "red", ["y3", "k3", "y2"])]
    game = position("y3 k3", hand="bee wasp frog", deck=deck)
    assert {"y2-k3:bee", "y2-k3:wasp"} <= legal(game)
    assert [card.id for card in game.play("y2-k3:wasp").won[0]] == ["wasp"]
    with pytest.raises(AmbiguousMoveError):
        game.play("y2-k3")


def test_a_goal_draws_a_card_and_takes_the_whole_tower_apart():
    before = position("b3 y3 k3, y2 r1 g1")
    game = before.play("y2-k3")
    assert set(game.hands[0]) == {*cards("frog taxi"), before.pile[0]}
    assert len(game.towers) == 15


def test_with_an_empty_pile_play_goes_on_even_with_no_cards():
    game = position("y3 k3")
    game = with_cards(game, pile=(), hands=(BEE, game.hands[1])).play("y2-k3").play("r1-g1")
    assert game.hands[0] == ()
    assert "b1-k1" in legal(game)


def test_the_third_card_of_one_colour_wins():
    assert score_the_bee("storm").outcome is None
    assert score_the_bee("storm island").outcome == Outcome(0, "same_colour")


def test_four_different_colours_win_even_with_the_fifth_card():
    assert score_the_bee("rocket house fish").outcome == Outcome(0, "different_colours")
    assert score_the_bee("rocket pencil house fish").outcome == Outcome(0, "different_colours")


def test_the_fifth_card_wins():
    assert score_the_bee("rocket pencil house").outcome is None
    assert score_the_bee("rocket pencil house cactus").outcome == Outcome(0, "total")


def test_the_first_ending_that_holds_is_the_reason():
    assert score_the_bee("storm island rocket house").outcome.reason == "same_colour"


def test_four_colours_can_be_switched_off():
    assert score_the_bee("rocket house fish", four_colours=False).outcome is None


def test_a_shorter_game_is_won_by_total():
    assert score_the_bee("", goals=2).outcome is None
    assert score_the_bee("rocket", goals=2).outcome == Outcome(0, "total")


def test_the_draw_and_the_fall_follow_the_winning_goal_and_then_nothing_is_legal():
    game = score_the_bee("", goals=1)
    assert (len(game.hands[0]), len(game.towers), legal(game)) == (3, 15, set())
    with pytest.raises(IllegalMoveError, match="over"):
        game.play("r1-g1")
