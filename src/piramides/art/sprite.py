"""All the drawings in one file, for the page to refer to by id."""

from functools import cache

from piramides.art import pyramid
from piramides.art.avatar import AVATARS, BOT_AVATAR, RIVALS, avatar, crown
from piramides.art.illustrations import illustrations
from piramides.art.palette import repaintable
from piramides.art.picture import picture
from piramides.art.solid import GRADIENTS, solid
from piramides.rules import STANDARD_DECK, Colour, Piece, Size


@cache
def sprite() -> str:
    """Return an SVG sprite sheet, with ids such as `piece-r3` and `picture-bee`."""
    rules = illustrations("currentColor", draw=lambda piece: f'<use href="#piece-{piece}"/>')
    drawings = {
        **{f"piece-{piece}": solid(piece) for piece in Piece},
        **{f"outline-{size}": f'<path d="{pyramid.outline(size)}"/>' for size in Size},
        **{f"badge-{colour}": pyramid.badge(repaintable(colour)) for colour in Colour},
        **{f"picture-{card}": picture(card.id) for card in STANDARD_DECK},
        **{f"avatar-{name}": avatar(name) for name in (*AVATARS, BOT_AVATAR, *RIVALS)},
        "crown": crown(),
        **{f"rule-{name}": drawing for name, drawing in rules.items()},
        "padlock": pyramid.padlock("currentColor"),
    }
    groups = "".join(f'<g id="{name}">{drawing}</g>' for name, drawing in drawings.items())
    return pyramid.document(f"<defs>{GRADIENTS}{groups}</defs>", 0, 0)
