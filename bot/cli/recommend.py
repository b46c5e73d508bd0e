"""`tutorloop model recommend` and `tutorloop model fit-resources`."""

from datetime import UTC, datetime
from pathlib import Path

import click

from bot.cli.model_options import (
    FILE,
    NO_TORCH,
    course_named,
    course_option,
    refuse_unknown,
    seed_option,
)
from bot.cli.options import database_option, home_option, opened_store, read_or_refuse
from bot.launcher.home import Home

_MOST_RECOMMENDED = 1000


@click.command()
@click.argument("interactions", metavar="INTERACTIONS.csv", type=FILE)
@click.option("--graph", metavar="GRAPH.csv", type=FILE, help="Columns head, relation and tail.")
@click.option(
    "--top", type=click.IntRange(1, _MOST_RECOMMENDED), default=10, show_default=True, help="For each student."
)
@click.option(
    "--method",
    type=click.Choice(["default", "paper", "untrained"]),
    default="default",
    help="paper is the published method alone. untrained follows the edges' own weights, and needs no torch.",
)
@seed_option
def recommend(interactions: Path, graph: Path | None, top: int, method: str, seed: int) -> None:
    """Print unseen resources for each student, each with the path that the policy walked to it.

    The columns of INTERACTIONS are student, resource and, if you have it, time.
    """
    from tutor_core.grading.sheets.writing import csv_line
    from tutor_core.resources import methods, ranking
    from tutor_core.resources.dataset import Dataset, TooLarge, written_path
    from tutor_core.resources.files import read_interactions, read_triples

    try:
        data = Dataset(
            read_or_refuse(read_interactions, interactions), read_or_refuse(read_triples, graph) if graph else []
        )
    except TooLarge as error:
        raise click.ClickException(str(error)) from error
    for remark in data.remarks():
        click.echo(remark, err=True)
    try:
        train = {"default": methods.trained, "paper": methods.papers}.get(method)
        made = train(data, seed) if train else methods.untrained(data)
    except ModuleNotFoundError as error:
        if error.name != "torch":
            raise
        if method == "paper":
            raise click.ClickException(NO_TORCH) from error
        made = methods.untrained(data, f"{NO_TORCH} Without it, the walk follows the edges' own weights.")
    if made.remark:
        click.echo(made.remark, err=True)
    # Bytes, so that the output is UTF-8 whatever the locale.
    click.echo(csv_line(["student", "rank", "resource", "path"]).encode(), nl=False)
    for student, found in zip(
        data.students, ranking.recommend(made.graph, made.policy, made.seekers, top), strict=True
    ):
        rows = (
            [student, str(rank), made.graph.names[each.resource], written_path(made.graph, student, each)]
            for rank, each in enumerate(found, 1)
        )
        click.echo("".join(map(csv_line, rows)).encode(), nl=False)


@click.command()
@course_option
@home_option
@database_option
@seed_option
@click.option("--reset", is_flag=True, help="Go back to the untrained policy.")
def fit_resources(course: str | None, home: Path, database: str | None, seed: int, reset: bool) -> None:
    """Train the policy that recommends a course's materials, on what its students chose.

    It goes live, also in a running server, if it does better on held-out students.
    """
    from tutor_core.fitting.versions import live_fit
    from tutor_core.lesson.classroom import Classroom
    from tutor_core.resources.course_training import train_course
    from tutor_core.resources.network import UNTRAINED
    from tutor_core.resources.stored import put_live

    loaded, now = course_named(course, Home(home)), datetime.now(UTC)
    with opened_store(home, database) as store:
        refuse_unknown(store, loaded.id)
        classroom = Classroom(loaded, "", earlier=store.lineage(loaded.id), fit=live_fit(store, loaded.id))
        if reset:
            put_live(store, loaded.id, classroom.library, UNTRAINED, now)
            click.echo("The course now recommends with the untrained policy.")
            return
        try:
            click.echo(train_course(store, classroom, seed, now))
        except ModuleNotFoundError as error:
            if error.name != "torch":
                raise
            raise click.ClickException(NO_TORCH) from error
