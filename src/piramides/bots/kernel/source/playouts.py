"""Playouts: a fast policy that builds and blocks, and an evaluation of where it stops."""

import math

import numpy as np

from piramides.bots.kernel.layout import (
    FAR,
    NO_CARD,
    NO_LIMIT,
    NO_MOVE,
    NOBODY,
    NONE,
    PASS,
    SLOTS,
    Game,
    Search,
)
from piramides.bots.kernel.source.blocking import (
    any_move,
    anything_onto,
    or_a_block,
)
from piramides.bots.kernel.source.compiler import (
    compiled,
    exp,
    inlined,
    random_bits,
    random_fraction,
)
from piramides.bots.kernel.source.game import (
    cards_shown,
    figure,
    may_lift,
    scores,
    stacks_of,
    turns_for,
    with_card,
)
from piramides.bots.kernel.source.plans import TOP_UP, plan
from piramides.bots.kernel.source.stacks import moved
from piramides.bots.kernel.source.threats import figure_index, play_in_sight

_PLENTY = 99
"""More turns than any plan needs."""

_ROUNDS_IN_SIGHT = 16
"""With more rounds left than this, a position is judged as if there were no limit."""


@compiled
def play_out(job: Search, first_move: int, seed: int) -> None:
    """Play `job.game` on for a few rounds, with every seat following the policy."""
    move = first_move
    for turn in range(int(job.policy.depth) + 2 * int(job.game.players) + 1):
        if job.game.winner != NOBODY:
            break
        if turn or move == NO_MOVE:
            # Reseeding on each turn keeps common random numbers between playouts that diverge.
            job.playout_rng.state = np.uint64(seed + (turn << 40))
            move = _policy_move(job)
        play_in_sight(job, move)


@compiled
def _policy_move(job: Search) -> int:
    return _with_its_goal(job.game, _choose(job))


@inlined
def _choose(job: Search) -> int:
    """Pick the policy's move: score, or else build or exchange a far card, unless it must block."""
    game, policy, rng = job.game, job.policy, job.playout_rng
    stacks, seat, bits = stacks_of(game), game.turn, random_bits(rng)
    best, best_cost, farthest_slot, farthest_distance = NO_MOVE, 99.0, 0, 0.0
    turns, best_distance = _turns_to_build(game, seat), -1
    for slot in range(SLOTS):
        card = game.hands[seat, slot]
        if card == NO_CARD:
            continue
        distance, step = plan(stacks, card, game.standing)
        suspicion = job.suspicions[seat, figure_index(job, card)]
        cost = distance + policy.exposure_cost * suspicion
        if cost > farthest_distance:
            farthest_slot, farthest_distance = slot, cost
        if distance > turns:
            continue
        if step == TOP_UP:
            step = anything_onto(game, figure(card)[2], 1 << figure(card)[0], rng)
        elif step == NO_MOVE:
            step = any_move(game, rng)
        if step == NO_MOVE or not may_lift(game, step & 15):
            continue
        if distance == 1:
            return step
        cost += policy.progress_weight * job.goals_left[with_card(game.won[seat], card)]
        cost += policy.choice_noise * ((bits >> 8 * slot) & 255) / 255
        if cost < best_cost:
            best, best_cost, best_distance = step, cost, distance

    if best_distance == turns and seat != game.leader:
        return best  # To block now would be to give up.
    may_exchange = farthest_distance > 0 and game.pile_top < game.pile_end
    if bits >> 24 < 256 * policy.idle:
        best = any_move(game, rng)
    elif may_exchange and (best == NO_MOVE or farthest_distance >= policy.exchange_distance):
        best = PASS | (farthest_slot + 1) << 8
    elif best == NO_MOVE:
        best = any_move(game, rng)
    luck = random_fraction(rng)
    return or_a_block(job, best, policy.boldness * luck / (1.05 - luck), random_bits(rng))


@inlined
def _turns_to_build(game: Game, seat: int) -> int:
    """Count the turns that a seat's plans can use. Until a card is shown, play goes on."""
    return _PLENTY if game.leader == NOBODY else turns_for(game, seat)


@inlined
def _with_its_goal(game: Game, move: int) -> int:
    """Add to the move the slot of the first card that it scores, if there is one."""
    if move & 15 != NONE:
        after = moved(stacks_of(game), move & 15, move >> 4)
        for slot in range(SLOTS):
            if scores(after, move & 15, game.hands[game.turn, slot], game.standing):
                return move | (slot + 1) << 8
    return move


@inlined
def _hope(job: Search, seat: int) -> float:
    """Estimate what a seat's hand is worth, in goals, by how near and how hidden its cards are."""
    game, policy, goals_left = job.game, job.policy, job.goals_left
    won, hope, turns = game.won[seat], 0.0, _turns_to_build(game, seat)
    for slot in range(SLOTS):
        card = game.hands[seat, slot]
        if card != NO_CARD:
            gain = goals_left[won] - goals_left[with_card(won, card)]
            distance = plan(stacks_of(game), card, game.standing)[0]
            if distance <= turns:
                column = min(distance, FAR) - 1
                hidden, exposed = policy.hidden_worth[column], policy.exposed_worth[column]
                suspicion = job.suspicions[seat, figure_index(job, card)]
                hope += gain * (hidden + suspicion * (exposed - hidden))
    return hope


@inlined
def strength(job: Search, seat: int) -> float:
    """Score a seat in an unfinished game. Its win probability is its share of all the scores."""
    game, policy, goals_left = job.game, job.policy, job.goals_left
    needed, to_come = goals_left[game.won[seat]], 0.0
    for other in range(game.players):
        to_come += goals_left[game.won[other]] / game.players
    if game.turns_left != NO_LIMIT and game.turns_left < _ROUNDS_IN_SIGHT * game.players:
        # As the rounds run out, the gap to the leader counts in place of the goals still needed.
        left = max(game.turns_left / game.players, 1.0) / _ROUNDS_IN_SIGHT
        needed = left * needed + (1 - left) * _gap_to_the_leader(game, seat)
        to_come = left * min(to_come, 1.0)
    # A lead counts for more near the end, since luck shrinks with the root of what is to come.
    return exp(policy.lead_log_odds * (_hope(job, seat) - needed) / math.sqrt(to_come))


@inlined
def _gap_to_the_leader(game: Game, seat: int) -> float:
    """Measure it in goals. Drawing level is not enough, which is worth half of one."""
    if game.leader == NOBODY or game.leader == seat:
        return 0.0
    return cards_shown(game, game.leader) - cards_shown(game, seat) + 0.5
