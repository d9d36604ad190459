"""Where the site's ingredients are."""

from pathlib import Path

HERE = Path(__file__).parent
CHECKOUT = HERE.parents[1]
PACKAGE = CHECKOUT / "src" / "piramides"
PYODIDE = CHECKOUT / "node_modules" / "pyodide"
"""`npm ci` fetches it, and checks it against the hash in `package-lock.json`."""
