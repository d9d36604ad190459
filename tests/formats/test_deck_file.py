import csv
from pathlib import Path

import pytest

from piramides import STANDARD_DECK, Card, FormatError, Words, load_deck
from piramides.formats import deck_csv, parse_deck

SAMPLE = Path(__file__).parents[1] / "data" / "deck-v1.csv"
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
        ("PK\x03\x04", "Save it as CSV"),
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
