"""Write the offline edition to a folder."""

import argparse
import hashlib
import json
import shutil
import sys
import tempfile
from pathlib import Path

from piramides.server.site import WORKER, integrity, source_digest

from . import page, python
from .paths import CHECKOUT, PACKAGE


def digest(folder: Path) -> str:
    """Hash a folder's names and contents."""
    return hashlib.sha256(json.dumps(integrities(folder)).encode()).hexdigest()[:12]


def integrities(folder: Path) -> dict[str, str]:
    return {
        path.relative_to(folder).as_posix(): integrity(path.read_bytes())
        for path in sorted(folder.rglob("*"))
        if path.is_file()
    }


def named_by_hash(folder: Path) -> Path:
    """Rename a folder after its contents, so that no cache can mix two versions' files."""
    return folder.rename(folder.with_name(f"{folder.name}-{digest(folder)}"))


def finish(site: Path, app: Path) -> None:
    """Name the page's folder, and write the two files that lead to it."""
    app = named_by_hash(app)
    files = integrities(site)
    (site / "index.html").write_text(page.index_html(app.name), "utf-8")
    facts = {"version": digest(site), "source": source_digest(), "app": app.name, "files": files}
    source = (PACKAGE / "web/offline/service-worker.js").read_text("utf-8")
    script = f"const BUILD = {json.dumps(facts)};\n\n{source}"
    (site / WORKER).write_text(script, "utf-8")


def build(site: Path) -> None:
    app, runtime = site / "app", site / "runtime"
    page.write_page(app)
    python.write_bytecode(app, runtime)
    python.write_list(app, named_by_hash(runtime))
    page.write_installable(site)
    page.write_pdfs(site / "print")
    finish(site, app)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=CHECKOUT / "site")
    folder = parser.parse_args().folder
    if any(folder.glob("*")) and not (folder / WORKER).exists():
        sys.exit(f"{folder} would be replaced, but it holds something other than the site.")
    with tempfile.TemporaryDirectory() as temporary:
        build(Path(temporary, "site"))
        shutil.rmtree(folder, ignore_errors=True)
        shutil.copytree(Path(temporary, "site"), folder)
    print(f"Wrote {folder}. To try it: python3 -m http.server --directory {folder}")


if __name__ == "__main__":
    main()
