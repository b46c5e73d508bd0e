"""The stored studies and who is in which arm."""

from collections.abc import Mapping, Sequence
from datetime import datetime

from sqlalchemy import Connection, delete, func, insert, select, update

from tutor_core.learner.events import ParticipationChanged
from tutor_core.learner.participation import Sitting
from tutor_core.lesson.turn import Turn
from tutor_core.projections.committed import Committed
from tutor_core.storage.records import Student
from tutor_core.storage.store import Store
from tutor_core.storage.tables import participants, students, studies
from tutor_core.studies.design import ARMS, Phase, Study, StudyRefused
from tutor_core.values import Value

_PHASES: Sequence[Phase] = ("teaching", "post_test", "closed")


class Participant(Value):
    student_id: str
    name: str
    arm: str
    pre: float | None
    post: float | None


class Register:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._running: dict[str, Study | None] = {}

    def studies(self, course_id: str) -> list[Study]:
        """Newest first."""
        query = select(studies.c.design).where(studies.c.course_id == course_id).order_by(studies.c.started_at.desc())
        with self._store.reading() as connection:
            return list(map(Study.model_validate_json, connection.scalars(query)))

    def running(self, course_id: str) -> Study | None:
        if course_id not in self._running:
            self._refresh(course_id)
        return self._running[course_id]

    def start(self, course_id: str, study: Study, now: datetime) -> None:
        row = {"id": study.id, "course_id": course_id, "started_at": now, "design": study.model_dump_json()}
        with self._store.transaction() as connection:
            if self.running(course_id):
                raise StudyRefused("A study is running in this course. Close it first.")
            connection.execute(insert(studies), row)
            self._running[course_id] = study

    def move_on(self, course_id: str, study: Study, phase: Phase) -> None:
        if _PHASES.index(phase) <= _PHASES.index(study.phase):
            raise StudyRefused("The study is past that already.")
        design = study.but(phase=phase).model_dump_json()
        with self._store.transaction() as connection:
            connection.execute(update(studies).where(studies.c.id == study.id).values(design=design))
        self._refresh(course_id)

    def participants(self, study: Study) -> list[Participant]:
        query = select(*participants.c["student_id", "arm", "pre", "post"], students.c.name).join(students)
        query = query.where(participants.c.study_id == study.id).order_by(participants.c.position)
        with self._store.reading() as connection:
            return [Participant(**row) for row in connection.execute(query).mappings()]

    def assign(self, turn: Turn, student: Student) -> None:
        """Only after the pre-test, so that the arm can sway neither that score nor who takes part."""
        study, part = turn.study, turn.learner.participation
        if not (study and part and "pre" in part.scores and part.arm is None and not part.has_declined):
            return
        of_study = participants.c.study_id == study.id
        with self._store.transaction() as connection:
            # The turn may be taken again if it fails to commit.
            arm = connection.scalar(select(participants.c.arm).where(of_study, participants.c.student_id == student.id))
            if arm is None:
                position = connection.execute(
                    select(func.coalesce(func.max(participants.c.position) + 1, 0)).where(of_study)
                ).scalar_one()
                arm = study.arm_at(position)
                row = {"study_id": study.id, "student_id": student.id, "position": position, "arm": arm}
                connection.execute(insert(participants), row)
        turn.record(ParticipationChanged(now=part.but(arm=arm, treatment=ARMS[arm].treatment)))

    def _refresh(self, course_id: str) -> None:
        self._running[course_id] = next((study for study in self.studies(course_id) if study.phase != "closed"), None)


def project_scores(connection: Connection, committed: Committed) -> None:
    before, after = committed.before.learner.participation, committed.after.learner.participation
    if after is None or after is before:
        return
    if after.has_declined:
        connection.execute(delete(participants).filter_by(study_id=after.study, student_id=committed.student.id))
    else:
        write_scores(connection, after.study, committed.student.id, after.scores)


def write_scores(connection: Connection, study: str, student: str, scores: Mapping[Sitting, float]) -> None:
    if scores:
        connection.execute(update(participants).filter_by(study_id=study, student_id=student).values(dict(scores)))
