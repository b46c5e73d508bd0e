"""How well the served Rasa model understands students: `python -m benchmarks.intents CASES.csv`."""

import asyncio
import csv
import re
import tempfile
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from random import Random
from typing import get_args

import click
import yaml
from rapidfuzz import fuzz, process

from bot.gateway.pipeline import Answer, Pipeline
from bot.gateway.stack import running_tutor
from bot.launcher.home import Home, bundled_course, default_home, project_folder
from tutor_core.course import Course, load_course
from tutor_core.lesson.asking import ask
from tutor_core.lesson.flow import enter_topic
from tutor_core.lesson.moves import Intent
from tutor_core.lesson.turn import Turn
from tutor_core.mastery.fit import DEFAULTS
from tutor_core.questions import Problem, draw
from tutor_core.storage.records import Student, TurnRecord
from tutor_core.tutor import Message, Tutor

_OPEN = ("none", "number", "choice", "text", "explain")
_BESIDE_THE_MAIN_INTENTS = ("puzzle", "test_me", "greet", "thanks", "goodbye", "affirm", "deny", "help", "frustrated")
_NEAR_DUPLICATE_SIMILARITY = 85


@dataclass(frozen=True)
class Case:
    text: str
    intent: str
    open: str


@dataclass(frozen=True)
class Outcome:
    case: Case
    answer: Answer

    @property
    def is_right(self) -> bool:
        return self.answer.intent == self.case.intent

    @property
    def is_declined(self) -> bool:
        kinds = {reply.kind for reply in self.answer.replies}
        return "no_answer" in kinds or (self.answer.intent == "off_topic" and "answer" not in kinds)


def read_cases(file: Path) -> list[Case]:
    with file.open(newline="", encoding="utf-8-sig") as lines:
        rows = csv.DictReader(lines)
        if not {"text", "intent", "open"} <= set(rows.fieldnames or ()):
            raise click.ClickException(f"{file} needs the columns text, intent and open.")
        cases = [Case(row["text"], row["intent"], row["open"] or "none") for row in rows]
    if odd := next((case for case in cases if case.open not in _OPEN or case.intent not in get_args(Intent)), None):
        raise click.ClickException(f"Unknown intent or question type in {odd}.")
    return cases


def problem_of_type(course: Course, question_type: str) -> Problem:
    """The course's first such question; of choices, the first that has options A to D."""
    for question in course.questions.values():
        if question.type == question_type and (question_type != "choice" or len(question.options) >= 4):
            return draw(question, 0)
    raise click.ClickException(f"The bundled course has no {question_type} question.")


def student_facing(tutor: Tutor, course: Course, problem: Problem | None) -> tuple[Student, str]:
    """A new student, in a lesson with `problem` open, and their token."""
    student, token = tutor.join(course.id, "Benchmark")
    now = datetime.now(UTC)
    turn = Turn(tutor.classrooms[course.id], tutor.store.snapshot(student)[1], 1, now, Random(0))
    if problem:
        enter_topic(turn, course.topics[problem.topics[0]], "practice")
        ask(turn, problem, "practice")
    else:
        enter_topic(turn, next(iter(course.topics.values())), "explained")
    record = TurnRecord(
        number=1, message_id="set-up", at=now, text="", pressed=True, intent="next", confidence=1, replies=(), moves={}
    )
    tutor.store.commit_turn(
        student, record, turn.events, turn.learner, course_version=course.version, model_version=DEFAULTS.version
    )
    return student, token


async def outcomes_of(pipeline: Pipeline, course: Course, cases: Sequence[Case]) -> list[Outcome]:
    problems = {kind: problem_of_type(course, kind) for kind in {case.open for case in cases} - {"none"}}
    outcomes = []
    for case in cases:
        student, _ = student_facing(pipeline.tutor, course, problems.get(case.open))
        outcomes.append(Outcome(case, await pipeline.send(student, Message(id="case", text=case.text))))
    return outcomes


def training_examples() -> list[str]:
    return [
        line.removeprefix("- ")
        for file in (project_folder() / "data" / "nlu").glob("*.yml")
        for block in yaml.safe_load(file.read_text(encoding="utf-8"))["nlu"]
        for line in block["examples"].splitlines()
    ]


