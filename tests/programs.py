"""Programs that some tests need. CI has them all; elsewhere, a test that lacks one is skipped."""

import os
import shutil
from pathlib import Path

import pytest


def needed(found, how_to_get_it):
    if not found:
        (pytest.fail if os.environ.get("PIRAMIDES_TEST_ALL") else pytest.skip)(how_to_get_it)
    return found


def program(*names, package):
    """From PIRAMIDES_TEST_<NAME>, or the PATH, or where Debian keeps servers."""
    variable = f"PIRAMIDES_TEST_{names[0].upper()}"
    folders = [os.environ["PATH"], "/usr/sbin", *Path("/usr/lib/postgresql").glob("*/bin")]
    path = os.pathsep.join(map(str, folders))
    found = (shutil.which(name, path=path) for name in names)
    advice = f"needs {names[0]}: install {package}, or set {variable} to its path"
    return needed(os.environ.get(variable) or next(filter(None, found), None), advice)
