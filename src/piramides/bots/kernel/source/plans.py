"""Heuristics for how many moves a figure needs, and which to make first. They are not rules."""

from piramides.bots.kernel.layout import NO_MOVE, NONE
from piramides.bots.kernel.source.compiler import compiled, inlined, popcount
from piramides.bots.kernel.source.game import figure
from piramides.bots.kernel.source.stacks import Stacks, on, pieces_above, under

TOP_UP = -2
"""A step that means: put any pyramid on the figure's top, so that its upper two lift as a trio."""


@inlined
def _moves_to_clear(mask: int) -> int:
    """Count the moves that take off the pyramids in the bitmask, three at a time if possible."""
    return popcount(mask) - 2 * (popcount(mask) // 3)


@inlined
def _uncover(stacks: Stacks, piece: int) -> int:
    """Return the next move that uncovers the pyramid.

    It puts the tower's top on the table, or its top three if at least three must go.
    """
    top, height = piece, 0
    while on(stacks, top) != NONE:
        top, height = on(stacks, top), height + 1
    return (under(stacks, under(stacks, top)) if height >= 3 else top) | NONE << 4


@compiled
def plan(stacks: Stacks, card: int, standing: int) -> tuple[int, int]:
    """Estimate how many moves the card's figure needs, and return that with the first of them.

    The first may be `TOP_UP`, or `NO_MOVE` if any move will do. The lock may forbid it.
    """
    bottom, middle, top = figure(card)
    on_bottom, on_middle, on_top = (
        pieces_above(stacks, bottom),
        pieces_above(stacks, middle),
        pieces_above(stacks, top),
    )
    lower_join, upper_join = on(stacks, bottom) == middle, on(stacks, middle) == top
    top_lifts = popcount(on_top) == 0 or popcount(on_top) == 2

    if lower_join and upper_join:
        if standing:
            return 1, NO_MOVE
        if top_lifts or popcount(on_middle) == 2:
            return 2, (top if top_lifts else middle) | NONE << 4
        return 2 + _moves_to_clear(on_top), _uncover(stacks, top)

    if lower_join:
        if (on_top >> middle) & 1:  # The top is under the other two, so they must come off.
            return 2 + _moves_to_clear(on_top), _uncover(stacks, top)
        if not top_lifts and not (on_middle >> top) & 1:
            return 1 + _moves_to_clear(on_middle) + _moves_to_clear(on_top), _uncover(stacks, top)
        if on_middle:
            return 1 + _moves_to_clear(on_middle), _uncover(stacks, middle)
        return 1, top | middle << 4

    is_apart = not ((on_middle >> bottom) & 1 or (on_bottom >> middle) & 1)
    if upper_join and is_apart and popcount(on_middle) <= 3:
        distance = 1 + (popcount(on_middle) != 2) + _moves_to_clear(on_bottom)
        if on_bottom:
            return distance, _uncover(stacks, bottom)
        if popcount(on_middle) == 2:
            return 1, middle | bottom << 4
        return distance, TOP_UP if popcount(on_middle) == 1 else _uncover(stacks, top)

    # Uncover all three pyramids before joining any, since a join shows opponents the plan.
    if on_bottom == 0 and on_middle == 0 and (top_lifts or on_top == 1 << middle):
        return 2, middle | bottom << 4
    in_the_way = (on_bottom | on_middle | on_top) & ~(1 << middle if is_apart else 0)
    distance = 2 + min(
        popcount(in_the_way),
        _moves_to_clear(on_bottom) + _moves_to_clear(on_middle) + _moves_to_clear(on_top),
    )
    return distance, _uncover(stacks, bottom if on_bottom else middle if on_middle else top)
