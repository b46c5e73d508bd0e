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
    """Save a SQLite database and the uploaded courses. It is safe while the server runs."""
    from tutor_core.privacy.backup import BackupFailed, back_up
    from tutor_core.storage.database import DatabaseUnusable, sqlite_file

    folders = Home(home)
    try:
        if (file := sqlite_file(database) if database else folders.database) is None:
            raise BackupFailed(
                "Back PostgreSQL up with pg_dump or your host's own backups. It holds the uploaded courses too."
            )
        back_up(file, folders.uploads, out, folders.database.name)
    except (BackupFailed, DatabaseUnusable) as error:
        raise click.ClickException(str(error)) from error
    click.echo(f"Saved {out}. To restore it, unzip it into an empty folder and serve with that as --home.")
