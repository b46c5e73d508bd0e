"""Unpacking zip and tar archives: plain files only, inside one folder, within limits."""

import lzma
import shutil
import stat
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import IO

from tutor_core.importers.draft import ImportRefused

MAX_ENTRIES = 500_000
MAX_UNPACKED_BYTES = 2_000_000_000

_TAR_SUFFIXES = (".tar", ".tar.gz", ".tgz", ".tar.xz", ".txz", ".tar.bz2")
# zipfile raises RuntimeError for a password, and NotImplementedError, its subclass, for an unknown compression.
_DAMAGE = (tarfile.TarError, zipfile.BadZipFile, lzma.LZMAError, zlib.error, EOFError, RuntimeError, ValueError)


@dataclass(frozen=True)
class _Entry:
    name: str
    size: int
    # None for folders, links and devices, which are not unpacked.
    content: IO[bytes] | None


def unpacked(source: Path, scratch: Path) -> Path:
    """`source` itself, or `scratch` filled with its files if it is an archive."""
    if not source.exists():
        raise ImportRefused(f"There is no file or folder {source}.")
    name = source.name.lower()
    if not source.is_file() or not name.endswith((".zip", *_TAR_SUFFIXES)):
        return source
    scratch.mkdir()
    try:
        _unpack(source, _zip_entries(source) if name.endswith(".zip") else _tar_entries(source), scratch)
    except _DAMAGE as error:
        cause = str(error).splitlines()[0].rstrip(":") if str(error) else "it is damaged"
        raise ImportRefused(f"Cannot unpack {source}: {cause}. Unpack it yourself and import the folder.") from error
    return scratch


def _unpack(source: Path, entries: Iterator[_Entry], folder: Path) -> None:
    total = 0
    for count, entry in enumerate(entries, start=1):
        total += entry.size
        if count > MAX_ENTRIES or total > MAX_UNPACKED_BYTES:
            limits = f"{MAX_ENTRIES:,} files or {MAX_UNPACKED_BYTES // 1_000_000:,} MB"
            raise ImportRefused(f"{source} unpacks to more than {limits}. Unpack it yourself and import the folder.")
        path = PurePosixPath(entry.name.replace("\\", "/"))
        target = folder.joinpath(*path.parts)
        if ".." in path.parts or not target.is_relative_to(folder):
            raise ImportRefused(f"{source} holds a path that leads outside it: {entry.name}")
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
