"""Questions about a course through the whole server, where Rasa must first take each for a question."""

import asyncio
import tempfile
import time
import uuid
from collections import Counter
from pathlib import Path

import click

from benchmarks.course_questions import Case, Outcome, milliseconds, read_cases, section_of, write_replies
from bot.gateway.stack import running_tutor
from bot.launcher.home import Home, default_home
from tutor_core.course import Course, load_course
from tutor_core.tutor import Message


async def _measure(course: Course, cases: list[Case], database: str) -> list[Outcome]:
    outcomes = []
    misread: Counter[str] = Counter()
    async with running_tutor([course], Home(default_home()), database, rate_limit=0) as pipeline:
        for case in cases:
            student, _ = pipeline.tutor.join(course.id, "Benchmark")
            started, cpu_started = time.perf_counter(), time.process_time()
            answer = await pipeline.send(student, Message(id=uuid.uuid4().hex, text=case.question))
            seconds, cpu_seconds = time.perf_counter() - started, time.process_time() - cpu_started
            reply = answer.replies[0]
            outcomes.append(
                Outcome(section_of(reply, pipeline.tutor.classrooms[course.id]), reply, seconds, cpu_seconds)
            )
            if reply.kind not in ("answer", "no_answer"):
                misread[answer.intent] += 1
    click.echo(f"Lost to another intent: {dict(misread)}")
    return outcomes


@click.command()
@click.argument("course_dir", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("cases_csv", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--replies", type=click.Path(dir_okay=False, path_type=Path), help="Write each reply here, for reading.")
def main(course_dir: Path, cases_csv: Path, replies: Path | None) -> None:
    """CASES_CSV is as for benchmarks.course_questions."""
    cases = read_cases(cases_csv)
    with tempfile.TemporaryDirectory() as scratch:
        outcomes = asyncio.run(_measure(load_course(course_dir), cases, f"sqlite:///{scratch}/tutor.db"))
    right = [case.is_met_by(outcome.section) for case, outcome in zip(cases, outcomes, strict=True) if case.sections]
    kinds = [outcome.reply.kind for case, outcome in zip(cases, outcomes, strict=True) if not case.sections]
    click.echo(f"Right section: {sum(right)} of {len(right)}")
    click.echo(
        f"Uncovered: {kinds.count('no_answer')} of {len(kinds)} get no_answer, {kinds.count('answer')} an answer"
    )
    click.echo(f"A question: {milliseconds([outcome.seconds for outcome in outcomes])}")
    if replies:
        write_replies(replies, cases, outcomes)


if __name__ == "__main__":
    main()
