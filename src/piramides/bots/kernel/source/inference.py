"""Estimating from the moves so far the probability that each opponent holds each card.

A move multiplies the odds of each card by a factor, which depends on what it did for that card.
"""

from piramides.bots.kernel.layout import (
    FAR,
    NO_CARD,
    NONE,
    SEATS,
    TURNS_PER_CALL,
    UNKNOWN,
    Inference,
    SeenTurn,
)
from piramides.bots.kernel.source.compiler import Floats, compiled, inlined, power, times_the_odds
from piramides.bots.kernel.source.game import may_lift, move_pyramids, scores, stacks_of
from piramides.bots.kernel.source.plans import plan
from piramides.bots.kernel.source.stacks import lifted_with, moved

_FITTING_ITERATIONS = 8


@compiled
def update_beliefs(job: Inference) -> int:
    """Replay the next turns as the observer saw them, updating `beliefs` and `drawable`."""
    game = job.game
    for number in range(min(job.turns_left, TURNS_PER_CALL)):
        turn = job.turns[number]
        piece, beliefs = turn.move & 15, job.beliefs[turn.seat]
        if turn.seat != job.observer:
            if piece != NONE and turn.card_out == NO_CARD:
                after = moved(stacks_of(game), piece, turn.move >> 4)
                for card in range(job.deck_size):
                    if scores(after, piece, job.deck[card], game.standing):
                        beliefs[card] = 0.0  # A seat that held it would have had to show it.
            is_recent = job.turns_left <= job.model.recent_rounds * game.players
            if is_recent and turn.card_out < 0 and (job.weighed_seats >> turn.seat) & 1:
                _update_for_move(job, turn.move, beliefs)
            if turn.card_out == UNKNOWN:
                _update_for_exchange(job, beliefs)
        _update_for_draw(job, turn)
        if piece == NONE:
            game.locked = 0
        else:
            goal = job.deck[turn.card_out] if turn.card_out >= 0 else NO_CARD
            move_pyramids(game, turn.move, goal)
        job.turns_left -= 1
    return 0


@compiled
def _update_for_move(job: Inference, move: int, beliefs: Floats) -> None:
    """Apply Bayes' rule to each card, with the model's likelihood ratios."""
    game, model, piece, onto = job.game, job.model, move & 15, move >> 4
    before = after = stacks_of(game)
    locked, hand_size, is_a_block = 0, 0.0, False
    if piece != NONE:
        after, locked = moved(before, piece, onto), lifted_with(before, piece)
    for card in range(job.deck_size):
        was, step = plan(before, job.deck[card], game.standing)
        now, next_step = plan(after, job.deck[card], game.standing)
        job.distances[card, 0], job.distances[card, 1] = was, now
        if was == 1 and (step < 0 or may_lift(game, step & 15)):
            beliefs[card] = times_the_odds(beliefs[card], model.overlook)
        if was == 1 and job.drawable[card] and (now > 1 or (locked >> (next_step & 15)) & 1):
            is_a_block = True
        hand_size += beliefs[card]

    factors = model.after_block if is_a_block else model.after_move
    for card in range(job.deck_size):
        if beliefs[card] == 0.0 or beliefs[card] == 1.0:
            continue
        was, now = job.distances[card, 0], job.distances[card, 1]
        join = onto | piece << 4
        is_joined = job.deck[card] & 255 == join or (job.deck[card] >> 4) & 255 == join
        row, column = 3 if now > was else 2 if now == was else 1 - is_joined, min(now, FAR) - 1
        factor = model.after_exchange[column] if piece == NONE else factors[row, column]
        # The model is rough, so each belief decays toward the uniform probability.
        fade = model.forget_rate * job.drawable[card]
        belief = times_the_odds(beliefs[card], factor)
        beliefs[card] = (1 - fade) * belief + fade * hand_size / job.deck_size


