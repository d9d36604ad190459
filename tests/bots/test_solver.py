import pytest
from hypothesis import given
from hypothesis import strategies as st

from piramides import STANDARD_DECK, Rules
from piramides.bots.solver import solve
from piramides.rules import legality
from piramides.rules.table import NESTS
from tests.bots.exhaustive import fewest_moves
from tests.positions import games, position


def shown_by(moves, table, cards, rules, locks):
    """Play a solution by the rules, and return the cards that it shows."""
    hand, shown = list(cards), []
    for move in moves:
        assert move in legality.legal_moves(table, hand, 0, rules)
        table = table.after(move)
        if move.goal:
            hand.remove(card := legality.card_in_hand(move.goal, hand))
            shown.append(card)
            table = table.taken_apart(table.tower_of(card.figure[0]))
        table = table if locks else table.unlocked()
    return shown


@given(games(), st.booleans())
def test_a_solution_works_and_no_plain_search_finds_a_shorter_one(game, locks):
    card, table, rules = game.deck[len(game.history) % len(game.deck)], game.table, game.rules
    moves = solve(table, [card], rules, locks=locks)
    assert shown_by(moves, table, [card], rules, locks) == [card]
    assert fewest_moves(table, card, rules, 3, locks) == (len(moves) if len(moves) <= 3 else None)
    assert solve(table, [card], rules, locks=locks, limit=len(moves) - 1) is None


@pytest.mark.slow
@pytest.mark.parametrize("card", STANDARD_DECK[::3], ids=str)
def test_far_figures_are_as_far_as_a_plain_search_says(card):
    moves = solve(NESTS, [card], Rules())
    assert fewest_moves(NESTS, card, Rules(), 5) == (len(moves) if len(moves) <= 5 else None)


def test_a_trio_counts_as_one_move():
    table = position("b1 b2 b3, g1 g2 g3 y2 y3 r3, y1 k1 k2 k3 r2").table
    assert len(solve(table, [STANDARD_DECK.card("lighthouse")], Rules())) == 2


def test_several_cards_are_shown_in_turn():
    cards, table = STANDARD_DECK[:2], position().table
    moves = solve(table, cards, Rules(), locks=True)
    assert ({*shown_by(moves, table, cards, Rules(), True)}, len(moves)) == ({*cards}, 4)
