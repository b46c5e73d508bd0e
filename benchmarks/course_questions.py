"""How well, and how fast, questions about a course are answered. Run with --help for the format of the cases."""

import csv
import time
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from random import Random

import click
import numpy as np

from tutor_core.course import Course, load_course
from tutor_core.language.encoder import sentence_encoder
from tutor_core.learner.state import Learner
from tutor_core.lesson.classroom import Classroom
from tutor_core.lesson.handlers import play
from tutor_core.lesson.moves import Move
from tutor_core.lesson.replies import Reply
from tutor_core.lesson.turn import Turn
from tutor_core.search.passages import Passage, passages_of
from tutor_core.search.vectors import embedded

# The baseline declines below this cosine.
_BASELINE_SIMILARITY = 0.45


@dataclass(frozen=True)
class Case:
    question: str
    sections: tuple[str, ...]
    gist: str
    answered_by: tuple[str, ...] = ()
    """The ids of passages that were judged to answer it."""
    partly_by: tuple[str, ...] = ()

    def is_met_by(self, section: str | None) -> bool:
        return _comparable(section) in map(_comparable, self.sections) if section else not self.sections

    def is_answered_by(self, passages: Sequence[Passage]) -> bool:
        return any(passage.id in self.answered_by for passage in passages)


@dataclass(frozen=True)
class Outcome:
    section: str | None
    reply: Reply
    seconds: float
    cpu_seconds: float


def _comparable(title: str) -> str:
    return "".join(filter(str.isalnum, title.casefold().replace("²", "2")))


def read_cases(file: Path) -> list[Case]:
    with file.open(encoding="utf-8-sig", newline="") as lines:
        return [
            Case(
                row["question"],
                tuple(filter(None, row["sections"].split("|"))),
                row["answer"],
                tuple(row.get("answered_by", "").split()),
                tuple(row.get("partly_by", "").split()),
            )
            for row in csv.DictReader(lines)
        ]


def ask(classroom: Classroom, question: str) -> Outcome:
    """As a new student's first message, so that no lesson helps the search."""
    started, cpu_started = time.perf_counter(), time.thread_time()
    turn = Turn(classroom, Learner(), 1, datetime.now(UTC), Random(0))
    play(turn, Move(intent="ask_question", text=question))
    seconds, cpu_seconds = time.perf_counter() - started, time.thread_time() - cpu_started
    reply = turn.replies[0]
    return Outcome(section_of(reply, classroom), reply, seconds, cpu_seconds)


def section_of(reply: Reply, classroom: Classroom) -> str | None:
    sections = {classroom.source(t, m): t.title for t in classroom.course.topics.values() for m in t.materials}
    return sections[reply.sources[0]] if reply.kind == "answer" else None


def nearest_sections(course: Course, cases: Sequence[Case], cache: Path | None) -> list[tuple[str | None, float]]:
    """Plain MiniLM: the section of the passage nearest to each question as typed, and its cosine."""
    passages = passages_of(course)
    if not passages:
        return [(None, 0.0)] * len(cases)
    vectors = embedded([passage.plain for passage in passages], cache and cache / f"{course.id}.baseline")
    similarities = sentence_encoder().encode([case.question for case in cases]) @ vectors.T
    return [(passages[row.argmax()].topic.title, float(row.max())) for row in similarities]


def _report(name: str, cases: Sequence[Case], sections: Sequence[str | None]) -> None:
    def share(covered: bool) -> str:
        met = [case.is_met_by(at) for case, at in zip(cases, sections, strict=True) if bool(case.sections) == covered]
        return f"{sum(met) / len(met):.1%} ({sum(met)}/{len(met)})" if met else "-"

    click.echo(f"{name:<34}{share(covered=True):>20}{share(covered=False):>24}")


def milliseconds(seconds: Sequence[float]) -> str:
    return f"p50 {1000 * np.median(seconds):.0f} ms, p95 {1000 * np.percentile(seconds, 95):.0f} ms"


def write_replies(file: Path, cases: Sequence[Case], outcomes: Sequence[Outcome]) -> None:
    entries = (
        f"## {case.question}\n\nWanted: {case.gist or 'no answer'}\n\n"
        f"Got: {outcome.section or 'no answer'} ({'right' if case.is_met_by(outcome.section) else 'WRONG'})\n\n"
        f"{outcome.reply.text}\n"
        for case, outcome in zip(cases, outcomes, strict=True)
    )
    file.write_text("\n".join(entries), encoding="utf-8")


@click.command()
@click.argument("course_dir", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("cases_csv", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--replies", type=click.Path(dir_okay=False, path_type=Path), help="Write each reply here, for reading.")
@click.option("--cache", type=click.Path(file_okay=False, path_type=Path), help="Keep embeddings here between runs.")
def main(course_dir: Path, cases_csv: Path, replies: Path | None, cache: Path | None) -> None:
    """CASES_CSV has the columns question, sections (the right titles, parted by |; empty if the course does not cover
    the question) and answer (the gist of a good reply)."""
    course, cases = load_course(course_dir), read_cases(cases_csv)
    titles = {_comparable(topic.title) for topic in course.topics.values()}
    for unknown in sorted({title for case in cases for title in case.sections if _comparable(title) not in titles}):
        click.echo(f"The course has no section called “{unknown}”.", err=True)
    classroom = Classroom(course, "benchmark", index_folder=cache)
    started, cpu_started = time.perf_counter(), time.process_time()
    classroom.search.index()
    click.echo(f"Index ready in {time.perf_counter() - started:.0f} s ({time.process_time() - cpu_started:.0f} s CPU)")
    outcomes = [ask(classroom, case.question) for case in cases]
    nearest = nearest_sections(course, cases, cache)
    click.echo(f"{'':<34}{'right section':>20}{'uncovered: no_answer':>24}")
    _report("Tutorloop", cases, [outcome.section for outcome in outcomes])
    _report("Plain MiniLM, always answering", cases, [section for section, _ in nearest])
    declining = [section if similarity >= _BASELINE_SIMILARITY else None for section, similarity in nearest]
    _report(f"Plain MiniLM, from cosine {_BASELINE_SIMILARITY}", cases, declining)
    click.echo(f"A question: {milliseconds([outcome.seconds for outcome in outcomes])}")
    click.echo(f"Of which CPU: {milliseconds([outcome.cpu_seconds for outcome in outcomes])}")
    if replies:
        write_replies(replies, cases, outcomes)


if __name__ == "__main__":
    main()
