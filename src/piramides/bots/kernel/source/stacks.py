"""The towers, as a tuple of a game's `under`, `on` and `tops`."""

from piramides.bots.kernel.layout import NONE
from piramides.bots.kernel.source.compiler import inlined

Stacks = tuple[int, int, int]

ALL = 0x7FFF
TABLE = 1 << NONE


@inlined
def _with_field(packed: int, piece: int, value: int) -> int:
    """Return the packed integer with the pyramid's four-bit field set to the value."""
    return (packed & ~(15 << 4 * piece)) | (value << 4 * piece)


@inlined
def under(stacks: Stacks, piece: int) -> int:
    return (stacks[0] >> 4 * piece) & 15


@inlined
def on(stacks: Stacks, piece: int) -> int:
    return (stacks[1] >> 4 * piece) & 15


@inlined
def at_least_as_large(piece: int) -> int:
    """Return the bitmask of the pyramids of this one's size or larger."""
    return ALL if piece < 5 else 0x7FE0 if piece < 10 else 0x7C00


@inlined
def at_most_as_large(piece: int) -> int:
    """Return the bitmask of the pyramids of this one's size or smaller."""
    return 0x1F if piece < 5 else 0x3FF if piece < 10 else ALL


@inlined
def pieces_above(stacks: Stacks, piece: int) -> int:
    """Return the bitmask of all the pyramids above this one in its tower."""
    mask = 0
    piece = on(stacks, piece)
    while piece != NONE:
        mask |= 1 << piece
        piece = on(stacks, piece)
    return mask


@inlined
def top_of(stacks: Stacks, piece: int) -> int:
    while on(stacks, piece) != NONE:
        piece = on(stacks, piece)
    return piece


@inlined
def lifted_with(stacks: Stacks, piece: int) -> int:
    """Return the bitmask of a pyramid and the two above it, if there are any."""
    second = on(stacks, piece)
    return (1 << piece | 1 << second | 1 << on(stacks, second)) & ~TABLE


@inlined
def landings(stacks: Stacks, piece: int) -> int:
    """Return the bitmask of the places where a lifted pyramid may land, the table included."""
    others = stacks[2] & at_least_as_large(piece) & ~lifted_with(stacks, piece)
    return others | TABLE * (under(stacks, piece) != NONE)


@inlined
def moved(stacks: Stacks, piece: int, onto: int) -> Stacks:
    piece_under, piece_on, tops = stacks
    uncovered = under(stacks, piece)
    if uncovered != NONE:
        piece_on, tops = _with_field(piece_on, uncovered, NONE), tops | 1 << uncovered
    if onto != NONE:
        piece_on, tops = _with_field(piece_on, onto, piece), tops & ~(1 << onto)
    return _with_field(piece_under, piece, onto), piece_on, tops


@inlined
def taken_apart(stacks: Stacks, piece: int) -> Stacks:
    """Return the stacks with each pyramid of this one's tower alone on the table."""
    piece_under, piece_on, tops = stacks
    while under(stacks, piece) != NONE:
        piece = under(stacks, piece)
    while piece != NONE:
        piece_under, piece_on, tops = (
            _with_field(piece_under, piece, NONE),
            _with_field(piece_on, piece, NONE),
            tops | 1 << piece,
        )
        piece = on(stacks, piece)
    return piece_under, piece_on, tops