@compiled
def _update_for_exchange(job: Inference, beliefs: Floats) -> None:
    """Remove one card's worth of probability from a hand, mostly from the far cards."""
    game, weights = job.game, job.weights
    hand_size = total = 0.0
    for card in range(job.deck_size):
        distance = plan(stacks_of(game), job.deck[card], game.standing)[0]
        weights[card] = power(job.model.exchange_growth, distance)
        hand_size += beliefs[card]
        total += beliefs[card] * weights[card]
    for card in range(job.deck_size):
        others = max(total - beliefs[card] * weights[card], 0.0) / max(
            hand_size - beliefs[card], 1e-9
        )
        beliefs[card] *= 1 - weights[card] / (weights[card] + max(hand_size - 1, 0.0) * others)


@compiled
def _update_for_draw(job: Inference, turn: SeenTurn) -> None:
    """Account for the cards that left and entered a hand on this turn."""
    seat, card_out, card_in = turn.seat, turn.card_out, turn.card_in
    beliefs, drawable, players = job.beliefs, job.drawable, job.game.players
    for card in (card_out, card_in):
        if card >= 0:
            drawable[card] = 0.0
            for other in range(players):
                beliefs[other, card] = 0.0
    if seat == job.observer:
        return
    _rescale(beliefs[seat], job.deck_size, turn.hand_size - (card_in != NO_CARD))
    if card_in >= 0:  # The observer knows this card from putting it under the pile.
        beliefs[seat, card_in] = drawable[card_in] = 1.0
    elif card_in == UNKNOWN:
        total = 1e-9
        for card in range(job.deck_size):
            total += drawable[card] * _pile_probability(beliefs, card, players)
        for card in range(job.deck_size):
            share = drawable[card] * _pile_probability(beliefs, card, players) / total
            beliefs[seat, card] = min(beliefs[seat, card] + share, 1.0)


@inlined
def _pile_probability(beliefs: Floats, card: int, players: int) -> float:
    """Estimate the probability that no seat holds the card."""
    probability = 1.0
    for seat in range(players):
        probability *= 1 - beliefs[seat, card]
    return max(probability, 1e-6)


@compiled
def _rescale(beliefs: Floats, deck_size: int, hand_size: int) -> None:
    """Multiply all odds by one factor, so that the probabilities add up to the hand's size."""
    for _ in range(6):
        total = slope = 1e-12
        for card in range(deck_size):
            total += beliefs[card]
            slope += beliefs[card] * (1 - beliefs[card])
        if hand_size > 0 and abs(hand_size - total) < 1e-3:
            return
        step = min(max((hand_size - total) / slope, -1.0), 1.0)
        factor = 1 + step if step > 0 else 1 / (1 - step)
        for card in range(deck_size):
            beliefs[card] = times_the_odds(beliefs[card], factor) if hand_size > 0 else 0.0


@compiled
def balance_beliefs(job: Inference) -> int:
    """Make the beliefs consistent, by iterative proportional fitting.

    Each hand must add up to its size, and each unplaced card must lie in exactly one place.
    """
    shares = job.shares
    for card in range(job.deck_size):
        for seat in range(SEATS):
            belief = job.beliefs[seat, card] * job.is_unplaced[card]
            shares[seat, card] = belief / (1 - belief + 1e-9)
        shares[SEATS, card] = job.is_unplaced[card]
    for _ in range(_FITTING_ITERATIONS):
        for card in range(job.deck_size):
            total = 1e-300
            for place in range(SEATS + 1):
                total += shares[place, card]
            for place in range(SEATS + 1):
                shares[place, card] /= total
        for place in range(SEATS + 1):
            total = 1e-300
            for card in range(job.deck_size):
                total += shares[place, card]
            for card in range(job.deck_size):
                shares[place, card] *= job.unknown_cards[place] / total
    for seat in range(SEATS):
        for card in range(job.deck_size):
            job.beliefs[seat, card] = min(shares[seat, card], 1.0)
    return 0
