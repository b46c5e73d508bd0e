"""`tutorloop model`."""

import click


@click.group()
def model() -> None:
    """Fit and try the student model."""
