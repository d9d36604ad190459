"""Two common system fonts of different widths, so that no layout test depends on this machine's."""

import base64
from pathlib import Path

import matplotlib

from tests.programs import needed

FONTS = ("DejaVu Sans", "Noto Sans")
_NOTO = Path("/usr/share/fonts/truetype/noto")
_DEJAVU = Path(matplotlib.get_data_path(), "fonts", "ttf")
_FILES = {
    "DejaVu Sans": {"400": _DEJAVU / "DejaVuSans.ttf", "700": _DEJAVU / "DejaVuSans-Bold.ttf"},
    "Noto Sans": {"400": _NOTO / "NotoSans-Regular.ttf", "700": _NOTO / "NotoSans-Bold.ttf"},
}
_SET_FONT = """async (faces) => {
    for (const [weight, encoded] of Object.entries(faces)) {
        const bytes = Uint8Array.from(atob(encoded), (letter) => letter.charCodeAt(0));
        document.fonts.add(await new FontFace("Under test", bytes, { weight }).load());
    }
    document.body.style.fontFamily = "Under test";
}"""


def use_font(tab, name):
    """Set all the page's text in that font, until the next reload."""
    files = _FILES[name]
    needed(all(map(Path.exists, files.values())), "needs Noto Sans: install fonts-noto-core")
    faces = {weight: base64.b64encode(file.read_bytes()).decode() for weight, file in files.items()}
    tab.page.evaluate(_SET_FONT, faces)
