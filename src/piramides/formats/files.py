"""Reading and writing whole files safely."""

import codecs
import os
import secrets
import shutil
from pathlib import Path

from piramides.rules import GameError

MEGABYTE = 1024 * 1024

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


def decode(data: bytes) -> str:
    """Decode text as editors and spreadsheets save it: UTF-8, UTF-16 or Windows-1252."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif data.count(0) > len(data) // 4:
        # UTF-16 with no BOM: the zero half of each Latin letter shows the byte order.
        encodings = ["utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"]
    elif data.startswith(codecs.BOM_UTF8):
        encodings = ["utf-8-sig"]
    else:
        encodings = ["utf-8", "cp1252"]
    for encoding in encodings:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text
    raise FormatError("not_text")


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
