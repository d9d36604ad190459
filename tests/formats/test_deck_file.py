import csv
from pathlib import Path

import pytest

from piramides import STANDARD_DECK, Card, FormatError, Words, load_deck
from piramides.formats import deck_csv, load_deck_file, parse_deck
from piramides.formats.deck_file import parse_deck_file

SAMPLE = Path(__file__).parents[1] / "data" / "deck-v1.csv"
DECKS = SAMPLE.with_name("decks")
TEXT = SAMPLE.read_text("utf-8-sig")


def test_a_version_1_deck_opens_whole():
    assert load_deck(SAMPLE) == STANDARD_DECK


def test_every_fault_is_reported_with_its_row():
    text = TEXT.replace("red,y3,b3,r3", "pink,y3,b3,r3").replace("k3,r2,y1", "k1,r2,y1")
    with pytest.raises(FormatError, match=r"(?s)2 faults.*Row 2: “pink”.*Row 4: .*grows upward"):
        parse_deck(text.encode())


ROWS = [line.split(",") for line in TEXT.splitlines()]
SPANISH_HEADER = "ID,Nombre (es),Nombre (en),MARCO,Abajo,Medio,Arriba"


def table(rows, delimiter=","):
    return "\n".join(delimiter.join(row) for row in rows)


def spelt_out(language):
    words = Words(language)
    rows = [
        [*row[:3], words(f"colour.{row[3]}").upper()]
        + [words(f"piece.{piece}").split(" ", 1)[1] for piece in row[4:]]
        for row in ROWS[1:]
    ]
    return table([ROWS[0], *rows])


SAVED_FORMS = {
    "semicolons": table(ROWS, ";").encode(),
    "tabs": table(ROWS, "\t").encode(),
    "no BOM": TEXT.encode(),
    "UTF-16": table(ROWS, "\t").encode("utf-16"),
    "UTF-16 with no BOM": TEXT.encode("utf-16-be"),
    "Windows-1252": TEXT.encode("cp1252"),
    "CR": TEXT.replace("\n", "\r").encode(),
    "CRLF": TEXT.replace("\n", "\r\n").encode(),
    "empty rows": TEXT.replace("\n", "\n,,,,,,\n\n").encode(),
    "a title": f"My deck; the best, by far\n\n{TEXT}".encode(),
    "Excel's hint": f"sep=;\n{table(ROWS, ';')}".encode(),
    "extra columns": table(["notes", *row, ""] for row in ROWS).encode(),
    "reordered columns": table(row[::-1] for row in ROWS).encode(),
    "quotes and spaces": table([f'"{cell} "' for cell in row] for row in ROWS).encode(),
    "Spanish headers": table([[SPANISH_HEADER], *ROWS[1:]]).encode(),
    "English words": spelt_out("en").encode(),
    "Spanish words": spelt_out("es").encode(),
    "pipes": table(ROWS, "|").encode(),
    "a hint of another separator": f"sep=:\n{table(ROWS, ':')}".encode(),
    "a repeated header": table([*ROWS[:9], ROWS[0], *ROWS[9:]]).encode(),
    "a space after a quote": table([f'"{cell}" ' for cell in row] for row in ROWS).encode(),
    "a note of two lines": table([*row, '"a, b\nc, d"'] for row in ROWS).encode(),
    "wordy headers": table(
        [
            [
                "id,Nombre en español,Name in English,Color de la carta",
                "Pirámide de abajo,Middle piece,Top",
            ],
            *ROWS[1:],
        ]
    ).encode(),
    "no ids": table(row[1:] for row in ROWS).encode(),
}


@pytest.mark.parametrize("form", SAVED_FORMS)
def test_a_file_as_people_save_it_gives_the_same_deck(form):
    assert parse_deck(SAVED_FORMS[form]) == STANDARD_DECK


def test_one_name_column_is_enough():
    rows = [["name", *ROWS[0][3:]], *([row[1], *row[3:]] for row in ROWS[1:])]
    card = parse_deck(table(rows).encode())[1]
    assert (card.id, card.name("es"), card.name("en")) == ("lapiz", "Lápiz", "Lápiz")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TEXT.replace("y3,b3,r3", "a3,b3,r3"), "Row 2: “a3” could be azul"),
        (TEXT.replace("y3,b3,r3", "y3,y3,r3"), "Row 2: The figure repeats"),
        (TEXT.replace("pencil,", "rocket,"), "Row 3: .*row 2 has it too"),
        (table(ROWS[:9]), "Too few cards"),
        (table([ROWS[0][1:], *[ROWS[1][1:]] * 201]), "Too many cards"),
        (TEXT + " " * 2**20, "the limit is 1 MB"),
        (table(row[:-1] for row in ROWS), "lacks the column top"),
        (TEXT.replace("y3,b3,r3", "y1,b2,r3"), r"(?s)2 faults.*grows.*grows"),
        (TEXT.replace("y3,b3,r3", "y1,zz,r3"), r"(?s)2 faults.*not a pyramid.*grows"),
        ("sep=,\n" + TEXT.replace("y3,b3,r3", "y3,b3,zz"), "Row 2: “zz”"),
        (TEXT.replace("Lápiz", '"Lápiz'), "a fault:\n  Row 3: The quotation mark before “Lápiz"),
        (
            TEXT.replace("Lápiz", '"Lápiz').replace("Tucán", 'Tucán"'),
            "a fault:\n  Row 3: The quotation",
        ),
        (TEXT.replace("Lápiz", "Lápiz, rojo"), "a fault:\n  Row 3: It has more cells"),
        (
            "frame,bottom,middle,top,name\nred,r3,r2,r1,Sal, pimienta",
            "a fault:\n  Row 2: It has more cells",
        ),
        (table([ROWS[1], ROWS[0], *ROWS[2:]]), "Row 1: This card is above the header"),
        (TEXT + ",Total: 30", "a fault:\n  Row 32: “Total: 30” has no frame"),
        ("frame,bottom,middle,top,qty\nred,r3,r2,r1,lots", "“lots” is not a number of copies"),
        ("frame,bottom,middle,top,qty\nred,r3,r2,r1,9999", "the deck has 9999"),
        (table([ROWS[0], *[["z"]] * 10_000]), "^The sheet is too large.{,70}$"),
        ("PK\x03\x04", "Save it as .xlsx or as CSV"),
    ],
    ids=lambda value: value[:30],
)
def test_a_fault_is_named(text, message):
    with pytest.raises(FormatError, match=message):
        parse_deck(text.encode())


