"""`tutorloop model simulate`, `model train` and `model planner`."""

import json
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

import click

from bot.cli.model_options import NO_TORCH, course_named, course_option, json_option, refuse_unknown, seed_option
from bot.cli.options import Decorator, database_option, home_option, opened_store, option_group
from bot.launcher.home import Home, bundled_course

if TYPE_CHECKING:
    from tutor_core.course import Course
    from tutor_core.mastery.fit import Fit
    from tutor_core.planning.report import Comparison
    from tutor_core.planning.stored import Setup, Wish
    from tutor_core.planning.trained import Trained
    from tutor_core.simulation.comparing import Trial

_FAMILIES = ("all-or-none", "forgetting", "assistments")
_tell = partial(click.echo, err=True)


@dataclass(frozen=True)
class Asked:
    course: str | None
    home: Path
    database: str | None
    students: int
    topics: int
    seed: int
    plot: Path | None
    as_json: bool


def _writable_plot(context: click.Context, parameter: click.Parameter, path: Path | None) -> Path | None:
    """Refused now, and not after minutes of work."""
    if path and path.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise click.BadParameter("Name a .png, .svg or .pdf file.")
    if path and not path.parent.is_dir():
        raise click.BadParameter(f"There is no folder {path.parent}.")
    return path


def _comparing(students: int, plot: str | None) -> Decorator:
    return option_group(
        "asked",
        Asked,
        course_option,
        home_option,
        database_option,
        click.option(
            "--students", type=click.IntRange(2, 10_000), default=students, show_default=True, help="In each family."
        ),
        click.option(
            "--topics",
            type=click.IntRange(1),
            default=24,
            show_default=True,
            help="A longer course is cut to its first.",
        ),
        seed_option,
        click.option(
            "--plot",
            type=click.Path(dir_okay=False, writable=True, path_type=Path),
            default=plot,
            show_default=True,
            callback=_writable_plot,
            help="Where to save the plot.",
        ),
        json_option,
    )


@click.command()
@click.option("--planners-only", is_flag=True, help="Leave out the comparisons of evidence and of style.")
@_comparing(students=50, plot="simulation.png")
def simulate(asked: Asked, planners_only: bool) -> None:
    """Compare planners on simulated students. It changes nothing, and needs no torch.

    The DQN is the course's own or, if it has none, the bundled course's.
    """
    course = course_named(asked.course, Home(asked.home))
    fit, own = _stored(asked, course)
    at_hand = own or _bundled()
    trial = _trial(asked, course, fit, at_hand.record.comparison.trained_on)
    trial.play_baselines()
    _show(asked, trial.comparison(at_hand.network, has_variants=not planners_only))


@click.command()
@click.option(
    "--hold-out",
    type=click.Choice(_FAMILIES),
    default=_FAMILIES[-1],
    show_default=True,
    help="The family that is only tested on.",
)
@click.option("--paper", is_flag=True, help="Use the paper's settings, reward and feature pipeline.")
@click.option("--choices", type=click.IntRange(100), help="How many sittings to train on.")
@click.option(
    "--keep-weights", is_flag=True, help="Only compare again, as after an edit to the course. Needs no torch."
)
@click.option(
    "--out",
    type=click.Path(exists=True, file_okay=False, writable=True, path_type=Path),
    help="Save to this folder, and not to the database.",
)
@_comparing(students=100, plot=None)
def train(asked: Asked, hold_out: str, paper: bool, choices: int | None, keep_weights: bool, out: Path | None) -> None:
    """Train a DQN planner for a course, and compare it with the baselines on simulated students.

    It goes live if it passes, also in a running server.
    """
    from tutor_core.planning.network import Network
    from tutor_core.planning.outline import outline_of
    from tutor_core.planning.stored import Planners
    from tutor_core.planning.trained import Record, Trained
    from tutor_core.simulation.training import Job, TrainingFailed, training

    if not (keep_weights or find_spec("torch")):
        raise click.ClickException(f"{NO_TORCH} Or see --keep-weights.")
    course = course_named(asked.course, Home(asked.home))
    fit, own = _stored(asked, course)
    kept = (own or _bundled()) if keep_weights else None
    families = kept.record.comparison.trained_on if kept else tuple(name for name in _FAMILIES if name != hold_out)
    trial = _trial(asked, course, fit, families)
    job = Job(
        folder=course.folder.resolve(),
        fit=fit,
        topics=asked.topics,
        is_papers=paper,
        families=families,
        seed=asked.seed,
        choices=choices,
    )
    source: AbstractContextManager[Callable[[], Network]] = nullcontext(lambda: kept.network) if kept else training(job)
    with _refusing(TrainingFailed), source as result:
        trial.play_baselines()
        network = result()
    given = {"hold-out": hold_out, "paper": paper, "choices": choices, "keep-weights": keep_weights}
    given |= {"students": asked.students, "topics": asked.topics, "seed": asked.seed}
    options = (
        f"--{name} {value}".removesuffix(" True")
        for name, value in given.items()
        if value is not None and value is not False
    )
    command = " ".join(["tutorloop model train", *options])
    trained = Trained(
        network, Record(command=command, shape=outline_of(course).shape, comparison=trial.comparison(network))
    )
    if out:
        trained.save(out)
        _show(asked, trained.record.comparison, f"Saved in {out}.")
        return
    with opened_store(asked.home, asked.database) as store:
        # A course may be trained before it is first served.
        store.access_key(course.id, now := datetime.now(UTC))
        Planners(store, course).add(trained, now)
        outcome = _running(Planners(store, course).setup())
    _show(asked, trained.record.comparison, outcome)


