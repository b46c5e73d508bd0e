"""The core's front door: students join, messages are received, and turns are taken and committed."""

import re
import secrets
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path
from random import Random
from threading import Event, Lock
from typing import Annotated

from pydantic import BeforeValidator
from sqlalchemy import Connection
from sqlalchemy.exc import IntegrityError

from tutor_core.class_view.mastery_rows import refresh_rows
from tutor_core.corrections.rulebook import Rulebook
from tutor_core.course import Course
from tutor_core.fitting.versions import live_fit
from tutor_core.inbox.guidance import StoredGuidance
from tutor_core.inbox.likeness import prepare_judge
from tutor_core.language.encoder import sentence_encoder
from tutor_core.language.entailment import entailment_model
from tutor_core.learner.renaming import changed_ids, with_new_ids
from tutor_core.lesson.classroom import Classroom
from tutor_core.lesson.cues import Cues, cues_for
from tutor_core.lesson.handlers import play
from tutor_core.lesson.moves import Move
from tutor_core.lesson.progress import Progress, progress_of
from tutor_core.lesson.turn import Turn
from tutor_core.planning.stored import follow_planner
from tutor_core.projections.committed import Committed
from tutor_core.projections.inbox import prepare_inbox
from tutor_core.projections.registry import project, project_earlier_turns
from tutor_core.roster.links import links_of
from tutor_core.roster.sign_ups import SignUps
from tutor_core.setbacks import TryAgain
from tutor_core.storage.records import Latest, Slots, Student, TurnRecord
from tutor_core.storage.store import Store, TurnConflict
from tutor_core.studies.register import Register
from tutor_core.values import Value, storable

_TURN_BUTTON = re.compile(r"([0-9]{1,9})\.[0-9]+")
_INTERJECTION_TRIES = 5

Alongside = Callable[[Connection, Committed], None]


class UnknownButton(Exception):
    pass


class CourseChanging(TryAgain):
    cause = "course_changing"

    def __init__(self) -> None:
        super().__init__("The course is being updated. Nothing is lost: try again in a moment.", after_seconds=3)


_Storable = Annotated[str, BeforeValidator(lambda given: storable(given) if isinstance(given, str) else given)]


class Message(Value):
    id: _Storable
    text: _Storable = ""
    button: str | None = None
    channel: str = "web"
    wants_progress: bool = False


@dataclass(frozen=True)
class Arrival:
    """A new message, with the state that it arrived in. Its turn commits only if that state is still the latest."""

    student: Student
    message_id: str
    text: str
    pressed: Move | None
    cues: Cues
    latest: Latest
    classroom: Classroom
    """The version of the course that the whole turn sees, whatever is edited meanwhile."""
    channel: str
    wants_progress: bool = False


@dataclass(frozen=True)
class TakenTurn:
    record: TurnRecord
    slots: Slots
    progress: Progress | None


