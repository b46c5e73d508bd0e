"""Questions about a course through the whole server, where Rasa must first take each for a question."""

import asyncio
import tempfile
import uuid
from collections import Counter
from pathlib import Path

import click

from benchmarks.course_questions import Case, read_cases
from bot.gateway.stack import running_tutor
from bot.launcher.home import Home, default_home
from tutor_core.course import Course, load_course
from tutor_core.tutor import Message


async def _measure(course: Course, cases: list[Case], database: str) -> None:
    met: Counter[bool] = Counter()
    misread: Counter[str] = Counter()
    async with running_tutor([course], Home(default_home()), database, rate_limit=0) as pipeline:
        classroom = pipeline.tutor.classrooms[course.id]
        sections = {classroom.source(t, m): t.title for t in course.topics.values() for m in t.materials}
        for case in cases:
            student, _ = pipeline.tutor.join(course.id, "Benchmark")
            answer = await pipeline.send(student, Message(id=uuid.uuid4().hex, text=case.question))
            reply = answer.replies[0]
            met[bool(case.sections)] += case.is_met_by(sections[reply.sources[0]] if reply.kind == "answer" else None)
            if case.sections and reply.kind not in ("answer", "no_answer"):
                misread[answer.intent] += 1
    covered = sum(bool(case.sections) for case in cases)
    click.echo(f"Right section: {met[True]} of {covered}. Lost to another intent: {dict(misread)}")
    click.echo(f"Uncovered and not answered: {met[False]} of {len(cases) - covered}")


@click.command()
@click.argument("course_dir", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("cases_csv", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def main(course_dir: Path, cases_csv: Path) -> None:
    """CASES_CSV is as for benchmarks.course_questions."""
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(_measure(load_course(course_dir), read_cases(cases_csv), f"sqlite:///{scratch}/tutor.db"))


if __name__ == "__main__":
    main()
