"""`tutorloop database`."""

from pathlib import Path

import click

from bot.cli.options import home_option
from bot.launcher.home import Home


@click.group()
def database() -> None:
    """Look after the database."""


@database.command()
@click.argument("url", envvar="TUTORLOOP_DATABASE")
@home_option
@click.option(
    "--from",
    "source",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The SQLite file. Default: the one in the home.",
)
def move(url: str, home: Path, source: Path | None) -> None:
    """Copy a SQLite install, with its uploaded courses, into the empty PostgreSQL database at URL.

    Stop the server first. The SQLite file is left as it is. URL may be given as TUTORLOOP_DATABASE instead.
    """
    from tutor_core.storage import moving
    from tutor_core.storage.database import DatabaseUnusable

    def tell(table: str, rows: int) -> None:
        if rows:
            click.echo(f"{rows:>12,} {table}")

    folders = Home(home)
    source = source or folders.database
    try:
        moving.move(source, url, folders.uploads, folders.search, tell)
    except (moving.MoveRefused, DatabaseUnusable) as error:
        raise click.ClickException(str(error)) from error
    click.echo("Moved, and every row checked. From now on, serve with that URL as TUTORLOOP_DATABASE or --database.")
    click.echo(f"{source} is unchanged. Erasing and retention no longer reach it, so delete it once you are satisfied.")