class Tutor:
    def __init__(
        self,
        store: Store,
        courses: Sequence[Course],
        clock: Callable[[], datetime] = lambda: datetime.now(UTC),
        index_folder: Path | None = None,
    ) -> None:
        self.store = store
        self.clock = clock
        self.sign_ups = SignUps()
        self.studies = Register(store)
        self.rulebook = Rulebook(store)
        self._index_folder = index_folder
        self.classrooms: dict[str, Classroom] = {}
        self._changing_classrooms = Lock()
        for course in courses:
            self._open(self._classroom_for(course))

    def teach(self, course: Course, stop: Event | None = None, once_ready: Callable[[], None] = lambda: None) -> None:
        """Makes a new version of a course ready, and only then puts it in the old one's place."""
        classroom = self._classroom_for(course)
        classroom.search.index(stop)
        once_ready()
        self._open(classroom)

    def _classroom_for(self, course: Course) -> Classroom:
        if course.asks_for_explanations:
            # A missing model should stop the start or the edit, not a student's turn.
            sentence_encoder()
            entailment_model()
        if StoredGuidance(self.store, course.id).answers():
            prepare_judge()
        access_key = self.store.access_key(course.id, self.clock())
        earlier, fit = self.store.lineage(course.id), live_fit(self.store, course.id)
        return Classroom(
            course, access_key, index_folder=self._index_folder, earlier=earlier, fit=fit, clock=lambda: self.clock()
        )

    def _open(self, classroom: Classroom) -> None:
        self.store.extend_lineage(classroom.course)
        follow_planner(self.store, classroom)
        classroom.retire(self.rulebook.rulings(classroom).retired)
        project_earlier_turns(self.store, classroom)
        # A new dictionary, as other threads may be going through the old one.
        with self._changing_classrooms:
            self.classrooms = self.classrooms | {classroom.course.id: classroom}
        refresh_rows(self.store, classroom)

    def stop_teaching(self, course_id: str) -> None:
        with self._changing_classrooms:
            self.classrooms = {name: each for name, each in self.classrooms.items() if name != course_id}

    def join_code(self, course_id: str) -> str | None:
        """Of the course's oldest link that has not been revoked."""
        with self.store.reading() as connection:
            return next((link.code for link in links_of(connection, course_id)), None)

    def stranded_history(self, course_id: str) -> tuple[Counter[str], Counter[str]]:
        """How many students have history on each topic, and on each question, that the course no longer has."""
        lineage, topics, questions = self.classrooms[course_id].lineage, Counter[str](), Counter[str]()
        for learner in self.store.learners(course_id):
            topics.update(set(map(lineage.topics.now, learner.topics)).difference(lineage.topics.present))
            questions.update(set(map(lineage.questions.now, learner.questions)).difference(lineage.questions.present))
        return topics, questions

    def prepare_search(self, stop: Event | None = None) -> None:
        """Loads the models and indexes now, so that no student waits for them. Raises ModelUnavailable."""
        for classroom in self.classrooms.values():
            classroom.search.index(stop)

    def join(
        self, course_id: str, name: str, admit: Callable[[Connection], None] = lambda _: None
    ) -> tuple[Student, str]:
        """A new student, and the token that they sign in with. `admit` commits with them, or raises to refuse."""
        token = secrets.token_urlsafe(32)
        return self.store.add_student(course_id, name, f"token:{token}", self.clock(), admit=admit), token

    def student_with(self, token: str) -> Student | None:
        return self.store.student_with(f"token:{token}")

    def students_with(self, tokens: Sequence[str]) -> dict[str, Student]:
        found = self.store.students_with([f"token:{token}" for token in tokens])
        return {credential.removeprefix("token:"): student for credential, student in found.items()}

    def local_student(self, course_id: str, name: str) -> Student:
        """Someone at this machine's terminal. No token signs in as them."""
        credential = f"terminal:{course_id}/{name}"
        try:
            return self.store.student_with(credential) or self.store.add_student(
                course_id, name, credential, self.clock()
            )
        except IntegrityError:
            if added_meanwhile := self.store.student_with(credential):
                return added_meanwhile
            raise

    def progress(self, student: Student) -> Progress:
        _, learner = self.store.snapshot(student)
        classroom = self.classrooms[student.course_id]
        if change := changed_ids(learner, classroom.lineage):
            learner = with_new_ids(learner, change)
        return progress_of(student.name, classroom.standing(learner))

    def receive(self, student: Student, message: Message) -> TurnRecord | Arrival:
        """The stored turn if the message was seen before, else what is needed to take it."""
        latest = self.store.latest_or_turn_of(student, message.id)
        if isinstance(latest, TurnRecord):
            return latest
        classroom = self._classroom_at(latest, student)
        if message.button is None:
            text, pressed = message.text, None
            cues = cues_for(text, classroom, latest.learner.question, latest.slots.awaiting)
        else:
            (text, pressed), cues = self._button(classroom, student, message.button), Cues()
        return Arrival(
            student, message.id, text, pressed, cues, latest, classroom, message.channel, message.wants_progress
        )

    def take_turn(self, arrival: Arrival, move: Move, confidence: float = 1.0) -> TakenTurn:
        """Raises TurnConflict if the message has to be received again, as it may now mean something else."""

        def act(turn: Turn) -> None:
            if not arrival.student.is_preview:
                turn.study = self.studies.running(turn.course.id, arrival.latest.revision)
            play(turn, move)
            self.studies.assign(turn, arrival.student)

        try:
            return self._take(arrival, move.intent, confidence, act)
        except TurnConflict:
            if latest := self._moved_on_harmlessly(arrival):
                return self.take_turn(replace(arrival, latest=latest), move, confidence)
            raise

    def _moved_on_harmlessly(self, arrival: Arrival) -> Latest | None:
        """An instructor may have taken this turn's number or revised the course, and left the student as they were."""
        was, now = arrival.latest, self.store.latest(arrival.student)
        since = (self.store.turn_numbered(arrival.student, n + 1) for n in range(was.number, now.number))
        is_same = (now.learner, now.slots, now.upload) == (was.learner, was.slots, was.upload)
        return now if now != was and is_same and all(turn and turn.channel == "console" for turn in since) else None

    def interject(
        self, student: Student, intent: str, act: Callable[[Turn], None], also: Alongside = lambda *_: None
    ) -> TurnRecord:
        """A turn that no message of the student's began, such as an instructor's reply. `also` commits with it."""
        for _ in range(_INTERJECTION_TRIES):
            latest, message_id = self.store.latest(student), f"{intent}:{secrets.token_hex(16)}"
            arrival = Arrival(
                student, message_id, "", None, Cues(), latest, self._classroom_at(latest, student), "console"
            )
            with suppress(TurnConflict):
                return self._take(arrival, intent, 1.0, act, also).record
        raise TurnConflict

    def _take(
        self,
        arrival: Arrival,
        intent: str,
        confidence: float,
        act: Callable[[Turn], None],
        also: Alongside = lambda *_: None,
    ) -> TakenTurn:
        student, classroom, now = arrival.student, arrival.classroom, self.clock()
        latest, number = arrival.latest, arrival.latest.number + 1
        rulings = self.rulebook.rulings(classroom, latest.revision)
        classroom.retire(rulings.retired)
        turn = Turn(classroom, latest.learner, number, now, Random(f"{student.id}:{number}"))
        turn.typed = "" if arrival.pressed else arrival.text
        turn.guidance = StoredGuidance(self.store, student.course_id)
        turn.rulings = rulings
        before = turn.standing
        act(turn)
        record = TurnRecord(
            number=number,
            message_id=arrival.message_id,
            at=now,
            text=arrival.text,
            pressed=arrival.pressed is not None,
            intent=intent,
            confidence=confidence,
            replies=tuple(turn.replies),
            moves=turn.moves,
            channel=arrival.channel,
        )
        committed = Committed(student, record, turn.events, before, turn.standing)
        # An instructor's message that asks for nothing leaves the tutor's last question standing.
        is_aside = arrival.channel == "console" and turn.awaiting == "nothing"
        slots = latest.slots if is_aside else Slots(awaiting=turn.awaiting, proposal=turn.proposal)

        def write_the_rest(connection: Connection) -> None:
            project(connection, committed)
            also(connection, committed)

        prepare_inbox(self.store, committed)
        self.store.commit_turn(
            student,
            record,
            turn.events,
            turn.learner,
            course_version=classroom.course.version,
            model_version=classroom.fit.version,
            seen=latest,
            slots=slots,
            also=write_the_rest,
        )
        return TakenTurn(record, slots, progress_of(student.name, turn.standing) if arrival.wants_progress else None)

    def _classroom_at(self, latest: Latest, student: Student) -> Classroom:
        """Never a version that another server has replaced: the student's state may have the new one's ids."""
        classroom = self.classrooms.get(student.course_id)
        if latest.upload and not (classroom and classroom.course.folder.name == str(latest.upload)):
            raise CourseChanging
        return classroom or self.classrooms[student.course_id]

    def _button(self, classroom: Classroom, student: Student, button_id: str) -> tuple[str, Move]:
        """Only a button that this student was given resolves."""
        if standing := classroom.standing_buttons.get(button_id):
            return standing
        found = _TURN_BUTTON.fullmatch(button_id)
        turn = self.store.turn_numbered(student, int(found[1])) if found else None
        if turn is None or button_id not in turn.moves:
            raise UnknownButton
        label = next(button.label for reply in turn.replies for button in reply.buttons if button.id == button_id)
        return label, turn.moves[button_id]
