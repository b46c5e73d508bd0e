"""Things that count for a while on every server. Only their hashes are stored."""

import secrets
from datetime import UTC, datetime

from sqlalchemy import Connection, delete, insert, select

from tutor_core.storage.store import digest_of
from tutor_core.storage.tables import lapsing


def note(connection: Connection, thing: str, until: datetime) -> None:
    connection.execute(insert(lapsing), {"id": secrets.token_hex(16), "digest": digest_of(thing), "expires_at": until})


def expiries(connection: Connection, thing: str, now: datetime) -> list[datetime]:
    """Of each note of it that still counts, the soonest first."""
    query = select(lapsing.c.expires_at).where(lapsing.c.digest == digest_of(thing), lapsing.c.expires_at > now)
    return [at.replace(tzinfo=at.tzinfo or UTC) for at in connection.scalars(query.order_by(lapsing.c.expires_at))]


def forget(connection: Connection, thing: str) -> None:
    connection.execute(delete(lapsing).where(lapsing.c.digest == digest_of(thing)))


def sweep(connection: Connection, now: datetime) -> None:
    # What another server is deleting is left to it.
    lapsed = select(lapsing.c.id).where(lapsing.c.expires_at <= now).with_for_update(skip_locked=True)
    connection.execute(delete(lapsing).where(lapsing.c.id.in_(lapsed)))
