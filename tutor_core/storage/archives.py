"""Uploaded courses in the database, from where every server can fetch them."""

import tempfile
import zipfile
from functools import partial
from pathlib import Path

from sqlalchemy import Connection, delete, insert, select, update

from tutor_core.storage.store import Store
from tutor_core.storage.tables import course_archives, courses

_PIECE_BYTES = 1_000_000
_FILES, _VECTORS = "course", "vectors"


def last_version(shelf: Path) -> int:
    """On disk, a course's versions are numbered folders."""
    return max((int(path.name) for path in shelf.glob("[0-9]*")), default=0)


def store_archive(connection: Connection, course_id: str, version: int, folder: Path, vectors: Path) -> None:
    """In the place of the version before. With its passages' vectors, so that no other server has to work them out."""
    with tempfile.TemporaryFile() as packed:
        with zipfile.ZipFile(packed, "w", strict_timestamps=False) as archive:
            for path in sorted(folder.rglob("*")):
                archive.write(path, Path(_FILES, path.relative_to(folder)))
            if vectors.exists():
                archive.write(vectors, _VECTORS)
        packed.seek(0)
        connection.execute(delete(course_archives).filter_by(course_id=course_id))
        for position, piece in enumerate(iter(partial(packed.read, _PIECE_BYTES), b"")):
            row = {"course_id": course_id, "version": version, "position": position, "piece": piece}
            connection.execute(insert(course_archives), row)
    connection.execute(update(courses).filter_by(id=course_id).values(upload=version))


def fetch_archive(store: Store, course_id: str, folder: Path, vectors: Path) -> bool:
    """Makes `folder`, whose name is the version. False if that version has just been replaced or removed."""
    pieces = select(course_archives.c.piece).filter_by(course_id=course_id, version=int(folder.name))
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryFile() as packed, tempfile.TemporaryDirectory(prefix="draft-", dir=folder.parent) as draft:
        with store.reading() as connection:
            for piece in connection.scalars(pieces.order_by("position"), execution_options={"yield_per": 4}):
                packed.write(piece)
        if not packed.tell():
            return False
        with zipfile.ZipFile(packed) as archive:
            archive.extractall(draft)
        if Path(draft, _VECTORS).exists():
            vectors.parent.mkdir(parents=True, exist_ok=True)
            vectors.write_bytes(Path(draft, _VECTORS).read_bytes())
        Path(draft, _FILES).rename(folder)
    return True
