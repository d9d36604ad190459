"""An example of writing your own bot. To measure it, run this in the checkout:

piramides simulate bot:examples.own_bot:Joiner bot:easy --games 200
"""

import random

from piramides import Game, Move, Place, View, bots


class Joiner:
    """Scores if it can, or else puts the middle pyramid of one of its figures on the bottom one."""

    def __init__(self, seed: int) -> None:
        self.rng = random.Random(seed)

    def choose(self, view: View) -> Move:
        places = [move for move in view.legal_moves() if isinstance(move, Place)]
        lower_joins = {card.figure[:2] for card in view.hand}
        goals = [move for move in places if move.goal]
        joins = [move for move in places if (move.onto, move.piece) in lower_joins]
        clearing = [move for move in places if move.onto is None]
        return self.rng.choice(goals or joins or clearing or view.legal_moves())


if __name__ == "__main__":
    game, seats = Game.new(seed=1), [Joiner(seed=1), bots.create("easy", seed=1)]
    while game.outcome is None:
        game = game.play(seats[game.turn].choose(game.view(game.turn)))
    print(f"Seat {game.outcome.winner} wins after {len(game.history)} turns")
