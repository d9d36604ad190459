"""Spanish and English: one catalogue each, shared by the terminal, the page and print."""

from piramides.locales.language import LANGUAGES, Language, system_language
from piramides.locales.words import Words, catalogue, printable

__all__ = ["LANGUAGES", "Language", "Words", "catalogue", "printable", "system_language"]
