"""Estimating from the moves so far the probability that each opponent holds each card.

The opponent model: a player picks one card to pursue, more probably a near one, and makes any move
that brings it nearer. Now and then they do something else, such as block.
"""

from piramides.bots.kernel.compiler import Floats, Ints, compiled, entry_point
from piramides.bots.kernel.game import (
    LOCKED,
    PIECE_ON,
    PIECE_UNDER,
    PLAYERS,
    STANDING,
    TOPS,
    legal_moves,
    scores,
    stacks_of,
)
from piramides.bots.kernel.plans import plan
from piramides.bots.kernel.stacks import NONE, moved, pieces_above, taken_apart

SEAT, MOVE, CARD_OUT, CARD_IN, HAND_SIZE = range(5)
"""The columns of a row of `turns`.

`CARD_OUT` left the hand and `CARD_IN` was drawn. Each is an index in the deck, `NOTHING` if there
was no such card, or `SECRET` if the observer does not know which it was.
"""
NOTHING, SECRET = -1, -2

# Indices into the `model` array, in the order of the fields of `tuning.OpponentModel`.
IDLE_WEIGHT, PURSUIT_DECAY, OVERLOOK, SPOIL, FORGET_RATE, EXCHANGE_GROWTH, RECENT_ROUNDS = range(7)

_ALMOST_SURE = 0.9999


@entry_point
def update_beliefs(
    game: Ints,
    deck: Ints,
    turns: Ints,
    observer: int,
    model: Floats,
    beliefs: Floats,
    drawable: Floats,
    scratch: Floats,
    moves: Ints,
) -> None:
    """Replay the turns as the seat `observer` saw them, updating `beliefs` and `drawable`.

    `beliefs[seat, card]` is the probability that the seat holds the card. `drawable[card]` is 1 if
    a secret draw could bring that card. `game` starts as the first position, with empty hands.
    `scratch` and `moves` are working space.
    """
    for number in range(len(turns)):
        seat, move, card_out = turns[number, SEAT], turns[number, MOVE], turns[number, CARD_OUT]
        piece, before = move & 15, stacks_of(game)
        after = before if piece == NONE else moved(before, piece, move >> 4)
        if seat != observer:
            if piece != NONE and card_out == NOTHING:
                for card in range(len(deck)):
                    if scores(after, piece, deck[card], game[STANDING]):
                        beliefs[seat, card] = 0.0  # A seat that held it would have had to show it.
            is_recent = len(turns) - number <= model[RECENT_ROUNDS] * game[PLAYERS]
            if is_recent and card_out < 0:
                _update_for_move(game, deck, move, model, beliefs[seat], drawable, scratch, moves)
            if card_out == SECRET:
                _update_for_exchange(game, deck, model, beliefs[seat], scratch[0])
        _update_for_draw(turns[number], observer, game[PLAYERS], beliefs, drawable)
        game[LOCKED] = 0 if piece == NONE else pieces_above(after, piece) | 1 << piece
        if piece != NONE and card_out >= 0:
            after = taken_apart(after, deck[card_out] & 15)
        game[PIECE_UNDER], game[PIECE_ON], game[TOPS] = after


