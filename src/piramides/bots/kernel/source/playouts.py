"""Playouts: a fast policy that builds and blocks, and an evaluation of where it stops."""

import math

import numpy as np

from piramides.bots.kernel.layout import (
    NO_CARD,
    NO_LIMIT,
    NO_MOVE,
    NOBODY,
    NONE,
    PASS,
    SLOTS,
    Game,
    Rng,
    Search,
)
from piramides.bots.kernel.source.blocking import (
    anything_onto,
    block_by_last_move,
    block_by_suspicion,
)
from piramides.bots.kernel.source.compiler import (
    compiled,
    exp,
    inlined,
    random_bits,
    random_set_bit,
)
from piramides.bots.kernel.source.game import (
    cards_shown,
    figure,
    liftable,
    may_lift,
    play,
    scores,
    stacks_of,
    turns_for,
    with_card,
)
from piramides.bots.kernel.source.plans import TOP_UP, plan
from piramides.bots.kernel.source.stacks import landings, moved

_PLENTY = 99
"""More turns than any plan needs."""

_ROUNDS_IN_SIGHT = 16
"""With more rounds left than this, a position is judged as if there were no limit."""


@compiled
def play_out(job: Search, first_move: int, seed: int) -> None:
    """Play `job.game` on for a few rounds, with every seat following the policy."""
    move = first_move
    for turn in range(playout_turns(job)):
        if job.game.winner != NOBODY:
            break
        if turn or move == NO_MOVE:
            # Reseeding on each turn keeps common random numbers between playouts that diverge.
            job.playout_rng.state = np.uint64(seed + (turn << 40))
            move = policy_move(job)
        play_and_draw(job, move)


@inlined
def playout_turns(job: Search) -> int:
    return int(job.policy.depth) + 2 * int(job.game.players) + 1


@compiled
def policy_move(job: Search) -> int:
    return with_its_goal(job.game, _choose(job))


@inlined
def play_and_draw(job: Search, move: int) -> None:
    """Play the move. A card that it draws starts with the suspicion of any new card."""
    seat, slot = job.game.turn, (move >> 8) - 1
    if slot >= 0:
        job.suspicions.log_odds[seat, slot] = job.policy.new_suspicion
        job.suspicions.distance[seat, slot] = 0
    play(job.game, move)


@inlined
def _choose(job: Search) -> int:
    """Pick the policy's move: score, block, exchange a far card or build, in that order."""
    game, policy, rng = job.game, job.policy, job.playout_rng
    stacks, seat, bits = stacks_of(game), game.turn, random_bits(rng)
    best, best_cost, farthest_slot, farthest_distance = NO_MOVE, 99.0, 0, 0.0
    turns, spare_turns = _turns_to_build(game, seat), _PLENTY
    for slot in range(SLOTS):
        card = game.hands[seat, slot]
        if card == NO_CARD:
            continue
        distance, step = plan(stacks, card, game.standing)
        job.suspicions.distance[seat, slot] = distance
        suspicion = job.suspicions.log_odds[seat, slot] - policy.new_suspicion
        cost = distance + policy.exposure_cost * suspicion
        if cost > farthest_distance:
            farthest_slot, farthest_distance = slot, cost
        if distance > turns:
            continue
        if step == TOP_UP:
            step = anything_onto(game, figure(card)[2], 1 << figure(card)[0], rng)
        elif step == NO_MOVE:
            step = _any_move(game, rng)
        if step == NO_MOVE or not may_lift(game, step & 15):
            continue
        if distance == 1:
            return step
        cost += policy.progress_weight * job.goals_left[with_card(game.won[seat], card)]
        cost += policy.choice_noise * ((bits >> 8 * slot) & 255) / 255
        if cost < best_cost:
            best, best_cost, spare_turns = step, cost, turns - distance

    if spare_turns == 0 and seat != game.leader:
        return best  # To block now would be to give up.
    block = block_by_suspicion(job) if policy.uses_suspicion else block_by_last_move(job)
    if block != NO_MOVE:
        return block
    if bits >> 24 < 256 * policy.idle:
        return _any_move(game, rng)
    may_exchange = farthest_distance > 0 and game.pile_top < game.pile_end
    if may_exchange and (best == NO_MOVE or farthest_distance >= policy.exchange_distance):
        return PASS | (farthest_slot + 1) << 8
    return best if best != NO_MOVE else _any_move(game, rng)


@inlined
def _turns_to_build(game: Game, seat: int) -> int:
    """Count the turns that a seat's plans can use. Until a card is shown, play goes on."""
    return _PLENTY if game.leader == NOBODY else turns_for(game, seat)


@compiled
def _any_move(game: Game, rng: Rng) -> int:
    pieces = liftable(game)
    while pieces:
        piece = random_set_bit(pieces, rng)
        pieces &= ~(1 << piece)
        places = landings(stacks_of(game), piece)
        if places:
            return piece | random_set_bit(places, rng) << 4
    return PASS


@inlined
def with_its_goal(game: Game, move: int) -> int:
    """Add to the move the slot of the first card that it scores, if there is one."""
    if move & 15 != NONE:
        after = moved(stacks_of(game), move & 15, move >> 4)
        for slot in range(SLOTS):
            if scores(after, move & 15, game.hands[game.turn, slot], game.standing):
                return move | (slot + 1) << 8
    return move


@inlined
def strength(job: Search, seat: int) -> float:
    """Score a seat in an unfinished game. Its win probability is its share of all the scores."""
    game, policy, goals_left = job.game, job.policy, job.goals_left
    won, expected_gain, turns = game.won[seat], 0.0, _turns_to_build(game, seat)
    for slot in range(SLOTS):
        card = game.hands[seat, slot]
        if card != NO_CARD:
            gain = goals_left[won] - goals_left[with_card(won, card)]
            if policy.exposure_discount:
                gain *= 1 - policy.exposure_discount / (
                    1 + exp(-job.suspicions.log_odds[seat, slot])
                )
            distance = plan(stacks_of(game), card, game.standing)[0]
            if distance <= turns:
                expected_gain += gain / (1 << distance)
    hope, needed = policy.nearness_weight * expected_gain, goals_left[won]
    if game.turns_left == NO_LIMIT or game.turns_left >= _ROUNDS_IN_SIGHT * game.players:
        return exp(policy.lead_log_odds * (hope - needed))
    # As the rounds run out, the gap to the leader counts in place of the goals still needed. And it
    # counts for more, since the luck that is still to come shrinks with their square root.
    left = max(game.turns_left / game.players, 1.0) / _ROUNDS_IN_SIGHT
    needed = left * needed + (1 - left) * _gap_to_the_leader(game, seat)
    return exp(policy.lead_log_odds * (hope - needed) / math.sqrt(left))


@inlined
def _gap_to_the_leader(game: Game, seat: int) -> float:
    """Measure it in goals. Drawing level is not enough, which is worth half of one."""
    if game.leader == NOBODY or game.leader == seat:
        return 0.0
    return cards_shown(game, game.leader) - cards_shown(game, seat) + 0.5