@pytest.mark.parametrize("name", ["=1+1", "@SUM(A1)", "-2", "'=x", 'a "b", c'])
def test_an_exported_name_is_no_formula_and_reads_back_the_same(name):
    deck = (Card.new("a", "red", ["r3", "r2", "r1"], name, name), *STANDARD_DECK)
    data = deck_csv(deck)
    cells = list(csv.reader(data.decode("utf-8-sig").splitlines()))[1]
    assert not cells[1].startswith(("=", "@", "-", "+"))
    assert parse_deck(data) == deck


def warnings_of(file):
    return {warning.code: str(warning) for warning in file.warnings}


@pytest.mark.parametrize("name", ["€uro", "¡Olé!", "ÁÉÍÓÚ", "日本", "🦤🦤", "a\u200bb"])
def test_odd_names_do_not_change_how_a_file_is_decoded(name):
    text = table([["name,frame,bottom,middle,top"], *[[name, "red,r3,r2,r1"]] * 12])
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"):
        file = parse_deck_file(text.encode(encoding))
        assert (file.deck[0].name(), file.warnings) == (name, [])


def test_a_file_that_is_not_unicode_gets_a_warning():
    assert "CSV UTF-8" in warnings_of(load_deck_file(DECKS / "mac_roman.csv"))["not_unicode"]


def test_an_unclosed_quote_loses_no_cards_in_silence():
    with pytest.raises(FormatError, match=r"Row 10: The quotation mark before “too easy\?”"):
        load_deck(DECKS / "unclosed_quote.csv")


@pytest.mark.parametrize(
    ("file", "first_names", "count"),
    [
        ("name_heading.csv", ["Piña", "Lápiz"], 12),
        ("qty.csv", ["Piña", "Piña"], 22),
        ("pipes.csv", ["Card 1", "Card 2"], 12),
        ("rtl.csv", ["חתול", "قمر"], 12),
    ],
)
def test_a_sample_gives_its_cards_with_no_warning(file, first_names, count):
    read = load_deck_file(DECKS / file)
    assert [card.name() for card in read.deck[:2]] == first_names
    assert (len(read.deck), read.warnings) == (count, [])


def test_skipped_columns_and_unnamed_cards_are_named():
    rows = [[*ROWS[0], "Notas", ""], ["x", "", "", *ROWS[1][3:], "", "?"], *ROWS[2:]]
    warnings = warnings_of(parse_deck_file(table(rows).encode()))
    assert "the columns “Notas” and I were skipped" in warnings["skipped_columns"]
    assert "row 2 has no name" in warnings["unnamed_cards"]


def test_a_long_list_of_faults_is_cut_short():
    with pytest.raises(FormatError, match=r"(?s)^The deck has 800 faults.{,5000}760 more$"):
        parse_deck(table([ROWS[0][3:], *[["z"] * 4] * 200]).encode())


@pytest.mark.parametrize(
    ("file", "rows"),
    [
        ("faulty-above.xlsx", [1, 4, 10]),
        ("faulty-beside.xlsx", [3, 7, 9, 11, 13, 15, 17, 19, 19, 34]),
        ("faulty-comma.csv", [3, 6, 8, 10]),
        ("faulty-many.csv", [None, 3, 8]),
    ],
)
def test_faults_of_every_kind_are_reported_at_once(file, rows):
    with pytest.raises(FormatError) as refused:
        parse_deck((DECKS / file).read_bytes())
    assert [fault.params.get("row") for fault in refused.value.params["faults"]] == rows


def test_a_stray_quote_or_a_bad_header_hides_no_other_fault():
    text = TEXT.replace("y3,b3,r3", "zz,b3,r3").replace("Lápiz", '"Lápiz')
    with pytest.raises(FormatError, match=r"(?s)2 faults.*Row 2: “zz”.*Row 3: The quotation"):
        parse_deck(text.encode())
    with pytest.raises(FormatError, match=r"(?s)2 faults.*“middle”.*lacks the column top"):
        parse_deck(TEXT.replace("top", "middle").encode())
