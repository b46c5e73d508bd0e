"""Locks that last until a transaction ends. SQLite needs none, as it has one writer at a time.

PostgreSQL has many, so whatever reads and then writes takes one of these first. Students come before names.
"""

import hashlib
from collections.abc import Collection
from typing import Any

from sqlalchemy import BigInteger, Connection, Select, bindparam, func, select

from tutor_core.storage.tables import snapshots

_BY_NAME = select(func.pg_advisory_xact_lock(bindparam("key", type_=BigInteger)))


def hold(connection: Connection, name: str) -> None:
    """Waits for every other transaction that holds this name, on any server."""
    if connection.dialect.name != "sqlite":
        key = int.from_bytes(hashlib.blake2b(f"tutorloop:{name}".encode(), digest_size=8).digest(), signed=True)
        connection.execute(_BY_NAME, {"key": key})


def hold_students(connection: Connection, ids: Collection[str] | Select[Any]) -> None:
    """No turn of theirs commits meanwhile. In one order, so that two holders cannot each wait for the other."""
    if connection.dialect.name != "sqlite":
        theirs = select(snapshots.c.student_id).where(snapshots.c.student_id.in_(ids))
        connection.execute(theirs.order_by(snapshots.c.student_id).with_for_update())
