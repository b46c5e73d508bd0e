"""The parts of a Word file, opened by python-docx."""

import io
import posixpath
import warnings
import zipfile

from docx.opc.package import OpcPackage
from docx.opc.part import Part
from lxml import etree

from tutor_core.importers.office import WORD
from tutor_core.importers.safe_xml import Element, parse_xml
from tutor_core.importers.sources import SourceFile, Unreadable


class WordFile:
    def __init__(self, source: SourceFile) -> None:
        try:
            package = OpcPackage.open(_without_dead_links(WORD.checked(source)))
            self.main: Part = next(
                rel.target_part for rel in package.rels.values() if rel.reltype.endswith("/officeDocument")
            )
        except (KeyError, StopIteration, etree.XMLSyntaxError) as error:
            raise Unreadable("it is damaged; open it in Word and save it again") from error
        self.document = parse_xml(self.main.blob)
        # By the address that `target` gave.
        self.pictures: dict[str, bytes] = {}

    def part(self, kind: str) -> Part | None:
        related = (rel for rel in self.main.rels.values() if rel.reltype.endswith(f"/{kind}") and not rel.is_external)
        return next((rel.target_part for rel in related), None)

    def tree(self, kind: str) -> Element:
        part = self.part(kind)
        return parse_xml(part.blob) if part else etree.Element(kind)

    def target(self, part: Part, relationship: str) -> str:
        """The address of a link or picture."""
        rel = part.rels.get(relationship)
        if rel is None or rel.is_external:
            return str(rel.target_ref) if rel else ""
        self.pictures[rel.target_part.partname.filename] = rel.target_part.blob
        return str(rel.target_part.partname.filename)


def attribute(element: Element | None, name: str = "val") -> str:
    """Whatever its namespace, as Word's strict format has others."""
    pairs = () if element is None else element.items()
    return next((value for key, value in pairs if key.rpartition("}")[2] == name), "")


def number(element: Element | None, usual: int, name: str = "val") -> int:
    digits = attribute(element, name).partition(".")[0]
    return int(digits) if digits.isdecimal() and len(digits) < 10 else usual


def is_on(switch: Element | None) -> bool:
    return switch is not None and attribute(switch) not in ("0", "false", "off", "none")


def _without_dead_links(content: io.BytesIO) -> io.BytesIO:
    """Word opens a file that refers to a part that it lacks, and python-docx does not."""
    with zipfile.ZipFile(content, "a") as package, warnings.catch_warnings(action="ignore"):
        names = set(package.namelist())
        for name in [name for name in names if name.endswith(".rels")]:
            links, folder = parse_xml(package.read(name)), posixpath.dirname(posixpath.dirname(name))
            targets = {link: posixpath.normpath(posixpath.join("/", folder, link.get("Target", ""))) for link in links}
            if dead := [
                link for link in links if targets[link][1:] not in names and link.get("TargetMode") != "External"
            ]:
                for link in dead:
                    link.set("TargetMode", "External")
                # Of two entries with one name, the later is read.
                package.writestr(name, etree.tostring(links))
    return content
