"""Whether and how a seat blocks, in a playout.

A playout knows every hand, but real players do not. So a seat weighs every threat on the table by
how much it is suspected. A bluff then draws a block, and a true threat beside it can get through.
"""

from piramides.bots.kernel.layout import NO_CARD, NO_MOVE, NONE, PASS, SLOTS, Game, Rng, Search
from piramides.bots.kernel.source.compiler import compiled, inlined, random_set_bit
from piramides.bots.kernel.source.game import (
    liftable,
    may_lift,
    move_pyramids,
    next_seat,
    stacks_of,
    with_card,
)
from piramides.bots.kernel.source.plans import plan
from piramides.bots.kernel.source.stacks import at_most_as_large, landings, moved, top_of
from piramides.bots.kernel.source.threats import find_threats

_WAYS_TO_BLOCK = 4


@inlined
def or_a_block(job: Search, wish: int, worth: float, bits: int) -> int:
    """Return the wished move, unless a block spares more danger than that move is worth.

    `bits` are random, and make the seat misjudge each threat.
    """
    game, rng = job.game, job.playout_rng
    best, least = wish, _danger_after(job, wish, bits) - worth
    if least <= 0:
        return wish
    threat, most = NO_MOVE, 0.0
    for n in range(job.threats.count):
        harm = _harm(job, job.threats.packed[n] >> 8, bits)
        if harm > most:
            threat, most = job.threats.packed[n], harm
    if most <= worth:
        return any_move(game, rng)  # The wished move is what makes the danger.
    card = job.figures.cards[threat >> 8]
    for way in range(_WAYS_TO_BLOCK):
        block = _block(game, threat, way, rng)
        if block != NO_MOVE:
            distance = plan(moved(stacks_of(game), block & 15, block >> 4), card, game.standing)[0]
            danger = job.policy.lingering * most / (1 << distance)
            if danger < least:
                danger += _danger_after(job, block, bits)
                if danger < least:
                    best, least = block, danger
    return best


@compiled
def _danger_after(job: Search, move: int, bits: int) -> float:
    """Add up the harm of the threats that the move would leave to the next seat."""
    game, threats = job.game, job.threats_left
    before = game.under, game.on, game.tops, game.locked
    game.locked = 0
    if move & 15 != NONE:
        move_pyramids(game, move, NO_CARD)
    find_threats(job, game, threats)
    game.under, game.on, game.tops, game.locked = before
    danger = 0.0
    for n in range(threats.count):
        danger += _harm(job, threats.packed[n] >> 8, bits)
    return danger


@inlined
def _harm(job: Search, index: int, bits: int) -> float:
    """Estimate, as the seat on turn would, how many goals' progress a threat gives the next."""
    game, card, rival = job.game, job.figures.cards[index], next_seat(job.game)
    for slot in range(SLOTS):
        if game.hands[game.turn, slot] == card:
            return 0.0
    left = job.goals_left[with_card(game.won[rival], card)]
    gain = job.goals_left[game.won[rival]] - left + (left == 0)
    error = 1 + job.policy.misjudgement * (((bits >> (index % 29)) & 7) - 3.5) / 3.5
    return float(job.suspicions[rival, index] * gain * error * error)


@inlined
def _block(game: Game, threat: int, way: int, rng: Rng) -> int:
    """Cover the threat's landing or the pyramid that it lifts, or else move one of them away."""
    piece, other = threat & 15, (threat >> 4) & 15
    if way & 1:
        piece, other = other, piece
    if way & 2:
        return anything_onto(game, top_of(stacks_of(game), piece), 1 << other, rng)
    places = landings(stacks_of(game), piece) & ~(0 if way else 1 << other)
    if places and may_lift(game, piece):
        return piece | random_set_bit(places, rng) << 4
    return NO_MOVE


@compiled
def anything_onto(game: Game, onto: int, excluded: int, rng: Rng) -> int:
    """Pick a move of one pyramid onto `onto`, other than those in the bitmask `excluded`."""
    fitting = game.tops & at_most_as_large(onto) & ~(game.locked | excluded | 1 << onto)
    return random_set_bit(fitting, rng) | onto << 4 if fitting else NO_MOVE


@compiled
def any_move(game: Game, rng: Rng) -> int:
    pieces = liftable(game)
    while pieces:
        piece = random_set_bit(pieces, rng)
        pieces &= ~(1 << piece)
        places = landings(stacks_of(game), piece)
        if places:
            return piece | random_set_bit(places, rng) << 4
    return PASS
