"""Opens the database and brings its schema up to date."""

import sqlite3
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import Connection, Engine, create_engine, event
from sqlalchemy.exc import SQLAlchemyError


class DatabaseUnusable(Exception):
    pass


def open_database(url: str) -> Engine:
    try:
        engine = create_engine(url, hide_parameters=True)
        if engine.dialect.name == "sqlite":
            event.listen(engine, "connect", _configure_sqlite)
        with engine.begin() as connection:
            _migrate(connection)
    except (SQLAlchemyError, ImportError) as error:
        raise DatabaseUnusable(f"The database cannot be opened: {getattr(error, 'orig', error)}") from error
    except CommandError as error:
        raise DatabaseUnusable(f"The database was written by a newer Tutorloop; upgrade this one. ({error})") from error
    return engine


def unsynced(engine: Engine) -> Engine:
    """Other connections to the same database. A power cut may undo their last commits, but damages nothing."""
    other = create_engine(engine.url, hide_parameters=True)
    if other.dialect.name == "sqlite":
        event.listen(other, "connect", _configure_sqlite)
        event.listen(other, "connect", lambda connection, _: connection.execute("PRAGMA synchronous = NORMAL"))
    return other


def _migrate(connection: Connection) -> None:
    if connection.dialect.name == "sqlite":
        # The driver starts no transaction for DDL, and an interrupted migration must leave nothing half made.
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    command.upgrade(config, "head")


def _configure_sqlite(connection: sqlite3.Connection, _: object) -> None:
    # FULL syncs each commit, so an acknowledged turn survives a power cut as well as a kill.
    for pragma in ("busy_timeout = 10000", "journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
        connection.execute(f"PRAGMA {pragma}")
    # What is erased is overwritten, and does not linger in the file's free pages.
    connection.execute("PRAGMA secure_delete = ON")
