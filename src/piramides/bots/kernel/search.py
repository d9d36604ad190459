"""Evaluating moves by playouts in sampled worlds.

A world is a determinization: the game with a guess filled in for every hidden card.
"""

from piramides.bots.kernel.compiler import (
    Floats,
    Ints,
    RngState,
    compiled,
    entry_point,
    random_below,
    random_bits,
    random_fraction,
)
from piramides.bots.kernel.game import (
    HANDS,
    MUTABLE_END,
    NO_MOVE,
    NOBODY,
    PILE,
    PILE_END,
    PLAYERS,
    SIZE,
    WINNER,
    copy,
    play,
)
from piramides.bots.kernel.playouts import play_out, strength

UNKNOWN = -2
"""Stands for a card in a hand or the pile that the observing seat cannot identify."""


@entry_point
def deal(
    known: Ints, unseen: Ints, beliefs: Floats, world: Ints, undealt: Ints, rng: RngState
) -> None:
    """Copy `known` into `world`, and deal the unseen cards into its `UNKNOWN` places.

    Each seat gets each card with about the probability in `beliefs`. `undealt` is working space.
    """
    copy(known, world, PILE + known[PILE_END])
    remaining = len(unseen)
    for n in range(remaining):
        other = random_below(rng, n + 1)
        undealt[n] = undealt[other]
        undealt[other] = unseen[n]
    first = random_below(rng, known[PLAYERS])
    for turn in range(known[PLAYERS]):
        remaining = _deal_a_hand(
            world, (first + turn) % known[PLAYERS], beliefs, undealt, remaining, rng
        )
    for place in range(PILE, PILE + known[PILE_END]):
        if world[place] == UNKNOWN:
            remaining -= 1
            world[place] = undealt[remaining]


@compiled
def _deal_a_hand(
    world: Ints, seat: int, beliefs: Floats, undealt: Ints, remaining: int, rng: RngState
) -> int:
    """Fill a seat's unknown slots, and return how many cards remain undealt.

    It uses systematic sampling: the probabilities are laid end to end, and cards are taken at even
    steps along them.
    """
    hand, wanted, total = HANDS + 3 * seat, 0, 0.0
    while wanted < 3 and world[hand + wanted] == UNKNOWN:
        wanted += 1
    if wanted == 0:
        return remaining
    for n in range(remaining):
        total += beliefs[seat, undealt[n] >> 16]
    stride = total / wanted
    offset, n = random_fraction(rng) * stride, remaining - 1
    for slot in range(wanted):
        while n >= 0 and offset >= beliefs[seat, undealt[n] >> 16]:
            offset -= beliefs[seat, undealt[n] >> 16]
            n -= 1
        taken = max(n, 0)
        offset += stride - beliefs[seat, undealt[taken] >> 16]
        remaining -= 1
        world[hand + slot], undealt[taken] = undealt[taken], undealt[remaining]
        offset, n = max(offset, 0.0), n - 1
    return remaining


@entry_point
def try_moves(
    known: Ints,
    unseen: Ints,
    beliefs: Floats,
    observer: int,
    moves: Ints,
    worlds: int,
    goals_left: Floats,
    policy: Floats,
    win_totals: Floats,
    scratch: Ints,
    rng: RngState,
) -> None:
    """Play each move out in each world, and add every seat's win probability to `win_totals`.

    All moves get the same worlds and common random numbers, which makes comparing them less noisy.
    The last row of `win_totals` is working space.
    """
    world, game, undealt = scratch[:SIZE], scratch[SIZE : 2 * SIZE], scratch[2 * SIZE :]
    playout_rng = rng[1:]
    for _ in range(worlds):
        deal(known, unseen, beliefs, world, undealt, rng)
        copy(world, game, PILE + world[PILE_END])
        seed = random_bits(rng) << 24 ^ random_bits(rng)
        for n in range(len(moves)):
            copy(world, game, MUTABLE_END)
            if moves[n] != NO_MOVE:
                play(game, moves[n])
            playout_rng[0] = seed
            play_out(game, observer, goals_left, policy, playout_rng)
            _add_win_probabilities(game, goals_left, policy, win_totals[n], win_totals[len(moves)])


@compiled
def _add_win_probabilities(
    game: Ints, goals_left: Floats, policy: Floats, sums: Floats, strengths: Floats
) -> None:
    if game[WINNER] != NOBODY:
        sums[game[WINNER]] += 1.0
        return
    total = 0.0
    for seat in range(game[PLAYERS]):
        strengths[seat] = strength(game, seat, goals_left, policy)
        total += strengths[seat]
    for seat in range(game[PLAYERS]):
        sums[seat] += strengths[seat] / total
