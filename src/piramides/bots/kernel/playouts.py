"""Imagined games: quick players who build and block, and a guess at who then wins."""

import math

from piramides.bots.kernel.compiler import Dice, Floats, Ints, any_of, compiled, fraction, roll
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

# Places in the array of `Style`, which says what they mean.
DEPTH, BLOCK_SEEN, BLOCK_UNSEEN, OWN_BLOCK, HOPELESS, WHIM, GREED, LEAD, TEMPO = range(9)


@compiled
def play_out(game: Ints, thinker: int, goals_left: Floats, style: Floats, dice: Dice) -> None:
    seed = dice[0]
    for turn in range(int(style[DEPTH]) + 2 * game[PLAYERS]):
        if game[WINNER] != NOBODY:
            break
        # Each turn has its own dice, so two playouts that part ways still share their luck.
        dice[0] = seed + dice.dtype.type(turn << 40)
        play(game, _with_its_goal(game, _choose(game, thinker, goals_left, style, dice)))


@compiled
def _choose(game: Ints, thinker: int, goals_left: Floats, style: Floats, dice: Dice) -> int:
    stacks, seat, bits = stacks_of(game), game[TURN], roll(dice)
    best, least, farthest, most = NO_MOVE, 99.0, 0, 0
    for slot in range(3):
        card = game[HANDS + 3 * seat + slot]
        if card == NO_CARD:
            continue
        left, step = plan(stacks, card, game[STANDING])
        if left > most:
            farthest, most = slot, left
        if step == TOP_UP:
            step = _anything_onto(game, figure(card)[2], 1 << figure(card)[0], dice)
        elif step == NO_MOVE:
            step = _any_move(game, dice)
        if step == NO_MOVE or not may_lift(stacks, step & 15, game[LOCKED], game[BY_UNIT]):
            continue
        if left == 1:
            return step
        cost = left + style[GREED] * goals_left[with_card(game[WON + seat], card)]
        cost += style[WHIM] * ((bits >> 8 * slot) & 255) / 255
        if cost < least:
            best, least = step, cost

    block = _block(game, style[OWN_BLOCK] if seat == thinker else style[BLOCK_SEEN], style, dice)
    if block != NO_MOVE:
        return block
    may_exchange = most > 0 and game[PILE_TOP] < game[PILE_END]
    if may_exchange and (best == NO_MOVE or most >= style[HOPELESS]):
        return PASS | (farthest + 1) << 8
    return best if best != NO_MOVE else _any_move(game, dice)


@compiled
def _block(game: Ints, when_seen: float, style: Floats, dice: Dice) -> int:
    """Players cannot see each other's cards, so they notice mostly what was just built."""
    rival = game[TURN] + 1 if game[TURN] + 1 < game[PLAYERS] else 0
    stacks, last, luck = stacks_of(game), game[LAST_MOVE + rival], fraction(dice)
    if luck >= when_seen:
        return NO_MOVE
    for slot in range(3):
        card = game[HANDS + 3 * rival + slot]
        if card == NO_CARD:
            continue
        left, step = plan(stacks, card, game[STANDING])
        bottom, middle, _ = figure(card)
        is_seen = last == middle | bottom << 4
        if left == 1 and step >= 0 and (is_seen or luck < style[BLOCK_UNSEEN]):
            finisher, landing = step & 15, step >> 4
            block = _anything_onto(game, landing, 1 << finisher, dice)
            if block != NO_MOVE:
                return block
            elsewhere = landings(stacks, finisher) & ~(1 << landing)
            if elsewhere and may_lift(stacks, finisher, game[LOCKED], game[BY_UNIT]):
                return finisher | any_of(elsewhere, dice) << 4
    return NO_MOVE


@compiled
def _anything_onto(game: Ints, onto: int, spared: int, dice: Dice) -> int:
    fitting = game[TOPS] & at_most_as_large(onto) & ~(game[LOCKED] | spared | 1 << onto)
    return any_of(fitting, dice) | onto << 4 if fitting else NO_MOVE


@compiled
def _any_move(game: Ints, dice: Dice) -> int:
    pieces = liftable(game)
    while pieces:
        piece = any_of(pieces, dice)
        pieces &= ~(1 << piece)
        places = landings(stacks_of(game), piece)
        if places:
            return piece | any_of(places, dice) << 4
    return PASS


@compiled
def _with_its_goal(game: Ints, move: int) -> int:
    if move & 15 != NONE:
        after = moved(stacks_of(game), move & 15, move >> 4)
        for slot in range(3):
            if scores(after, move & 15, game[HANDS + 3 * game[TURN] + slot], game[STANDING]):
                return move | (slot + 1) << 8
    return move


@compiled
def strength(game: Ints, seat: int, goals_left: Floats, style: Floats) -> float:
    """In an unfinished game, a seat's chance is its share of these."""
    won, promise = game[WON + seat], 0.0
    for slot in range(3):
        card = game[HANDS + 3 * seat + slot]
        if card != NO_CARD:
            gain = goals_left[won] - goals_left[with_card(won, card)]
            promise += gain / (1 << plan(stacks_of(game), card, game[STANDING])[0])
    return math.exp(style[LEAD] * (style[TEMPO] * promise - goals_left[won]))
