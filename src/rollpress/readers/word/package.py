"""The parts of a .docx, which is a zip of XML files and pictures."""

import posixpath
from urllib.parse import unquote
from xml.etree.ElementTree import Element as Xml
from xml.etree.ElementTree import fromstring
from zipfile import ZipFile

from rollpress.immutable import immutable
from rollpress.model.problem import Mistake

MAX_UNPACKED_BYTES = 400_000_000
# Word needs about 50 bytes for each word. In memory it is ten times that.
MAX_XML_BYTES = 40_000_000
# Paragraphs and runs in one part, on which the time depends. A run is some words of one look.
MAX_PIECES = 300_000

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
R = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"
# "Strict Open XML" has the same elements under other names.
_STRICT = {
    b"http://purl.oclc.org/ooxml/wordprocessingml/main": W[1:-1].encode(),
    b"http://purl.oclc.org/ooxml/officeDocument/relationships": R[1:-1].encode(),
}
NOTHING = Xml("")


@immutable
class Relation:
    kind: str
    # A part's name, or an address outside the file.
    target: str
    external: bool


class WordPackage:
    def __init__(self, archive: ZipFile) -> None:
        """Raises Mistake."""
        self._archive = archive
        self._entries = {entry.filename.lower(): entry for entry in archive.infolist()}
        if sum(entry.file_size for entry in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise too_large(f"unpacks to over {MAX_UNPACKED_BYTES // 10**6} MB")
        self._xml_bytes = 0
        self.main = self.part_of("", "officeDocument") or "word/document.xml"

    def read(self, name: str) -> bytes:
        """Returns nothing for a part that is absent."""
        entry = self._entries.get(name.lower()) or self._entries.get(unquote(name).lower())
        return self._archive.read(entry) if entry else b""

    def xml(self, name: str) -> Xml:
        """Returns an empty element for a part that is absent. Raises Mistake."""
        if not (entry := self._entries.get(name.lower())):
            return NOTHING
        self._xml_bytes += entry.file_size
        if self._xml_bytes > MAX_XML_BYTES:
            raise too_large(f"has over {MAX_XML_BYTES // 10**6} MB of text and formatting")
        data = self.read(name)
        for strict, usual in _STRICT.items():
            data = data.replace(strict, usual)
        root = fromstring(data)
        if sum(1 for name in ("p", "r") for _ in root.iter(W + name)) > MAX_PIECES:
            raise too_large(f"has over {MAX_PIECES:,} paragraphs and changes of formatting")
        return root

    def relations(self, part: str) -> dict[str, Relation]:
        """Returns what a part refers to, by id."""
        folder, found = posixpath.dirname(part), {}
        for each in self.xml(self.relations_part(part)):
            target, external = each.get("Target", ""), each.get("TargetMode") == "External"
            if not external:
                target = posixpath.normpath(posixpath.join(folder, target)).lstrip("/")
            kind = each.get("Type", "").rpartition("/")[2]
            found[each.get("Id", "")] = Relation(kind, target, external)
        return found

    @staticmethod
    def relations_part(part: str) -> str:
        folder, name = posixpath.split(part)
        return posixpath.join(folder, "_rels", f"{name}.rels")

    def part_of(self, part: str, kind: str) -> str:
        """Returns the name of such as a document's `styles`, or nothing."""
        return next((r.target for r in self.relations(part).values() if r.kind == kind), "")


def too_large(fault: str) -> Mistake:
    hint = "split it into several files in pages/, or use Compress Pictures in Word"
    return Mistake(f"this Word file {fault}", hint, code="over-limit")


def child(element: Xml, name: str) -> Xml:
    """Returns the first child of that name, or an empty element."""
    found = element.find(W + name)
    return NOTHING if found is None else found


def value(element: Xml, name: str, attribute: str = "val") -> str:
    return child(element, name).get(W + attribute, "")


def whole(text: str | None, default: int = 0) -> int:
    """Returns the number in an attribute, within bounds that keep what is made from it small."""
    try:
        return max(min(int(float(text or "")), 10**9), -(10**9))
    except (ValueError, OverflowError):
        return default
