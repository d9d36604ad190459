import io
import subprocess
from pathlib import Path

import pdfplumber
import pytest
from openpyxl.drawing.image import Image as SheetImage
from openpyxl.drawing.spreadsheet_drawing import (
    AbsoluteAnchor,
    AnchorMarker,
    OneCellAnchor,
    TwoCellAnchor,
)
from openpyxl.drawing.xdr import XDRPoint2D, XDRPositiveSize2D
from PIL import Image

from piramides import STANDARD_DECK, FormatError, load_deck
from piramides.formats.deck_file import load_deck_file, parse_deck_file
from piramides.formats.xlsx_pictures import UNITS_PER_POINT
from tests.formats.test_deck_file import DECKS
from tests.formats.test_pictures import encoded
from tests.formats.test_workbook import (
    edited,
    merge_last_card,
    strict,
    with_parts,
    with_sheet_changed,
)
from tests.programs import program

RED, BLUE = (encoded(Image.new("RGB", (40, 30), colour)) for colour in ("red", "blue"))


def paste(sheet, anchor, image=RED):
    sheet.add_image(SheetImage(io.BytesIO(image)), anchor)


def pasted_at(*anchors, image=RED):
    return edited(lambda sheet: [paste(sheet, anchor, image) for anchor in anchors])


def pictures(file):
    return {card.id: file.pasted[card.picture] for card in file.deck if card.picture in file.pasted}


def corner(row, points):
    return AnchorMarker(col=7, row=row - 1, rowOff=points * UNITS_PER_POINT)


def square(points):
    return XDRPositiveSize2D(points * UNITS_PER_POINT, points * UNITS_PER_POINT)


# Each row is 15 points high.
IN_ROW_3 = {
    "at its corner": "A3",
    "hanging over many rows": OneCellAnchor(corner(3, 4), square(300)),
    "poking into the row above": OneCellAnchor(corner(2, 13), square(14)),
    "tiny, at its foot": OneCellAnchor(corner(3, 12), square(2)),
    "between two corners": TwoCellAnchor(_from=corner(2, 13), to=corner(4, 1)),
    "tied to no cell": AbsoluteAnchor(XDRPoint2D(0, 31 * UNITS_PER_POINT), square(12)),
}


@pytest.mark.parametrize("place", IN_ROW_3)
def test_a_picture_goes_to_the_card_in_whose_row_it_lies(place):
    file = parse_deck_file(pasted_at(IN_ROW_3[place]))
    assert (pictures(file), file.warnings) == ({"pencil": RED}, [])


def test_a_picture_is_found_in_strict_open_xml_and_in_a_cards_second_row():
    data = strict(edited(lambda sheet: (merge_last_card(sheet), paste(sheet, "H32"))))
    assert pictures(parse_deck_file(data)) == {"sunflower": RED}


def test_pictures_placed_in_cells_are_found():
    file = load_deck_file(DECKS / "pictures-in-cells.xlsx")
    seen = {
        id: Image.open(io.BytesIO(data)).getpixel((0, 0)) for id, data in pictures(file).items()
    }
    assert seen == {"rocket": (255, 0, 0), "campfire": (0, 0, 255), "candle": (255, 0, 0)}
    assert file.warnings == []


def test_a_picture_in_a_cell_of_wps_office_is_found():
    data = with_parts(
        {
            "xl/cellimages.xml": """<all xmlns:r="http://purl.oclc.org/ooxml/officeDocument/relationships">
                <cellImage><pic><nvPicPr><cNvPr name="ID_7"/></nvPicPr>
                <blipFill><blip r:embed="r1"/></blipFill></pic></cellImage></all>""",
            "xl/_rels/cellimages.xml.rels": """<all>
                <Relationship Id="r1" Type="image" Target="media/a.png"/></all>""",
            "xl/media/a.png": BLUE,
        }
    )
    cell = b'<c r="H2" t="str"><f>_xlfn.DISPIMG("ID_7",1)</f><v>=DISPIMG("ID_7",1)</v></c>'
    end = b'</row><row r="3"'
    file = parse_deck_file(with_sheet_changed(data, lambda xml: xml.replace(end, cell + end)))
    assert (pictures(file), file.warnings) == ({"rocket": BLUE}, [])


