"""Choosing the language from the user's locale."""

import locale
import os
from typing import Literal

Language = Literal["es", "en"]
LANGUAGES: tuple[Language, ...] = ("es", "en")


def system_language() -> Language:
    """Return the language of the user's locale, or English if it has no catalogue."""
    variables = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    chosen = next(filter(None, variables), None) or _locale_without_variables()
    # LANGUAGE lists preferences, which gettext's convention ignores in the C locale.
    preferred = "" if chosen.split(".")[0] in ("C", "POSIX") else os.environ.get("LANGUAGE", "")
    for name in (*preferred.split(":"), chosen):
        code = name.lower().replace("-", "_").split("_")[0].split(".")[0]
        if code in ("es", "spanish"):
            return "es"
        if code == "en":
            break
    return "en"


def _locale_without_variables() -> str:
    """Ask Python for the locale, since Windows sets no variables. It may be `Spanish_Mexico`."""
    try:
        return locale.getlocale()[0] or ""
    except ValueError:
        return ""
