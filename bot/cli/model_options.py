"""What the commands under `tutorloop model` share."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from bot.launcher.home import Home, bundled_course

if TYPE_CHECKING:
    from tutor_core.course import Course
    from tutor_core.storage.store import Store

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
json_option = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
course_option = click.option(
    "--course", metavar="DIR", help="The course's folder, or the id of one that was uploaded. Default: the bundled one."
)
seed_option = click.option("--seed", type=click.IntRange(0, 2**32 - 1), default=0, show_default=True)
NO_TORCH = "Training needs torch: install Tutorloop with its train extra, as in pip install '.[train]'."


def course_named(name: str | None, home: Home) -> "Course":
    if name is not None and Path(name).is_dir():
        return loaded_course(Path(name))
    if name in (None, bundled_course().name):
        return loaded_course(bundled_course())
    shelf = home.uploads / Path(str(name)).name
    if uploaded := sorted(shelf.glob("[0-9]*"), key=lambda folder: int(folder.name)):
        return replace(loaded_course(uploaded[-1]), id=shelf.name)
    raise click.ClickException(f"{name} is neither a course's folder nor the id of an uploaded course.")


def loaded_course(folder: Path) -> "Course":
    from tutor_core.course import CourseError, load_course

    try:
        return load_course(folder)
    except CourseError as error:
        raise click.ClickException(f"The course in {folder} has faults:\n{error}") from error


def refuse_unknown(store: "Store", course_id: str) -> None:
    from sqlalchemy import select

    from tutor_core.storage.tables import courses

    with store.reading() as connection:
        known = connection.scalars(select(courses.c.id).order_by(courses.c.id)).all()
    if course_id not in known:
        has = f"It has {', '.join(known)}; name one with --course." if known else "Check --home or --database."
        raise click.ClickException(f"This database has never served the course {course_id}. {has}")
