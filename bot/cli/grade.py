"""`tutorloop grade`: mark a spreadsheet of answers."""

import sys
import textwrap
from pathlib import Path

import click

from bot.cli.options import read_or_refuse


@click.command()
@click.argument("cases", metavar="CASES.csv", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def grade(cases: Path) -> None:
    """Mark a file of answers as the chat would.

    The columns are kind (math, text or explain), prompt, key and answer. Prints the rows as CSV with verdict added.
    """
    from tutor_core.course.files import read_text
    from tutor_core.grading.sheets.verdicts import COLUMNS, marked_header, marked_rows
    from tutor_core.grading.sheets.writing import csv_line
    from tutor_core.named_columns import read_sheet

    sheet = read_or_refuse(lambda file: read_sheet(read_text(file), COLUMNS), cases)
    # Bytes, so that the output is UTF-8 whatever the locale.
    click.echo(csv_line(marked_header(sheet)).encode(), nl=False)
    lacks_model = False
    for row in marked_rows(sheet):
        click.echo(csv_line(row.cells).encode(), nl=False)
        if row.fault:
            click.echo(f"{cases}:{row.line}: {textwrap.shorten(row.fault, 600, placeholder=' …')}", err=True)
        lacks_model = row.lacks_model
    sys.exit(1 if lacks_model else 0)
