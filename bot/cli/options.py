"""The options that say where an install keeps its data."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from bot.launcher.home import Home, default_home

if TYPE_CHECKING:
    from tutor_core.storage.store import Store

home_option = click.option(
    "--home",
    type=click.Path(file_okay=False, resolve_path=True, path_type=Path),
    default=default_home,
    envvar="TUTORLOOP_HOME",
    show_envvar=True,
    help="Where the database and Rasa are kept.",
)
database_option = click.option("--database", metavar="URL", help="An SQLAlchemy URL. Default: SQLite in the home.")


@contextmanager
def opened_store(home: Path, database: str | None) -> Iterator["Store"]:
    from tutor_core.storage.database import DatabaseUnusable, open_database
    from tutor_core.storage.store import Store

    try:
        store = Store(open_database(database or Home(home).default_database()))
    except (DatabaseUnusable, OSError) as error:
        raise click.ClickException(str(error)) from error
    with closing(store):
        yield store
