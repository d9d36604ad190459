import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from piramides import STANDARD_DECK, Game, GameError, Rules
from piramides.rules.cards_only import CardMove, CardsOnlyGame
from piramides.rules.ending import winning_reason


def dealt(players=2, cards=30, **rules):
    deck = STANDARD_DECK[:cards]
    return CardsOnlyGame.dealt_as(Game.new(players, order=deck, deck=deck, rules=Rules(**rules)))


def after(game, *moves):
    for seat, move in moves:
        game = game.play(seat, CardMove.parse(move))
    return game


def ids(cards):
    return " ".join(card.id for card in cards)


@settings(max_examples=60)
@given(st.integers(2, 5), st.integers(0, 3), st.randoms(use_true_random=False))
def test_every_card_is_accounted_for_through_any_moves(players, spare, rng):
    game = dealt(players, 4 * players + 1 + spare)
    for _ in range(80):
        choices = [(n, move) for n in range(players) for move in game.view(n).legal_moves()]
        game = game.play(*rng.choice(choices))
        cards = game.cards
        assert sorted(map(str, sum((*cards.hands, *cards.won), cards.pile))) == sorted(
            map(str, game.deck)
        )
        assert all(len(hand) <= 3 for hand in cards.hands)
        winners = [n for n, won in enumerate(cards.won) if winning_reason(won, game.rules)]
        assert winners == ([game.outcome.winner] if game.outcome else [])


def test_a_withdrawal_returns_the_card_and_buries_the_one_drawn_for_it():
    game = after(dealt(), (0, "show:pencil"), (1, "x:candle"), (0, "withdraw:pencil"))
    assert ids(game.cards.hands[0]) == "rocket pencil campfire"
    assert ids(game.cards.pile[-2:]) == "candle bee"


def test_if_the_drawn_card_was_exchanged_its_replacement_is_buried():
    game = after(dealt(), (0, "show:pencil"), (0, "x:bee"), (0, "withdraw:pencil"))
    assert ids(game.cards.hands[0]) == "rocket pencil campfire"
    assert ids(game.cards.pile[-2:]) == "bee submarine"


def test_with_an_empty_pile_a_hand_shrinks_and_a_withdrawal_fills_it_again():
    shows = [(0, "show:rocket"), (1, "show:candle"), (0, "show:bee"), (1, "show:submarine")]
    game = after(dealt(cards=9), *shows)
    assert game.view().hand_sizes == (3, 2)
    assert after(game, (1, "withdraw:submarine")).view().hand_sizes == (3, 3)
    for seat, move, code in [
        (0, "x:pencil", "empty_pile"),
        (0, "withdraw:bee", "not_last_shown"),
        (0, "withdraw:submarine", "not_last_shown"),
        (0, "show:rooster", "not_in_hand"),
        (0, "r3-g3", "unreadable_card_move"),
    ]:
        with pytest.raises(GameError) as refusal:
            after(game, (seat, move))
        assert refusal.value.code == code
