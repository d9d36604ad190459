"""Reading and writing whole files safely."""

import os
import re
import secrets
import shutil
from pathlib import Path
from typing import NamedTuple

from piramides.rules import GameError

MEGABYTE = 1024 * 1024

# Other old encodings cannot be told from Windows-1252 in a file as short as a deck.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]

_WELL_KNOWN_SUFFIX = re.compile(
    r"\.(csv|docx?|gif|html|jpe?g|json|numbers|od[st]|pdf|png|svg|txt|webp|xlsx?|zip)"
)

FilePath = str | os.PathLike[str]


class FormatError(GameError):
    """A record or a deck file cannot be read."""


def read_capped(path: FilePath, megabytes: int) -> bytes:
    """Read at most one byte over the limit, which is enough for `check_size` to refuse a file."""
    with Path(path).open("rb") as file:
        return file.read(megabytes * MEGABYTE + 1)


def check_size(data: bytes, megabytes: int) -> None:
    if len(data) > megabytes * MEGABYTE:
        raise FormatError("file_too_large", megabytes=megabytes)


class Decoded(NamedTuple):
    text: str
    is_unicode: bool


def decode(data: bytes) -> Decoded:
    """Decode text as editors and spreadsheets save it: UTF-8, UTF-16 or Windows-1252."""
    from charset_normalizer import from_bytes

    # The library scores text as prose, which a deck is not. So no score rules an encoding out.
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=100, preemptive_behaviour=False)
    if not (texts := [match for match in matches if "\0" not in str(match)]):
        raise FormatError("not_text")
    best = min(texts, key=lambda match: match.encoding != "utf_8")
    return Decoded(str(best), is_unicode=best.encoding != "cp1252")


def check_file_type(path: FilePath, *suffixes: str) -> None:
    """Refuse to write to a name that promises another well-known type of file."""
    suffix = Path(path).suffix.lower()
    if suffix not in suffixes and _WELL_KNOWN_SUFFIX.fullmatch(suffix):
        raise FormatError("wrong_suffix", file=path, suffixes=suffixes)


def write_file(path: FilePath, data: bytes) -> None:
    """Replace the file atomically, so that a crash leaves either the old or the new one."""
    if Path(path).exists() and not Path(path).is_file():
        Path(path).write_bytes(data)  # A device or a pipe must not be replaced.
        return
    target = Path(path).resolve()
    temporary = target.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        with temporary.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, temporary)
        temporary.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from error
    finally:
        if temporary.exists():
            temporary.unlink()
