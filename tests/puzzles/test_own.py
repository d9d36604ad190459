import pytest

from piramides import STANDARD_DECK, Card, GameError, Rules, puzzles
from piramides.app import bodies
from piramides.app import puzzles as calls
from piramides.puzzles.own import missed_goals
from tests.bots.exhaustive import fewest_moves
from tests.bots.test_story import finished
from tests.positions import after, dealt, played_out

TABLE = "b1b2b3_g1g2g3_k1k2k3y3_r1r2r3_y1y2"


def test_each_is_a_table_and_a_card_that_the_seat_had_and_its_par_is_the_fewest_moves():
    pars = set()
    for game in map(finished, range(8)):
        turns = [n for n, turn in enumerate(game.history) if turn.seat == 0 and not turn.goal]
        had = {(game.history[n].before, c) for n in turns for c in game.rewound(n).hands[0]}
        found = [puzzles.find(f"{one}-1798574400") for one in missed_goals(game, [0])]
        assert len({puzzle.cards for puzzle in found}) == len(found) <= 3
        for puzzle in found:
            (card,) = puzzle.cards
            assert (puzzle.table, card) in had
            assert puzzle.game(puzzle.solution).outcome
            assert fewest_moves(puzzle.table, card, Rules(), 3, locks=True) == puzzle.par
            assert puzzle.par == 1 or card not in game.won[0]
            pars.add(puzzle.par)
    assert pars >= {1, 2}


def test_a_goal_that_was_taken_is_no_puzzle_and_nor_is_another_seats():
    start = dealt("taxi", rules=Rules(goals=1))
    missed, taken = (after(start, f"y3-k3 r3-t {move}") for move in ("r2-g3", "g3-y3"))
    first = puzzles.find(missed_goals(missed, [0])[0])
    assert (first.par, first.cards[0].id, first.table) == (1, "taxi", missed.history[2].before)
    assert "taxi" not in [puzzles.find(one).cards[0].id for one in missed_goals(taken, [0])]
    assert missed_goals(played_out(), []) == []


def test_a_card_of_ones_own_deck_can_be_played():
    mine = Card.new("mine", "red", ["k3", "y3", "b3"], name_en="Mine")
    game = after(dealt("mine", deck=[mine, *STANDARD_DECK]), "y3-k3 r3-t r2-g3")
    attempt = bodies.PuzzleAttempt(id=missed_goals(game, [0])[0], moves=["b3-y3"])
    solved = calls.position(attempt)
    assert (solved.stars, solved.cards[0].figure) == (3, mine.figure)


@pytest.mark.parametrize(
    "rest",
    [
        "",
        f"{TABLE}--k",
        f"{TABLE.replace('b1', 'b2')}--kk3y3g3",  # A pyramid is there twice.
        f"{TABLE}--kr1g1b1",  # It is far out of reach.
        f"{TABLE}--kk3y3g3-soon",
    ],
)
def test_a_bad_id_is_refused(rest):
    with pytest.raises(GameError) as refusal:
        puzzles.find(f"own-{rest}")
    assert refusal.value.code == "no_such_puzzle"