def unlike_training(outcomes: Sequence[Outcome]) -> list[Outcome]:
    """Those that no training example nearly equals, whatever the case, punctuation and order of the words."""
    examples = [_letters_of(example) for example in training_examples()]
    return [
        outcome
        for outcome in outcomes
        if not process.extractOne(
            _letters_of(outcome.case.text),
            examples,
            scorer=fuzz.token_sort_ratio,
            score_cutoff=_NEAR_DUPLICATE_SIMILARITY,
        )
    ]


def _letters_of(text: str) -> str:
    return re.sub(r"[^\w ]", "", text.casefold())


def _print_share(label: str, hits: Sequence[bool]) -> None:
    click.echo(f"{label:<48}{sum(hits) / len(hits):7.1%}  {sum(hits)}/{len(hits)}" if hits else f"{label:<48}no cases")


def report_intents(outcomes: Sequence[Outcome], show_misses: bool) -> None:
    main = [each for each in outcomes if each.case.intent not in _BESIDE_THE_MAIN_INTENTS]
    _print_share("Right, all cases", [each.is_right for each in outcomes])
    _print_share("Right, the 18 main intents", [each.is_right for each in main])
    _print_share("Right, unlike any training example", [each.is_right for each in unlike_training(outcomes)])
    _print_share("Fallbacks, which count as misses", [each.answer.intent == "nlu_fallback" for each in outcomes])
    requests = [each for each in outcomes if each.case.open != "none" and each.case.intent != "answer"]
    _print_share("Requests taken as an answer to the question", [each.answer.intent == "answer" for each in requests])
    misses = [each for each in outcomes if not each.is_right]
    for (meant, taken), count in Counter((each.case.intent, each.answer.intent) for each in misses).most_common():
        click.echo(f"{count:4}  {meant} taken as {taken}")
    if show_misses:
        _print_cases(misses)


def report_declined(outcomes: Sequence[Outcome], show_misses: bool) -> None:
    _print_share("Declined, no question open", [each.is_declined for each in outcomes if each.case.open == "none"])
    _print_share("Declined, a question open", [each.is_declined for each in outcomes if each.case.open != "none"])
    misses = [each for each in outcomes if not each.is_declined]
    for taken, count in Counter(each.answer.intent for each in misses).most_common():
        click.echo(f"{count:4}  not declined: {taken}")
    if show_misses:
        _print_cases(misses)


def _print_cases(outcomes: Sequence[Outcome]) -> None:
    for each in outcomes:
        click.echo(f"      {each.case.text!r} ({each.case.open}): {each.case.intent} taken as {each.answer.intent}")


def off_topic_cases(file: Path) -> list[Case]:
    """Each request twice: with no question open, and with a number, choice or text question in turn."""
    requests = [line for line in file.read_text(encoding="utf-8").splitlines() if line.strip()]
    return [
        Case(text, "off_topic", kind) for place, text in enumerate(requests) for kind in ("none", _OPEN[1 + place % 3])
    ]


_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command()
@click.argument("cases", type=_FILE)
@click.option("--off-topic", type=_FILE, help="Requests that should be declined, one a line.")
@click.option("--misses", "show_misses", is_flag=True, help="Print each case that was missed.")
@click.option(
    "--home", type=click.Path(resolve_path=True, path_type=Path), default=default_home, envvar="TUTORLOOP_HOME"
)
def main(cases: Path, off_topic: Path | None, show_misses: bool, home: Path) -> None:
    """CASES has the columns text, intent and open: none, number, choice, text or explain."""
    labelled, course = read_cases(cases), load_course(bundled_course())

    async def measure(database: str) -> None:
        async with running_tutor([course], Home(home), database, rate_limit=0) as pipeline:
            report_intents(await outcomes_of(pipeline, course, labelled), show_misses)
            if off_topic:
                report_declined(await outcomes_of(pipeline, course, off_topic_cases(off_topic)), show_misses)

    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(measure(f"sqlite:///{folder}/tutor.db"))


if __name__ == "__main__":
    main()
