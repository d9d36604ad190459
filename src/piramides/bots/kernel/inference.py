"""Reading the other seats' moves: the chance that each holds each card, turn by turn.

The model of a player: they pick one card to pursue, likelier the nearer it is, and make any move
that brings it nearer. Now and then they do something else, such as block.
"""

from piramides.bots.kernel.compiler import Floats, Ints, compiled, entry_point
from piramides.bots.kernel.game import (
    LOCKED,
    ONS,
    PLAYERS,
    STANDING,
    TOPS,
    UNDERS,
    legal_moves,
    scores,
    stacks_of,
)
from piramides.bots.kernel.plans import plan
from piramides.bots.kernel.stacks import NONE, cover, moved, taken_apart

SEAT, MOVE, LEFT, DRAWN, HAND_SIZE = range(5)
"""The columns of a turn. `LEFT` and `DRAWN` are places in the deck, or one of these two."""
NOTHING, SECRET = -1, -2

# Places in the array of `Reading`, which says what they mean.
IDLE, NEARNESS, OVERLOOK, SPOIL, FORGET, KEEP_NEAR, ROUNDS = range(7)

_ALMOST_SURE = 0.9999


@entry_point
def follow(
    game: Ints,
    deck: Ints,
    turns: Ints,
    thinker: int,
    reading: Floats,
    held: Floats,
    hidden: Floats,
    notes: Floats,
    moves: Ints,
) -> None:
    """Updates `held`, and `hidden`: 1 for each card that an unknown draw could bring.

    The game is the first position, with empty hands.
    """
    for number in range(len(turns)):
        seat, move, left = turns[number, SEAT], turns[number, MOVE], turns[number, LEFT]
        piece, before = move & 15, stacks_of(game)
        after = before if piece == NONE else moved(before, piece, move >> 4)
        if seat != thinker:
            if piece != NONE and left == NOTHING:
                for card in range(len(deck)):
                    if scores(after, piece, deck[card], game[STANDING]):
                        held[seat, card] = 0.0  # Showing is not optional.
            is_recent = len(turns) - number <= reading[ROUNDS] * game[PLAYERS]
            if is_recent and left < 0:
                _weigh(game, deck, move, reading, held[seat], hidden, notes, moves)
            if left == SECRET:
                _lose_one(game, deck, reading, held[seat], notes[0])
        _swap(turns[number], thinker, game[PLAYERS], held, hidden)
        game[LOCKED] = 0 if piece == NONE else cover(after, piece) | 1 << piece
        if piece != NONE and left >= 0:
            after = taken_apart(after, deck[left] & 15)
        game[UNDERS], game[ONS], game[TOPS] = after


@compiled
def _weigh(
    game: Ints,
    deck: Ints,
    move: int,
    reading: Floats,
    held: Floats,
    hidden: Floats,
    notes: Floats,
    moves: Ints,
) -> None:
    """Bayes' rule for each card, with the rest of the hand taken at its average."""
    stacks, total = stacks_of(game), legal_moves(game, moves)
    pull, fit, doubt = notes[0], notes[1], notes[2]
    size = all_pull = all_fit = 0.0
    for card in range(len(deck)):
        if held[card] == 0.0:
            continue
        was, helpful, change = plan(stacks, deck[card], game[STANDING])[0], 0, 0
        could_score = False
        for n in range(total):
            piece = moves[n] & 15
            if piece != NONE:
                after = moved(stacks, piece, moves[n] >> 4)
                now = plan(after, deck[card], game[STANDING])[0]
                helpful += now < was
                could_score |= was == 1 and scores(after, piece, deck[card], game[STANDING])
                if moves[n] == move:
                    change = now - was
        pull[card] = reading[NEARNESS] ** (was - 2) if helpful else 0.0
        fit[card] = pull[card] * total / helpful if change < 0 else 0.0
        doubt[card] = reading[OVERLOOK] if could_score else reading[SPOIL] if change > 0 else 1.0
        size += held[card]
        all_pull += held[card] * pull[card]
        all_fit += held[card] * fit[card]

    idle = reading[IDLE]
    for card in range(len(deck)):
        chance = min(held[card], _ALMOST_SURE)
        if chance == 0.0 or held[card] == 1.0:
            continue
        others = max(size - chance, 1e-9)
        mean_pull = max(all_pull - chance * pull[card], 0.0) / others
        mean_fit = max(all_fit - chance * fit[card], 0.0) / others
        rest = max(size - 1, 0.0)
        if_held = (idle + fit[card] + rest * mean_fit) / (idle + pull[card] + rest * mean_pull)
        if_not = (idle + size * mean_fit) / (idle + size * mean_pull)
        odds = chance / (1 - chance) * if_held / if_not * doubt[card]
        # The model is rough, so old certainty fades toward a small chance.
        fade = reading[FORGET] * hidden[card]
        held[card] = (1 - fade) * odds / (1 + odds) + fade * size / len(deck)


@compiled
def _lose_one(game: Ints, deck: Ints, reading: Floats, held: Floats, distaste: Floats) -> None:
    """An exchange drops one card, likelier a far one."""
    size = total = 0.0
    for card in range(len(deck)):
        distaste[card] = reading[KEEP_NEAR] ** plan(stacks_of(game), deck[card], game[STANDING])[0]
        size += held[card]
        total += held[card] * distaste[card]
    for card in range(len(deck)):
        others = max(total - held[card] * distaste[card], 0.0) / max(size - held[card], 1e-9)
        held[card] *= 1 - distaste[card] / (distaste[card] + max(size - 1, 0.0) * others)


@compiled
def _swap(turn: Ints, thinker: int, players: int, held: Floats, hidden: Floats) -> None:
    seat, left, drawn = turn[SEAT], turn[LEFT], turn[DRAWN]
    for card in (left, drawn):
        if card >= 0:
            hidden[card] = 0.0
            for other in range(players):
                held[other, card] = 0.0
    if seat == thinker:
        return
    _rescale(held[seat], turn[HAND_SIZE] - (drawn != NOTHING))
    if drawn >= 0:  # It is one that the thinker put under the pile.
        held[seat, drawn] = hidden[drawn] = 1.0
    elif drawn == SECRET:
        total = 1e-9
        for card in range(len(hidden)):
            total += hidden[card] * _in_the_pile(held, card, players)
        for card in range(len(hidden)):
            share = hidden[card] * _in_the_pile(held, card, players) / total
            held[seat, card] = min(held[seat, card] + share, 1.0)


@compiled
def _in_the_pile(held: Floats, card: int, players: int) -> float:
    chance = 1.0
    for seat in range(players):
        chance *= 1 - held[seat, card]
    return max(chance, 1e-6)


@compiled
def _rescale(held: Floats, size: int) -> None:
    """Multiplies all odds alike until the chances add up to the hand's size."""
    for _ in range(6):
        total = slope = 1e-12
        for card in range(len(held)):
            total += held[card]
            slope += held[card] * (1 - held[card])
        if size > 0 and abs(size - total) < 1e-3:
            return
        step = min(max((size - total) / slope, -1.0), 1.0)
        factor = 1 + step if step > 0 else 1 / (1 - step)
        for card in range(len(held)):
            scaled = held[card] * factor
            held[card] = scaled / (scaled + 1 - held[card]) if size > 0 else 0.0
