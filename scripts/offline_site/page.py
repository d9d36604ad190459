"""The site's page, with what it needs before Python has started, its icons and its PDFs."""

import asyncio
import json
import shutil
from pathlib import Path
from typing import Any, get_args

import resvg_py

from piramides.app.backend import Caller
from piramides.app.calls import CALLS
from piramides.app.encoding import encoded
from piramides.art import pyramid
from piramides.art.sheets.booklet import booklet
from piramides.art.sheets.edition import Edition, Paper
from piramides.locales import LANGUAGES, Words
from piramides.offline.backend import create_backend
from piramides.rules import Piece

from .paths import PACKAGE

BACKGROUND = "#dcebf4"
ICON_SIZES = (180, 192, 512)
POLICY = (
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' blob: data:; "
    "base-uri 'none'"
)
HEAD = f"""<meta http-equiv="Content-Security-Policy" content="{POLICY}" />
    <meta name="description" content="{Words("en")("page.tagline")}" />
    <link rel="manifest" href="manifest.json" />
    <link rel="apple-touch-icon" href="icon-180.png" />
    """


def write_page(app: Path) -> None:
    unused = shutil.ignore_patterns("*.d.ts", "index.html", "service-worker.js")
    shutil.copytree(PACKAGE / "web", app / "web", ignore=unused)
    asyncio.run(_write_constant_results(app / "results"))


async def _write_constant_results(folder: Path) -> None:
    no_store: Any = None
    backend = create_backend(no_store)
    for language in LANGUAGES:
        (folder / language).mkdir(parents=True)
        for call in CALLS.values():
            if call.policy.constant:
                result = encoded(await call.run(backend, Caller(language)))
                (folder / language / call.policy.constant).write_bytes(result.content)


def index_html(app: str) -> str:
    html = (PACKAGE / "web/index.html").read_text("utf-8")
    html = html.replace('data-backends="server"', 'data-backends="browser"')
    return html.replace('"web/', f'"{app}/web/').replace("<title>", f"{HEAD}<title>")


def write_installable(site: Path) -> None:
    """Write the manifest and the icons with which the site is added to a home screen."""
    # The tower keeps to the middle, since a launcher may cut the corners off.
    tower = pyramid.placed(pyramid.tower((Piece.B3, Piece.R2, Piece.Y1)), 80, 124)
    icon = pyramid.document(f'<path d="M0 0h160v160H0z" fill="{BACKGROUND}"/>{tower}', 160, 160)
    for size in ICON_SIZES:
        png = resvg_py.svg_to_bytes(icon, width=size, height=size, skip_system_fonts=True)
        (site / f"icon-{size}.png").write_bytes(bytes(png))
    icons = [
        {"src": f"icon-{n}.png", "sizes": f"{n}x{n}", "type": "image/png", "purpose": purpose}
        for n in ICON_SIZES
        for purpose in ("any", "maskable")
    ]
    manifest = {
        "name": "Pirámides",
        "start_url": ".",
        "display": "standalone",
        "background_color": BACKGROUND,
        "theme_color": BACKGROUND,
        "icons": icons,
    }
    (site / "manifest.json").write_text(json.dumps(manifest))


def write_pdfs(folder: Path) -> None:
    folder.mkdir()
    for language in LANGUAGES:
        for paper in get_args(Paper):
            pdf = booklet(Edition(language=language, paper=paper)).pdf
            (folder / f"piramides-{language}-{paper}.pdf").write_bytes(pdf)