@click.command()
@click.argument(
    "wish", metavar="[automatic|plain|learned]", type=click.Choice(["automatic", "plain", "learned"]), required=False
)
@click.option("--explore/--no-explore", default=None, help="Whether one choice in ten is drawn among the best few.")
@course_option
@home_option
@database_option
def planner(wish: "Wish | None", explore: bool | None, course: str | None, home: Path, database: str | None) -> None:
    """Show which planner a course runs and why, or choose one.

    automatic is a DQN only where it has passed the comparison. learned is also one that only beat the plain planner.
    """
    from tutor_core.planning.stored import PlannerRefused, Planners

    loaded = course_named(course, Home(home))
    with opened_store(home, database) as store, _refusing(PlannerRefused):
        refuse_unknown(store, loaded.id)
        if wish or explore is not None:
            Planners(store, loaded).choose(wish, explore)
        click.echo(_running(Planners(store, loaded).setup()))


def _running(setup: "Setup") -> str:
    name = f"the DQN {setup.best.network.name}" if setup.best and setup.is_learned else "the plain planner"
    trial = " It did beat the plain planner: 'tutorloop model planner learned' tries it."
    return (
        f"The course runs {name}. {setup.why}{trial * (setup.can_be_tried and not (setup.is_learned or setup.passes))}"
    )


def _stored(asked: Asked, course: "Course") -> tuple["Fit", "Trained | None"]:
    """The course's live fit, and its DQN. Where there is no database, none is made."""
    from tutor_core.fitting.versions import live_fit
    from tutor_core.mastery.fit import DEFAULTS
    from tutor_core.planning.network import FEATURE_SET
    from tutor_core.planning.stored import Planners

    fit, own = DEFAULTS, None
    if asked.database or Home(asked.home).database.exists():
        with opened_store(asked.home, asked.database) as store:
            fit, own = live_fit(store, course.id), Planners(store, course).setup().best
    return fit, own if own and own.record.features == FEATURE_SET else None


def _bundled() -> "Trained":
    from tutor_core.planning.trained import shipped

    return shipped()[bundled_course().name]


def _trial(asked: Asked, course: "Course", fit: "Fit", families: tuple[str, ...]) -> "Trial":
    from tutor_core.lesson.classroom import Classroom
    from tutor_core.simulation.comparing import Trial
    from tutor_core.simulation.syllabus import NothingToMeasure, Syllabus, opening_of

    simulated = opening_of(course, asked.topics)
    if len(simulated.topics) < len(course.topics):
        _tell(f"Simulating the first {len(simulated.topics)} of {len(course.topics)} topics. See --topics.")
    with _refusing(NothingToMeasure):
        return Trial(Syllabus(Classroom(simulated, "", fit=fit)), asked.students, asked.seed, families, _tell)


def _show(asked: Asked, comparison: "Comparison", outcome: str = "") -> None:
    from tutor_core.simulation.showing import as_text, save_plot

    if asked.as_json:
        said = {"verdict": comparison.verdict().model_dump()} | ({"outcome": outcome} if outcome else {})
        click.echo(json.dumps(said | comparison.model_dump(mode="json"), indent=2))
    else:
        click.echo(f"{as_text(comparison)}\n\n{outcome}".strip().encode())
    if asked.plot:
        with _refusing(OSError):
            save_plot(comparison, asked.plot)
        _tell(f"The plot is in {asked.plot}.")


@contextmanager
def _refusing(kind: type[Exception]) -> Iterator[None]:
    try:
        yield
    except kind as error:
        raise click.ClickException(str(error)) from error
