"""What an image's first bytes tell. It needs no Pillow, which the offline edition lacks."""

import struct
from typing import NamedTuple

from piramides.formats.files import FormatError

_PNG, _JPEG = b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff"
_HEIC_BRANDS = (b"ftypheic", b"ftypheix", b"ftypmif1")
_JPEG_FRAMES = {*range(0xC0, 0xD0)} - {0xC4, 0xC8, 0xCC}
_MOST_JPEG_SEGMENTS = 1000


class ImageHeader(NamedTuple):
    format: str
    width: int
    height: int


def read_header(data: bytes) -> ImageHeader:
    """Read the format and size of a PNG or a JPEG. Anything else raises a `FormatError`."""
    if data.startswith(_HEIC_BRANDS, 4):
        raise FormatError("image_is_heic")
    header = None
    if data.startswith(_PNG) and len(data) >= 24:
        header = ImageHeader("png", *struct.unpack_from(">II", data, 16))
    elif data.startswith(_JPEG):
        header = _jpeg_header(data)
    if not (header and header.width and header.height):
        raise FormatError("not_an_image")
    return header


def _jpeg_header(data: bytes) -> ImageHeader | None:
    """Step over the segments before the frame's, since one may hold a thumbnail's own frame."""
    at = 2
    for _ in range(_MOST_JPEG_SEGMENTS):
        at = data.find(b"\xff", at)
        if not 0 <= at <= len(data) - 9:
            break
        marker, length, height, width = struct.unpack_from(">xBHxHH", data, at)
        if marker in _JPEG_FRAMES:
            return ImageHeader("jpeg", width, height)
        at += 1 if marker in (0, 0xFF) else 2 + length  # Those two are only padding.
    return None
