"""`tutorloop course`: make, import and check courses."""

import json
import shlex
import shutil
import sys
from dataclasses import asdict
from importlib.resources import files
from pathlib import Path

import click


@click.group()
def course() -> None:
    """Make, import and check courses."""


@course.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
def new(folder: Path) -> None:
    """Write a small working course to edit."""
    try:
        if folder.exists() and any(folder.iterdir()):
            raise click.ClickException(f"{folder} is not empty. Name a new folder.")
        starter = str(files("tutor_core.course") / "starter")
        shutil.copytree(starter, folder, copy_function=shutil.copyfile, dirs_exist_ok=True)
    except OSError as error:
        raise click.ClickException(f"Cannot write to {folder}: {error.strerror}") from error
    click.echo(f"Wrote a starter course to {folder}. Edit the files in its topics folder.\n{_next_steps(folder)}")


@course.command(name="import")
@click.argument("sources", metavar="SOURCE...", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option(
    "--out", metavar="DIR", required=True, type=click.Path(path_type=Path), help="A new folder, or a course to update."
)
@click.option("--select", metavar="NAME", help="Which course or book, where there are several.")
@click.option("--title", metavar="TEXT", help="The course's title, as students see it.")
@click.option("--speaker-notes", is_flag=True, help="Show students the speaker's notes of PowerPoint slides.")
@click.option("--yes", "-y", is_flag=True, help="Update a course without asking. In a conflict your version stays.")
@click.option("--take-source", is_flag=True, help="In every conflict, take the source's version.")
def import_(
    sources: tuple[Path, ...],
    out: Path,
    select: str | None,
    title: str | None,
    speaker_notes: bool,
    yes: bool,
    take_source: bool,
) -> None:
    """Turn notes and question banks into a course. A source is a file, a folder or an archive.

    \b
    Notes:      Markdown, Word, PowerPoint, PDF, HTML
    Questions:  GIFT, Aiken, Moodle XML, Canvas QTI 1.2, CSV, xlsx
    Courses:    an OATutor pool, an OpenStax book
    """
    from bot.cli.importing import progress_bars, show_remarks, show_report
    from bot.cli.updating import asking, show_update
    from tutor_core.importers import ImportRefused, import_course

    try:
        with progress_bars() as track:
            report = import_course(
                sources,
                out,
                select,
                title=title,
                speaker_notes=speaker_notes,
                track=track,
                consent=asking(out, yes, take_source),
            )
    except (ImportRefused, OSError) as error:
        raise click.ClickException(str(error)) from error
    if report.update:
        show_update(report.update, out)
        if not report.update.is_empty or report.left_out:
            show_remarks(report, is_whole_course=not report.update.others)
    else:
        show_report(report, out)
        click.echo(_next_steps(out))


@course.command()
@click.argument("folder", metavar="DIR", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
def check(folder: Path, as_json: bool) -> None:
    """List each fault with its file, line and cause. Exits with 1 if there is an error."""
    from tutor_core.course.check import check_course

    report = check_course(folder)
    counts = {
        "topics": len(report.course.topics),
        "questions": len(report.course.questions),
        "materials": sum(len(topic.materials) for topic in report.course.topics.values()),
    }
    faults = {"errors": report.errors, "warnings": report.warnings}
    if as_json:
        click.echo(json.dumps(counts | {name: list(map(asdict, found)) for name, found in faults.items()}, indent=2))
    else:
        for severity, found in (("error", report.errors), ("warning", report.warnings)):
            for fault in found:
                click.echo(f"{folder / fault.file}:{fault.line}: {severity}: {fault.message}")
        totals = counts | {name: len(found) for name, found in faults.items()}
        click.echo(", ".join(f"{count} {name[:-1] if count == 1 else name}" for name, count in totals.items()))
    sys.exit(1 if report.errors else 0)


def _next_steps(folder: Path) -> str:
    quoted = shlex.quote(str(folder))
    return f"  Check it:  tutorloop course check {quoted}\n  Teach it:  tutorloop serve --course {quoted}"
