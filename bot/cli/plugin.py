"""`tutorloop plugin`."""

import click


@click.group()
def plugin() -> None:
    """Add the tutor to your own Rasa assistant."""
