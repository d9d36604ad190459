"""Runs inside Pyodide: find the modules that the game uses, and pack their bytecode.

Compiling source would be most of a start. Only this very Python can make bytecode for itself.
"""

import ast
import importlib.util
import marshal
import sys
import zipfile
from dataclasses import replace
from pathlib import Path

WORK = Path("/work")
DATA = (".csv", ".json", ".svg", ".so")
PNG_HEADER = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1\0\0\0\1"
"""As much of a picture as is looked at without Pillow."""
NEVER_IMPORTED = [
    # For other systems, or for a command line.
    *("__main__.py", "asyncio/windows_*", "asyncio/proactor_events.py", "asyncio/tools.py"),
    *("concurrent/futures/process.py", "concurrent/futures/interpreter.py", "ctypes/_aix.py"),
    *("ctypes/wintypes.py", "json/tool.py", "pyodide/console.py", "pydantic/mypy.py"),
    *("annotated_types/test_cases.py", "segno/cli.py", "segno/helpers.py"),
    # For mail, web servers and clients, log files and CSS colours.
    *("email/_header_value_parser.py", "email/contentmanager.py", "email/generator.py"),
    *("email/headerregistry.py", "email/policy.py", "http/cookie*", "http/server.py"),
    *("urllib/robotparser.py", "logging/config.py", "logging/handlers.py", "pydantic/color.py"),
]
"""Siblings of used modules that can be left out. One that does get used is still packed."""


def use_everything() -> None:
    """Import the backend, and do each thing that imports more on demand."""
    import traceback

    import segno

    from piramides import STANDARD_DECK, Words
    from piramides.formats import deck_csv, deck_file, workbook
    from piramides.offline import backend, kernel, messages, store  # noqa: F401

    pictured = [replace(card, picture="own") for card in STANDARD_DECK]
    deck_file.parse_deck_file(workbook.deck_workbook(pictured, Words(), {"own": PNG_HEADER}))
    for encoding in ("utf-16", "cp1252"):
        deck_file.parse_deck_file(deck_csv(STANDARD_DECK).decode("utf-8-sig").encode(encoding))
    segno.make_qr("ñ", mask=0)
    traceback.format_exception(ValueError())
    importlib.import_module("_strptime")
    importlib.import_module("pyodide.webloop")


def used_files(root: Path) -> list[Path]:
    """List the used modules under a root, with their packages' other files.

    A library often imports a sibling on demand, such as the module of its errors.
    """
    origins = [getattr(module, "__file__", None) for module in list(sys.modules.values())]
    used = {Path(origin) for origin in origins if origin and Path(origin).is_relative_to(root)}
    packages = {path.parent for path in used} - {root}
    siblings = {path for package in packages for path in package.glob("*.py")}
    modules = {path for path in siblings if not any(map(path.match, NEVER_IMPORTED))}
    data = {path for package in packages for kind in DATA for path in package.rglob(f"*{kind}")}
    return sorted(used | modules | data)


def undocumented(source: bytes) -> ast.Module:
    """Parse a module, and empty its docstrings."""
    for node in ast.walk(tree := ast.parse(source)):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            node.value.value = ""
    return tree


def pack(name: str, root: Path, paths: list[Path]) -> None:
    with zipfile.ZipFile(WORK / f"{name}.zip", "w") as archive:
        for path in paths:
            member, content = path.relative_to(root).as_posix(), path.read_bytes()
            if path.suffix == ".py":
                # Docstrings go, except Pyodide's, which it reads. Our assertions stay.
                level = 0 if member.startswith(("piramides", "_pyodide", "pyodide")) else 2
                source = undocumented(content) if member.startswith("piramides") else content
                code = marshal.dumps(compile(source, member, "exec", 0, True, level))
                member, content = f"{member}c", importlib.util.MAGIC_NUMBER + bytes(12) + code
            # An entry has no date, so the same code gives the same archive.
            archive.writestr(zipfile.ZipInfo(member), content, zipfile.ZIP_DEFLATED, 9)


def unpack_standard_library(folder: Path) -> None:
    """Unpack it, and make the modules that were imported from its archive point there."""
    [archive] = [entry for entry in sys.path if entry.endswith(".zip")]
    with zipfile.ZipFile(archive) as packed:
        packed.extractall(folder)
    for module in list(sys.modules.values()):
        if (origin := getattr(module, "__file__", None)) and origin.startswith(archive):
            module.__file__ = origin.replace(archive, str(folder))


def main() -> None:
    standard, libraries, ours = Path("/tmp/standard"), WORK / "libraries", WORK / "ours"
    sys.dont_write_bytecode = True
    sys.path += [str(libraries), str(ours)]
    use_everything()
    unpack_standard_library(standard)
    files = used_files(libraries)
    extensions = [path for path in files if path.is_relative_to(libraries / "pydantic_core")]
    pack("python_stdlib", standard, used_files(standard))
    pack("extensions", libraries, extensions)
    pack("libraries", libraries, sorted({*files} - {*extensions}))
    pack("piramides", ours, [path for path in used_files(ours) if "web" not in path.parts])


if __name__ == "__main__":
    main()
