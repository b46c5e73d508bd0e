"""Finds messages by their words: through the database's full-text index, or by reading them."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import BigInteger, ColumnElement, Connection, Select, cast, column, literal_column, select, table
from sqlalchemy.dialects.postgresql import TSQUERY, TSVECTOR

from tutor_core.storage.tables import messages

# The schema does not list it. SQLite's FTS5 keeps it in tables whose names begin with this one.
INDEX_NAME = "message_search"
_INDEX = table(INDEX_NAME, column("rowid", BigInteger), column("words"))
# What PostgreSQL's index is of. A query has to repeat it exactly.
_LEXEMES = literal_column(
    r"array_to_tsvector(string_to_array(btrim(regexp_replace(words, '([^ ]{40})[^ ]+', '\1', 'g')), ' '))", TSVECTOR
)
_LEXEME_LENGTH = 40

# A query of `messages`, narrowed to those with every phrase, and the id column to order and page it by.
Narrowed = tuple[Select[Any], ColumnElement[int]]


class Phrase(NamedTuple):
    """Words that follow one another."""

    words: tuple[str, ...]
    is_prefix: bool
    """Whether the last of them may go on."""


def spaced(items: Sequence[str]) -> str:
    return f" {' '.join(items)} " if items else ""


def by_reading(query: Select[Any], phrases: Sequence[Phrase]) -> Narrowed:
    wanted = (spaced(words).rstrip() if is_prefix else spaced(words) for words, is_prefix in phrases)
    return query.where(*(messages.c.words.contains(each, autoescape=True) for each in wanted)), messages.c.id


def by_sqlites_index(query: Select[Any], phrases: Sequence[Phrase]) -> Narrowed:
    quoted = ('"{}"{}'.format(" ".join(words).replace('"', '""'), "*" * is_prefix) for words, is_prefix in phrases)
    query = query.join(_INDEX, _INDEX.c.rowid == messages.c.id).where(_INDEX.c.words.match(" ".join(quoted)))
    return query, _INDEX.c.rowid


def by_postgres_index(query: Select[Any], phrases: Sequence[Phrase]) -> Narrowed:
    """The index finds the messages that have the words, in no order, and reading those finds the phrases."""
    lexemes = (
        "'{}'{}".format(word[:_LEXEME_LENGTH].replace("\\", "\\\\").replace("'", "''"), ":*" * (is_prefix and is_last))
        for words, is_prefix in phrases
        for word, is_last in zip(words, [False] * (len(words) - 1) + [True], strict=True)
    )
    query = by_reading(query, phrases)[0].where(_LEXEMES.bool_op("@@")(cast(" & ".join(lexemes), TSQUERY)))
    # Given the order and the limit, the planner would read every message, in the hope of soon filling a page.
    found = query.cte().prefix_with("MATERIALIZED")
    return select(found.c.id), found.c.id


def drop_erased_words(connection: Connection) -> None:
    """FTS5 only notes a deletion, until its segments are merged. Its `secure-delete` would need SQLite 3.42."""
    connection.exec_driver_sql(f"INSERT INTO {INDEX_NAME} ({INDEX_NAME}) VALUES ('optimize')")
