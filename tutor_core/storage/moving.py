"""Copies a SQLite database into PostgreSQL. It goes by the schema, so that no new table can be missed."""

import hashlib
import sqlite3
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import pg8000
from sqlalchemy import JSON, Connection, Table, Text, cast, func, inspect, select, text
from sqlalchemy.exc import SQLAlchemyError

from tutor_core.search.course_search import vectors_file
from tutor_core.storage.archives import last_version, store_archive
from tutor_core.storage.database import engine_for, migrate, open_database
from tutor_core.storage.failures import reason_for
from tutor_core.storage.locks import hold
from tutor_core.storage.tables import courses, metadata
from tutor_core.values import storable

_BATCH = 2000
_NULL = r"\N"


class MoveRefused(Exception):
    """Nothing was changed. The message says why."""


def move(source: Path, target_url: str, uploads: Path, indexes: Path, tell: Callable[[str, int], None]) -> None:
    """In one transaction, which commits only once every table reads back as it is in the source.

    `tell` gets each table's name and number of rows. Raises MoveRefused and DatabaseUnusable.
    """
    engine = engine_for(target_url)
    if engine.driver != "pg8000":
        raise MoveRefused("Give the new database as postgresql://USER:PASSWORD@HOST/NAME.")
    try:
        with engine.begin() as target:
            # A server that starts on it meanwhile waits, and so does a second move.
            hold(target, "migrations")
            _refuse_unless_empty(target)
            with _private_copy(source) as copy:
                migrate(target)
                for table in metadata.sorted_tables:
                    tell(table.name, _copy_table(table, copy, target))
                    _continue_numbering(table, copy, target)
                _add_uploads(target, uploads, indexes)
                for table in metadata.sorted_tables:
                    target.execute(text(f"ANALYZE {engine.dialect.identifier_preparer.format_table(table)}"))
    except (SQLAlchemyError, pg8000.Error, sqlite3.Error, OSError) as error:
        raise MoveRefused(f"Nothing was moved: {reason_for(error)}") from error
    finally:
        engine.dispose()


def _refuse_unless_empty(target: Connection) -> None:
    for name in sorted(set(inspect(target).get_table_names()) & set(metadata.tables)):
        if target.scalar(select(1).select_from(metadata.tables[name]).limit(1)):
            raise MoveRefused(f"The new database is not empty: it has {name}. Move into one that no server has used.")


@contextmanager
def _private_copy(source: Path) -> Iterator[Connection]:
    """Brought up to today's schema, which the source need not have. No server can open the source meanwhile."""
    if not source.is_file() or not source.stat().st_size:
        raise MoveRefused(f"There is no database at {source}.")
    with (
        closing(sqlite3.connect(source, timeout=0, isolation_level=None)) as original,
        tempfile.TemporaryDirectory(prefix=".moving-", dir=source.parent) as scratch,
    ):
        try:
            # This lock outlasts the transaction, and is refused if anything else has the file open.
            original.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            raise MoveRefused(f"{source} is in use. Stop the server first, or its next turns would be lost.") from error
        if not original.execute("SELECT 1 FROM sqlite_master WHERE name = 'snapshots'").fetchall():
            raise MoveRefused(f"{source} is not a Tutorloop database.")
        original.execute("VACUUM INTO ?", [f"{scratch}/copy.db"])
        engine = open_database(f"sqlite:///{scratch}/copy.db")
        try:
            with engine.connect() as connection:
                yield connection
        finally:
            engine.dispose()


def _copy_table(table: Table, source: Connection, target: Connection) -> int:
    quoting, sent, stored = target.dialect.identifier_preparer, _Checksum(), _Checksum()
    columns = ", ".join(quoting.quote(column.name) for column in table.c)
    cursor: Any = target.connection.cursor()
    batches = (sent.add(batch) for batch in _lines(table, source))
    try:
        cursor.execute(f"COPY {quoting.format_table(table)} ({columns}) FROM STDIN", stream=batches)
    except pg8000.DatabaseError as error:
        raise MoveRefused(f"Nothing was moved, as PostgreSQL refused {table.name}: {reason_for(error)}") from error
    except BaseException:
        # In the middle of a COPY, the connection cannot even roll back.
        target.invalidate()
        raise
    for batch in _lines(table, target):
        stored.add(batch)
    if (sent.rows, sent.total) != (stored.rows, stored.total):
        raise MoveRefused(f"Nothing was moved, as {table.name} did not read back as it was written.")
    return stored.rows


class _Checksum:
    """Of rows in any order."""

    def __init__(self) -> None:
        self.rows = self.total = 0

    def add(self, lines: list[bytes]) -> bytes:
        self.rows += len(lines)
        self.total += sum(int.from_bytes(hashlib.blake2b(line, digest_size=16).digest()) for line in lines)
        return b"".join(lines)


def _lines(table: Table, connection: Connection) -> Iterator[list[bytes]]:
    """The rows in COPY's text format, a batch at a time. JSON goes as written, so `null` stays apart from NULL."""
    query = select(*(cast(column, Text) if isinstance(column.type, JSON) else column for column in table.c))
    with connection.execute(query, execution_options={"yield_per": _BATCH}) as rows:
        for batch in rows.partitions():
            yield list(map(_line, batch))


def _line(row: Iterable[object]) -> bytes:
    return ("\t".join(map(_field, row)) + "\n").encode()


def _field(value: object) -> str:
    match value:
        case None:
            return _NULL
        case str():
            return storable(value).replace("\\", r"\\").replace("\n", r"\n").replace("\r", r"\r").replace("\t", r"\t")
        case datetime():
            # SQLite keeps no time zone.
            return value.replace(tzinfo=value.tzinfo or UTC).isoformat()
        case bytes():
            return rf"\\x{value.hex()}"
    return str(value)


def _continue_numbering(table: Table, source: Connection, target: Connection) -> None:
    """After the last id that was ever given, even if its row has been erased since."""
    if (column := table.autoincrement_column) is not None:
        given = source.scalar(text("SELECT seq FROM sqlite_sequence WHERE name = :name"), {"name": table.name})
        if last := max(given or 0, source.scalar(select(func.max(column))) or 0):
            target.execute(select(func.setval(func.pg_get_serial_sequence(table.name, column.name), last)))


def _add_uploads(target: Connection, uploads: Path, indexes: Path) -> None:
    for course_id in target.scalars(select(courses.c.id).where(courses.c.is_uploaded)).all():
        shelf = uploads / course_id
        if not (version := last_version(shelf)):
            raise MoveRefused(f"Nothing was moved, as an uploaded course is missing from {shelf}. Check --home.")
        store_archive(target, course_id, version, shelf / str(version), vectors_file(indexes, course_id))
