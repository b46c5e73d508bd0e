"""The stored studies and who is in which arm."""

from collections.abc import Mapping, Sequence
from datetime import datetime

from sqlalchemy import Connection, delete, func, insert, select, update

from tutor_core.learner.events import ParticipationChanged
from tutor_core.learner.participation import Sitting
from tutor_core.lesson.turn import Turn
from tutor_core.projections.committed import Committed
from tutor_core.storage.locks import hold
from tutor_core.storage.records import Student
from tutor_core.storage.revisions import revise, revision_of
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
        self._running: dict[str, tuple[str, Study | None]] = {}

    def studies(self, course_id: str) -> list[Study]:
        """Newest first."""
        with self._store.reading() as connection:
            return _studies(connection, course_id)

    def running(self, course_id: str, revision: str | None = None) -> Study | None:
        """A caller who has just read the course's revision saves a query by giving it."""
        revision = revision_of(self._store, course_id) if revision is None else revision
        known_at, study = self._running.get(course_id, (None, None))
        if known_at != revision:
            study = next((each for each in self.studies(course_id) if each.phase != "closed"), None)
            self._running[course_id] = revision, study
        return study

    def start(self, course_id: str, study: Study, now: datetime) -> None:
        row = {"id": study.id, "course_id": course_id, "started_at": now, "design": study.model_dump_json()}
        with self._store.transaction() as connection:
            revise(connection, course_id)
            if any(each.phase != "closed" for each in _studies(connection, course_id)):
                raise StudyRefused("A study is running in this course. Close it first.")
            connection.execute(insert(studies), row)

    def move_on(self, course_id: str, study: Study, phase: Phase) -> None:
        with self._store.transaction() as connection:
            revise(connection, course_id)
            stored = next((each for each in _studies(connection, course_id) if each.id == study.id), study)
            if _PHASES.index(phase) <= _PHASES.index(stored.phase):
                raise StudyRefused("The study is past that already.")
            design = stored.but(phase=phase).model_dump_json()
            connection.execute(update(studies).where(studies.c.id == study.id).values(design=design))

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
            hold(connection, f"arms:{study.id}")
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


def _studies(connection: Connection, course_id: str) -> list[Study]:
    query = select(studies.c.design).where(studies.c.course_id == course_id).order_by(studies.c.started_at.desc())
    return list(map(Study.model_validate_json, connection.scalars(query)))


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
