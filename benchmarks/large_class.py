"""A large class, made quickly: a few students really take their turns, and SQL copies their rows."""

import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random

from sqlalchemy import Column, DateTime, Table, insert

from tutor_core.course import Course
from tutor_core.grading import typed_key
from tutor_core.lesson.moves import Intent, Move
from tutor_core.privacy.records import tables_about_students
from tutor_core.storage import tables
from tutor_core.storage.database import open_database
from tutor_core.storage.records import Student, TurnRecord
from tutor_core.storage.store import Store
from tutor_core.studies.design import designed
from tutor_core.tutor import Message, Tutor

PLAYED = 5
TERM_START, TERM = datetime(2026, 9, 1, tzinfo=UTC), timedelta(days=100)
COMMON_WORD = "the"
# How many messages in a thousand each is.
_REQUESTS: dict[tuple[Intent, str], int] = {
    ("hint", "can I have a hint"): 60,
    ("example", "show me an example of this"): 25,
    ("explain_again", "explain the idea another way"): 20,
    ("progress", "how am I doing"): 15,
    ("recommend", "is there something to read or watch"): 15,
    ("nlu_fallback", "the other one from before"): 15,
    ("frustrated", "this is too hard"): 5,
    ("ask_question", "why is the median less affected by outliers than the mean?"): 4,
    ("ask_question", "when is the second exam?"): 2,
    ("human", "I would like to talk to the teacher about my marks"): 2,
    ("report", "the key to this question is wrong"): 2,
}


class Player:
    def __init__(self, tutor: Tutor, student: Student, seed: int) -> None:
        self._tutor, self._student, self._rng = tutor, student, Random(seed)
        self._right_share = 0.4 + 0.5 * (seed % PLAYED) / (PLAYED - 1)
        self._last: TurnRecord | None = None

    def take_turn(self) -> None:
        rng, question = self._rng, self._tutor.store.snapshot(self._student)[1].question
        if self._last and rng.randrange(1000) < sum(_REQUESTS.values()):
            self.say(*rng.choices(list(_REQUESTS), list(_REQUESTS.values()))[0])
        elif question and question.key_in_hand.type == "explain":
            # Marking it would only spend time in a model.
            self.say("skip", "skip the question")
        elif question:
            key = question.key_in_hand
            guess = rng.choice("AB") if key.options else str(rng.randint(1, 99))
            answer = typed_key(key) if rng.random() < self._right_share else guess
            self.say("answer", answer, rng.choice(("", "the answer is ", "I think the answer is ")))
        elif self._last and self._last.moves and rng.random() < 0.7:
            self._send(Message(id=rng.randbytes(16).hex(), button=rng.choice(list(self._last.moves))), None)
        else:
            self.say("practice", "give me a question on the topic")

    def say(self, intent: Intent, text: str, lead_in: str = "") -> None:
        self._send(Message(id=self._rng.randbytes(16).hex(), text=lead_in + text), Move(intent=intent, text=text))

    def _send(self, message: Message, move: Move | None) -> None:
        arrival = self._tutor.receive(self._student, message)
        assert not isinstance(arrival, TurnRecord)
        confidence = 1.0 if move is None or move.intent == "answer" else self._rng.uniform(0.4, 1)
        self._last = self._tutor.take_turn(arrival, move or arrival.pressed or Move(intent="next"), confidence).record


def play(database: Path, course: Course, turns_each: int, index_folder: Path) -> None:
    """Students from weak to strong, over one term, who then have scores in a closed study."""
    now, rng = TERM_START, Random(0)
    with closing(Store(open_database(f"sqlite:///{database}"))) as store:
        tutor = Tutor(store, [course], lambda: now, index_folder)
        students = [tutor.join(course.id, f"Student {number}")[0] for number in range(PLAYED)]
        players = [Player(tutor, student, seed) for seed, student in enumerate(students)]
        for number in range(turns_each * PLAYED):
            # No two share a microsecond, so their copies, whole seconds later, do not either.
            now = (TERM_START + TERM * number / (turns_each * PLAYED)).replace(microsecond=number)
            players[number % PLAYED].take_turn()
        study = designed(course, "Benchmark", ("both", "control"), (), 15, 0)
        tutor.studies.start(course.id, study, now)
        tutor.studies.move_on(course.id, study, "closed")
        with store.transaction() as connection:
            for position, student in enumerate(students):
                row = {"student_id": student.id, "study_id": study.id, "position": position}
                scores = {"arm": study.arms[position % 2], "pre": rng.uniform(20, 60), "post": rng.uniform(40, 90)}
                connection.execute(insert(tables.participants), row | scores)


def multiply(played: Path, database: Path, students: int) -> None:
    """Every running total is kept by student, so a copy of a student's rows keeps them all right."""
    shutil.copy(played, database)
    with closing(sqlite3.connect(database)) as connection:
        for pragma in ("journal_mode = OFF", "synchronous = OFF", "cache_size = -500000"):
            connection.execute(f"PRAGMA {pragma}")
        connection.execute("ATTACH ? AS played", [str(played)])
        originals = [row[0] for row in connection.execute("SELECT id FROM played.students ORDER BY name")]
        connection.execute("CREATE TEMP TABLE copies (n INTEGER PRIMARY KEY, student, original)")
        copies = [(n, f"{n:032x}", originals[n % PLAYED]) for n in range(PLAYED, students)]
        connection.executemany("INSERT INTO copies VALUES (?, ?, ?)", copies)
        for table in (tables.students, *tables_about_students()):
            connection.execute(_copying(table))
        connection.commit()


def _copying(table: Table) -> str:
    key = "id" if table is tables.students else "student_id"
    names = ", ".join(f'"{column.name}"' for column in table.c)
    values = ", ".join("copies.student" if column.name == key else _copied(column) for column in table.c)
    # The full-text index is quickest to fill in the order of its ids.
    order = "ORDER BY 1" if table is tables.messages else ""
    source = f"copies CROSS JOIN played.{table.name} AS old ON old.{key} = copies.original"
    return f"INSERT INTO main.{table.name} ({names}) SELECT {values} FROM {source} {order}"


def _copied(column: Column[object]) -> str:
    """The nth copy lives n seconds later."""
    old = f'old."{column.name}"'
    if column is tables.messages.c.id:
        return f"{old} + n * 1000000"
    if column is tables.students.c.name:
        return "'Student ' || n"
    if isinstance(column.type, DateTime):
        return f"datetime(substr({old}, 1, 19), n || ' seconds') || substr({old}, 20)"
    if list(column.table.primary_key) == [column]:
        return "NULL" if column.type.python_type is int else f"n || ':' || {old}"
    return old
