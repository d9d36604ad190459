import shutil
import subprocess
import venv

import pytest

from benchmarks.revisions import Revision, check_out
from tests.programs import needed


@pytest.fixture
def repository(tmp_path):
    """A repository whose one file said "first", then "second", and is being edited."""
    needed(shutil.which("git"), "needs git")
    (folder := tmp_path / "repository").mkdir()
    git = ["git", "-C", folder, "-c", "user.name=Ana", "-c", "user.email=ana@example.org"]
    subprocess.run([*git, "init", "--quiet"], check=True)
    for text in ("first", "second"):
        (folder / "notes.txt").write_text(text)
        subprocess.run([*git, "add", "."], check=True)
        subprocess.run([*git, "commit", "--quiet", "--no-gpg-sign", "-m", text], check=True)
    (folder / "notes.txt").write_text("edited")
    return folder


@pytest.mark.parametrize(("revision", "text"), [("HEAD~1", "first"), ("HEAD", "second")])
def test_a_revision_is_checked_out_and_the_work_in_hand_is_left(
    revision, text, repository, tmp_path
):
    check_out(revision, tmp_path / "copy", repository)
    assert (tmp_path / "copy" / "notes.txt").read_text() == text
    assert (repository / "notes.txt").read_text() == "edited"


def test_an_unknown_revision_is_named(repository, tmp_path):
    with pytest.raises(SystemExit, match="Cannot check out v9"):
        check_out("v9", tmp_path / "copy", repository)


def test_a_revision_imports_its_own_package_whatever_the_python_path(tmp_path, monkeypatch):
    venv.create(tmp_path / "venv", symlinks=True)
    [packages] = tmp_path.glob("venv/lib/*/site-packages")
    (ours := tmp_path / "ours").mkdir()
    for folder in (packages, ours):
        (folder / "piramides.py").write_text(f"print({folder.name!r})")
    monkeypatch.setenv("PYTHONPATH", str(ours))
    command = Revision("HEAD", tmp_path / "venv").command("-c", "import piramides")
    assert subprocess.check_output(command, text=True) == "site-packages\n"
