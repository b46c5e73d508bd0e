"""Finds messages by their words: through SQLite's FTS5 index, or in a way that any database can."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import BigInteger, ColumnElement, Connection, Select, column, table

from tutor_core.storage.tables import messages

# FTS5 keeps it in tables whose names begin with this one, and which the schema does not list.
INDEX_NAME = "message_search"
_INDEX = table(INDEX_NAME, column("rowid", BigInteger), column("words"))


class Phrase(NamedTuple):
    """Words that follow one another."""

    words: tuple[str, ...]
    is_prefix: bool
    """Whether the last of them may go on."""


def spaced(items: Sequence[str]) -> str:
    return f" {' '.join(items)} " if items else ""


def containing(
    query: Select[Any], phrases: Sequence[Phrase], use_index: bool
) -> tuple[Select[Any], ColumnElement[int]]:
    """Narrows a query of `messages` to those with every phrase. Also gives the id column to order and page it by."""
    if use_index and phrases:
        quoted = ('"{}"{}'.format(" ".join(words).replace('"', '""'), "*" * is_prefix) for words, is_prefix in phrases)
        query = query.join(_INDEX, _INDEX.c.rowid == messages.c.id).where(_INDEX.c.words.match(" ".join(quoted)))
        return query, _INDEX.c.rowid
    wanted = (spaced(words).rstrip() if is_prefix else spaced(words) for words, is_prefix in phrases)
    return query.where(*(messages.c.words.contains(each, autoescape=True) for each in wanted)), messages.c.id


def drop_erased_words(connection: Connection) -> None:
    """FTS5 only notes a deletion, until its segments are merged. Its `secure-delete` would need SQLite 3.42."""
    connection.exec_driver_sql(f"INSERT INTO {INDEX_NAME} ({INDEX_NAME}) VALUES ('optimize')")
