"""The user's own pictures for cards: PNG and JPEG files."""

import io
import warnings
from collections.abc import Iterable
from pathlib import Path

from piramides.formats.deck_terms import is_image_file
from piramides.formats.files import FilePath, FormatError, check_size, read_capped
from piramides.rules import Card, GameError

MAX_MEGABYTES = 25
MAX_MEGAPIXELS = 65
LONGEST_SIDE = 480
"""In pixels, once scaled down. On a printed card that is at least 250 to the inch."""


def load_images(
    deck: Iterable[Card], deck_file: FilePath
) -> tuple[dict[str, bytes], list[GameError]]:
    """Read the images that a deck names. Return them by name, and a warning for each bad one."""
    images: dict[str, bytes] = {}
    faults: list[GameError] = []
    for name in dict.fromkeys(card.picture for card in deck if is_image_file(card.picture)):
        try:
            images[name] = scaled_image(_read_inside(Path(deck_file).parent.resolve(), name))
        except FormatError as error:
            faults.append(FormatError("image_left_out", name=name, cause=error))
    return images, faults


def scaled_image(data: bytes, megapixels: int = MAX_MEGAPIXELS) -> bytes:
    """Return an image as a small, upright JPEG on white, with none of its camera's data."""
    from PIL import Image, ImageOps  # The offline edition has no Pillow, and never gets here.

    check_size(data, MAX_MEGABYTES)
    too_many_pixels = FormatError("image_too_large", megapixels=megapixels)
    try:
        # Pillow warns of a large size, which is checked here, and of odd camera data.
        with warnings.catch_warnings(action="ignore"):
            image: Image.Image = Image.open(io.BytesIO(data), formats=("PNG", "JPEG"))
            if image.width * image.height > megapixels * 1_000_000:
                raise too_many_pixels
            image.draft(None, (2 * LONGEST_SIDE, 2 * LONGEST_SIDE))
            image = ImageOps.exif_transpose(image)
            if image.mode.startswith("I"):  # Converting would clip 16 bits of grey to white.
                image = image.point(lambda level: level / 257)
            image = image.convert("RGBA")
            image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    except Image.DecompressionBombError:
        raise too_many_pixels from None
    except FormatError:
        raise
    except Exception as error:  # A damaged image can raise any kind.
        raise FormatError("not_an_image") from error
    paper, jpeg = Image.new("RGB", image.size, "white"), io.BytesIO()
    paper.paste(image, mask=image)
    paper.save(jpeg, "JPEG", quality=90)
    return jpeg.getvalue()


def _read_inside(folder: Path, name: str) -> bytes:
    """Read a file of the folder. Neither `..` nor a link may lead out of it."""
    relative = Path(name.replace("\\", "/"))
    try:
        # A full path is not even resolved, since on Windows that can contact another computer.
        if relative.anchor or not (path := (folder / relative).resolve()).is_relative_to(folder):
            raise FormatError("image_elsewhere")
        if not path.is_file():
            raise FormatError("image_missing")
        return read_capped(path, MAX_MEGABYTES)
    except (OSError, RuntimeError) as error:
        raise FormatError("not_an_image") from error
