"""`tutorloop database`."""

import click


@click.group()
def database() -> None:
    """Look after the database."""
