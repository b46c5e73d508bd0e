"""Unpacking zip and tar archives: plain files only, inside one folder, within limits."""

import lzma
import shutil
import stat
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import IO

from tutor_core.importers.draft import ImportRefused
from tutor_core.importers.sources import Unreadable

MAX_ENTRIES = 500_000
MAX_UNPACKED_BYTES = 2_000_000_000
MAX_FOLDER_DEPTH = 30

_ZIP_SUFFIXES = (".zip", ".imscc")
_TAR_SUFFIXES = (".tar", ".tar.gz", ".tgz", ".tar.xz", ".txz", ".tar.bz2")
# zipfile raises RuntimeError for a password, and NotImplementedError, its subclass, for an unknown compression.
_DAMAGE = (tarfile.TarError, zipfile.BadZipFile, lzma.LZMAError, zlib.error, EOFError, RuntimeError, ValueError)


@dataclass(frozen=True)
class _Entry:
    name: str
    size: int
    # None for folders, links and devices, which are not unpacked.
    content: IO[bytes] | None


def is_archive(file: Path) -> bool:
    return file.name.lower().endswith((*_ZIP_SUFFIXES, *_TAR_SUFFIXES))


class Unpacker:
    """The limits hold for all the archives of one import together."""

    def __init__(self, scratch: Path) -> None:
        self._scratch = scratch
        self._entries = self._bytes = 0

    def unpack(self, archive: Path, name: str) -> Path:
        """A new folder with its files. Raises `Unreadable` if it is damaged, and `ImportRefused` if it is unsafe."""
        self._scratch.mkdir(parents=True, exist_ok=True)
        folder = Path(tempfile.mkdtemp(dir=self._scratch)).resolve()
        is_zip = archive.name.lower().endswith(_ZIP_SUFFIXES)
        try:
            if is_zip:
                with zipfile.ZipFile(archive) as listed:
                    self._count(name, len(listed.infolist()), sum(member.file_size for member in listed.infolist()))
            for entry in _zip_entries(archive) if is_zip else _tar_entries(archive):
                # A tar has no index, so its size is known only as it is read.
                if not is_zip:
                    self._count(name, 1, entry.size)
                _write(entry, folder, name)
        except _DAMAGE as error:
            cause = str(error).splitlines()[0].rstrip(":") if str(error) else "it is damaged"
            raise Unreadable(f"cannot unpack it: {cause}. Unpack it yourself and import the folder") from error
        return folder

    def _count(self, name: str, entries: int, size: int) -> None:
        self._entries += entries
        self._bytes += size
        if self._entries > MAX_ENTRIES or self._bytes > MAX_UNPACKED_BYTES:
            limits = f"{MAX_ENTRIES:,} files or {MAX_UNPACKED_BYTES // 1_000_000:,} MB"
            raise ImportRefused(f"{name} unpacks to more than {limits}. Unpack it yourself and import the folder.")


def _write(entry: _Entry, folder: Path, archive: str) -> None:
    path = PurePosixPath(entry.name.replace("\\", "/"))
    target = folder.joinpath(*path.parts)
    if ".." in path.parts or not target.is_relative_to(folder):
        raise ImportRefused(f"{archive} holds a path that leads outside it: {entry.name}")
    if len(path.parts) > MAX_FOLDER_DEPTH + 1:
        raise ImportRefused(f"{archive} is nested deeper than the limit of {MAX_FOLDER_DEPTH} folders.")
    if entry.content and path.parts:
        target.parent.mkdir(parents=True, exist_ok=True)
        with target.open("wb") as file:
            shutil.copyfileobj(entry.content, file)


def _tar_entries(source: Path) -> Iterator[_Entry]:
    with tarfile.open(source) as archive:
        for member in archive:
            yield _Entry(member.name, member.size, archive.extractfile(member) if member.isfile() else None)


def _zip_entries(source: Path) -> Iterator[_Entry]:
    with zipfile.ZipFile(source) as archive:
        for member in archive.infolist():
            if member.filename.endswith(("/", "\\")) or stat.S_ISLNK(member.external_attr >> 16):
                yield _Entry(member.filename, 0, None)
                continue
            # zipfile reads no more than the stated size, so the limit holds for an archive that lies.
            with archive.open(member) as content:
                yield _Entry(member.filename, member.file_size, content)
