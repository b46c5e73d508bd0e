"""Finding books, and reading one's outline: its chapters, its modules and their numbers."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from tutor_core.importers.draft import ImportRefused, LeftOut
from tutor_core.importers.openstax.documents import classes_of, read_xml
from tutor_core.importers.openstax.mathml import plain_text
from tutor_core.importers.safe_xml import Element, text_of
from tutor_core.importers.sources import Unreadable

MAX_MODULES = 2_000
COLLECTION_SUFFIX = ".collection.xml"


@dataclass(frozen=True)
class Collection:
    """A book's table of contents. Several may share one folder of modules and media."""

    folder: Path
    root: Element

    @property
    def title(self) -> str:
        return text_of(self.root.find("metadata/title")) or self.slug or "Untitled book"

    @property
    def slug(self) -> str:
        return text_of(self.root.find("metadata/slug"))


@dataclass(frozen=True)
class Module:
    id: str
    title: str
    # Such as "2.5". Prefaces, chapter openers and appendices have none.
    number: str
    chapter: int | None
    folder: Path
    root: Element

    @property
    def place(self) -> str:
        if self.number or self.chapter is None:
            return f"{self.number} {self.title}".strip()
        return f"Chapter {self.chapter}, {self.title}"


def read_collection(file: Path) -> Collection:
    folder = file.parent.resolve().parent if file.parent.name != "collections" else file.absolute().parent.parent
    try:
        return Collection(folder, read_xml(file, folder))
    except Unreadable as fault:
        raise ImportRefused(f"Cannot read {file.name}: {fault}.") from fault


def read_modules(collection: Collection, left_out: list[LeftOut]) -> list[Module]:
    """In the book's order. Those that cannot be read are added to `left_out`."""
    if len(collection.root.findall(".//module")) > MAX_MODULES:
        raise ImportRefused(f'"{collection.title}" has more than the limit of {MAX_MODULES:,} modules.')
    has_chapters = collection.root.find(".//subcollection") is not None
    modules: dict[str, Module] = {}
    sections: dict[int | None, int] = {}
    for entry, chapter in _entries(collection.root, None, count(1)):
        name = entry.get("document", "")
        if name in modules:
            continue
        folder = collection.folder / "modules" / name
        try:
            root = read_xml(folder / "index.cnxml", collection.folder)
        except Unreadable as fault:
            left_out.append(LeftOut(f"modules/{name}/index.cnxml", str(fault)))
            # A chapter's first module is usually its opener, which has no number to keep free.
            sections[chapter] = sections.get(chapter, -1) + 1
            continue
        is_numbered = (chapter or not has_chapters) and not classes_of(root) & {"preface", "introduction", "appendix"}
        sections[chapter] = sections.get(chapter, 0) + bool(is_numbered)
        number = ".".join(str(part) for part in (chapter, sections[chapter]) if part) if is_numbered else ""
        title = plain_text(root.find("title")) or text_of(root.find("metadata/title")) or name
        modules[name] = Module(name, title, number, chapter, folder, root)
    return list(modules.values())


def _entries(part: Element, chapter: int | None, numbers: Iterator[int]) -> Iterator[tuple[Element, int | None]]:
    for child in part.iterfind("content/*"):
        if child.tag == "module":
            yield child, chapter
        elif child.tag == "subcollection":
            is_unit = child.find("content/subcollection") is not None
            yield from _entries(child, None if is_unit else next(numbers), numbers)
