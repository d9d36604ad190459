"""What the result screen adds once a game has ended: its deciding turn, and puzzles from it."""

from piramides.app import results
from piramides.bots.deciding import deciding_turn
from piramides.formats import Record
from piramides.puzzles.own import missed_goals


def look_back(record: Record, seats: list[int]) -> results.LookBack:
    """Look at a game for the device that had these seats. One that a bot finished is left out."""
    game, own = record.game, [seat for seat in seats if not record.players[seat].is_bot]
    puzzles = missed_goals(game, own, record.open_hands)
    if not game.outcome:
        return results.LookBack(deciding=None, puzzles=puzzles)
    loser = next((seat for seat in own if seat != game.outcome.winner), None)
    found = deciding_turn(game, loser, record.open_hands)
    deciding = results.DecidingTurn(
        turns=found.turn, why=found.why, seat=found.seat, card=found.card.id
    )
    return results.LookBack(deciding=deciding, puzzles=puzzles)
