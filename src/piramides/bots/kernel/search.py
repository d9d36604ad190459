"""Trying moves in sampled worlds."""

from piramides.bots.kernel.compiler import (
    Dice,
    Floats,
    Ints,
    below,
    compiled,
    entry_point,
    fraction,
    roll,
)
from piramides.bots.kernel.game import (
    CHANGING,
    HANDS,
    NO_MOVE,
    NOBODY,
    PILE,
    PILE_END,
    PLAYERS,
    SIZE,
    WINNER,
    copy,
    play,
)
from piramides.bots.kernel.playouts import play_out, strength

UNKNOWN = -2
"""In a hand or the pile, a card that the thinker cannot name."""


@entry_point
def deal(known: Ints, unseen: Ints, held: Floats, world: Ints, spare: Ints, dice: Dice) -> None:
    """Fill a world's unknown places, so that each seat holds each card about as often as `held`."""
    copy(known, world, PILE + known[PILE_END])
    left = len(unseen)
    for n in range(left):
        other = below(dice, n + 1)
        spare[n] = spare[other]
        spare[other] = unseen[n]
    first = below(dice, known[PLAYERS])
    for turn in range(known[PLAYERS]):
        left = _deal_a_hand(world, (first + turn) % known[PLAYERS], held, spare, left, dice)
    for place in range(PILE, PILE + known[PILE_END]):
        if world[place] == UNKNOWN:
            left -= 1
            world[place] = spare[left]


@compiled
def _deal_a_hand(world: Ints, seat: int, held: Floats, spare: Ints, left: int, dice: Dice) -> int:
    """Systematic sampling: lay the chances end to end, and take cards at even steps along them."""
    hand, wanted, total = HANDS + 3 * seat, 0, 0.0
    while wanted < 3 and world[hand + wanted] == UNKNOWN:
        wanted += 1
    if wanted == 0:
        return left
    for n in range(left):
        total += held[seat, spare[n] >> 16]
    stride = total / wanted
    due, n = fraction(dice) * stride, left - 1
    for slot in range(wanted):
        while n >= 0 and due >= held[seat, spare[n] >> 16]:
            due -= held[seat, spare[n] >> 16]
            n -= 1
        taken = max(n, 0)
        due += stride - held[seat, spare[taken] >> 16]
        left -= 1
        world[hand + slot], spare[taken] = spare[taken], spare[left]
        due, n = max(due, 0.0), n - 1
    return left


@entry_point
def try_moves(
    known: Ints,
    unseen: Ints,
    held: Floats,
    thinker: int,
    moves: Ints,
    worlds: int,
    goals_left: Floats,
    style: Floats,
    chances: Floats,
    scratch: Ints,
    dice: Dice,
) -> None:
    """Adds each seat's chance after each move, in each world. The moves share worlds and luck."""
    world, game, spare = scratch[:SIZE], scratch[SIZE : 2 * SIZE], scratch[2 * SIZE :]
    luck = dice[1:]
    for _ in range(worlds):
        deal(known, unseen, held, world, spare, dice)
        copy(world, game, PILE + world[PILE_END])
        seed = roll(dice) << 24 ^ roll(dice)
        for n in range(len(moves)):
            copy(world, game, CHANGING)
            if moves[n] != NO_MOVE:
                play(game, moves[n])
            luck[0] = seed
            play_out(game, thinker, goals_left, style, luck)
            _add_chances(game, goals_left, style, chances[n], chances[len(moves)])


@compiled
def _add_chances(
    game: Ints, goals_left: Floats, style: Floats, sums: Floats, spare: Floats
) -> None:
    if game[WINNER] != NOBODY:
        sums[game[WINNER]] += 1.0
        return
    total = 0.0
    for seat in range(game[PLAYERS]):
        spare[seat] = strength(game, seat, goals_left, style)
        total += spare[seat]
    for seat in range(game[PLAYERS]):
        sums[seat] += spare[seat] / total
