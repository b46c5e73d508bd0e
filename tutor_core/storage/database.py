"""Opens the database and brings its schema up to date."""

import sqlite3
from pathlib import Path
from typing import Any

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, SQLAlchemyError

from tutor_core.storage.address import address_of, is_postgres_url
from tutor_core.storage.failures import DatabaseUnusable, reason_for, translated
from tutor_core.storage.locks import hold

__all__ = ["DatabaseUnusable", "engine_for", "migrate", "open_database", "sqlite_file", "unsynced", "without_begin"]

# Locking and then reading sees the latest rows only under READ COMMITTED, whatever the server's default.
_POSTGRES: dict[str, Any] = {
    "hide_parameters": True,
    "isolation_level": "READ COMMITTED",
    "pool_size": 20,
    "max_overflow": 0,
    "pool_use_lifo": True,
    "pool_timeout": 5,
}
# Times and floats come back as they went in, whatever the server's defaults.
_POSTGRES_SESSION = "SET TIME ZONE 'UTC'; SET DateStyle = ISO; SET extra_float_digits = 3"
_FORMS = "Give postgresql://USER:PASSWORD@HOST/NAME or sqlite:///FILE."


def open_database(url: str) -> Engine:
    """Raises DatabaseUnusable."""
    engine = engine_for(url)
    try:
        with engine.begin() as connection:
            migrate(connection)
    except (SQLAlchemyError, TypeError) as error:
        # A driver that is named in the URL takes the URL's settings as its arguments.
        raise DatabaseUnusable(f"The database cannot be opened: {reason_for(error)}") from error
    return engine


def engine_for(url: str) -> Engine:
    """Not yet connected. Raises DatabaseUnusable."""
    try:
        engine = _through_pg8000(url.strip()) if is_postgres_url(url.strip()) else _as_written(_parsed(url))
    except (SQLAlchemyError, ImportError) as error:
        raise DatabaseUnusable(f"The database cannot be opened: {error}") from error
    if engine.dialect.name == "sqlite":
        event.listen(engine, "connect", _configure_sqlite)
    else:
        event.listen(engine, "connect", _configure_postgres)
        event.listen(engine, "handle_error", translated, retval=True)
    if engine.dialect.driver == "pg8000":
        event.listen(engine, "checkout", lambda connection, *_: setattr(connection, "autocommit", False))
    return engine


def sqlite_file(url: str) -> Path | None:
    """None for another kind of database. Raises DatabaseUnusable."""
    if is_postgres_url(url.strip()) or (parsed := _parsed(url)).get_backend_name() != "sqlite":
        return None
    return Path(parsed.database or "")


def unsynced(engine: Engine) -> Engine:
    """Other connections to the same SQLite file. A power cut may undo their last commits, but damages nothing."""
    other = create_engine(engine.url, hide_parameters=True)
    event.listen(other, "connect", _configure_sqlite)
    event.listen(other, "connect", lambda connection, _: connection.execute("PRAGMA synchronous = NORMAL"))
    return other


def without_begin(connection: Connection) -> bool:
    """Until it goes back to the pool, pg8000 sends no BEGIN, and so needs no ROLLBACK. False for other drivers."""
    if is_pg8000 := connection.dialect.driver == "pg8000":
        driver: Any = connection.connection.dbapi_connection
        driver.autocommit = True
    return is_pg8000


def migrate(connection: Connection) -> None:
    """Within the caller's transaction. Of servers that start together, one migrates and the others wait."""
    if connection.dialect.name == "sqlite":
        # The driver starts no transaction for DDL, and an interrupted migration must leave nothing half made.
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    elif (encoding := connection.exec_driver_sql("SHOW server_encoding").scalar()) != "UTF8":
        raise DatabaseUnusable(f"The database's encoding is {encoding}. Create it with ENCODING 'UTF8'.")
    hold(connection, "migrations")
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    try:
        command.upgrade(config, "head")
    except CommandError as error:
        raise DatabaseUnusable(f"The database was written by a newer Tutorloop; upgrade this one. ({error})") from error


def _parsed(url: str) -> URL:
    try:
        parsed = make_url(url)
    except (ArgumentError, ValueError):
        # Their messages may quote the password.
        raise DatabaseUnusable(f"The database URL cannot be read. {_FORMS}") from None
    if parsed.get_backend_name() not in ("sqlite", "postgresql"):
        raise DatabaseUnusable(f"Tutorloop cannot use a '{parsed.get_backend_name()}' database. {_FORMS}")
    if "@" in (parsed.host or ""):
        raise DatabaseUnusable("The database URL cannot be read. In the password, write @ as %40.")
    return parsed


def _as_written(url: URL) -> Engine:
    if url.get_backend_name() == "sqlite":
        # A connection beyond the pool is opened, and reads the schema, for one query.
        kept = {"pool_size": 20, "pool_use_lifo": True} if url.database not in (None, "", ":memory:") else {}
        return create_engine(url, hide_parameters=True, **kept)
    return create_engine(url, pool_pre_ping=True, **_POSTGRES)


def _through_pg8000(url: str) -> Engine:
    from tutor_core.storage.driver import Dialler

    address = address_of(url)
    shown = URL.create("postgresql+pg8000", address.user, None, address.host, address.port, address.database)
    engine = create_engine(shown, creator=Dialler(address).connect, **_POSTGRES)
    # Or each of a turn's events would be a round trip.
    engine.dialect.use_insertmanyvalues_wo_returning = True
    event.listen(engine, "checkout", lambda connection, *_: connection.ping())
    return engine


def _configure_postgres(connection: Any, _: object) -> None:
    connection.cursor().execute(_POSTGRES_SESSION)
    connection.commit()


def _configure_sqlite(connection: sqlite3.Connection, _: object) -> None:
    # FULL syncs each commit, so an acknowledged turn survives a power cut as well as a kill.
    for pragma in ("busy_timeout = 10000", "journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
        connection.execute(f"PRAGMA {pragma}")
    # What is erased is overwritten, and does not linger in the file's free pages.
    connection.execute("PRAGMA secure_delete = ON")
