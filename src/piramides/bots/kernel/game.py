"""The rules, on a game stored as one array of 64-bit integers.

The constants below are indices into that array. A card is packed into one integer: from the lowest
bit, its bottom, middle, top and frame in four bits each, then its index in the deck. So is a move:
the pyramid and its landing in four bits each, then 0 if it uses no card, or else the card's slot in
the hand plus one.
"""

from piramides.bots.kernel.compiler import (
    Ints,
    RngState,
    compiled,
    entry_point,
    lowest_set_bit,
    random_below,
)
from piramides.bots.kernel.stacks import (
    NONE,
    Stacks,
    landings,
    may_lift,
    moved,
    on,
    pieces_above,
    taken_apart,
    under,
)

PIECE_UNDER, PIECE_ON, TOPS, LOCKED, TURN, WINNER, PILE_TOP, PILE_END = range(8)
HANDS = 8
"""Where the hands start. Each seat has three slots."""

WON = HANDS + 15
"""Where the shown cards start. Each seat has one integer, with a two-bit count for each frame."""

LAST_MOVE = WON + 5
MUTABLE_END = LAST_MOVE + 5
"""Copying the entries before this index restores a game, since the pile is only appended to."""

PLAYERS, STANDING, BY_UNIT, FOUR_COLOURS, GOALS = range(MUTABLE_END, MUTABLE_END + 5)
PILE = MUTABLE_END + 5
PILE_INDEX_MASK = 511
"""The pile is a ring buffer, and this mask wraps an index into it."""

SIZE = PILE + PILE_INDEX_MASK + 1

NO_CARD = NO_MOVE = NOBODY = -1
PASS = NONE | NONE << 4
"""The move that lifts no pyramid. With a hand slot added, it is an exchange."""

MAX_MOVES = 512


@compiled
def stacks_of(game: Ints) -> Stacks:
    return game[PIECE_UNDER], game[PIECE_ON], game[TOPS]


@compiled
def figure(card: int) -> tuple[int, int, int]:
    """Unpack a card's bottom, middle and top pyramids."""
    return card & 15, (card >> 4) & 15, (card >> 8) & 15


@compiled
def with_card(won: int, card: int) -> int:
    """Add a card to a seat's packed counts of shown cards."""
    return won + (1 << 2 * ((card >> 12) & 15))


@compiled
def stands(stacks: Stacks, card: int) -> bool:
    """Whether the card's figure is part of some tower."""
    bottom, middle, top = figure(card)
    return on(stacks, bottom) == middle and on(stacks, middle) == top


@compiled
def scores(after: Stacks, piece: int, card: int, standing: int) -> bool:
    """Whether the move of this pyramid, which left these stacks, scores the card."""
    _, middle, top = figure(card)
    return card != NO_CARD and stands(after, card) and (standing != 0 or piece in (middle, top))


@compiled
def wins(game: Ints, won: int) -> bool:
    """Whether a seat with these shown cards has won."""
    total = frames = 0
    for frame in range(5):
        cards = (won >> 2 * frame) & 3
        if cards == 3:
            return True
        total, frames = total + cards, frames + (cards > 0)
    return bool(total >= game[GOALS] or (frames == 4 and game[FOUR_COLOURS] != 0))


@compiled
def liftable(game: Ints) -> int:
    """Return the bitmask of the pyramids that may be lifted, alone or as the base of a trio."""
    stacks, tops, mask = stacks_of(game), game[TOPS], 0
    while tops:
        top = lowest_set_bit(tops)
        tops &= tops - 1
        for piece in (top, under(stacks, under(stacks, top))):
            if piece != NONE and may_lift(stacks, piece, game[LOCKED], game[BY_UNIT]):
                mask |= 1 << piece
    return mask


@entry_point
def legal_moves(game: Ints, moves: Ints) -> int:
    """Write the legal moves into `moves`, and return how many there are."""
    if game[WINNER] != NOBODY:
        return 0
    stacks, hand, total = stacks_of(game), HANDS + 3 * game[TURN], 0
    pieces = liftable(game)
    while pieces:
        piece = lowest_set_bit(pieces)
        pieces &= pieces - 1
        may_score = _landings_that_may_score(game, piece)
        places = landings(stacks, piece)
        while places:
            onto = lowest_set_bit(places)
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
    """Return a bitmask of the landings worth testing for a goal, so that the rest are skipped."""
    if game[STANDING]:
        return -1
    mask = 0
    for slot in range(3):
        bottom, middle, top = figure(game[HANDS + 3 * game[TURN] + slot])
        mask |= (piece == middle) << bottom | (piece == top) << middle
    return mask


@entry_point
def play(game: Ints, move: int) -> None:
    """Apply a legal move to the game, in place."""
    seat, piece, slot = game[TURN], move & 15, (move >> 8) - 1
    game[LOCKED], game[LAST_MOVE + seat] = 0, move
    card = _draw_in_place_of(game, HANDS + 3 * seat + slot) if slot >= 0 else NO_CARD
    if piece != NONE:
        stacks = moved(stacks_of(game), piece, (move >> 4) & 15)
        game[LOCKED] = pieces_above(stacks, piece) | 1 << piece
        if card != NO_CARD:
            stacks = taken_apart(stacks, card & 15)
            game[WON + seat] = with_card(game[WON + seat], card)
            if wins(game, game[WON + seat]):
                game[WINNER] = seat
        game[PIECE_UNDER], game[PIECE_ON], game[TOPS] = stacks
    elif card != NO_CARD:
        game[PILE + (game[PILE_END] & PILE_INDEX_MASK)] = card
        game[PILE_END] += 1
    game[TURN] = seat + 1 if seat + 1 < game[PLAYERS] else 0


@compiled
def _draw_in_place_of(game: Ints, place: int) -> int:
    """Return the card at that index of the game, and refill its slot from the pile."""
    card: int = game[place]
    game[place] = NO_CARD
    if game[PILE_TOP] < game[PILE_END]:
        game[place] = game[PILE + (game[PILE_TOP] & PILE_INDEX_MASK)]
        game[PILE_TOP] += 1
    return card


@compiled
def copy(source: Ints, target: Ints, length: int) -> None:
    for index in range(length):
        target[index] = source[index]


@entry_point
def play_at_random(
    start: Ints, game: Ints, moves: Ints, games: int, turns: int, rng: RngState
) -> int:
    """Play random games to measure speed, and return the number of moves made."""
    made = 0
    for _ in range(games):
        copy(start, game, SIZE)
        for _ in range(turns):
            total = legal_moves(game, moves)
            if total == 0:
                break
            play(game, moves[random_below(rng, total)])
            made += 1
    return made
