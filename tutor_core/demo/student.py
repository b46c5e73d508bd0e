"""A simulated student. They take real turns, but name each message's intent themselves, in Rasa's place."""

import copy
from collections import Counter
from collections.abc import Callable
from datetime import datetime, timedelta
from random import Random
from string import ascii_uppercase

from scipy.special import expit

from tutor_core.demo.course import MISKEYED, TRUE_ANSWER
from tutor_core.grading import Key, typed_key
from tutor_core.learner.state import Learner, OpenQuestion
from tutor_core.lesson.moves import Intent, Move
from tutor_core.storage.records import TurnRecord
from tutor_core.tutor import Arrival, Message, Tutor

_GAIN_FROM_A_MISS = 0.3
_GAIN_FROM_HELP = 1.0
_PICKS_A_MATERIAL, _TAKES_A_HINT = 0.8, 0.2


class Simulated:
    def __init__(self, tutor: Tutor, course_id: str, number: int, skill: float, likes: Intent, now: datetime) -> None:
        """`skill` is in log-odds, and `likes` is the intent of the materials that they pick."""
        self.skill, self.likes, self.now = skill, likes, now
        self.rng = Random(number)
        # The same tutor, on this student's clock.
        self._tutor = copy.copy(tutor)
        self._tutor.clock = lambda: self.now
        self.student, _ = self._tutor.join(course_id, f"Simulated student {number}")
        self.learner = Learner()
        self._last: TurnRecord | None = None
        self._misses = Counter[str]()

    def say(self, intent: Intent, text: str, confidence: float | None = None, seconds: int | None = None) -> None:
        self._send(text, None, Move(intent=intent, text=text), confidence or self.rng.uniform(0.85, 1), seconds)

    def press(self, wanted: Callable[[Move], bool]) -> bool:
        """False if the last reply has no such button."""
        button = next((name for name, move in self._last.moves.items() if wanted(move)), None) if self._last else None
        if self._last and button:
            self._send("", button, self._last.moves[button], 1, None)
        return button is not None

    def _send(self, text: str, button: str | None, move: Move, confidence: float, seconds: int | None) -> None:
        self.now += timedelta(seconds=seconds or self.rng.randint(15, 80))
        message = Message(id=f"demo-{self.now.timestamp()}", text=text, button=button)
        arrival = self._tutor.receive(self.student, message)
        assert isinstance(arrival, Arrival)
        self._last = self._tutor.take_turn(arrival, move, confidence).record
        self.learner = self._tutor.store.snapshot(self.student)[1]

    def step(self) -> None:
        """Does the next thing in the lesson."""
        question = self.learner.question
        if question is None:
            is_browsing = self.rng.random() < _PICKS_A_MATERIAL
            has_picked = is_browsing and self.press(lambda move: bool(move.material) and move.intent == self.likes)
            if not (has_picked or self.press(lambda move: move.intent == "next")):
                self.say("next", "next")
        elif question.key_in_hand.type == "explain":
            # Marking an explanation takes a language model, which would make the demo slow to fill.
            self.say("skip", "skip this one")
        elif self._knows(question):
            self.answer(self._best_answer(question))
        elif not (self.rng.random() < _TAKES_A_HINT and self.press(lambda move: move.intent == "hint")):
            self._misses[question.problem.topics[0]] += 1
            self.answer(self._mistake(question.key_in_hand))

    def change_topic(self) -> None:
        standing = self._tutor.classrooms[self.student.course_id].standing(self.learner)
        if ready := standing.having("ready"):
            self.say("choose_topic", self.rng.choice(ready).title)

    def answer(self, text: str) -> None:
        if not self.press(lambda move: move.intent == "answer" and move.text == text):
            self.say("answer", text)

    def _knows(self, question: OpenQuestion) -> bool:
        problem = question.problem
        difficulty = Random(problem.question).gauss(0, 0.5) + Random(problem.topics[0]).gauss(0, 0.5)
        learned = _GAIN_FROM_A_MISS * self._misses[problem.topics[0]] + _GAIN_FROM_HELP * question.helped
        return bool(self.rng.random() < expit(self.skill + learned - difficulty))

    def _best_answer(self, question: OpenQuestion) -> str:
        key = question.key_in_hand
        if question.problem.question == MISKEYED and not question.attempts:
            return ascii_uppercase[[option.text for option in key.options].index(TRUE_ANSWER)]
        return typed_key(key)

    def _mistake(self, key: Key) -> str:
        wrong = [letter for letter, option in zip(ascii_uppercase, key.options, strict=False) if not option.correct]
        if not wrong and key.mistakes:
            listed = (key.but(accepted=(mistake.answer,), alternatives=()) for mistake in key.mistakes)
            wrong = list(map(typed_key, listed))
        return self.rng.choice(wrong or ["average" if key.type == "text" else str(self.rng.randint(2, 99))])
