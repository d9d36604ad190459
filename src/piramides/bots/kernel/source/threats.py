"""Threats, and how much each is suspected, in a playout.

A threat is any card of the deck that one move would score, whoever holds it. It is packed as that
move, and above it the card's index.
"""

from piramides.bots.kernel.layout import MAX_THREATS, NONE, Game, Search, Threats
from piramides.bots.kernel.source.compiler import compiled, inlined, lowest_set_bit, times_the_odds
from piramides.bots.kernel.source.game import liftable, may_lift, play, stacks_of
from piramides.bots.kernel.source.stacks import lifted_with, on, under


@compiled
def find_threats(job: Search, game: Game, threats: Threats) -> None:
    """List the threats on the game's table, by looking up its joins."""
    stacks, figures, free = stacks_of(game), job.figures, liftable(game)
    threats.count = 0
    pieces = game.tops
    while pieces:
        middle = lowest_set_bit(pieces)
        pieces &= pieces - 1
        bottom = under(stacks, middle)
        tops = figures.tops[bottom | middle << 4] & free
        while tops:
            top = lowest_set_bit(tops)
            tops &= tops - 1
            if not (lifted_with(stacks, top) >> middle) & 1:
                _add(threats, top | middle << 4, figures.index[bottom | middle << 4 | top << 8])
    pieces = free & ~game.tops
    while pieces:
        middle = lowest_set_bit(pieces)
        pieces &= pieces - 1
        join = middle | on(stacks, middle) << 4
        bottoms = figures.bottoms[join] & game.tops & ~lifted_with(stacks, middle)
        while bottoms:
            bottom = lowest_set_bit(bottoms)
            bottoms &= bottoms - 1
            _add(threats, middle | bottom << 4, figures.index[bottom | join << 4])


@inlined
def _add(threats: Threats, move: int, index: int) -> None:
    if threats.count < MAX_THREATS:
        threats.packed[threats.count] = move | index << 8
        threats.count += 1


@inlined
def find_lasting_threats(job: Search) -> None:
    """Set `job.threats` to those that will stand once the lock is gone."""
    locked, job.game.locked = job.game.locked, 0
    find_threats(job, job.game, job.threats)
    job.game.locked = locked


@inlined
def figure_index(job: Search, card: int) -> int:
    return int(job.figures.index[card & 0xFFF])


@compiled
def play_in_sight(job: Search, move: int) -> None:
    """Play the move, and update what the others suspect its seat of holding."""
    game, policy, threats = job.game, job.policy, job.threats
    seat, piece, onto, slot = game.turn, move & 15, (move >> 4) & 15, (move >> 8) - 1
    suspicions, earlier = job.suspicions[seat], 0
    for n in range(threats.count):
        threat = threats.packed[n]
        earlier |= 1 << ((threat >> 8) & 63)  # With over 64 cards, a few share a bit.
        if slot < 0 and may_lift(game, threat & 15):
            suspicions[threat >> 8] *= policy.passed_over
    if slot >= 0:
        suspicions[figure_index(job, game.hands[seat, slot])] = 0.0
    play(game, move)
    if slot >= 0 and game.hands[seat, slot] >= 0:
        suspicions[figure_index(job, game.hands[seat, slot])] = policy.new_suspicion
    if piece == NONE:
        return
    find_lasting_threats(job)
    if slot >= 0:
        return
    join = onto | piece << 4
    tops = job.figures.tops[join]
    while tops:
        index = job.figures.index[join | lowest_set_bit(tops) << 8]
        tops &= tops - 1
        suspicions[index] = times_the_odds(suspicions[index], policy.join_suspicion)
        earlier |= 1 << (index & 63)
    for n in range(threats.count):
        index = threats.packed[n] >> 8
        if not (earlier >> (index & 63)) & 1:
            suspicions[index] = times_the_odds(suspicions[index], policy.step_suspicion)
