"""One course of a pool: its lessons become topics, and the steps of their problems become questions."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from tutor_core.importers.draft import CourseDraft, ImportRefused, LeftOut, Names, QuestionDraft, TaskDraft, TopicDraft
from tutor_core.importers.oatutor.pool import PLANS_FILE, Lesson, Plan, Pool, Problem, Step, Unusable
from tutor_core.importers.oatutor.questions import Figures, ProblemReader
from tutor_core.importers.oatutor.text import credit
from tutor_core.importers.selection import choose

_OATUTOR = "[OATutor](https://oatutor.io)"


def read_pool(folder: Path, select: str | None) -> CourseDraft:
    pool = Pool(folder)
    try:
        plans, skills = pool.plans(), pool.skills()
    except Unusable as fault:
        raise ImportRefused(f"Cannot read the pool: {fault}.") from fault
    return _CourseReader(pool, _selected(plans, select), plans, skills).read()


def _selected(plans: Sequence[Plan], select: str | None) -> Plan:
    if not plans:
        raise ImportRefused(f"{PLANS_FILE} lists no course.")
    return plans[choose([plan.course_name for plan in plans], select, "pool", "course")]


class _CourseReader:
    def __init__(self, pool: Pool, plan: Plan, plans: Sequence[Plan], skills: dict[str, tuple[str, ...]]) -> None:
        self._pool = pool
        self._plan = plan
        self._skills = skills
        self._other_courses = {other.course_name for other in plans} - {plan.course_name}
        topic_ids = Names()
        self._lessons = {topic_ids.claim((lesson.name or lesson.id).lower()): lesson for lesson in plan.lessons}
        self._questions: dict[str, list[QuestionDraft]] = {topic: [] for topic in self._lessons}
        self._question_ids = Names()
        self._figures = Figures(pool)
        self._left_out: list[LeftOut] = []
        self._notes: list[str] = []

    def read(self) -> CourseDraft:
        for name in self._pool.problem_names():
            self._read_problem(name)
        topics = self._topics()
        if not topics:
            first = f" The first, {': '.join(self._left_out[0])}." if self._left_out else ""
            raise ImportRefused(f'No step of "{self._plan.course_name}" could be imported.{first}')
        shown = repr(topics)
        media = {name: path for name, path in self._figures.files.items() if f"../media/{name})" in shown}
        if media:
            self._notes.append("The pool does not describe its figures, so their alt text only names the problem.")
        return CourseDraft(
            title=self._plan.course_name,
            description=f"Practice problems with hints, in {len(topics)} topics.",
            attribution=_attribution(self._plan.course_oer, self._plan.course_license) + " Reformatted for this tutor.",
            topics=topics,
            source_steps=sum(len(topic.questions) for topic in topics) + len(self._left_out),
            media=media,
            left_out=tuple(self._left_out),
            notes=tuple(self._notes),
        )

    def _topics_with_skills_of(self, step: str) -> list[str]:
        skills = self._skills.get(step, ())
        return [
            topic for topic, lesson in self._lessons.items() if any(s in lesson.learning_objectives for s in skills)
        ]

    def _read_problem(self, name: str) -> None:
        steps = self._pool.step_names(name)
        has_our_skills = any(map(self._topics_with_skills_of, steps))
        try:
            problem = self._pool.problem(name)
        except Unusable as fault:
            if has_our_skills or not any(step in self._skills for step in steps):
                self._left_out += [LeftOut(f"{name}/{step}", str(fault)) for step in steps] or [
                    LeftOut(name, str(fault))
                ]
            return
        home = next((topic for topic, lesson in self._lessons.items() if lesson.id == problem.lesson_id), None)
        by_skills = has_our_skills and problem.course_name not in self._other_courses
        if not (home or by_skills or problem.course_name == self._plan.course_name):
            return
        if not steps:
            self._notes.append(f"The problem {name} has no steps.")
        reader = ProblemReader(name, problem, self._figures, self._notes)
        for step in steps:
            try:
                self._read_step(reader, name, problem, step, home)
            except Unusable as fault:
                self._left_out.append(LeftOut(f"{name}/{step}", str(fault)))

    def _read_step(self, reader: ProblemReader, folder: str, problem: Problem, name: str, home: str | None) -> None:
        tested = self._topics_with_skills_of(name)
        topic = home or next(iter(tested), None)
        if topic is None:
            raise Unusable("it belongs to no lesson of the course")
        step = self._pool.step(folder, name)
        task = reader.task(step)
        if any((problem.variabilization | step.variabilization).values()):
            self._notes.append(f"The step {name} has variables. It is imported with their first values.")
        question = QuestionDraft(
            id=self._question_ids.claim(name),
            task=task,
            hints=self._ladder(reader, folder, name, step),
            also_tests=tuple(other for other in tested if other != topic),
            attribution=_attribution(
                problem.oer or self._plan.course_oer, problem.license or self._plan.course_license
            ),
        )
        self._questions[topic].append(question)

    def _ladder(self, reader: ProblemReader, folder: str, name: str, step: Step) -> tuple[str | TaskDraft, ...]:
        try:
            return reader.ladder(name, step, self._pool.hints(folder, name))
        except Unusable as fault:
            self._notes.append(f"The step {name} is imported without hints: {fault}.")
            return ()

    def _topics(self) -> tuple[TopicDraft, ...]:
        topics: list[TopicDraft] = []
        for topic, lesson in self._lessons.items():
            if not self._questions[topic]:
                self._notes.append(f'The lesson "{_title(lesson)}" has no questions, and is left out.')
                continue
            questions = tuple(
                replace(question, also_tests=tuple(other for other in question.also_tests if self._questions[other]))
                for question in self._questions[topic]
            )
            topics.append(
                TopicDraft(
                    id=topic,
                    title=_title(lesson),
                    suggests=(topics[-1].id,) if topics else (),
                    aliases=(lesson.name,) if lesson.name and lesson.topics else (),
                    skills=tuple(skill.replace("_", " ") for skill in lesson.learning_objectives),
                    questions=questions,
                )
            )
        return tuple(topics)


def _title(lesson: Lesson) -> str:
    return " ".join((lesson.topics.strip() or lesson.name.strip() or lesson.id).split())


def _attribution(source: str, licence: str) -> str:
    origin = f"From {credit(source)}, adapted by {_OATUTOR}" if source.strip() else f"From {_OATUTOR}"
    return f"{origin}, {credit(licence)}." if licence.strip() else f"{origin}."
