"""Recognising the headings, colours and pyramids in a deck's spreadsheet, in either language."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache

from piramides.formats.files import FormatError
from piramides.rules import STANDARD_DECK, Colour, Piece, Size
from piramides.rules.card import NO_PICTURE

_COLOURS = {
    Colour.RED: "r red rojo roja",
    Colour.YELLOW: "y yellow amarillo amarilla",
    Colour.GREEN: "g v green verde",
    Colour.BLUE: "b blue azul",
    Colour.BLACK: "k n black negro negra",
}
_OTHER_SET_COLOURS = {
    "white": "white blanco blanca",
    "purple": "purple violet morado morada violeta purpura lila",
    "orange": "orange naranja",
    "cyan": "cyan cian celeste",
    "clear": "clear transparent transparente",
}
_SIZES = {
    Size.SMALL: "1 small little pequeno pequena chico chica",
    Size.MEDIUM: "2 medium mediano mediana media medio",
    Size.LARGE: "3 large big grande",
}
_IGNORED_WORDS = {"pyramid", "piramide", "the", "la"}
_PIECE_TERMS: dict[tuple[str, ...], Piece] = {
    term: piece
    for piece in Piece
    for colour in _COLOURS[piece.colour].split()
    for size in _SIZES[piece.size].split()
    for term in ((colour, size), (size, colour))
}

# For each column: its usual headings, then synonyms.
_COLUMNS = {
    "id": ("id", "identifier identificador"),
    "name": ("name nombre", "card carta title titulo cardname"),
    "name_es": ("namees nombrees", "es spanish espanol namespanish spanishname nombreespanol"),
    "name_en": ("nameen nombreen", "en english ingles nameenglish englishname nombreingles"),
    "frame": (
        "frame marco",
        "colour color framecolour framecolor colordelmarco colormarco border borde",
    ),
    "bottom": ("bottom abajo", "base inferior debajo lower"),
    "middle": ("middle medio", "enmedio centro centre center central mid"),
    "top": ("top arriba", "cima punta superior encima upper"),
    "picture": ("picture dibujo", "image imagen photo foto illustration ilustracion"),
    "copies": ("copies copias", "qty quantity cantidad cant unidades ejemplares"),
}
_HEADINGS = {
    heading: (column, rank)
    for column, ranks in _COLUMNS.items()
    for rank, headings in enumerate(ranks)
    for heading in headings.split()
}
_HEADING_FILLERS = re.compile(
    r"\b(?:of|the|in|de|del|la|en(?= )|cards?|cartas?|s|pyramid|piramide|piece|pieza"
    r"|number(?= of)|numero(?= de))\b"
)
_LONGEST_TERM = 40
_LOOSE_MATCH = 2
_PASTED = "pasted in row "


def normalised_words(text: str) -> list[str]:
    """Split text into runs of letters or of digits, in lower case and without accents."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    unaccented = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return re.findall(r"[^\W\d_]+|\d+", unaccented)


def column_named(heading: str) -> tuple[str, int] | None:
    """Return the column that a heading names, with a rank: the lower, the surer.

    >>> column_named("Nombre"), column_named("Title"), column_named("Nombre de la carta")
    (('name', 0), ('name', 1), ('name', 2))
    """
    if len(heading) > _LONGEST_TERM:
        return None
    words = normalised_words(heading)
    if exact := _HEADINGS.get("".join(words)):
        return exact
    loose = _HEADINGS.get(_HEADING_FILLERS.sub("", " ".join(words)).replace(" ", ""))
    # A "Card ID" is often a catalogue number, which would not make a valid id.
    return (loose[0], _LOOSE_MATCH) if loose and loose[0] != "id" else None


def looks_like_a_card(cells: Sequence[str]) -> bool:
    """Whether three of these cells name pyramids."""
    return sum(_term(cell) in _PIECE_TERMS for cell in cells) >= 3


def read_colour(text: str) -> Colour:
    """Read one of the game's five colours. "a" is refused: it could be azul or amarillo."""
    words = normalised_words(text[:_LONGEST_TERM])
    if words == ["a"]:
        raise FormatError("ambiguous_colour", text=text)
    for colour, terms in _COLOURS.items():
        if len(words) == 1 and words[0] in terms.split():
            return colour
    raise FormatError("unknown_colour", text=text)


def english_colour_name(text: str) -> str:
    """Translate the colour of any set of pyramids to English. Other text is returned as it is."""
    word = " ".join(normalised_words(text))
    paints = (*_COLOURS.items(), *_OTHER_SET_COLOURS.items())
    return next((str(paint) for paint, terms in paints if word in terms.split()), text)


def read_piece(text: str) -> Piece:
    """Read a pyramid from its notation, or from its colour and size in either order.

    >>> print(*map(read_piece, ["R3", "large red", "roja grande", "Amarilla pequeña"]))
    r3 r3 r3 y1
    """
    term = _term(text)
    if term in _PIECE_TERMS:
        return _PIECE_TERMS[term]
    if "a" in term and tuple("b" if word == "a" else word for word in term) in _PIECE_TERMS:
        raise FormatError("ambiguous_colour", text=text)
    raise FormatError("unknown_piece", text=text)


def is_image_file(picture: str) -> bool:
    return picture.lower().endswith((".png", ".jpg", ".jpeg"))


def pasted_picture(row: int) -> str:
    """Name the picture that is pasted in a row. It is neither an id nor a file's name."""
    return f"{_PASTED}{row}"


def pasted_row(picture: str) -> int | None:
    """Return the row that `pasted_picture` was given, or None for any other picture."""
    found = re.fullmatch(f"{_PASTED}([0-9]+)", picture)
    return int(found[1]) if found else None


def read_picture(text: str) -> str | None:
    """Read an image's file name, a standard card's id or name, or a word for no picture.

    >>> print(*map(read_picture, ["Gato.PNG", "Semáforo", "traffic light", "ninguno"]))
    Gato.PNG traffic-light traffic-light none
    """
    if not text or is_image_file(text):
        return text
    return _standard_pictures().get(" ".join(normalised_words(text)))


@cache
def _standard_pictures() -> dict[str, str]:
    return dict.fromkeys(("", "no", "none", "ninguno", "ninguna"), NO_PICTURE) | {
        " ".join(normalised_words(term)): card.id
        for card in STANDARD_DECK
        for term in (card.id, card.name_es, card.name_en)
    }


def _term(text: str) -> tuple[str, ...]:
    words = normalised_words(text) if len(text) <= _LONGEST_TERM else []
    return tuple(word for word in words if word not in _IGNORED_WORDS)