@compiled
def _update_for_move(
    game: Ints,
    deck: Ints,
    move: int,
    model: Floats,
    beliefs: Floats,
    drawable: Floats,
    scratch: Floats,
    moves: Ints,
) -> None:
    """Apply Bayes' rule to each card, taking the rest of the hand at its average.

    For each card, `pursuit` is the weight with which its holder would choose to pursue it.
    `evidence` is that weight times the likelihood ratio of this move: pursuing the card against
    moving at random. `penalty` lowers its odds if the move missed its goal or set it back.
    """
    stacks, move_count = stacks_of(game), legal_moves(game, moves)
    pursuit, evidence, penalty = scratch[0], scratch[1], scratch[2]
    hand_size = total_pursuit = total_evidence = 0.0
    for card in range(len(deck)):
        if beliefs[card] == 0.0:
            continue
        distance, helpful_moves, change = plan(stacks, deck[card], game[STANDING])[0], 0, 0
        could_score = False
        for n in range(move_count):
            piece = moves[n] & 15
            if piece != NONE:
                after = moved(stacks, piece, moves[n] >> 4)
                new_distance = plan(after, deck[card], game[STANDING])[0]
                helpful_moves += new_distance < distance
                could_score |= distance == 1 and scores(after, piece, deck[card], game[STANDING])
                if moves[n] == move:
                    change = new_distance - distance
        pursuit[card] = model[PURSUIT_DECAY] ** (distance - 2) if helpful_moves else 0.0
        evidence[card] = pursuit[card] * move_count / helpful_moves if change < 0 else 0.0
        penalty[card] = model[OVERLOOK] if could_score else model[SPOIL] if change > 0 else 1.0
        hand_size += beliefs[card]
        total_pursuit += beliefs[card] * pursuit[card]
        total_evidence += beliefs[card] * evidence[card]

    idle = model[IDLE_WEIGHT]
    for card in range(len(deck)):
        probability = min(beliefs[card], _ALMOST_SURE)
        if probability == 0.0 or beliefs[card] == 1.0:
            continue
        others = max(hand_size - probability, 1e-9)
        mean_pursuit = max(total_pursuit - probability * pursuit[card], 0.0) / others
        mean_evidence = max(total_evidence - probability * evidence[card], 0.0) / others
        rest = max(hand_size - 1, 0.0)
        if_held = (idle + evidence[card] + rest * mean_evidence) / (
            idle + pursuit[card] + rest * mean_pursuit
        )
        if_not_held = (idle + hand_size * mean_evidence) / (idle + hand_size * mean_pursuit)
        odds = probability / (1 - probability) * if_held / if_not_held * penalty[card]
        # The model is rough, so each belief decays toward the uniform probability.
        fade = model[FORGET_RATE] * drawable[card]
        beliefs[card] = (1 - fade) * odds / (1 + odds) + fade * hand_size / len(deck)


@compiled
def _update_for_exchange(
    game: Ints, deck: Ints, model: Floats, beliefs: Floats, weights: Floats
) -> None:
    """Remove one card's worth of probability from a hand, mostly from the far cards."""
    hand_size = total = 0.0
    for card in range(len(deck)):
        weights[card] = (
            model[EXCHANGE_GROWTH] ** plan(stacks_of(game), deck[card], game[STANDING])[0]
        )
        hand_size += beliefs[card]
        total += beliefs[card] * weights[card]
    for card in range(len(deck)):
        others = max(total - beliefs[card] * weights[card], 0.0) / max(
            hand_size - beliefs[card], 1e-9
        )
        beliefs[card] *= 1 - weights[card] / (weights[card] + max(hand_size - 1, 0.0) * others)


@compiled
def _update_for_draw(
    turn: Ints, observer: int, players: int, beliefs: Floats, drawable: Floats
) -> None:
    """Account for the cards that left and entered a hand on this turn."""
    seat, card_out, card_in = turn[SEAT], turn[CARD_OUT], turn[CARD_IN]
    for card in (card_out, card_in):
        if card >= 0:
            drawable[card] = 0.0
            for other in range(players):
                beliefs[other, card] = 0.0
    if seat == observer:
        return
    _rescale(beliefs[seat], turn[HAND_SIZE] - (card_in != NOTHING))
    if card_in >= 0:  # The observer knows this card from putting it under the pile.
        beliefs[seat, card_in] = drawable[card_in] = 1.0
    elif card_in == SECRET:
        total = 1e-9
        for card in range(len(drawable)):
            total += drawable[card] * _pile_probability(beliefs, card, players)
        for card in range(len(drawable)):
            share = drawable[card] * _pile_probability(beliefs, card, players) / total
            beliefs[seat, card] = min(beliefs[seat, card] + share, 1.0)


@compiled
def _pile_probability(beliefs: Floats, card: int, players: int) -> float:
    """Estimate the probability that no seat holds the card."""
    probability = 1.0
    for seat in range(players):
        probability *= 1 - beliefs[seat, card]
    return max(probability, 1e-6)


@compiled
def _rescale(beliefs: Floats, hand_size: int) -> None:
    """Multiply all odds by one factor, so that the probabilities add up to the hand's size."""
    for _ in range(6):
        total = slope = 1e-12
        for card in range(len(beliefs)):
            total += beliefs[card]
            slope += beliefs[card] * (1 - beliefs[card])
        if hand_size > 0 and abs(hand_size - total) < 1e-3:
            return
        step = min(max((hand_size - total) / slope, -1.0), 1.0)
        factor = 1 + step if step > 0 else 1 / (1 - step)
        for card in range(len(beliefs)):
            scaled = beliefs[card] * factor
            beliefs[card] = scaled / (scaled + 1 - beliefs[card]) if hand_size > 0 else 0.0
