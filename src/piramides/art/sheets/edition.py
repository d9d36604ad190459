"""What to print, and how."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from piramides.art.palette import INK, PAINTS, STANDARD, WHITE, Palette
from piramides.locales import Language, Words
from piramides.rules import STANDARD_DECK, Colour, Deck, Rules, SetupError

Paper = Literal["a4", "letter"]
PyramidSize = Literal["normal", "double", "none"]

_PALE_GREYS = {
    "black": ("#a9a9b1", "#7d7d88"),
    "white": (WHITE, WHITE),
    "clear": (WHITE, "#cfe3ea"),
}
"""The face and shade, when saving ink, of the paints whose usual tints would look alike."""


@dataclass(frozen=True)
class Edition:
    """The options of a print-and-play PDF. Raises `SetupError` for an invalid recolouring."""

    deck: Deck = STANDARD_DECK
    rules: Rules = field(default_factory=Rules)
    language: Language = "en"
    paper: Paper = "a4"
    backs: bool = False
    save_ink: bool = False
    pyramids: PyramidSize = "normal"
    recolouring: Mapping[Colour, str] = field(default_factory=dict)
    """The name in `PAINTS` that replaces each colour, to match another set of pyramids."""

    images: Mapping[str, bytes] = field(default_factory=dict)
    """The user's own images, as JPEG, by the `picture` of their cards."""

    def __post_init__(self) -> None:
        names = [self.paint_name(colour) for colour in Colour]
        for name in names:
            if name not in PAINTS:
                known = [self.words(f"colour.{paint}") for paint in PAINTS]
                raise SetupError("unknown_paint", text=name, colours=known)
            if names.count(name) > 1:
                raise SetupError("repeated_paint", colour=self.words(f"colour.{name}"))

    @property
    def words(self) -> Words:
        return Words(self.language)

    def paint_name(self, colour: Colour) -> str:
        return self.recolouring.get(colour, colour.value)

    @cached_property
    def palette(self) -> Palette:
        """The paint of each colour, after recolouring and saving ink.

        A colour keeps its pip whatever paint it gets, so the five shapes always differ.
        """
        palette = {}
        for colour, usual in STANDARD.items():
            paint = replace(PAINTS[self.paint_name(colour)], pip=usual.pip)
            if self.save_ink:
                face, shade = _PALE_GREYS.get(self.paint_name(colour), (paint.wash, paint.tint))
                edge = INK if paint.edge == WHITE else paint.edge
                paint = replace(paint, face=face, shade=shade, wash=WHITE, ink=INK, edge=edge)
            palette[colour] = paint
        return palette
