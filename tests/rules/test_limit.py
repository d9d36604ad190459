"""The limit of rounds."""

import random

import pytest

from piramides import Game, Outcome, Player, Reason, Record, Rules, SetupError, bots
from piramides.rules import Colour, possible_game
from piramides.rules.cards_only import CardsOnlyGame
from piramides.rules.ending import winning_frames
from piramides.rules.limit import Limit
from tests.positions import after_goals


@pytest.mark.parametrize("first", [0, 2])
def test_every_seat_gets_as_many_turns_and_then_the_most_cards_win(first):
    game = after_goals("G.. ..G ..", players=3, first=first, rounds=3)
    early, last = first, (first + 2) % 3
    assert game.outcome is None
    assert game.view().limit == Limit(
        1, tuple(int(n == last) for n in range(3)), early, True, False
    )
    assert after_goals("G.. ..G ..G", players=3, first=first, rounds=3).outcome == Outcome(
        last, Reason.MOST_GOALS
    )


@pytest.mark.parametrize(
    ("turns", "winner"), [("GG .. ..", 0), (".G G. ..", 1), ("G. .G .G", 1), (".G G. GG", 0)]
)
def test_of_tied_seats_the_one_that_reached_that_number_first_wins(turns, winner):
    assert after_goals(turns, rounds=3).outcome == Outcome(winner, Reason.MOST_GOALS)


def test_with_no_card_shown_the_next_one_wins():
    waiting = after_goals(".. .. .", rounds=1)
    assert (waiting.outcome, waiting.view().limit) == (None, Limit(0, (0, 0), None, False, True))
    won = after_goals(".. .. .G", rounds=1)
    assert (won.outcome, won.view().limit.is_overtime) == (Outcome(1, Reason.MOST_GOALS), True)
    assert not after_goals(".G", rounds=1).view().limit.is_overtime


@pytest.mark.parametrize(("turns", "goals"), [(".. .G", 1), (".. .. .G", 1), ("GG .G", 2)])
def test_another_ending_on_the_same_turn_is_the_reason(turns, goals):
    assert after_goals(turns, rounds=2, goals=goals).outcome == Outcome(1, Reason.TOTAL)


@pytest.mark.parametrize(
    ("turns", "any_card_wins"),
    [
        ("GG. ...", [False, False, False]),  # The last seat could only draw level.
        ("G.G ...", [False, False, True]),
        ("..G G..", [False, False, False]),  # It leads, and needs no card.
        ("... ... .", [True, False, True]),  # The first seat's next turn would be in overtime.
        ("... ... ...", [True, True, True]),
    ],
)
def test_a_card_wins_if_it_takes_the_lead_at_the_end(turns, any_card_wins):
    view = after_goals(turns, players=3, rounds=3).view()
    assert [view.winning_frames(seat) for seat in range(3)] == [
        list(Colour) * wins for wins in any_card_wins
    ]


def test_no_card_wins_for_a_seat_that_has_had_its_last_turn():
    view = after_goals("G. .", rounds=2, goals=2).view()
    assert winning_frames(view.won[0], view.rules)
    assert view.winning_frames(0) == []


def test_a_game_that_the_limit_ended_is_rewound_recorded_and_guessed_at():
    game, bot = (
        Game.new(3, seed=1, first=1, rules=Rules(rounds=9, start="loose")),
        bots.create("easy", 1),
    )
    while not game.outcome:
        before, game = game, game.play(bot.choose(game.view(game.turn)))
    assert (game.outcome.reason, len(game.history), game.legal_moves()) == ("most_goals", 27, ())
    assert game.rewound(26) == before
    record = Record([Player()] * 3, game)
    assert Record.from_json(record.to_json()) == record
    assert possible_game(game.view(0), random.Random(1)).outcome == game.outcome


@pytest.mark.parametrize("rounds", [0, 201, -1, True, 2.0, "3"])
def test_a_bad_limit_is_refused_with_the_range(rounds):
    with pytest.raises(SetupError, match="whole number from 1 to 200"):
        Rules(rounds=rounds)


def test_cards_only_play_has_no_limit():
    with pytest.raises(SetupError, match="cannot have a limit of rounds"):
        CardsOnlyGame.dealt_as(Game.new(rules=Rules(rounds=5)))
