"""The user's own pictures for cards: PNG and JPEG files."""

import io
import unicodedata
import warnings
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from piramides.formats.deck_terms import is_image_file, pasted_row
from piramides.formats.files import FilePath, FormatError, check_size, read_capped
from piramides.formats.image_headers import read_header
from piramides.rules import Card, GameError

if TYPE_CHECKING:
    from PIL.Image import Image as Pixels

MAX_MEGABYTES = 25
MAX_MEGAPIXELS = 65
LONGEST_SIDE = 480
"""In pixels, once scaled down. On a printed card that is at least 250 to the inch."""


def load_images(
    deck: Iterable[Card], deck_file: FilePath, pasted: Mapping[str, bytes] | None = None
) -> tuple[dict[str, bytes], list[GameError]]:
    """Scale the images that a deck names, and those pasted in its file.

    Return them by the `picture` of their cards, and a warning for each bad one.
    """
    images: dict[str, bytes] = {}
    faults: list[GameError] = []
    scaled = cache(scaled_image)  # One picture may be pasted in many rows.
    for name, data in (pasted or {}).items():
        try:
            images[name] = scaled(data)
        except FormatError as error:
            faults.append(FormatError("pasted_image_left_out", row=pasted_row(name), cause=error))
    for name in dict.fromkeys(card.picture for card in deck if is_image_file(card.picture)):
        try:
            images[name] = scaled_image(_read_inside(Path(deck_file).parent.resolve(), name))
        except FormatError as error:
            faults.append(FormatError("image_left_out", name=name, cause=error))
    return images, faults


def scaled_image(data: bytes, megapixels: int = MAX_MEGAPIXELS) -> bytes:
    """Return an image as a small, upright sRGB JPEG on white, with none of its camera's data."""
    from PIL import Image, ImageOps  # The offline edition has no Pillow, and never gets here.

    check_size(data, MAX_MEGABYTES)
    read_header(data)  # It names a HEIC photo, of which Pillow would know nothing.
    too_many_pixels = FormatError("image_too_large", megapixels=megapixels)
    try:
        # Pillow warns of a large size, which is checked here, and of odd camera data.
        with warnings.catch_warnings(action="ignore"):
            image: Image.Image = Image.open(io.BytesIO(data), formats=("PNG", "JPEG"))
            if image.width * image.height > megapixels * 1_000_000:
                raise too_many_pixels
            image.draft(None, (2 * LONGEST_SIDE, 2 * LONGEST_SIDE))
            profile, is_grey = image.info.get("icc_profile"), image.mode[0] in "1LI"
            image = ImageOps.exif_transpose(image)
            if image.mode.startswith("I"):  # Converting would clip 16 bits of grey to white.
                image = image.point(lambda level: level / 257)
            inks = "CMYK" if image.mode == "CMYK" else "L" if is_grey else "RGB"
            image = image.convert("CMYK" if inks == "CMYK" else "RGBA")
            image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
            colours = _in_srgb(image.convert(inks), profile)
    except Image.DecompressionBombError:
        raise too_many_pixels from None
    except FormatError:
        raise
    except Exception as error:  # A damaged image can raise any kind.
        raise FormatError("not_an_image") from error
    paper, jpeg = Image.new("RGB", image.size, "white"), io.BytesIO()
    paper.paste(colours, mask=image.convert("RGBA"))
    paper.save(jpeg, "JPEG", quality=90)
    return jpeg.getvalue()


def _in_srgb(image: "Pixels", profile: bytes | None) -> "Pixels":
    """Convert from a colour profile. A damaged one is ignored, as it is in a browser."""
    from PIL import ImageCms

    if profile:
        with suppress(ImageCms.PyCMSError):
            source, srgb = io.BytesIO(profile), ImageCms.createProfile("sRGB")
            image = ImageCms.profileToProfile(image, source, srgb, outputMode="RGB") or image
    return image.convert("RGB")


def _read_inside(folder: Path, name: str) -> bytes:
    """Read a file of the folder. Neither `..` nor a link may lead out of it."""
    relative, path = Path(name.replace("\\", "/")), folder
    # A full path is not even resolved, since on Windows that can contact another computer.
    if relative.anchor or "://" in name:
        raise FormatError("image_elsewhere")
    try:
        for step in relative.parts:
            if not (path := _entry_called(step, path).resolve()).is_relative_to(folder):
                raise FormatError("image_elsewhere")
        if not path.is_file():
            raise FormatError("image_missing")
        return read_capped(path, MAX_MEGABYTES)
    except (OSError, RuntimeError) as error:
        raise FormatError("not_an_image") from error


def _entry_called(name: str, folder: Path) -> Path:
    """Find an entry by its exact name, or else by one that reads the same."""
    if (folder / name).exists() or not folder.is_dir():
        return folder / name
    alike = (entry for entry in folder.iterdir() if _as_read(entry.name) == _as_read(name))
    return min(alike, default=folder / name)


def _as_read(name: str) -> str:
    """Drop differences of case, of kinds of space, and in how accents are encoded."""
    return unicodedata.normalize("NFD", " ".join(name.casefold().split()))
