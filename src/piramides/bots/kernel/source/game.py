"""The rules."""

from piramides.bots.kernel.layout import (
    MAX_MOVES,
    NO_CARD,
    NO_LIMIT,
    NOBODY,
    NONE,
    PASS,
    PILE_SLOTS,
    SLOTS,
    Game,
    Play,
)
from piramides.bots.kernel.source.compiler import (
    Ints,
    compiled,
    inlined,
    lowest_set_bit,
    popcount,
    random_below,
)
from piramides.bots.kernel.source.stacks import (
    TABLE,
    Stacks,
    landings,
    lifted_with,
    moved,
    on,
    taken_apart,
    top_of,
    under,
)


@inlined
def stacks_of(game: Game) -> Stacks:
    return game.under, game.on, game.tops


@inlined
def figure(card: int) -> tuple[int, int, int]:
    """Unpack a card's bottom, middle and top pyramids."""
    return card & 15, (card >> 4) & 15, (card >> 8) & 15


@inlined
def with_card(won: int, card: int) -> int:
    """Add a card to a seat's packed counts of shown cards."""
    return won + (1 << 2 * ((card >> 12) & 15))


@inlined
def cards_shown(game: Game, seat: int) -> int:
    return popcount(game.won[seat]) + popcount(game.won[seat] & 0b10_10_10_10_10)


