import pytest

from piramides import Game, GameError, Move, UnreadableMoveError
from tests.positions import after, cards, dealt, legal, pieces, position, with_cards


def refusal(game, move):
    with pytest.raises(GameError) as caught:
        game.play(move)
    return caught.value.code


def test_the_top_pyramid_can_be_lifted():
    assert {pieces("r1 r2"), pieces("g1 g2 g3 r3")} <= set(Game.new().play("r3-g3").towers)


def test_a_trio_is_any_top_three_and_keeps_its_order():
    game = position("b3 k3 y2 r1").play("k3-g3")
    assert {pieces("b3"), pieces("g3 k3 y2 r1")} <= set(game.towers)


def test_a_trio_may_be_a_whole_tower():
    assert pieces("g1 g2 g3 r1 r2 r3") in Game.new().play("r1-g3").towers


def test_two_pyramids_can_never_be_lifted():
    assert refusal(Game.new(), "r2-t") == "two_pyramids"


def test_a_pyramid_under_three_is_buried():
    assert refusal(position("b3 k3 y2 r1"), "b3-g3") == "buried"


def test_a_landing_is_at_least_as_large_as_the_lifted_bottom():
    assert {"r2-g2", "r2-g3"} <= legal(position())
    assert refusal(position(), "r2-g1") == "too_large"
    assert "r1-g1" in legal(position("r1 r2 r3"))


def test_a_landing_is_the_top_of_another_tower():
    assert refusal(Game.new(), "r1-g2") == "covered"
    assert refusal(Game.new(), "r1-r3") == "same_tower"


def test_moving_a_whole_tower_to_the_table_is_not_a_move():
    assert refusal(Game.new(), "r1-t") == refusal(position(), "r1-t") == "already_on_table"


def test_what_was_just_played_is_locked():
    assert refusal(Game.new().play("r3-g3"), "r3-t") == "locked"


def test_nothing_that_contains_a_locked_pyramid_can_be_lifted():
    assert refusal(Game.new().play("r3-g3"), "g2-t") == "locked"
    assert refusal(Game.new().play("r1-g3"), "r3-t") == "locked"


def test_a_locked_pyramid_may_be_landed_on():
    assert "b3-r3" in legal(Game.new().play("r3-g3"))


def test_the_lock_lasts_one_turn():
    assert "r3-t" in legal(after(Game.new(), "r3-g3 b3-t"))


def test_the_lock_holds_after_its_tower_is_taken_apart():
    assert refusal(position("y3 k3").play("y2-k3"), "y2-r3") == "locked"


def test_nothing_is_locked_after_an_exchange():
    assert after(dealt("bee frog taxi boat"), "r3-g3 x:boat").locked == ()


def test_with_the_unit_lock_only_that_exact_pyramid_or_trio_is_locked():
    trio = position("g3 r3 r2 r1", locked="r3 r2 r1", lock="unit")
    assert "r1-t" in legal(trio)
    assert refusal(trio, "r3-t") == "locked"
    single = position("g3 r3 r2 r1", locked="r1", lock="unit")
    assert "r3-t" in legal(single)
    assert refusal(single, "r1-t") == "locked"


def test_with_the_unit_lock_a_trio_that_scored_and_fell_is_free():
    game = position("k3 y2 r1", lock="unit").play("k3-y3")
    assert game.won[0] == cards("bee")
    assert {"k3-g3", "y2-g3", "r1-g3"} <= legal(game)


def test_an_exchange_draws_the_top_card_and_puts_the_old_one_under_the_pile():
    before = dealt("bee frog taxi")
    game = before.play("x:frog")
    assert set(game.hands[0]) == {*cards("bee taxi"), before.pile[0]}
    assert game.pile == (*before.pile[1:], *cards("frog"))


def test_the_others_learn_only_that_a_card_was_exchanged():
    game = dealt("bee frog taxi")
    assert game.play("x:bee").view(1) == game.play("x:frog").view(1)
    assert game.play("x:bee").view(0) != game.play("x:frog").view(0)
    assert str(game.play("x:bee").view(1).history[0].move) == "x"


def test_an_empty_pile_allows_no_exchange():
    assert refusal(with_cards(position(), pile=()), "x:bee") == "empty_pile"


def test_only_a_card_in_hand_can_be_exchanged():
    assert refusal(position(), "x:boat") == refusal(position(), "x:nothing") == "not_in_hand"


def test_a_pass_is_legal_only_when_nothing_else_is():
    stuck = position("r3 y3 g3 b3 k3 r2 y2 g2 b2 k2 r1 y1 g1 b1 k1", locked="k1")
    assert refusal(stuck, "pass") == "cannot_pass"
    stuck = with_cards(stuck, pile=())
    assert legal(stuck) == {"pass"}
    assert stuck.play("pass").locked == ()


@pytest.mark.parametrize("text", ["R3-T", " r3 - table ", "r3-MESA", "r 3-t"])
def test_notation_ignores_case_and_spaces_and_knows_the_table_in_both_languages(text):
    assert str(Move.parse(text)) == "r3-t"


@pytest.mark.parametrize("text", ["", "r4-t", "r3", "r3-", "x", "x:", "t-r3", "r3-g3-b3", "ñ"])
def test_other_text_is_unreadable(text):
    with pytest.raises(UnreadableMoveError):
        Game.new().play(text)
