"""Recognising the headings, colours and pyramids in a deck's spreadsheet, in either language."""

import re
import unicodedata

from piramides.formats.files import FormatError
from piramides.rules import Colour, Piece, Size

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

# For each column: its usual headings, then synonyms that count only if no usual one is present.
_COLUMNS = {
    "id": ("id", "identifier identificador"),
    "name": ("name nombre", "card carta title titulo cardname"),
    "name_es": ("namees nombrees", "es spanish espanol namespanish spanishname nombreespanol"),
    "name_en": ("nameen nombreen", "en english ingles nameenglish englishname nombreingles"),
    "frame": ("frame marco", "colour color framecolour framecolor colordelmarco border borde"),
    "bottom": ("bottom abajo", "base inferior debajo lower"),
    "middle": ("middle medio", "enmedio centro centre center central mid"),
    "top": ("top arriba", "cima punta superior encima upper"),
}


def normalised_words(text: str) -> list[str]:
    """Split text into runs of letters or of digits, in lower case and without accents."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    unaccented = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return re.findall(r"[^\W\d_]+|\d+", unaccented)


def column_named(heading: str) -> tuple[str, bool] | None:
    """Return the column that a heading names, and whether the heading is only a synonym."""
    term = "".join(normalised_words(heading))
    for column, (usual, synonyms) in _COLUMNS.items():
        if term in usual.split() or term in synonyms.split():
            return column, term not in usual.split()
    return None


def read_colour(text: str) -> Colour:
    """Read one of the game's five colours. "a" is refused: it could be azul or amarillo."""
    words = normalised_words(text)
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
    words = [word for word in normalised_words(text) if word not in _IGNORED_WORDS]
    if len(words) == 2:
        for colour_word, size_word in (words, words[::-1]):
            for piece in Piece:
                if size_word not in _SIZES[piece.size].split():
                    continue
                if colour_word == "a":
                    raise FormatError("ambiguous_colour", text=text)
                if colour_word in _COLOURS[piece.colour].split():
                    return piece
    raise FormatError("unknown_piece", text=text)
