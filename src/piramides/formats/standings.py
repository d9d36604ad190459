"""A gathering's standings as an `.xlsx` workbook."""

import io
from collections.abc import Iterable

from piramides.formats.xml_text import xml_text
from piramides.locales import Words


def standings_workbook(rows: Iterable[tuple[int, str, int, int]], words: Words) -> bytes:
    """Write each place, name, number of wins and number of goals."""
    from openpyxl import Workbook  # It is slow to import.

    workbook = Workbook()
    sheet = workbook.worksheets[0]
    sheet.title, sheet.freeze_panes, sheet.column_dimensions["B"].width = "Pirámides", "A2", 30
    sheet.append(
        [words(f"page.gathering.{column}") for column in ("place", "name", "wins", "goals")]
    )
    for place, name, wins, goals in rows:
        sheet.append([place, xml_text(name), wins, goals])
        cell = sheet.cell(sheet.max_row, 2)
        cell.data_type, cell.number_format = "s", "@"  # Never a formula or a date.
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()
