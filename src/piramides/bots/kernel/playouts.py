"""Playouts: a fast policy that builds and blocks, and an evaluation of where it stops."""

import math

from piramides.bots.kernel.compiler import (
    Floats,
    Ints,
    RngState,
    compiled,
    random_bits,
    random_fraction,
    random_set_bit,
)
from piramides.bots.kernel.game import (
    BY_UNIT,
    HANDS,
    LAST_MOVE,
    LOCKED,
    NO_CARD,
    NO_MOVE,
    NOBODY,
    PASS,
    PILE_END,
    PILE_TOP,
    PLAYERS,
    STANDING,
    TOPS,
    TURN,
    WINNER,
    WON,
    figure,
    liftable,
    play,
    scores,
    stacks_of,
    with_card,
)
from piramides.bots.kernel.plans import TOP_UP, plan
from piramides.bots.kernel.stacks import NONE, at_most_as_large, landings, may_lift, moved

# Indices into the `policy` array, in the order of the fields of `tuning.PlayoutPolicy`.
(
    DEPTH,
    BLOCK_SEEN,
    BLOCK_UNSEEN,
    OWN_BLOCK,
    EXCHANGE_DISTANCE,
    CHOICE_NOISE,
    PROGRESS_WEIGHT,
    LEAD_LOG_ODDS,
    NEARNESS_WEIGHT,
) = range(9)


@compiled
def play_out(game: Ints, observer: int, goals_left: Floats, policy: Floats, rng: RngState) -> None:
    """Play the game on for a few rounds, in place, with every seat following the policy."""
    seed = rng[0]
    for turn in range(int(policy[DEPTH]) + 2 * game[PLAYERS]):
        if game[WINNER] != NOBODY:
            break
        # Reseeding on each turn keeps common random numbers between playouts that diverge.
        rng[0] = seed + rng.dtype.type(turn << 40)
        play(game, _with_its_goal(game, _choose(game, observer, goals_left, policy, rng)))


@compiled
def _choose(game: Ints, observer: int, goals_left: Floats, policy: Floats, rng: RngState) -> int:
    """Pick the policy's move: score, block, exchange a far card or build, in that order."""
    stacks, seat, bits = stacks_of(game), game[TURN], random_bits(rng)
    best, best_cost, farthest_slot, farthest_distance = NO_MOVE, 99.0, 0, 0
    for slot in range(3):
        card = game[HANDS + 3 * seat + slot]
        if card == NO_CARD:
            continue
        distance, step = plan(stacks, card, game[STANDING])
        if distance > farthest_distance:
            farthest_slot, farthest_distance = slot, distance
        if step == TOP_UP:
            step = _anything_onto(game, figure(card)[2], 1 << figure(card)[0], rng)
        elif step == NO_MOVE:
            step = _any_move(game, rng)
        if step == NO_MOVE or not may_lift(stacks, step & 15, game[LOCKED], game[BY_UNIT]):
            continue
        if distance == 1:
            return step
        cost = distance + policy[PROGRESS_WEIGHT] * goals_left[with_card(game[WON + seat], card)]
        cost += policy[CHOICE_NOISE] * ((bits >> 8 * slot) & 255) / 255
        if cost < best_cost:
            best, best_cost = step, cost

    block = _block(game, policy[OWN_BLOCK] if seat == observer else policy[BLOCK_SEEN], policy, rng)
    if block != NO_MOVE:
        return block
    may_exchange = farthest_distance > 0 and game[PILE_TOP] < game[PILE_END]
    if may_exchange and (best == NO_MOVE or farthest_distance >= policy[EXCHANGE_DISTANCE]):
        return PASS | (farthest_slot + 1) << 8
    return best if best != NO_MOVE else _any_move(game, rng)


@compiled
def _block(game: Ints, probability_if_seen: float, policy: Floats, rng: RngState) -> int:
    """Return a move that stops the next seat from scoring, or `NO_MOVE`.

    Real players cannot see each other's cards, so the policy mostly notices a threat only if that
    seat's last move built it.
    """
    rival = game[TURN] + 1 if game[TURN] + 1 < game[PLAYERS] else 0
    stacks, last, random_value = stacks_of(game), game[LAST_MOVE + rival], random_fraction(rng)
    if random_value >= probability_if_seen:
        return NO_MOVE
    for slot in range(3):
        card = game[HANDS + 3 * rival + slot]
        if card == NO_CARD:
            continue
        distance, step = plan(stacks, card, game[STANDING])
        bottom, middle, _ = figure(card)
        is_seen = last == middle | bottom << 4
        if distance == 1 and step >= 0 and (is_seen or random_value < policy[BLOCK_UNSEEN]):
            finisher, landing = step & 15, step >> 4
            block = _anything_onto(game, landing, 1 << finisher, rng)
            if block != NO_MOVE:
                return block
            elsewhere = landings(stacks, finisher) & ~(1 << landing)
            if elsewhere and may_lift(stacks, finisher, game[LOCKED], game[BY_UNIT]):
                return finisher | random_set_bit(elsewhere, rng) << 4
    return NO_MOVE


@compiled
def _anything_onto(game: Ints, onto: int, excluded: int, rng: RngState) -> int:
    """Pick a move of one pyramid onto `onto`, other than those in the bitmask `excluded`."""
    fitting = game[TOPS] & at_most_as_large(onto) & ~(game[LOCKED] | excluded | 1 << onto)
    return random_set_bit(fitting, rng) | onto << 4 if fitting else NO_MOVE


@compiled
def _any_move(game: Ints, rng: RngState) -> int:
    pieces = liftable(game)
    while pieces:
        piece = random_set_bit(pieces, rng)
        pieces &= ~(1 << piece)
        places = landings(stacks_of(game), piece)
        if places:
            return piece | random_set_bit(places, rng) << 4
    return PASS


@compiled
def _with_its_goal(game: Ints, move: int) -> int:
    """Add to the move the slot of the first card that it scores, if there is one."""
    if move & 15 != NONE:
        after = moved(stacks_of(game), move & 15, move >> 4)
        for slot in range(3):
            if scores(after, move & 15, game[HANDS + 3 * game[TURN] + slot], game[STANDING]):
                return move | (slot + 1) << 8
    return move


@compiled
def strength(game: Ints, seat: int, goals_left: Floats, policy: Floats) -> float:
    """Score a seat in an unfinished game. Its win probability is its share of all the scores."""
    won, expected_gain = game[WON + seat], 0.0
    for slot in range(3):
        card = game[HANDS + 3 * seat + slot]
        if card != NO_CARD:
            gain = goals_left[won] - goals_left[with_card(won, card)]
            expected_gain += gain / (1 << plan(stacks_of(game), card, game[STANDING])[0])
    return math.exp(
        policy[LEAD_LOG_ODDS] * (policy[NEARNESS_WEIGHT] * expected_gain - goals_left[won])
    )
