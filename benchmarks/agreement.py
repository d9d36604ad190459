"""Holding the compiled kernel to the readable rules, move by move."""

import argparse
import random
from collections import Counter
from dataclasses import replace

import numpy as np

from piramides import Game, Place, Rules, bots, decks
from piramides.bots.kernel import encoding, loading
from piramides.bots.kernel import game as kernel
from piramides.bots.kernel.compiler import Ints
from piramides.rules import STANDARD_DECK, Card, Colour, Deck, Piece, Table

_TURNS_PER_GAME = 150


def encoded(game: Game) -> Ints:
    cards = encoding.card_words(game.deck)
    hands = [[cards[card.id] for card in hand] for hand in game.hands]
    return encoding.game_words(game.view(), hands, [cards[card.id] for card in game.pile])


def facts(words: Ints) -> tuple[object, ...]:
    """What must agree. The kernel keeps a hand's gaps, and its pile is a ring."""
    hands = words[kernel.HANDS : kernel.WON].reshape(-1, 3).tolist()
    pile = range(words[kernel.PILE_TOP], words[kernel.PILE_END])
    return (
        words[: kernel.PILE_TOP].tolist(),
        words[kernel.WON : kernel.LAST_MOVE].tolist(),
        [[card for card in hand if card != kernel.NO_CARD] for hand in hands],
        [words[kernel.PILE + (place & kernel.PILE_RING)] for place in pile],
    )


def compare(positions: int, seed: int = 0) -> Counter[str]:
    """Raises at the first disagreement. Returns how often each special case came up."""
    loading.load()
    chance, seen, moves = random.Random(seed), Counter[str](), np.zeros(kernel.MOST_MOVES, np.int64)
    large = decks.generate(200, seed)
    while seen["positions"] < positions:
        game, builder = _any_game(chance, large), bots.create("easy", chance.getrandbits(32))
        for _ in range(_TURNS_PER_GAME):
            words, legal, hand = encoded(game), game.legal_moves(), game.hands[game.turn]
            listed = sorted(moves[: kernel.legal_moves(words, moves)].tolist())
            assert listed == sorted(encoding.move_word(move, hand) for move in legal), game.moves
            seen["positions"] += 1
            if game.outcome:
                seen[game.outcome.reason] += 1
                break
            move = (
                chance.choice(legal)
                if chance.random() < 0.6
                else builder.choose(game.view(game.turn))
            )
            paths = [str(one).split(":")[0] for one in legal if isinstance(one, Place)]
            seen["choice of goals"] += len(set(paths)) < len(paths)
            seen["empty pile"] += not game.pile
            seen["pass"] += str(move) == "pass"
            kernel.play(words, encoding.move_word(move, hand))
            game = game.play(move)
            assert facts(words) == facts(encoded(game)), game.moves
    return seen


def _any_game(chance: random.Random, large: Deck) -> Game:
    players = chance.randint(2, 5)
    few = chance.sample(large, 6)
    smallest = [
        Card(f"c{n}", chance.choice(list(Colour)), chance.choice(few).figure)
        for n in range(4 * players + 1)
    ]
    rules = Rules(
        chance.choice(["formed", "standing"]),
        chance.choice(["pieces", "unit"]),
        chance.random() < 0.5,
        chance.choice([1, 2, 3, 4, 5, 5, 5]),
    )
    deck = chance.choice([STANDARD_DECK, large, Deck(smallest)])
    game = Game.new(players, seed=chance.getrandbits(32), deck=deck, rules=rules, first=1)
    if chance.random() < 0.1:  # Play hardly ever reaches a pass by itself.
        tower = tuple(sorted(Piece, key=lambda piece: -piece.size))
        table = Table((tower,), tower[-chance.choice([1, 3]) :])
        return replace(game, table=table, cards=replace(game.cards, pile=()))
    return game


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=100_000)
    seen = compare(parser.parse_args().positions)
    print("They agree:", ", ".join(f"{count:,} {case}" for case, count in seen.items()))


if __name__ == "__main__":
    main()
