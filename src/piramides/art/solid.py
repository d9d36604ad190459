"""Pyramids as solids, for the screen. Paper gets the flat ones, which print well on anything."""

from piramides.art.palette import WHITE, repaintable
from piramides.art.pyramid import HEIGHT, WIDTH, pips
from piramides.rules import Piece, Size

GRADIENTS = (
    '<linearGradient id="sheen" x1="0.2" y1="0" x2="0.5" y2="1">'
    '<stop stop-color="#fff" stop-opacity="0.5"/>'
    '<stop offset="0.62" stop-color="#fff" stop-opacity="0"/></linearGradient>'
    '<radialGradient id="shadow"><stop offset="0.45" stop-color="#1d1204" stop-opacity="0.45"/>'
    '<stop offset="1" stop-color="#1d1204" stop-opacity="0"/></radialGradient>'
)

_PIP_SCALE = {Size.SMALL: 1.2, Size.MEDIUM: 1.1, Size.LARGE: 1}
_COURSE = 12
"""The height of a layer of stones."""


def solid(piece: Piece) -> str:
    """Draw a pyramid from a little above, with one corner forward."""
    paint = repaintable(piece.colour)
    width, height = WIDTH[piece.size], HEIGHT[piece.size]

    def level(share: float) -> tuple[str, str, str]:
        """Return the left, front and right corners, that share of the way down from the tip."""
        corners = ((-0.5, -2), (0.25, 2.5), (0.5, -7))
        left, front, right = (
            f"{share * x * width:.1f} {share * (y + height) - height:.1f}" for x, y in corners
        )
        return left, front, right

    tip, (left, front, right) = f"0 {-height}", level(1)
    courses = "".join(f"M{' '.join(level(y / height))}" for y in range(16, height - 18, _COURSE))
    return (
        f'<ellipse cy="1" rx="{width * 0.56:g}" ry="8" fill="url(#shadow)"/>'
        f'<path d="M{tip} {left} {front}z" fill="{paint.face}"/>'
        f'<path d="M{tip} {left} {front}z" fill="url(#sheen)"/>'
        f'<path d="M{tip} {front} {right}z" fill="{paint.shade}"/>'
        f'<path d="M{tip} {front} {right}z" fill="#000" opacity="0.16"/>'
        f'<g fill="none" stroke-linejoin="round"><path d="{courses}" stroke="#000" opacity="0.17"/>'
        f'<path d="M{tip} {front}" stroke="{WHITE}" opacity="0.6"/>'
        f'<path d="M{tip} {left} {front} {right}z" stroke="{paint.edge}" stroke-width="1.3"/>'
        f'</g><g transform="translate({-0.06 * width:g})">'
        f"{pips(paint, piece.size, _PIP_SCALE[piece.size])}</g>"
    )