def cropped(xml):
    return xml.replace(b"<a:stretch", b'<a:srcRect l="25000"/><a:stretch')


SURPRISES = {
    "beside no card": (lambda: pasted_at("H1", "A40"), "rows 1 and 40 are left out", []),
    "two in a row": (lambda: pasted_at("H2", "J2"), "row 2 has several pictures", ["rocket"]),
    "on another sheet": (
        lambda: edited(lambda sheet: paste(sheet.parent.create_sheet(), "A2")),
        "not in a row of the cards’ sheet",
        [],
    ),
    "a GIF": (
        lambda: pasted_at("H2", image=encoded(Image.new("P", (9, 9)), "GIF")),
        "row 2 is left out. It cannot be read as a PNG or JPEG",
        [],
    ),
    "from the web": (
        lambda: edited(lambda sheet: sheet.cell(2, 8, '=IMAGE("https://example.org/a.png")')),
        "only a link",
        [],
    ),
    "cropped": (
        lambda: with_sheet_changed(pasted_at("H2"), cropped, part="drawings/"),
        "row 2 is cropped or turned",
        ["rocket"],
    ),
}


@pytest.mark.parametrize("surprise", SURPRISES)
def test_a_picture_that_is_not_used_as_shown_gets_a_warning(surprise):
    make, message, pictured = SURPRISES[surprise]
    file = parse_deck_file(make())
    [warning] = file.warnings
    assert message in str(warning)
    assert (file.deck, [*pictures(file)]) == (STANDARD_DECK, pictured)


def test_large_photos_fit_and_too_many_are_named_as_the_cause():
    photo = encoded(Image.effect_noise((2500, 2500), 99), compress_level=0)
    assert pictures(parse_deck_file(pasted_at("H2", image=photo))) == {"rocket": photo}
    Path("d.xlsx").write_bytes(with_parts({f"xl/media/{n}.png": photo for n in range(3)}, method=0))
    with pytest.raises(FormatError, match=r"Its pictures make .* 16 MB\. Compress them"):
        load_deck("d.xlsx")


def test_a_pasted_picture_is_printed_on_its_card(run):
    assert run("print", "a.pdf", "--deck", DECKS / "pasted-image.xlsx").err == ""
    with pdfplumber.open("a.pdf") as pdf:
        [image], name = pdf.pages[0].images, pdf.pages[0].search("Rocket")[0]
    assert image["x0"] < name["x0"] < name["x1"] < image["x1"]
    assert name["bottom"] < image["top"] < name["bottom"] + 30


def test_checking_names_a_damaged_picture(run):
    data = with_sheet_changed(pasted_at("H4"), lambda png: png[:45], part="media/")
    Path("d.xlsx").write_bytes(data)
    assert "the picture in row 4 is left out" in run("deck", "check", "d.xlsx").prose


def test_an_export_keeps_pasted_pictures_or_says_that_it_cannot(run):
    Path("d.xlsx").write_bytes(pasted_at("H3"))
    assert run("deck", "export", "e.xlsx", "--deck", "d.xlsx").err == ""
    assert pictures(load_deck_file("e.xlsx")) == {"pencil": RED}
    assert (
        "cannot hold the pasted pictures" in run("deck", "export", "e.csv", "--deck", "d.xlsx").err
    )
    assert load_deck_file("e.csv").warnings == []


@pytest.mark.slow
def test_pictures_stay_with_their_cards_when_libreoffice_saves_them(run, tmp_path):
    Path("d.xlsx").write_bytes(edited(lambda one: (paste(one, "H2"), paste(one, "H9", BLUE))))
    run("deck", "export", "e.xlsx", "--deck", "d.xlsx")
    office = program("soffice", package="LibreOffice Calc")
    options = ["--headless", f"-env:UserInstallation={tmp_path.as_uri()}/profile"]
    command = [office, *options, "--convert-to", "xlsx", "--outdir", "saved", "d.xlsx", "e.xlsx"]
    subprocess.run(command, check=True, capture_output=True)
    for name in ("d", "e"):
        file = load_deck_file(f"saved/{name}.xlsx")
        assert (pictures(file), file.warnings) == ({"rocket": RED, "submarine": BLUE}, [])
