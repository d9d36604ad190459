"""Messages in Spanish and English: one catalogue each, for the terminal, the page and print."""

from piramides.locales.language import LANGUAGES, Language, system_language
from piramides.locales.words import Words, catalogue, printable

__all__ = ["LANGUAGES", "Language", "Words", "catalogue", "printable", "system_language"]
