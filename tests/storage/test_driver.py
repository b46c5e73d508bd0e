"""A statement that is run often is prepared, and then behaves as it did before."""

import pytest
from sqlalchemy import text
from sqlalchemy.exc import DBAPIError

from tutor_core.storage.database import engine_for

ECHO = text("SELECT CAST(:words AS text), 10 / CAST(:number AS int), '100%'")


@pytest.fixture
def connection(postgres_url):
    engine = engine_for(postgres_url)
    with engine.connect() as connection:
        yield connection
    engine.dispose()


def prepared(connection):
    return connection.exec_driver_sql("SELECT count(*) FROM pg_prepared_statements").scalar()


def test_values_come_back_whole_before_and_after(connection):
    for words in ["", None, "σ ≥ 2 😀", "'; $1 %s", "x" * 100_000] * 3:
        assert connection.execute(ECHO, {"words": words, "number": 5}).all() == [(words, 2, "100%")]
    assert prepared(connection) == 1


@pytest.mark.parametrize("earlier_uses", range(7))
def test_a_failure_at_any_use_leaves_the_statement_usable(connection, earlier_uses):
    for _ in range(earlier_uses):
        connection.execute(ECHO, {"words": "", "number": 1})
    for number, cause in ((0, "division by zero"), (1, "transaction is aborted")):
        with pytest.raises(DBAPIError, match=cause):
            connection.execute(ECHO, {"words": "", "number": number})
    connection.rollback()
    assert connection.execute(ECHO, {"words": "a", "number": 2}).all() == [("a", 5, "100%")]


def test_only_so_many_are_kept(connection, monkeypatch):
    monkeypatch.setattr("tutor_core.storage.driver._MOST_PREPARED", 3)
    for added in [*range(5)] * 6:
        assert connection.scalar(text(f"SELECT {added} + CAST(:one AS int)"), {"one": 1}) == added + 1
    assert prepared(connection) == 3
