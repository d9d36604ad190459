"""How far a figure is, and the next step toward it. These are estimates, not rules."""

from piramides.bots.kernel.compiler import compiled, count
from piramides.bots.kernel.game import NO_MOVE, figure
from piramides.bots.kernel.stacks import NONE, Stacks, cover, on, under

TOP_UP = -2
"""A step: put any pyramid on the figure's top, which turns its upper two into a trio."""


@compiled
def _to_clear(mask: int) -> int:
    """Three come off in one move."""
    return count(mask) - 2 * (count(mask) // 3)


@compiled
def _uncover(stacks: Stacks, piece: int) -> int:
    """The move that takes the top, or if it all must go the top three, off this pyramid."""
    top, height = piece, 0
    while on(stacks, top) != NONE:
        top, height = on(stacks, top), height + 1
    return (under(stacks, under(stacks, top)) if height >= 3 else top) | NONE << 4


@compiled
def plan(stacks: Stacks, card: int, standing: int) -> tuple[int, int]:
    """The moves still needed, and the first of them. The lock may forbid it."""
    bottom, middle, top = figure(card)
    on_bottom, on_middle, on_top = cover(stacks, bottom), cover(stacks, middle), cover(stacks, top)
    lower_join, upper_join = on(stacks, bottom) == middle, on(stacks, middle) == top
    top_lifts = count(on_top) == 0 or count(on_top) == 2

    if lower_join and upper_join:
        if standing:
            return 1, NO_MOVE
        if top_lifts or count(on_middle) == 2:
            return 2, (top if top_lifts else middle) | NONE << 4
        return 2 + _to_clear(on_top), _uncover(stacks, top)

    if lower_join:
        if (on_top >> middle) & 1:  # The top is under the other two, so they must come off.
            return 2 + _to_clear(on_top), _uncover(stacks, top)
        if not top_lifts and not (on_middle >> top) & 1:
            return 1 + _to_clear(on_middle) + _to_clear(on_top), _uncover(stacks, top)
        if on_middle:
            return 1 + _to_clear(on_middle), _uncover(stacks, middle)
        return 1, top | middle << 4

    is_apart = not ((on_middle >> bottom) & 1 or (on_bottom >> middle) & 1)
    if upper_join and is_apart and count(on_middle) <= 3:
        left = 1 + (count(on_middle) != 2) + _to_clear(on_bottom)
        if on_bottom:
            return left, _uncover(stacks, bottom)
        if count(on_middle) == 2:
            return 1, middle | bottom << 4
        return left, TOP_UP if count(on_middle) == 1 else _uncover(stacks, top)

    # The join comes last, since it gives the plan away.
    if on_bottom == 0 and on_middle == 0 and (top_lifts or on_top == 1 << middle):
        return 2, middle | bottom << 4
    in_the_way = (on_bottom | on_middle | on_top) & ~(1 << middle if is_apart else 0)
    left = 2 + min(
        count(in_the_way), _to_clear(on_bottom) + _to_clear(on_middle) + _to_clear(on_top)
    )
    return left, _uncover(stacks, bottom if on_bottom else middle if on_middle else top)
