"""The fewest moves that show a hand, by iterative deepening A*."""

from piramides.bots.kernel.layout import (
    DEAD_END_SLOTS,
    NO_CARD,
    NOBODY,
    NONE,
    SLOTS,
    Game,
    Solving,
    Step,
)
from piramides.bots.kernel.source.compiler import Ints, compiled, inlined, lowest_set_bit
from piramides.bots.kernel.source.game import figure, legal_moves, play, stacks_of
from piramides.bots.kernel.source.stacks import TABLE, Stacks, on


@compiled
def solve(job: Solving) -> int:
    """Write a shortest solution and return its length, or -1 if none is within `limit`."""
    _save(job.path[0], job.game)
    for length in range(_lower_bound(job.game), job.limit + 1):
        if length == 0 or _search(job, length):
            return length
    return -1


@compiled
def _search(job: Solving, length: int) -> bool:
    """Look depth first for a solution of this many moves."""
    game, depth = job.game, 0
    _load(game, job.path[0])
    job.path[0].untried = legal_moves(game, job.path[0].moves)
    while depth >= 0:
        step = job.path[depth]
        if step.untried == 0:
            depth -= 1
            continue
        step.untried -= 1
        job.solution[depth] = step.moves[step.untried]
        _load(game, step)
        play(game, job.solution[depth])
        game.winner, game.locked = NOBODY, game.locked * job.locks
        needed, allowed = _lower_bound(game), length - depth - 1
        if needed == 0:
            return True
        if needed <= allowed and _is_new(job, allowed):
            depth += 1
            _save(job.path[depth], game)
            job.path[depth].untried = legal_moves(game, job.path[depth].moves)
    return False


@inlined
def _is_new(job: Solving, allowed: int) -> bool:
    """Note the position, unless it has already been searched with at least as many moves to go."""
    game, rest = job.game, job.game.locked
    for slot in range(SLOTS):
        rest = rest << 1 | (game.hands[0, slot] != NO_CARD)
    mixed = (game.under + rest * 0x1F123BB5) * 0x2545F4914F6CDD1D
    entry: Ints = job.dead_ends[(mixed >> 44) & (DEAD_END_SLOTS - 1)]
    if entry[0] == game.under and entry[1] == rest and entry[2] >= allowed:
        return False
    entry[0], entry[1], entry[2] = game.under, rest, allowed
    return True


@compiled
def _lower_bound(game: Game) -> int:
    """Count the moves to the nearest card, and one for each other: a fall may help them all."""
    nearest, cards = 99, 0
    for slot in range(SLOTS):
        if game.hands[0, slot] != NO_CARD:
            nearest = min(nearest, _cuts(stacks_of(game), game.hands[0, slot], game.standing))
            cards += 1
    return nearest + cards - 1 if cards else 0


@inlined
def _cuts(stacks: Stacks, card: int, standing: int) -> int:
    """Count the moves that a figure needs at the least.

    A move parts one pyramid from what is under it. A missing join needs that of its upper pyramid,
    and of whatever covers its lower one. Since at most three lift at once, so does one in every
    three above those.
    """
    bottom, middle, top = figure(card)
    needed = 0
    for lower, upper in ((bottom, middle), (middle, top)):
        if on(stacks, lower) != upper:
            needed |= 1 << upper | 1 << on(stacks, lower)
    if needed == 0:
        return 1 if standing else 2
    needed &= ~TABLE
    moves, unvisited = 0, needed
    while unvisited:
        piece, height = on(stacks, lowest_set_bit(unvisited)), 1
        unvisited &= unvisited - 1
        while piece != NONE and not (needed >> piece) & 1:
            piece, height = on(stacks, piece), height + 1
        moves += (height + 2) // 3
    return moves


@inlined
def _save(step: Step, game: Game) -> None:
    step.under, step.on, step.tops, step.locked = game.under, game.on, game.tops, game.locked
    for slot in range(SLOTS):
        step.hand[slot] = game.hands[0, slot]


@inlined
def _load(game: Game, step: Step) -> None:
    game.under, game.on, game.tops, game.locked = step.under, step.on, step.tops, step.locked
    game.won[0] = 0
    for slot in range(SLOTS):
        game.hands[0, slot] = step.hand[slot]
