"""`tutorloop backup`."""

from pathlib import Path

import click

from bot.cli.options import database_option, home_option
from bot.launcher.home import Home


@click.command()
@click.argument("out", metavar="FILE.zip", type=click.Path(dir_okay=False, path_type=Path))
@home_option
@database_option
def backup(out: Path, home: Path, database: str | None) -> None:
    """Save the database and the uploaded courses. It is safe while the server runs."""
    from sqlalchemy import make_url
    from sqlalchemy.exc import ArgumentError

    from tutor_core.privacy.backup import BackupFailed, back_up

    folders = Home(home)
    try:
        url = make_url(database) if database else None
        if url and url.get_backend_name() != "sqlite":
            raise BackupFailed("Only SQLite is backed up this way. Use your database's own tool, such as pg_dump.")
        back_up(Path(url.database or "") if url else folders.database, folders.uploads, out, folders.database.name)
    except (BackupFailed, ArgumentError) as error:
        raise click.ClickException(str(error)) from error
    click.echo(f"Saved {out}. To restore it, unzip it into an empty folder and serve with that as --home.")
