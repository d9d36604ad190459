"""An `.xlsx` file as a zip archive of XML parts and pictures, which refer to each other."""

import io
import posixpath
import re
import zipfile
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from piramides.formats.files import FormatError

RELATION = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"
"""The namespace of the attributes by which a part refers to another."""

_STRICT_NAMESPACE = re.compile(rb"http://purl\.oclc\.org/ooxml/(\w+)/")
_USUAL_NAMESPACE = rb"http://schemas.openxmlformats.org/\1/2006/"
_LONGEST_INDEX = 256 * 1024
"""In bytes. It lists thousands of parts, and the largest deck has a few hundred."""


class Package:
    """Raises any kind of error for a damaged file. A picture is unpacked only when asked for."""

    def __init__(self, data: bytes) -> None:
        zipfile.ZipFile(_ShortReads(data)).close()
        self._archive = zipfile.ZipFile(io.BytesIO(data))
        sizes = {part.filename: part.file_size for part in self._archive.infolist()}
        self.media = {name: size for name, size in sizes.items() if "media/" in name}
        """The unpacked size of each picture."""

        self.parts = {name: size for name, size in sizes.items() if name not in self.media}
        """The unpacked size of everything else."""

    def read(self, name: str) -> bytes:
        """Unpack no more of a part than the size that the archive states."""
        part = self._archive.getinfo(name)
        if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise FormatError("not_xlsx")  # `zipfile` cannot stop the other methods part-way.
        with self._archive.open(part) as file:
            return file.read(part.file_size)

    def xml(self, name: str) -> Element:
        """Parse a part. One that is absent counts as empty."""
        return ElementTree.fromstring(self._usual(name) if name in self.parts else b"<absent/>")

    def relations(self, name: str, kind: str = "") -> dict[str, str]:
        """Map the ids by which a part refers to others, of one kind or any, to their names."""
        folder, file = posixpath.split(name)
        return {
            one.attrib["Id"]: posixpath.normpath(
                posixpath.join(folder, one.attrib["Target"])
            ).lstrip("/")
            for one in self.xml(posixpath.join(folder, "_rels", f"{file}.rels"))
            if one.attrib["Type"].endswith(kind)
        }

    def sheet_part(self, title: str) -> str:
        [book] = self.relations("", "/officeDocument").values()
        sheet = next(
            one for one in self.xml(book).iterfind("*/{*}sheet") if one.get("name") == title
        )
        return self.relations(book)[sheet.attrib[f"{RELATION}id"]]

    def for_openpyxl(self) -> io.BytesIO:
        """Return the workbook without its pictures, and not in Strict Open XML."""
        file = io.BytesIO()
        with zipfile.ZipFile(file, "w") as archive:
            for name in self.parts:
                archive.writestr(name, self._usual(name))
        return file

    def _usual(self, name: str) -> bytes:
        """Read a part. For what a deck needs, Strict Open XML differs only in its namespaces."""
        return _STRICT_NAMESPACE.sub(_USUAL_NAMESPACE, self.read(name))


class _ShortReads(io.BytesIO):
    """Refuses a huge index, which `zipfile` reads in one piece and would take seconds to parse."""

    def read(self, size: int | None = -1, /) -> bytes:
        if size and size > _LONGEST_INDEX:
            raise FormatError("not_xlsx")
        return super().read(size)
