"""`tutorloop model`."""

import json
from collections.abc import Callable
from datetime import UTC, datetime
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING

import click

from bot.cli.model_options import (
    FILE,
    course_named,
    course_option,
    json_option,
    loaded_course,
    refuse_unknown,
)
from bot.cli.options import database_option, home_option, opened_store, read_or_refuse
from bot.launcher.home import Home, bundled_course

if TYPE_CHECKING:
    from tutor_core.fitting.answer_file import AnswerFile
    from tutor_core.fitting.report import Report
    from tutor_core.fitting.versions import Versions
    from tutor_core.lesson.classroom import Classroom


@click.group()
def model() -> None:
    """Fit, train and compare a course's models."""


@model.command()
@click.argument("train", metavar="TRAIN.csv", type=FILE)
@click.argument("test", metavar="TEST.csv", type=FILE)
@click.option("--course", type=click.Path(exists=True, file_okay=False, path_type=Path), help="Use its prerequisites.")
@click.option("--details", is_flag=True, help="Also print mastery, and p_network: the chance without the top layer.")
def predict(train: Path, test: Path, course: Path | None, details: bool) -> None:
    """Fit on TRAIN, and print TEST's rows with p: the chance of a right answer before seeing that row.

    The columns are student, question, topic, correct and, if you have it, time.
    """
    from tutor_core.fitting.predicting import fit_columns, predict_rows
    from tutor_core.grading.sheets.writing import csv_line
    from tutor_core.lesson.classroom import Classroom

    classroom = Classroom(loaded_course(course), "") if course else None
    topics = list(classroom.course.topics.values()) if classroom else []
    known, wanted = _answers_in(train, classroom), _answers_in(test, classroom)
    found = predict_rows(fit_columns(known.columns, topics), known.rows, wanted.rows, topics)
    added = {"p": found.chance} | ({"mastery": found.mastery, "p_network": found.traced} if details else {})
    sheet = wanted.sheet
    kept = [place for place in range(len(sheet.header)) if place not in map(sheet.column, added)]
    lines = [csv_line([*(sheet.header[place] for place in kept), *added])]
    for row, *chances in zip(sheet.rows, *added.values(), strict=True):
        lines.append(csv_line([*(row.cells[place] for place in kept), *(f"{chance:.6f}" for chance in chances)]))
    # Bytes, so that the output is UTF-8 whatever the locale.
    click.echo("".join(lines).encode(), nl=False)


@model.command()
@click.argument("answers", metavar="[ANSWERS.csv]", type=FILE, required=False)
@course_option
@home_option
@database_option
@json_option
def fit(answers: Path | None, course: str | None, home: Path, database: str | None, as_json: bool) -> None:
    """Fit a course's models to its log, or to a file with the columns of 'model predict'.

    What predicts held-out students better goes live, also in a running server.
    """
    from tutor_core.corrections.rulebook import Rulebook
    from tutor_core.fitting import wording
    from tutor_core.fitting.history import History, read_history, stored_logs
    from tutor_core.fitting.refit import refit, refit_course
    from tutor_core.fitting.versions import Versions
    from tutor_core.lesson.classroom import Classroom

    loaded, now = course_named(course, Home(home)), datetime.now(UTC)
    with opened_store(home, database) as store:
        classroom, stored = Classroom(loaded, "", earlier=store.lineage(loaded.id)), Versions(store, loaded.id)
        rulings, based_on = Rulebook(store).read(classroom), stored.live()
        if answers:
            rows = _answers_in(answers, classroom).rows
            own = [row for row in rows if row.topic in loaded.topics and not rulings.is_retired(row.question)]
            if rows and not own and course is None:
                report = refit(History(rows), (), stored.learned(0), is_own_log=False).report
                _show(report, "Nothing is stored, as these are not the bundled course's topics. See --course.", as_json)
                return
            if not own:
                raise click.ClickException(f"{answers} has no answers on the topics of {loaded.id}.")
            if left_out := len(rows) - len(own):
                click.echo(f"Rows left out, as not of this course's topics or withdrawn: {left_out}", err=True)
            # A course may be fitted before it is first served.
            store.access_key(loaded.id, now)
            history = History(own)
        else:
            refuse_unknown(store, loaded.id)
            history = read_history(stored_logs(store, loaded.id), classroom, rulings)
        found = refit_course(history, classroom, stored.learned(based_on), is_own_log=answers is None)
        version = stored.add(found, based_on, answers.name if answers else "", "the command line", now)
        live = stored.live()
    _show(version.report, wording.outcome(version, live), as_json, version=version.number, live=live)


def _with_versions(command: Callable[..., None]) -> Callable[..., None]:
    @course_option
    @home_option
    @database_option
    @wraps(command)
    def run(course: str | None, home: Path, database: str | None, **options: object) -> None:
        from tutor_core.fitting.versions import VersionRefused, Versions

        course_id = Path(course or bundled_course()).resolve().name
        with opened_store(home, database) as store:
            refuse_unknown(store, course_id)
            try:
                command(Versions(store, course_id), **options)
            except VersionRefused as refusal:
                raise click.ClickException(str(refusal)) from refusal

    return run


@model.command()
@json_option
@_with_versions
def versions(stored: "Versions", as_json: bool) -> None:
    """List a course's fits."""
    from tutor_core.fitting.wording import PARTS

    live, found = stored.live(), stored.all()
    if as_json:
        click.echo(json.dumps({"live": live, "versions": [each.model_dump(mode="json") for each in found]}, indent=2))
        return
    for each in found:
        better = "; ".join(PARTS[part][0] for part in each.report.better) or "no better, so not kept"
        made = f"{each.made_at:%Y-%m-%d %H:%M}  {each.source or 'log'}"
        click.echo(f"{each.number:3}  {'live' if each.number == live else '':4}  {made}  {better}")
    click.echo(f"  0  {'' if live else 'live':4}  the defaults")


@model.command()
@click.argument("number", type=click.IntRange(0))
@_with_versions
def use(stored: "Versions", number: int) -> None:
    """Put a version live. 0 is the defaults."""
    _put_live(stored, number)


@model.command()
@_with_versions
def rollback(stored: "Versions") -> None:
    """Go back to the version that the live one replaced."""
    _put_live(stored, stored.before_live())


def _put_live(stored: "Versions", number: int) -> None:
    from tutor_core.fitting.wording import version_name

    stored.use(number)
    click.echo(f"The course is now taught with {version_name(number)}.")


def _show(report: "Report", outcome: str, as_json: bool, **numbers: int) -> None:
    from tutor_core.fitting.wording import PARTS, accuracy, verdict

    if as_json:
        click.echo(json.dumps({"outcome": outcome, **numbers, **report.model_dump(mode="json")}, indent=2))
        return
    for part, comparison in report.parts.items():
        said = [verdict(part, comparison), *(accuracy(report) if part == "answers" else [])]
        click.echo("\n  ".join([PARTS[part][0], *said]))
    click.echo(f"\n{outcome}")


def _answers_in(path: Path, classroom: "Classroom | None") -> "AnswerFile":
    from tutor_core.fitting.answer_file import read_answers

    return read_or_refuse(lambda file: read_answers(file, classroom), path)
