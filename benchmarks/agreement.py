"""Check that the shipped kernel agrees with `piramides.rules`, and with its own source."""

import argparse
import random
from collections import Counter
from collections.abc import Iterator
from ctypes import Structure
from dataclasses import replace
from itertools import islice

from piramides import Game, Move, Place, Rules, bots, decks
from piramides.bots.coach import position_of
from piramides.bots.kernel import encoding, layout, module
from piramides.bots.solver import solve
from piramides.rules import STANDARD_DECK, Card, Colour, Deck, Piece, Table

_TURNS_PER_GAME = 150


def encoded(game: Game) -> layout.Game:
    cards = encoding.pack_cards(game.deck)
    hands = [[cards[card.id] for card in hand] for hand in game.hands]
    return encoding.pack_game(game.view(), hands, [cards[card.id] for card in game.pile])


def comparable_state(game: layout.Game) -> tuple[object, ...]:
    """Extract what must agree. The kernel leaves gaps in a hand, and its pile is a ring buffer."""
    return (
        (game.under, game.on, game.tops, game.locked, game.turn, game.winner, game.won[:]),
        (game.turns_left, game.leader),
        [[card for card in hand if card != layout.NO_CARD] for hand in game.hands],
        [game.pile[place % layout.PILE_SLOTS] for place in range(game.pile_top, game.pile_end)],
    )


def compare_with_the_rules(positions: int, seed: int = 0, *, limited: bool = False) -> Counter[str]:
    """Play random games under both copies of the rules, and count the special cases met.

    `limited` gives each game a limit of rounds. Raises `AssertionError` at the first disagreement.
    """
    seen = Counter[str]()
    for game, move in islice(_random_turns(seed, limited), positions):
        job, legal, hand = layout.Play(encoded(game)), game.legal_moves(), game.hands[game.turn]
        count = module.run("list_moves", job)
        assert sorted(job.moves[:count]) == sorted(encoding.pack_move(one, hand) for one in legal)
        seen["positions"] += 1
        if move is None:
            assert game.outcome
            seen[game.outcome.reason] += 1
            if (limit := game.view().limit) and not limit.rounds_left:
                seen["tie at the limit"] += limit.is_tied
                seen["overtime"] += limit.is_overtime
            continue
        paths = [str(one).split(":")[0] for one in legal if isinstance(one, Place)]
        seen["choice of goals"] += len(set(paths)) < len(paths)
        seen["empty pile"] += not game.pile
        seen["pass"] += str(move) == "pass"
        job.move = encoding.pack_move(move, hand)
        module.run("make_move", job)
        assert comparable_state(job.game) == comparable_state(encoded(game.play(move))), game.moves
    return seen


def compare_with_the_source(
    positions: int, seed: int = 0, *, limited: bool = False
) -> Counter[str]:
    """Run each call in the module and as numba compiles it here, and compare every byte."""
    from piramides.bots.kernel.source.entry_points import run_natively

    calls, shipped = Counter[str](), module.run

    def run_both(name: str, block: Structure) -> int:
        twin = type(block).from_buffer_copy(block)
        result = shipped(name, block)
        assert (result, bytes(block)) == (run_natively(name, twin), bytes(twin)), name
        calls[name] += 1
        return result

    module.use(run_both)
    try:
        for game, move in islice(_random_turns(seed, limited), 0, 7 * positions, 7):
            view = game.view(game.turn)
            position_of(view, seed).sample()
            if move:
                for level in ("expert", "master"):
                    bots.create(level, seed, playouts=1000).choose(view)
            solve(view.table, view.hand[:1], view.rules, limit=3)
    finally:
        module.use(shipped)
    return calls


def _random_turns(seed: int, limited: bool) -> Iterator[tuple[Game, Move | None]]:
    """Yield positions for ever, each with the move to make. A finished game has none."""
    rng, large_deck = random.Random(seed), decks.generate(200, seed)
    while True:
        game, builder = (
            _random_game(rng, large_deck, limited),
            bots.create("easy", rng.getrandbits(32)),
        )
        for _ in range(_TURNS_PER_GAME):
            if game.outcome:
                yield game, None
                break
            is_random = rng.random() < 0.6
            view = game.view(game.turn)
            move = rng.choice(view.legal_moves()) if is_random else builder.choose(view)
            yield game, move
            game = game.play(move)


def _random_game(rng: random.Random, large_deck: Deck, limited: bool) -> Game:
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
        rng.choice([1, 4, 10, 20]) if limited else None,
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
    positions = parser.parse_args().positions
    seen, calls = Counter[str](), Counter[str]()
    for limited in (False, True):
        seen += compare_with_the_rules(positions // 2, limited=limited)
        calls += compare_with_the_source(positions // 200, limited=limited)
    print("As the rules:", ", ".join(f"{count:,} {case}" for case, count in seen.items()))
    print("As its source:", ", ".join(f"{count:,} {name}" for name, count in calls.items()))


if __name__ == "__main__":
    main()
