"""Finding the pictures of a worksheet: those that float over it, and those placed in its cells."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate
from xml.etree.ElementTree import Element

from piramides.formats.xlsx_cells import MAX_ROWS, is_hidden, place_of, rows_of
from piramides.formats.xlsx_package import RELATION, Package

UNITS_PER_POINT = 12_700
"""Drawings are measured in English Metric Units."""

_USUAL_ROW_POINTS = 15
_PICTURE_FORMULA = re.compile(r'\bIMAGE\(|\bDISPIMG\("(\w+)"')


@dataclass(frozen=True, slots=True)
class Picture:
    row: int
    part: str
    """Its file in the package. Empty, or not found there, if the workbook only links to it."""

    column: int | None = None
    """Only if it is a cell's value."""

    is_edited: bool = False
    """Whether the sheet shows it cropped, turned or flipped. Its file is the original."""


def find_pictures(package: Package, part: str, worksheet: Element) -> list[Picture]:
    found = [*_in_cells(package, worksheet), *_floating(package, part, worksheet)]
    return [*dict.fromkeys(found)]  # A drawing may have a second copy for older programs.


def _floating(package: Package, part: str, worksheet: Element) -> Iterator[Picture]:
    if (reference := worksheet.find("{*}drawing")) is None:
        return
    drawing = package.relations(part).get(reference.attrib[f"{RELATION}id"], "")
    files, edges = package.relations(drawing), _row_edges(worksheet)
    root = package.xml(drawing)
    for anchor in (*root, *root.iterfind("{*}AlternateContent/*/*")):
        if anchor.tag.endswith("Anchor") and (pictures := anchor.findall(".//{*}pic")):
            row = _row_under(anchor, edges)
            for picture in pictures:
                yield Picture(row, _file_of(picture, files), is_edited=_is_edited(picture))


def _row_edges(worksheet: Element) -> list[float]:
    """List how far down each row starts, and where the last one ends."""
    style = worksheet.find("{*}sheetFormatPr")
    usual = float((style is not None and style.get("defaultRowHeight")) or _USUAL_ROW_POINTS)
    points = {
        number: 0 if is_hidden(row) else float(row.get("ht", usual))
        for number, row in rows_of(worksheet)
    }
    heights = (points.get(number, usual) * UNITS_PER_POINT for number in range(1, MAX_ROWS + 2))
    return [*accumulate(heights, initial=0.0)]


def _row_under(anchor: Element, edges: list[float]) -> int:
    """Return the row in which a picture starts, or the next if it only pokes up out of that."""

    def position(corner: Element) -> tuple[int, float]:
        above = min(int(corner.findtext("{*}row", "")), MAX_ROWS)
        return above + 1, edges[above] + float(corner.findtext("{*}rowOff", "0"))

    if (start := anchor.find("{*}from")) is None:
        top = float(anchor.findall("{*}pos")[0].attrib["y"])
        row = bisect_right(edges, top)
    else:
        row, top = position(start)
    if row > MAX_ROWS or top <= edges[row - 1]:
        return row
    if (end := anchor.find("{*}to")) is None:
        bottom = top + float(anchor.findall("{*}ext")[0].attrib["cy"])
    else:
        bottom = position(end)[1]
    next_row = min(bisect_right(edges, edges[row]), MAX_ROWS + 1)
    in_this, in_next = edges[row] - top, min(bottom, edges[next_row]) - edges[row]
    return next_row if in_next > 2 * in_this else row


def _file_of(picture: Element, files: dict[str, str]) -> str:
    fill = picture.find("{*}blipFill/{*}blip")
    return "" if fill is None else files.get(fill.get(f"{RELATION}embed", ""), "")


def _is_edited(picture: Element) -> bool:
    changes = [*picture.iterfind("{*}blipFill/{*}srcRect"), *picture.iterfind("{*}spPr/{*}xfrm")]
    return any(
        value not in ("0", "0%", "false") for one in changes for value in one.attrib.values()
    )


def _in_cells(package: Package, worksheet: Element) -> Iterator[Picture]:
    """Find Excel's "Place in Cell", WPS Office's `DISPIMG`, and the web's `IMAGE`."""
    of_excel, of_wps = _excel_files(package), _wps_files(package)
    for cell in worksheet.iterfind("{*}sheetData/*/{*}c[@r]"):
        formula = _PICTURE_FORMULA.search(cell.findtext("{*}f", ""))
        if (file := of_excel.get(cell.get("vm", ""))) or formula:
            row, column = place_of(cell.attrib["r"])
            yield Picture(row, file or of_wps.get(formula[1] if formula else "", ""), column)


def _excel_files(package: Package) -> dict[str, str]:
    """Map a cell's `vm` to its picture: through the metadata, a rich value and then a relation."""
    metadata, listing = package.xml("xl/metadata.xml"), "xl/richData/richValueRel.xml"
    targets = package.relations(listing)
    files = [targets.get(one.get(f"{RELATION}id", ""), "") for one in package.xml(listing)]
    if not files:
        return {}
    structures = package.xml("xl/richData/rdrichvaluestructure.xml")
    keys = [[key.get("n") for key in structure] for structure in structures]
    values = [
        dict(zip(keys[int(value.attrib["s"])], value.iterfind("{*}v"), strict=False))
        for value in package.xml("xl/richData/rdrichvalue.xml").iterfind("{*}rv")
    ]
    blocks = metadata.findall("{*}futureMetadata[@name='XLRICHVALUE']/{*}bk//{*}rvb")
    found = {}
    for number, record in enumerate(metadata.iterfind("{*}valueMetadata/*/{*}rc"), start=1):
        value = values[int(blocks[int(record.attrib["v"])].attrib["i"])]
        if (index := value.get("_rvRel:LocalImageIdentifier")) is not None:
            found[str(number)] = files[int(index.text or "")]
    return found


def _wps_files(package: Package) -> dict[str, str]:
    """Map the name that `DISPIMG` is given to its picture."""
    files = package.relations("xl/cellimages.xml")
    return {
        label.attrib["name"]: _file_of(picture, files)
        for picture in package.xml("xl/cellimages.xml").iterfind("*/{*}pic")
        for label in picture.iterfind("*/{*}cNvPr")
    }
