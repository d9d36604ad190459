"""The towers, in three words.

Pyramids are numbered 0 to 14, small ones first, and a set of them is a mask. One word holds what is
under each pyramid and one what is on it, in four bits each; the third is the mask of tops.
"""

from piramides.bots.kernel.compiler import compiled, count

Stacks = tuple[int, int, int]

NONE = 15
"""Under a pyramid, the table. On one, nothing."""

ALL = 0x7FFF
TABLE = 1 << NONE


@compiled
def _with(word: int, piece: int, value: int) -> int:
    return (word & ~(15 << 4 * piece)) | (value << 4 * piece)


@compiled
def under(stacks: Stacks, piece: int) -> int:
    return (stacks[0] >> 4 * piece) & 15


@compiled
def on(stacks: Stacks, piece: int) -> int:
    return (stacks[1] >> 4 * piece) & 15


@compiled
def at_least_as_large(piece: int) -> int:
    return ALL if piece < 5 else 0x7FE0 if piece < 10 else 0x7C00


@compiled
def at_most_as_large(piece: int) -> int:
    return 0x1F if piece < 5 else 0x3FF if piece < 10 else ALL


@compiled
def cover(stacks: Stacks, piece: int) -> int:
    """All that stands on the pyramid."""
    mask = 0
    piece = on(stacks, piece)
    while piece != NONE:
        mask |= 1 << piece
        piece = on(stacks, piece)
    return mask


@compiled
def may_lift(stacks: Stacks, piece: int, locked: int, by_unit: int) -> bool:
    lifted = cover(stacks, piece) | 1 << piece
    is_free = lifted != locked if by_unit else lifted & locked == 0
    return is_free and (count(lifted) == 1 or count(lifted) == 3)


@compiled
def landings(stacks: Stacks, piece: int) -> int:
    others = stacks[2] & at_least_as_large(piece) & ~(cover(stacks, piece) | 1 << piece)
    return others if under(stacks, piece) == NONE else others | TABLE


@compiled
def moved(stacks: Stacks, piece: int, onto: int) -> Stacks:
    unders, ons, tops = stacks
    left = under(stacks, piece)
    if left != NONE:
        ons, tops = _with(ons, left, NONE), tops | 1 << left
    if onto != NONE:
        ons, tops = _with(ons, onto, piece), tops & ~(1 << onto)
    return _with(unders, piece, onto), ons, tops


@compiled
def taken_apart(stacks: Stacks, piece: int) -> Stacks:
    unders, ons, tops = stacks
    while under(stacks, piece) != NONE:
        piece = under(stacks, piece)
    while piece != NONE:
        unders, ons, tops = _with(unders, piece, NONE), _with(ons, piece, NONE), tops | 1 << piece
        piece = on(stacks, piece)
    return unders, ons, tops
