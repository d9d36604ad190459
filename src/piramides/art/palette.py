"""The colours of the drawings. Each game colour has its own pip shape, for use without hue."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from piramides.rules import Colour

INK = "#2b2b36"
PAPER = "#fffdf7"
WHITE = "#ffffff"


@dataclass(frozen=True, slots=True)
class Paint:
    """How one colour is drawn: a pyramid's lit `face`, its side in `shade`, and its pips."""

    face: str
    shade: str
    wash: str
    """A pale tint, for backgrounds."""

    ink: str
    """The colour of the pips."""

    pip: str
    """The shape of a pip: an SVG path about 12 units wide, centred on the origin."""

    edge: str = WHITE
    """The colour of the outline."""

    @property
    def tint(self) -> str:
        return lightened(self.face)

    def colours(self) -> dict[str, str]:
        return {part: getattr(self, part) for part in ("face", "shade", "wash", "ink", "edge")}


def lightened(colour: str) -> str:
    """Return a `#rrggbb` colour mixed half and half with white."""
    return "#" + bytes((level + 255) // 2 for level in bytes.fromhex(colour[1:])).hex()


Palette = Mapping[Colour, Paint]

_CIRCLE = "M-5.4 0A5.4 5.4 0 0 1 5.4 0A5.4 5.4 0 0 1-5.4 0z"
_DIAMOND = "M0-6.6 5.6 0 0 6.6-5.6 0z"
_TRIANGLE = "M0-6 6.2 5H-6.2z"
_SQUARE = "M-4.7-4.7H4.7V4.7H-4.7z"
_CROSS = "M-1.9-5.8H1.9V-1.9H5.8V1.9H1.9V5.8H-1.9V1.9H-5.8V-1.9H-1.9z"

STANDARD: Palette = {
    Colour.RED: Paint("#e0403f", "#b92d31", "#fde7e3", WHITE, _CIRCLE),
    Colour.YELLOW: Paint("#f8c630", "#dfa416", "#fef4d2", INK, _DIAMOND),
    Colour.GREEN: Paint("#35a866", "#22834c", "#e0f4e5", WHITE, _TRIANGLE),
    Colour.BLUE: Paint("#2f74dc", "#215ab3", "#e3edfd", WHITE, _SQUARE),
    Colour.BLACK: Paint("#3a3a48", "#20202a", "#e9e8ec", WHITE, _CROSS),
}


def repaintable(colour: Colour) -> Paint:
    """Return a standard paint whose colours a page can change, with CSS such as `--face-red`."""
    parts = STANDARD[colour].colours().items()
    return replace(STANDARD[colour], **{name: f"var(--{name}-{colour},{to})" for name, to in parts})


PAINTS = {
    **{colour.value: paint for colour, paint in STANDARD.items()},
    "white": Paint(WHITE, "#dcdce2", "#ececf0", INK, _CIRCLE, edge=INK),
    "purple": Paint("#8546b8", "#673293", "#f0e6f8", WHITE, _CIRCLE),
    "orange": Paint("#f58a24", "#d56f0e", "#feecd9", INK, _CIRCLE),
    "cyan": Paint("#4fd0e0", "#28b0c2", "#e0f7fa", INK, _CIRCLE),
    "clear": Paint("#e4eef2", "#bfd3db", "#f6f9fb", INK, _CIRCLE, edge="#6b8794"),
}
"""Every paint by name: the standard five, and the colours of other sets of pyramids."""
