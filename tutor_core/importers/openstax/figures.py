"""A book's pictures: copied where the file is there, and otherwise told in words."""

import re
from pathlib import Path

import filetype

from tutor_core.importers.draft import Names
from tutor_core.importers.openstax.documents import check_file
from tutor_core.importers.safe_xml import Element
from tutor_core.importers.sources import Unreadable
from tutor_core.markup import escape

_PICTURE_TYPES = ("png", "jpg", "gif", "webp")
_MAX_ALT_LENGTH = 900
_SAYS_NOTHING = re.compile(
    r"(?:no (?:alt(?:ernative)?[ -]?text|alt|description|summary)(?: given| available| needed| provided)?"
    r"|(?:insert |add )?alt[ -]?text(?: here| needed)?|table|figure|image|n/a|none|tbd|todo|try-it)\W*",
    re.IGNORECASE,
)


class Figures:
    def __init__(self, book: Path) -> None:
        self._book = book
        self._names = Names()
        self._copies: dict[Path, str] = {}
        self.missing: set[Element] = set()

    @property
    def files(self) -> dict[str, Path]:
        return {name: path for path, name in self._copies.items()}

    def picture(self, media: Element, module_folder: Path) -> str:
        """The Markdown that shows it, or nothing if the book has no usable file."""
        for image in media.iter("image"):
            if name := self._copy(module_folder / image.get("src", "")):
                return f"![{escape(description_of(media)[:_MAX_ALT_LENGTH]) or 'Figure'}](../media/{name})"
        self.missing.add(media)
        return ""

    def _copy(self, path: Path) -> str | None:
        try:
            check_file(path, self._book)
        except Unreadable:
            return None
        path = path.resolve()
        extension = "svg" if path.suffix.lower() == ".svg" else filetype.guess_extension(path)
        if path not in self._copies and extension in (*_PICTURE_TYPES, "svg"):
            self._copies[path] = f"{self._names.claim(f'book-{path.stem}')}.{extension}"
        return self._copies.get(path)


def description_of(element: Element) -> str:
    """The text for readers who cannot see it. The books give none with a full stop, or a few words that say so."""
    text = " ".join((element.get("alt") or element.get("aria-label") or element.get("summary") or "").split())
    return text if re.search(r"\w", text) and not _SAYS_NOTHING.fullmatch(text) else ""
