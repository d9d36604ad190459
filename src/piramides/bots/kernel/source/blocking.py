"""Whether and how a seat blocks, in a playout.

A playout knows every hand, but real players do not. So a seat notices a threat only as often as
the moves so far would give it away.
"""

from piramides.bots.kernel.layout import NO_CARD, NO_MOVE, NONE, SLOTS, Game, Rng, Search
from piramides.bots.kernel.source.compiler import (
    compiled,
    exp,
    inlined,
    random_fraction,
    random_set_bit,
)
from piramides.bots.kernel.source.game import figure, may_lift, next_seat, stacks_of
from piramides.bots.kernel.source.plans import plan
from piramides.bots.kernel.source.stacks import at_most_as_large, landings


@inlined
def block_by_last_move(job: Search) -> int:
    """Return a move that stops the next seat from scoring, or `NO_MOVE`.

    A threat is noticed mostly if that seat's last move built it.
    """
    game, policy, rival = job.game, job.policy, next_seat(job.game)
    random_value = random_fraction(job.playout_rng)
    if random_value >= (policy.own_block if game.turn == job.observer else policy.block_seen):
        return NO_MOVE
    for slot in range(SLOTS):
        card = game.hands[rival, slot]
        if card == NO_CARD:
            continue
        distance, step = plan(stacks_of(game), card, game.standing)
        is_noticed = (
            game.last_move[rival] == _lower_join(card) or random_value < policy.block_unseen
        )
        if distance == 1 and step >= 0 and is_noticed:
            block = _prevent(game, step, job.playout_rng)
            if block != NO_MOVE:
                return block
    return NO_MOVE


@inlined
def block_by_suspicion(job: Search) -> int:
    """Return a move against the next seat's most suspected threat, or `NO_MOVE`.

    First, each card that the seat's last move brought nearer becomes more suspect. Only one threat
    is answered, so two at once get through, and so does one that was built unseen.
    """
    game, policy, rival = job.game, job.policy, next_seat(job.game)
    suspicions, random_value = job.suspicions, random_fraction(job.playout_rng)
    threat, log_odds = NO_MOVE, -30.0
    for slot in range(SLOTS):
        card = game.hands[rival, slot]
        if card == NO_CARD:
            continue
        distance, step = plan(stacks_of(game), card, game.standing)
        if distance < suspicions.distance[rival, slot]:
            is_plain = game.last_move[rival] == _lower_join(card)
            gain = policy.join_suspicion if is_plain else policy.step_suspicion
            suspicions.log_odds[rival, slot] += gain
        if distance <= 2 and step >= 0:
            urge = policy.block_slope * suspicions.log_odds[rival, slot]
            urge += policy.block_log_odds + policy.spoil_log_odds * (distance - 1)
            if urge > log_odds:
                threat, log_odds = step, urge
    if threat == NO_MOVE or random_value * (1 + exp(-log_odds)) >= 1:
        return NO_MOVE
    return _prevent(game, threat, job.playout_rng)


@inlined
def _lower_join(card: int) -> int:
    bottom, middle, _ = figure(card)
    return middle | bottom << 4


@compiled
def _prevent(game: Game, move: int, rng: Rng) -> int:
    """Cover the move's landing, or else move its pyramid elsewhere and so lock it."""
    finisher, landing = move & 15, move >> 4
    cover = anything_onto(game, landing, 1 << finisher, rng) if landing != NONE else NO_MOVE
    if cover != NO_MOVE:
        return cover
    elsewhere = landings(stacks_of(game), finisher) & ~(1 << landing)
    if elsewhere and may_lift(game, finisher):
        return finisher | random_set_bit(elsewhere, rng) << 4
    return NO_MOVE


@compiled
def anything_onto(game: Game, onto: int, excluded: int, rng: Rng) -> int:
    """Pick a move of one pyramid onto `onto`, other than those in the bitmask `excluded`."""
    fitting = game.tops & at_most_as_large(onto) & ~(game.locked | excluded | 1 << onto)
    return random_set_bit(fitting, rng) | onto << 4 if fitting else NO_MOVE
