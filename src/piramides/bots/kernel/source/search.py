"""Evaluating moves by playouts in sampled worlds.

A world is a determinization: the game with a guess filled in for every hidden card.
"""

from piramides.bots.kernel.layout import NOBODY, SLOTS, UNKNOWN, Search
from piramides.bots.kernel.source.compiler import (
    Floats,
    compiled,
    inlined,
    random_below,
    random_bits,
    random_fraction,
)
from piramides.bots.kernel.source.game import copy, restore
from piramides.bots.kernel.source.playouts import play_out, strength
from piramides.bots.kernel.source.threats import find_lasting_threats


@compiled
def deal(job: Search) -> int:
    """Copy `known` into `world`, and deal the unplaced cards into its `UNKNOWN` places.

    Each seat gets each card with about the probability in `beliefs`.
    """
    world, undealt, remaining = job.world, job.undealt, job.unplaced_count
    copy(world, job.known)
    for n in range(remaining):
        other = random_below(job.rng, n + 1)
        undealt[n] = undealt[other]
        undealt[other] = job.unplaced[n]
    first = random_below(job.rng, world.players)
    for turn in range(world.players):
        remaining = _deal_a_hand(job, (first + turn) % world.players, remaining)
    for place in range(world.pile_end):
        if world.pile[place] == UNKNOWN:
            remaining -= 1
            world.pile[place] = undealt[remaining]
    return 0


@inlined
def _deal_a_hand(job: Search, seat: int, remaining: int) -> int:
    """Fill a seat's unknown slots, and return how many cards remain undealt.

    It uses systematic sampling: the probabilities are laid end to end, and cards are taken at even
    steps along them.
    """
    hand, beliefs, undealt = job.world.hands[seat], job.beliefs[seat], job.undealt
    wanted, total = 0, 0.0
    while wanted < SLOTS and hand[wanted] == UNKNOWN:
        wanted += 1
    if wanted == 0:
        return remaining
    for n in range(remaining):
        total += beliefs[undealt[n] >> 16]
    stride = total / wanted
    offset, n = random_fraction(job.rng) * stride, remaining - 1
    for slot in range(wanted):
        while n >= 0 and offset >= beliefs[undealt[n] >> 16]:
            offset -= beliefs[undealt[n] >> 16]
            n -= 1
        taken = max(n, 0)
        offset += stride - beliefs[undealt[taken] >> 16]
        remaining -= 1
        hand[slot], undealt[taken] = undealt[taken], undealt[remaining]
        offset, n = max(offset, 0.0), n - 1
    return remaining


@compiled
def try_moves(job: Search) -> int:
    """Play each move out in each world, and sum every seat's win probability in `win_totals`.

    All moves get the same worlds and common random numbers, which makes comparing them less noisy.
    """
    for n in range(job.move_count):
        for seat in range(job.known.players):
            job.win_totals[n, seat] = 0.0
    for _ in range(job.worlds):
        seed = _new_world(job)
        for n in range(job.move_count):
            _return_to_the_world(job)
            play_out(job, job.moves[n], seed)
            _add_win_probabilities(job, job.win_totals[n])
    return 0


@compiled
def _new_world(job: Search) -> int:
    """Sample a world, and return a seed for its playouts."""
    deal(job)
    copy(job.game, job.world)
    return random_bits(job.rng) << 24 ^ random_bits(job.rng)


@compiled
def _return_to_the_world(job: Search) -> None:
    restore(job.game, job.world)
    for seat in range(job.world.players):
        for index in range(job.figures.count):
            job.suspicions[seat, index] = job.first_suspicions[seat, index]
    find_lasting_threats(job)


@compiled
def _add_win_probabilities(job: Search, sums: Floats) -> None:
    """Add each seat's probability of winning, times what the turns that it saved are worth."""
    game, total = job.game, 0.0
    for seat in range(game.players):
        is_over = game.winner != NOBODY
        job.strengths[seat] = 1.0 * (seat == game.winner) if is_over else strength(job, seat)
        total += job.strengths[seat]
    for seat in range(game.players):
        progress = job.goals_left[job.world.won[seat]] - job.goals_left[game.won[seat]]
        chance = job.strengths[seat] / total
        sums[seat] += chance + progress * (job.policy.haste * chance + job.policy.goal_reward)
