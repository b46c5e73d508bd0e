"""Walks the files, folders and archives that the user named, within limits."""

import re
from pathlib import Path

from natsort import natsorted, ns

from tutor_core.course.files import is_inside
from tutor_core.importers.archives import MAX_FOLDER_DEPTH, Unpacker, is_archive
from tutor_core.importers.draft import ImportRefused, LeftOut
from tutor_core.importers.oatutor import PLANS_FILE
from tutor_core.importers.openstax import COLLECTION_SUFFIX
from tutor_core.importers.sources import SourceFile, Unreadable

MAX_FILES = 20_000
MAX_ARCHIVE_DEPTH = 3

# What operating systems, editors and tools leave behind.
_CLUTTER = re.compile(r"\..*|~\$.*|.*~|__MACOSX|__pycache__|node_modules|Thumbs\.db|desktop\.ini", re.IGNORECASE)


def in_teaching_order(folder: Path) -> list[Path]:
    return natsorted(folder.iterdir(), key=lambda path: (path.stem, path.suffix), alg=ns.IGNORECASE)


class Gathering:
    """Everything found, in the order named and then by name."""

    def __init__(self, scratch: Path, passed_over: Path) -> None:
        self.files: list[SourceFile] = []
        self.pools: list[Path] = []
        self.books: list[Path] = []
        self.left_out: list[LeftOut] = []
        self._unpacker = Unpacker(scratch)
        self._seen = {passed_over.resolve()}

    def add(self, source: Path) -> None:
        if not source.exists():
            raise ImportRefused(f"There is no file or folder {source}.")
        source = source.resolve() if source.is_dir() else source.parent.resolve() / source.name
        if source.name == PLANS_FILE:
            self._visit(source.parent, source.parent, source.parent.name)
        elif source.name.endswith(COLLECTION_SUFFIX):
            self.books.append(source)
        elif source.is_dir():
            self._visit(source, source, source.name)
        else:
            self._add_file(source, source.parent, source.name, archives=0)

    def _visit(self, folder: Path, root: Path, name: str, archives: int = 0) -> None:
        if not self._is_new(folder):
            return
        if (folder / PLANS_FILE).is_file():
            self.pools.append(folder)
        elif books := natsorted(folder.glob(f"collections/[!.]*{COLLECTION_SUFFIX}")):
            self.books += books
        elif (folder / "course.yml").is_file() and (folder / "topics").is_dir():
            self.left_out.append(LeftOut(name, "it is a Tutorloop course already"))
        elif len(folder.relative_to(root).parts) > MAX_FOLDER_DEPTH:
            raise ImportRefused(f"{name} is nested deeper than the limit of {MAX_FOLDER_DEPTH} folders.")
        else:
            for path in in_teaching_order(folder):
                if not _CLUTTER.fullmatch(path.name):
                    self._add_found(path, root, f"{name}/{path.name}", archives)

    def _add_found(self, path: Path, root: Path, name: str, archives: int) -> None:
        try:
            if path.is_symlink() and not (path.exists() and is_inside(path, root)):
                raise Unreadable("it is a link that leads out of the folder; name its target to import it")
            if path.is_dir():
                self._visit(path, root, name, archives)
            else:
                self._add_file(path, root, name, archives)
        except OSError as error:
            self.left_out.append(LeftOut(name, f"it cannot be read: {error.strerror}"))
        except Unreadable as fault:
            self.left_out.append(LeftOut(name, str(fault)))

    def _add_file(self, path: Path, root: Path, name: str, archives: int) -> None:
        if not path.is_file():
            self.left_out.append(LeftOut(name, "it is not an ordinary file"))
        elif not self._is_new(path):
            return
        elif is_archive(path):
            self._add_archive(path, name, archives + 1)
        elif len(self.files) == MAX_FILES:
            raise ImportRefused(f"There are more than the limit of {MAX_FILES:,} files. Name only the course's own.")
        else:
            self.files.append(SourceFile(path, root, name))

    def _add_archive(self, path: Path, name: str, archives: int) -> None:
        if archives > MAX_ARCHIVE_DEPTH:
            raise ImportRefused(f"{name} lies deeper than the limit of {MAX_ARCHIVE_DEPTH} archives within each other.")
        try:
            folder = self._unpacker.unpack(path, name)
        except Unreadable as fault:
            self.left_out.append(LeftOut(name, str(fault)))
        else:
            self._visit(folder, folder, name, archives)

    def _is_new(self, path: Path) -> bool:
        known = len(self._seen)
        self._seen.add(path.resolve())
        return len(self._seen) > known
