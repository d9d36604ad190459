"""Giving each picture of a workbook to the card in whose row it lies."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import cache, partial

from piramides.formats.files import FormatError
from piramides.formats.image_headers import read_header
from piramides.formats.sheet import Sheet
from piramides.formats.xlsx_cells import Place
from piramides.formats.xlsx_package import Package
from piramides.formats.xlsx_pictures import Picture


def give_to_cards(
    pictures: Sequence[Picture], cards: Sheet, last_rows: dict[Place, int], package: Package
) -> None:
    """Fill in the sheet's images, and warn of each picture that is not used as it is shown."""
    unpack = cache(partial(_image_or_fault, package))
    strays, spares, edited, unusable = set(), set(), set(), {}
    for picture in pictures:
        if (row := _card_row(picture.row, cards, last_rows)) is None:
            strays.add(picture.row)
        elif row in cards.images:
            spares.add(row)
        elif isinstance(image := unpack(picture.part), FormatError):
            unusable[row] = image
        else:
            cards.images[row] = image
            if picture.is_edited:
                edited.add(row)
    for row, cause in sorted(unusable.items()):
        cards.warnings.append(FormatError("pasted_image_left_out", row=row, cause=cause))
    for code, rows in (("stray", strays), ("spare", spares), ("edited", edited)):
        if rows:
            warning = FormatError(f"{code}_pictures", count=len(rows), rows=sorted(rows))
            cards.warnings.append(warning)
    # Other types of file may be a second form of a picture that was found, such as its SVG.
    others = package.media.keys() - {picture.part for picture in pictures}
    if count := sum(name.lower().endswith((".png", ".jpg", ".jpeg")) for name in others):
        cards.warnings.append(FormatError("pictures_elsewhere", count=count))


def _image_or_fault(package: Package, part: str) -> bytes | FormatError:
    if part not in package.media:
        return FormatError("image_only_linked")
    image = package.read(part)
    try:
        read_header(image)
    except FormatError as fault:
        return fault
    return image


def _card_row(row: int, cards: Sheet, last_rows: dict[Place, int]) -> int | None:
    """Return the number of the card that takes up this row. Merged cells can give it several."""
    if not (before := bisect_right(cards.rows, row, key=lambda card: card.number)):
        return None
    first = cards.rows[before - 1].number
    return first if row <= last_rows.get((first, cards.columns["bottom"]), first) else None
