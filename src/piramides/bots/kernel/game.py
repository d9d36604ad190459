"""A game as one array of words, and the rules on it.

A card is a word: bottom, middle, top and frame in four bits each, then its place in the deck.
A move is a word: the pyramid, its landing, and one more than the hand's slot that it uses.
"""

from piramides.bots.kernel.compiler import Dice, Ints, below, compiled, entry_point, lowest
from piramides.bots.kernel.stacks import (
    NONE,
    Stacks,
    cover,
    landings,
    may_lift,
    moved,
    on,
    taken_apart,
    under,
)

UNDERS, ONS, TOPS, LOCKED, TURN, WINNER, PILE_TOP, PILE_END = range(8)
HANDS = 8
"""Three slots for each seat."""

WON = HANDS + 15
"""For each seat, its shown cards of each frame, in two bits each."""

LAST_MOVE = WON + 5
CHANGING = LAST_MOVE + 5
"""Copying the words before this one restores a game. The pile is only ever appended to."""

PLAYERS, STANDING, BY_UNIT, FOUR_COLOURS, GOALS = range(CHANGING, CHANGING + 5)
PILE = CHANGING + 5
PILE_RING = 511
SIZE = PILE + PILE_RING + 1

NO_CARD = NO_MOVE = NOBODY = -1
PASS = NONE | NONE << 4
"""With a slot, an exchange."""

MOST_MOVES = 512


@compiled
def stacks_of(game: Ints) -> Stacks:
    return game[UNDERS], game[ONS], game[TOPS]


@compiled
def figure(card: int) -> tuple[int, int, int]:
    return card & 15, (card >> 4) & 15, (card >> 8) & 15


@compiled
def with_card(won: int, card: int) -> int:
    return won + (1 << 2 * ((card >> 12) & 15))


@compiled
def stands(stacks: Stacks, card: int) -> bool:
    bottom, middle, top = figure(card)
    return on(stacks, bottom) == middle and on(stacks, middle) == top


@compiled
def scores(after: Stacks, piece: int, card: int, standing: int) -> bool:
    """Whether the move of this pyramid, which left these stacks, scores the card."""
    _, middle, top = figure(card)
    return card != NO_CARD and stands(after, card) and (standing != 0 or piece in (middle, top))


@compiled
def wins(game: Ints, won: int) -> bool:
    total = frames = 0
    for frame in range(5):
        cards = (won >> 2 * frame) & 3
        if cards == 3:
            return True
        total, frames = total + cards, frames + (cards > 0)
    return bool(total >= game[GOALS] or (frames == 4 and game[FOUR_COLOURS] != 0))


@compiled
def liftable(game: Ints) -> int:
    stacks, tops, mask = stacks_of(game), game[TOPS], 0
    while tops:
        top = lowest(tops)
        tops &= tops - 1
        for piece in (top, under(stacks, under(stacks, top))):
            if piece != NONE and may_lift(stacks, piece, game[LOCKED], game[BY_UNIT]):
                mask |= 1 << piece
    return mask


@entry_point
def legal_moves(game: Ints, moves: Ints) -> int:
    """Writes them to `moves`, and returns how many there are."""
    if game[WINNER] != NOBODY:
        return 0
    stacks, hand, total = stacks_of(game), HANDS + 3 * game[TURN], 0
    pieces = liftable(game)
    while pieces:
        piece = lowest(pieces)
        pieces &= pieces - 1
        may_score = _landings_that_may_score(game, piece)
        places = landings(stacks, piece)
        while places:
            onto = lowest(places)
            places &= places - 1
            move, before = piece | onto << 4, total
            if (may_score >> onto) & 1:
                after = moved(stacks, piece, onto)
                for slot in range(3):
                    if scores(after, piece, game[hand + slot], game[STANDING]):
                        moves[total] = move | (slot + 1) << 8
                        total += 1
            if total == before:
                moves[total] = move
                total += 1
    for slot in range(3):
        if game[PILE_TOP] < game[PILE_END] and game[hand + slot] != NO_CARD:
            moves[total] = PASS | (slot + 1) << 8
            total += 1
    if total == 0:
        moves[0] = PASS
    return max(total, 1)


@compiled
def _landings_that_may_score(game: Ints, piece: int) -> int:
    if game[STANDING]:
        return -1
    mask = 0
    for slot in range(3):
        bottom, middle, top = figure(game[HANDS + 3 * game[TURN] + slot])
        mask |= (piece == middle) << bottom | (piece == top) << middle
    return mask


@entry_point
def play(game: Ints, move: int) -> None:
    seat, piece, slot = game[TURN], move & 15, (move >> 8) - 1
    game[LOCKED], game[LAST_MOVE + seat] = 0, move
    card = _draw_in_place_of(game, HANDS + 3 * seat + slot) if slot >= 0 else NO_CARD
    if piece != NONE:
        stacks = moved(stacks_of(game), piece, (move >> 4) & 15)
        game[LOCKED] = cover(stacks, piece) | 1 << piece
        if card != NO_CARD:
            stacks = taken_apart(stacks, card & 15)
            game[WON + seat] = with_card(game[WON + seat], card)
            if wins(game, game[WON + seat]):
                game[WINNER] = seat
        game[UNDERS], game[ONS], game[TOPS] = stacks
    elif card != NO_CARD:
        game[PILE + (game[PILE_END] & PILE_RING)] = card
        game[PILE_END] += 1
    game[TURN] = seat + 1 if seat + 1 < game[PLAYERS] else 0


@compiled
def _draw_in_place_of(game: Ints, place: int) -> int:
    card: int = game[place]
    game[place] = NO_CARD
    if game[PILE_TOP] < game[PILE_END]:
        game[place] = game[PILE + (game[PILE_TOP] & PILE_RING)]
        game[PILE_TOP] += 1
    return card


@compiled
def copy(source: Ints, target: Ints, words: int) -> None:
    for word in range(words):
        target[word] = source[word]


@entry_point
def play_at_random(start: Ints, game: Ints, moves: Ints, games: int, turns: int, dice: Dice) -> int:
    """For measuring speed. Returns the number of moves made."""
    made = 0
    for _ in range(games):
        copy(start, game, SIZE)
        for _ in range(turns):
            total = legal_moves(game, moves)
            if total == 0:
                break
            play(game, moves[below(dice, total)])
            made += 1
    return made
