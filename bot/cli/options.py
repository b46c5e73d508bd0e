"""Options that commands share."""

import dataclasses
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from bot.launcher.home import Home, default_home

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

    from tutor_core.storage.store import Store

_Read = TypeVar("_Read")
Decorator = Callable[[Callable[..., None]], Callable[..., None]]

home_option = click.option(
    "--home",
    type=click.Path(file_okay=False, resolve_path=True, path_type=Path),
    default=default_home,
    envvar="TUTORLOOP_HOME",
    show_envvar=True,
    help="Where the database and Rasa are kept.",
)
database_option = click.option(
    "--database",
    metavar="URL",
    envvar="TUTORLOOP_DATABASE",
    show_envvar=True,
    help="postgresql://USER:PASSWORD@HOST/NAME or sqlite:///FILE. Default: SQLite in the home.",
)


def option_group(name: str, settings: type["DataclassInstance"], *options: Decorator) -> Decorator:
    """Options named as the fields of `settings`, which reach the command as one argument."""

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @wraps(command)
        def gathering(**given: Any) -> None:
            fields = {field.name: given.pop(field.name) for field in dataclasses.fields(settings)}
            command(**given, **{name: settings(**fields)})

        decorated: Callable[..., None] = gathering
        for option in reversed(options):
            decorated = option(decorated)
        return decorated

    return decorate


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


def read_or_refuse(reader: Callable[[Path], _Read], path: Path) -> _Read:
    from tutor_core.course.faults import FileFault

    try:
        return reader(path)
    except FileFault as fault:
        raise click.ClickException(f"{path}:{fault.line}: {fault}") from fault
    except OSError as error:
        raise click.ClickException(f"Cannot read {path}: {error.strerror}") from error
