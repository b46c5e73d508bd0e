"""A conversation with the core, without Rasa or a database."""

from datetime import UTC, datetime
from random import Random
from string import ascii_uppercase

from tutor_core.grading import mark, typed_key
from tutor_core.learner.events import Event
from tutor_core.learner.state import Learner
from tutor_core.lesson.classroom import Classroom
from tutor_core.lesson.handlers import play
from tutor_core.lesson.moves import Move
from tutor_core.lesson.turn import Turn

_WRONG = ("987.6", "(987, 988)", "x + 987", "zebra")


class Chat:
    def __init__(self, classroom: Classroom, rng: Random, learner: Learner | None = None) -> None:
        self.classroom, self.learner, self.now = classroom, learner or Learner(), datetime(2026, 9, 1, tzinfo=UTC)
        self.buttons: list[Move] = []
        self.events: list[Event] = []
        self._rng, self._number = Random(rng.random()), 0

    def send(self, move: Move) -> None:
        self._number += 1
        turn = Turn(self.classroom, self.learner, self._number, self.now, self._rng)
        play(turn, move)
        self.learner, self.buttons, self.events = turn.learner, list(turn.moves.values()), turn.events

    def answer(self, right: bool | None) -> None:
        """None is "I don't know"."""
        assert self.learner.question
        key = self.learner.question.problem.key
        if right is None:
            self.send(Move(intent="give_up"))
            return
        tries = [*ascii_uppercase[: len(key.options)], *(mistake.answer for mistake in key.mistakes), *_WRONG]
        wrong = (text for text in tries if mark(key, text).verdict in ("incorrect", "partial"))
        self.send(Move(intent="answer", text=typed_key(key) if right else next(wrong)))
