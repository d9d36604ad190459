import random
from collections import Counter
from dataclasses import FrozenInstanceError
from itertools import permutations

import pytest

from piramides import STANDARD_DECK, Card, Game, Piece, Rules, SetupError
from tests.positions import FIGURES, pieces, random_deck


def refusal(make, *arguments, **options):
    with pytest.raises(SetupError) as caught:
        make(*arguments, **options)
    return caught.value.code


def test_the_game_starts_with_five_nests_small_at_the_bottom():
    assert set(Game.new().towers) == {pieces(f"{c}1 {c}2 {c}3") for c in "rygbk"}


def test_a_loose_start_has_every_pyramid_alone_and_nothing_locked():
    game = Game.new(rules=Rules(start="loose"))
    assert (sorted(game.towers), game.locked) == (sorted((piece,) for piece in Piece), ())
    assert game.play("r1-g3").rewound() == game
    assert refusal(Rules, start="heap") == "bad_house_rule"


def test_each_seat_takes_the_next_three_cards_and_the_rest_is_the_pile():
    game = Game.new(3, order=STANDARD_DECK)
    assert game.hands == (STANDARD_DECK[:3], STANDARD_DECK[3:6], STANDARD_DECK[6:9])
    assert game.pile == STANDARD_DECK[9:]


def test_turns_go_to_rising_seats_from_the_first():
    game, turns = Game.new(3, first=2), []
    for move in ("r3-t", "g3-t", "b3-t", "y3-t"):
        turns.append(game.turn)
        game = game.play(move)
    assert turns == [2, 0, 1, 2]


@pytest.mark.parametrize("players", [0, 1, 6, 2.0, "2"])
def test_a_game_has_two_to_five_players(players):
    assert refusal(Game.new, players) == "player_count"


def test_the_standard_deck_is_balanced():
    assert set(Counter(card.frame for card in STANDARD_DECK).values()) == {6}
    assert Counter(p for card in STANDARD_DECK for p in card.figure) == dict.fromkeys(Piece, 6)
    assert len({join for card in STANDARD_DECK for join in card.joins}) == 60


def test_905_figures_are_valid_since_sizes_never_grow_upward():
    assert len(FIGURES) == 905
    for figure in permutations(Piece, 3):
        if figure in FIGURES:
            assert Card.new("a", "red", figure).figure == figure
        else:
            assert refusal(Card.new, "a", "red", figure) == "figure_grows"


def test_a_figure_is_three_different_pyramids():
    assert refusal(Card.new, "a", "red", ["r3", "r3", "r1"]) == "figure_repeats"
    assert refusal(Card.new, "a", "red", ["r3", "r1"]) == "figure_not_three"


@pytest.mark.parametrize("card_id", ["", "Bee", "a b", "ñ", "a" * 41, "a\n"])
def test_an_id_is_small_letters_digits_and_hyphens(card_id):
    assert refusal(Card.new, card_id, "red", ["r3", "r2", "r1"]) == "bad_card_id"


def test_ids_are_unique_in_a_deck():
    assert refusal(Game.new, deck=[*STANDARD_DECK, STANDARD_DECK[0]]) == "repeated_card_id"


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_a_deck_needs_four_cards_a_player_and_one_more(players):
    assert len(Game.new(players, deck=STANDARD_DECK[: 4 * players + 1]).pile) == players + 1
    assert refusal(Game.new, players, deck=STANDARD_DECK[: 4 * players]) == "too_few_cards"


def test_a_deck_has_at_most_200_cards():
    deck = random_deck(201, random.Random(0))
    assert len(Game.new(deck=deck[:200]).deck) == 200
    assert refusal(Game.new, deck=deck) == "too_many_cards"


def test_an_order_holds_each_card_once():
    assert refusal(Game.new, order=STANDARD_DECK[1:]) == "order_lacks"
    assert refusal(Game.new, order=[*STANDARD_DECK, "bee"]) == "order_has_extra"


@pytest.mark.parametrize(
    "options", [{"goals": 0}, {"goals": 6}, {"goals": True}, {"claim": "x"}, {"four_colours": 1}]
)
def test_house_rules_take_only_their_own_values(options):
    assert refusal(Rules, **options) == "bad_house_rule"


def test_only_a_seed_repeats_a_shuffle_and_the_global_random_state_is_untouched():
    state = random.getstate()
    assert Game.new(seed=0) == Game.new(seed=0) != Game.new(seed=1)
    assert Game.new().order != Game.new().order
    assert random.getstate() == state


def test_a_game_never_changes():
    game = Game.new(seed=1)
    game.play("r3-t")
    assert game == Game.new(seed=1)
    with pytest.raises(FrozenInstanceError):
        game.pile = ()