@inlined
def turns_for(game: Game, seat: int) -> int:
    """Count the turns that a seat has left under a limit, with the one under way."""
    wait = (seat - game.turn + game.players) % game.players
    return int((game.turns_left - wait + game.players - 1) // game.players)


@inlined
def stands(stacks: Stacks, card: int) -> bool:
    """Whether the card's figure is part of some tower."""
    bottom, middle, top = figure(card)
    return (on(stacks, bottom) == middle) & (on(stacks, middle) == top)


@inlined
def scores(after: Stacks, piece: int, card: int, standing: int) -> bool:
    """Whether the move of this pyramid, which left these stacks, scores the card."""
    _, middle, top = figure(card)
    is_formed = (standing != 0) | (piece == middle) | (piece == top)
    return stands(after, card) & is_formed & (card != NO_CARD)


@inlined
def wins(game: Game, won: int) -> bool:
    """Whether a seat with these shown cards has won."""
    total = frames = 0
    for frame in range(5):
        cards = (won >> 2 * frame) & 3
        if cards == 3:
            return True
        total, frames = total + cards, frames + (cards > 0)
    return bool(total >= game.goals or (frames == 4 and game.four_colours != 0))


@inlined
def _liftable_in_tower(game: Game, top: int) -> int:
    """Return the bitmask of a tower's top and of the base of its top trio, if they are not locked.

    A tower of under three has no trio, and may set the table's bit instead.
    """
    second = under(stacks_of(game), top)
    base = under(stacks_of(game), second)
    locked, trio = game.locked, 1 << top | 1 << second | 1 << base
    if game.by_unit:
        return int((locked != 1 << top) << top | (locked != trio) << base)
    return int((locked & 1 << top == 0) << top | (locked & trio == 0) << base)


@inlined
def liftable(game: Game) -> int:
    """Return the bitmask of the pyramids that may be lifted, alone or as the base of a trio."""
    tops, mask = game.tops, 0
    while tops:
        mask |= _liftable_in_tower(game, lowest_set_bit(tops))
        tops &= tops - 1
    return mask & ~TABLE


@inlined
def may_lift(game: Game, piece: int) -> bool:
    return (_liftable_in_tower(game, top_of(stacks_of(game), piece)) >> piece) & 1 != 0


@compiled
def legal_moves(game: Game, moves: Ints) -> int:
    """Write the legal moves into `moves`, and return how many there are."""
    if game.winner != NOBODY:
        return 0
    stacks, hand, total = stacks_of(game), game.hands[game.turn], 0
    pieces, finishers = liftable(game), _pieces_that_may_score(game)
    while pieces:
        piece = lowest_set_bit(pieces)
        pieces &= pieces - 1
        places = landings(stacks, piece)
        if (finishers >> piece) & 1:
            total = _add_moves_with_goals(game, piece, places, moves, total)
        else:
            total = _add_moves(piece, places, moves, total)
    for slot in range(SLOTS):
        moves[total] = PASS | (slot + 1) << 8
        total += (game.pile_top < game.pile_end) & (hand[slot] != NO_CARD)
    if total == 0:
        moves[0] = PASS
    return max(total, 1)


@inlined
def _add_moves(piece: int, places: int, moves: Ints, total: int) -> int:
    """Write a move for each landing. Writing four at a time, even past the end, saves branches."""
    end = total + popcount(places)
    while places:
        for n in range(4):
            moves[(total + n) & (MAX_MOVES - 1)] = piece | lowest_set_bit(places | 1 << 16) << 4
            places &= places - 1
        total += 4
    return end


@inlined
def _add_moves_with_goals(game: Game, piece: int, places: int, moves: Ints, total: int) -> int:
    """Like `_add_moves`, but list a move that scores once for each card that it could show."""
    while places:
        onto = lowest_set_bit(places)
        places &= places - 1
        after, before = moved(stacks_of(game), piece, onto), total
        for slot in range(SLOTS):
            if scores(after, piece, game.hands[game.turn, slot], game.standing):
                moves[total] = piece | onto << 4 | (slot + 1) << 8
                total += 1
        if total == before:
            moves[total] = piece | onto << 4
            total += 1
    return total


@inlined
def _pieces_that_may_score(game: Game) -> int:
    """Return a bitmask of the pyramids worth testing for a goal: those one join from a figure."""
    stacks, mask = stacks_of(game), 0
    for slot in range(SLOTS):
        bottom, middle, top = figure(game.hands[game.turn, slot])
        has_lower, has_upper = on(stacks, bottom) == middle, on(stacks, middle) == top
        mask |= has_lower << top | has_upper << middle | -(has_lower & has_upper & game.standing)
    return mask


@compiled
def play(game: Game, move: int) -> None:
    """Apply a legal move to the game, in place."""
    seat, piece, slot = game.turn, move & 15, (move >> 8) - 1
    game.locked, game.last_move[seat] = 0, move
    card = _draw_in_place_of(game, seat, slot) if slot >= 0 else NO_CARD
    if piece != NONE:
        move_pyramids(game, move, card)
        if card != NO_CARD:
            game.won[seat] = with_card(game.won[seat], card)
            if wins(game, game.won[seat]):
                game.winner = seat
    elif card != NO_CARD:
        game.pile[game.pile_end & (PILE_SLOTS - 1)] = card
        game.pile_end += 1
    if game.turns_left != NO_LIMIT:
        _count_the_turn(game, seat)
    game.turn = next_seat(game)


@compiled
def _count_the_turn(game: Game, seat: int) -> None:
    """Note who now leads. If no turn is left, the leader wins."""
    if cards_shown(game, seat) > (0 if game.leader == NOBODY else cards_shown(game, game.leader)):
        game.leader = seat
    game.turns_left = max(game.turns_left - 1, 0)
    if game.turns_left == 0 and game.winner == NOBODY:
        game.winner = game.leader


@inlined
def move_pyramids(game: Game, move: int, goal: int) -> None:
    """Move and lock the pyramids. Unless the goal is `NO_CARD`, take its tower apart."""
    stacks = moved(stacks_of(game), move & 15, (move >> 4) & 15)
    game.locked = lifted_with(stacks, move & 15)
    game.under, game.on, game.tops = stacks if goal == NO_CARD else taken_apart(stacks, goal & 15)


@inlined
def next_seat(game: Game) -> int:
    return game.turn + 1 if game.turn + 1 < game.players else 0


@inlined
def _draw_in_place_of(game: Game, seat: int, slot: int) -> int:
    """Return the card in that slot, and refill the slot from the pile."""
    card: int = game.hands[seat, slot]
    game.hands[seat, slot] = NO_CARD
    if game.pile_top < game.pile_end:
        game.hands[seat, slot] = game.pile[game.pile_top & (PILE_SLOTS - 1)]
        game.pile_top += 1
    return card


@compiled
def restore(game: Game, earlier: Game) -> None:
    """Undo a short playout. The pile's slots need no undoing, since it is only appended to."""
    game.under, game.on, game.tops, game.locked = (
        earlier.under,
        earlier.on,
        earlier.tops,
        earlier.locked,
    )
    game.turn, game.winner = earlier.turn, earlier.winner
    game.turns_left, game.leader = earlier.turns_left, earlier.leader
    game.pile_top, game.pile_end = earlier.pile_top, earlier.pile_end
    for seat in range(earlier.players):
        game.won[seat], game.last_move[seat] = earlier.won[seat], earlier.last_move[seat]
        for slot in range(SLOTS):
            game.hands[seat, slot] = earlier.hands[seat, slot]


@compiled
def copy(game: Game, source: Game) -> None:
    restore(game, source)
    game.players, game.standing, game.by_unit = source.players, source.standing, source.by_unit
    game.four_colours, game.goals = source.four_colours, source.goals
    for place in range(source.pile_end):
        game.pile[place] = source.pile[place]


@compiled
def list_moves(job: Play) -> int:
    return legal_moves(job.game, job.moves)


@compiled
def make_move(job: Play) -> int:
    play(job.game, job.move)
    return 0


@compiled
def play_at_random(job: Play) -> int:
    """Play random games to measure speed, and return the number of moves made."""
    game, made = job.copy, 0
    for _ in range(job.random_games):
        copy(game, job.game)
        for _ in range(job.random_turns):
            total = legal_moves(game, job.moves)
            if total == 0:
                break
            play(game, job.moves[random_below(job.rng, total)])
            made += 1
    return made
