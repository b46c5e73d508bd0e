"""One zip file with the database and the uploaded courses, made safely while the server runs."""

import sqlite3
import tempfile
import zipfile
from contextlib import closing
from pathlib import Path


class BackupFailed(Exception):
    pass


def back_up(database: Path, uploads: Path, out: Path, database_name: str) -> None:
    """Unpacked into an empty home, it is that install again. `out` appears whole or not at all."""
    if out.exists():
        raise BackupFailed(f"{out} exists already. Choose a new name, so that no earlier backup is lost.")
    if not database.is_file():
        raise BackupFailed(f"There is no database at {database}.")
    try:
        with tempfile.TemporaryDirectory(prefix=".backing-up-", dir=out.parent) as scratch:
            copy, packed = Path(scratch, database_name), Path(scratch, "backup.zip")
            _copy_database(database, copy)
            packed.touch(mode=0o600)
            with zipfile.ZipFile(
                packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False
            ) as archive:
                archive.write(copy, database_name)
                for file in sorted(uploads.rglob("*")):
                    archive.write(file, file.relative_to(uploads.parent))
            packed.rename(out)
    except (OSError, sqlite3.Error) as error:
        raise BackupFailed(f"No backup was made: {error}") from error


def _copy_database(database: Path, copy: Path) -> None:
    """In one read transaction, which sees every committed turn and holds up none."""
    copy.touch(mode=0o600)
    with closing(sqlite3.connect(database)) as source:
        source.execute("VACUUM INTO ?", [str(copy)])
