"""Check that the compiled kernel agrees with `piramides.rules`, move by move."""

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
    cards = encoding.pack_cards(game.deck)
    hands = [[cards[card.id] for card in hand] for hand in game.hands]
    return encoding.pack_game(game.view(), hands, [cards[card.id] for card in game.pile])


def comparable_state(packed: Ints) -> tuple[object, ...]:
    """Extract the parts of a game array that must agree.

    Hands and the pile are normalised, since the kernel leaves gaps in a hand and its pile is a ring
    buffer.
    """
    hands = packed[kernel.HANDS : kernel.WON].reshape(-1, 3).tolist()
    pile = range(packed[kernel.PILE_TOP], packed[kernel.PILE_END])
    return (
        packed[: kernel.PILE_TOP].tolist(),
        packed[kernel.WON : kernel.LAST_MOVE].tolist(),
        [[card for card in hand if card != kernel.NO_CARD] for hand in hands],
        [packed[kernel.PILE + (place & kernel.PILE_INDEX_MASK)] for place in pile],
    )


def compare(positions: int, seed: int = 0) -> Counter[str]:
    """Play random games under both copies of the rules, and count the special cases met.

    Raises `AssertionError` at the first disagreement.
    """
    loading.load()
    rng, seen, moves = random.Random(seed), Counter[str](), np.zeros(kernel.MAX_MOVES, np.int64)
    large_deck = decks.generate(200, seed)
    while seen["positions"] < positions:
        game, builder = _random_game(rng, large_deck), bots.create("easy", rng.getrandbits(32))
        for _ in range(_TURNS_PER_GAME):
            packed, legal, hand = encoded(game), game.legal_moves(), game.hands[game.turn]
            listed = sorted(moves[: kernel.legal_moves(packed, moves)].tolist())
            assert listed == sorted(encoding.pack_move(move, hand) for move in legal), game.moves
            seen["positions"] += 1
            if game.outcome:
                seen[game.outcome.reason] += 1
                break
            move = rng.choice(legal) if rng.random() < 0.6 else builder.choose(game.view(game.turn))
            paths = [str(one).split(":")[0] for one in legal if isinstance(one, Place)]
            seen["choice of goals"] += len(set(paths)) < len(paths)
            seen["empty pile"] += not game.pile
            seen["pass"] += str(move) == "pass"
            kernel.play(packed, encoding.pack_move(move, hand))
            game = game.play(move)
            assert comparable_state(packed) == comparable_state(encoded(game)), game.moves
    return seen


def _random_game(rng: random.Random, large_deck: Deck) -> Game:
    """Deal a game with random players, house rules and deck, chosen to reach rare cases."""
    players = rng.randint(2, 5)
    few = rng.sample(large_deck, 6)
    smallest = [
        Card(f"c{n}", rng.choice(list(Colour)), rng.choice(few).figure)
        for n in range(4 * players + 1)
    ]
    rules = Rules(
        rng.choice(["formed", "standing"]),
        rng.choice(["pieces", "unit"]),
        rng.random() < 0.5,
        rng.choice([1, 2, 3, 4, 5, 5, 5]),
        rng.choice(["nests", "loose"]),
    )
    deck = rng.choice([STANDARD_DECK, large_deck, Deck(smallest)])
    game = Game.new(players, seed=rng.getrandbits(32), deck=deck, rules=rules, first=1)
    if rng.random() < 0.1:  # Play hardly ever reaches a pass by itself.
        tower = tuple(sorted(Piece, key=lambda piece: -piece.size))
        table = Table((tower,), tower[-rng.choice([1, 3]) :])
        return replace(game, table=table, cards=replace(game.cards, pile=()))
    return game


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=100_000)
    seen = compare(parser.parse_args().positions)
    print("They agree:", ", ".join(f"{count:,} {case}" for case, count in seen.items()))


if __name__ == "__main__":
    main()
