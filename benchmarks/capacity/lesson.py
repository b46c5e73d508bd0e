"""What students write. The mix was set from what a lesson looks like, before anything was measured."""

import csv
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from random import Random
from typing import Any, Literal

from pydantic import BaseModel
from sqlalchemy import bindparam, insert, select, update

from benchmarks.turns.students import next_message
from tutor_core.course import Course
from tutor_core.grading import typed_key
from tutor_core.learner.state import OpenQuestion
from tutor_core.lesson.moves import Move
from tutor_core.storage.database import open_database
from tutor_core.storage.records import Student
from tutor_core.storage.store import Store
from tutor_core.storage.tables import plots, snapshots
from tutor_core.tutor import Arrival, Message, Tutor

Kind = Literal["button", "typed answer", "typed request", "explanation", "question"]

QUESTION_SHARE, REQUEST_SHARE, RIGHT_SHARE = 0.05, 0.10, 0.7
_REQUESTS = (
    *("can I have a hint", "show me an example", "how am I doing", "explain it another way", "ok, go on"),
    *("give me another one to practise", "i dont get it", "is there a picture of this", "thanks!", "skip this one"),
)
_OPENINGS = ("", "sorry, ", "quick question: ", "hi, ", "um ", "ok but ")
_CASES = Path(__file__).parents[1] / "cases" / "dev"
_FORERUNNERS, _TURNS_EACH = 4, 150
_SNAPSHOT = select(snapshots.c.learner).where(snapshots.c.student_id == bindparam("student"))


class _Asked(BaseModel):
    question: OpenQuestion | None = None


def open_question(store: Store, student: Student) -> OpenQuestion | None:
    """Without the rest of the snapshot, as the students share the server's cores."""
    with store.glancing() as connection:
        return _Asked.model_validate_json(connection.execute(_SNAPSHOT, {"student": student.id}).scalar_one()).question


class Writer:
    def __init__(self, seed: int, is_covered: bool) -> None:
        self._rng = Random(seed)
        self._questions = self._every_question(is_covered)

    def write(self, question: OpenQuestion | None, replies: list[dict[str, Any]]) -> tuple[Kind, dict[str, str]]:
        """Whatever is neither a question nor a request is what the lesson asks for at that point."""
        if (chance := self._rng.random()) < QUESTION_SHARE:
            return "question", {"text": next(self._questions)}
        if chance < QUESTION_SHARE + REQUEST_SHARE:
            return "typed request", {"text": self._rng.choice(_REQUESTS)}
        buttons = replies[-1]["buttons"] if replies else []
        if question is None:
            return "button", {"button": buttons[0]["id"] if buttons else "start"}
        key, is_right = question.step_key or question.problem.key, self._rng.random() < RIGHT_SHARE
        if key.type == "explain":
            # Never the model answer itself, which needs no model to mark.
            words = typed_key(key).split()
            kept = [word for word in words if self._rng.random() < (0.9 if is_right else 0.5)]
            return "explanation", {"text": " ".join(["I think", *kept])}
        guess = self._rng.choice("AB") if key.options else str(self._rng.randint(1, 99))
        answer = typed_key(key) if is_right else guess
        if option := next((button for button in buttons if button.get("option") == answer), None):
            return "button", {"button": option["id"]}
        return "typed answer", {"text": answer}

    def _every_question(self, is_covered: bool) -> Iterator[str]:
        """Some 750 about statistics, or a few dozen that the course covers. None comes twice in the same words."""
        texts: set[str] = set()
        for path in (*(() if is_covered else _CASES.glob("statistics-book*.csv")), _CASES / "bundled-course.csv"):
            with path.open(encoding="utf-8", newline="") as file:
                texts |= {row["question"] for row in csv.DictReader(file) if row["sections"] or not is_covered}
        for ending in range(100):
            for opening in _OPENINGS:
                yield from (opening + text + "?" * ending for text in self._rng.sample(sorted(texts), len(texts)))


def spread_over_the_course(store: Store, course: Course, students: list[Student], scratch: Path) -> None:
    """Gives each the state of a student part of the way through. New ones would all be on the first, lightest topic."""
    tutor, states = Tutor(Store(open_database(f"sqlite:///{scratch / 'earlier.db'}")).unsynced(), [course]), []
    for seed in range(_FORERUNNERS):
        (student, _), rng = tutor.join(course.id, "Forerunner"), Random(seed)
        for number in range(_TURNS_EACH):
            question = tutor.store.snapshot(student)[1].question
            text = next_message(question, [], rng, request_share=0).get("text", "")
            intent = "next" if question is None else "skip" if question.key_in_hand.type == "explain" else "answer"
            arrival = tutor.receive(student, Message(id=str(number), text=text or "next"))
            assert isinstance(arrival, Arrival)
            tutor.take_turn(arrival, Move.model_validate({"intent": intent, "text": text}))
            with tutor.store.reading() as connection:
                theirs = select(*snapshots.c["turn_number", "learner"]).filter_by(student_id=student.id)
                states.append(dict(connection.execute(theirs).mappings().one()))
    with closing(tutor.store), tutor.store.reading() as earlier, store.transaction() as connection:
        for plot in earlier.execute(select(plots)).mappings():
            connection.execute(insert(plots), dict(plot))
        for student in students:
            connection.execute(update(snapshots).filter_by(student_id=student.id).values(rng.choice(states)))
