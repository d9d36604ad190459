import json
from datetime import date, timedelta

import pytest

from piramides import GameError, Piece, puzzles
from piramides.puzzles import generator
from piramides.puzzles.ideas import IDEAS

CHAPTERS = [puzzle for own in puzzles.chapters().values() for puzzle in own]
DAILIES = [puzzles.daily(date(2026, 12, 25) + timedelta(days)) for days in range(3 * 366)]
EVERY_PUZZLE = CHAPTERS + DAILIES[: generator.DAILY_PUZZLES]


def can_be_solved(game, moves):
    """A plain search by the rules alone. It only skips what leaves too few moves for the cards."""
    if game.outcome or moves < len(game.hands[0]):
        return game.outcome is not None
    tried = [m for m in game.legal_moves() if moves > len(game.hands[0]) or ":" in str(m)]
    return any(can_be_solved(game.play(move), moves - 1) for move in tried)


def test_each_solution_is_legal_and_shows_every_card():
    assert len(CHAPTERS) >= 60
    assert len({(one.table, frozenset(one.cards)) for one in EVERY_PUZZLE}) == len(EVERY_PUZZLE)
    for puzzle in EVERY_PUZZLE:
        assert sorted(sum(puzzle.table.towers, ())) == sorted(Piece)
        assert {*puzzle.game(puzzle.solution).won[0]} == {*puzzle.cards}


@pytest.mark.parametrize("spare", [0, 1, 2, pytest.param(3, marks=pytest.mark.slow)])
def test_a_plain_search_cannot_beat_the_par_of_a_short_one(spare):
    pool = CHAPTERS if spare > 1 else EVERY_PUZZLE[:120]
    short = [one for one in pool if one.par - len(one.cards) == spare]
    assert short or not spare
    for puzzle in short:
        assert not can_be_solved(puzzle.game(), puzzle.par - 1), puzzle.id


def test_the_plain_search_does_find_par():
    assert can_be_solved(CHAPTERS[0].game(), CHAPTERS[0].par)


def test_each_chapters_puzzle_uses_its_idea_and_tempts_a_wrong_start():
    for name, own in puzzles.chapters().items():
        for puzzle in own[:2]:
            start = puzzle.game()
            solved = list(generator.shortest_solutions(start, puzzle.par))
            assert 0 < len(solved) <= generator.MOST_SOLUTIONS
            assert all(map(IDEAS[name].is_used, solved))
            wrong = {*start.legal_moves()} - {game.moves[0] for game in solved}
            assert any(generator.is_tempting(start, move) for move in wrong)


def test_the_generator_gives_the_committed_puzzle():
    assert generator.generate(*generator.orders()[0]) == CHAPTERS[0]


def test_three_years_have_a_daily_puzzle_and_none_repeats_within_a_year():
    last_seen = {}
    for day, puzzle in enumerate(DAILIES):
        assert puzzles.find(puzzle.id) == puzzle
        key = (puzzle.table, puzzle.cards)
        assert day - last_seen.get(key, -999) > 366
        last_seen[key] = day


def test_hints_lead_to_par_and_cost_a_star():
    puzzle, moves = puzzles.find("three-1"), []
    while not (game := puzzle.game(moves)).outcome:
        moves.append(puzzle.hint(game.view(0)))
    assert len(moves) == puzzle.par
    assert [puzzle.stars(puzzle.par + extra, False) for extra in range(4)] == [3, 2, 2, 1]
    assert puzzle.stars(puzzle.par, had_a_hint=True) == 2


def test_the_lock_holds_your_own_last_move_and_there_is_no_pile():
    puzzle = CHAPTERS[0]
    first = puzzle.solution[0]
    for move, code in [(f"{first.piece}-t", "locked"), (f"x:{puzzle.cards[0]}", "empty_pile")]:
        with pytest.raises(GameError) as refusal:
            puzzle.game([first, move])
        assert refusal.value.code == code


def test_the_terminal_lists_and_plays_them(run):
    first = json.loads(run("puzzle", "list", "--json").out)[0]
    assert [*first] == ["id", "towers", "cards", "par", "solution"]
    typed = [first["solution"][0], "atrás", "ayuda", "tontería", *first["solution"]]
    played = run("puzzle", first["id"], "--lang", "es", typed="\n".join(typed) + "\n")
    assert "¡Resuelto en 2 jugadas! El par es 2. Estrellas: 3 de 3." in played.prose
    assert "From the start" in run("puzzle", typed="solution\nhint\n").out
    assert "three-8" in run("puzzle", "list").out
    missing = run("puzzle", "nope-1")
    assert (missing.status, "no puzzle “nope-1”" in missing.err) == (1, True)
