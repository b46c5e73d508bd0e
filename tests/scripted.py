"""Scripted students who talk to the core directly, for the many-turn tests that need no Rasa."""

from datetime import UTC, datetime, timedelta
from random import Random
from string import ascii_uppercase

from tutor_core.grading import mark, typed_key
from tutor_core.learner.state import Learner
from tutor_core.lesson.handlers import play
from tutor_core.lesson.moves import Move
from tutor_core.lesson.turn import Turn


def wrong_answer(key):
    if key.type == "explain":
        return key.mistakes[0].answer if key.mistakes else "Zebras have stripes."
    options = list(ascii_uppercase[: len(key.options)])
    candidates = [*options, *(mistake.answer for mistake in key.mistakes), "987.6", "(987, 988)", "x + 987", "zebra"]
    return next(
        text for text in candidates if mark(key, text).verdict == "incorrect" or mark(key, text).verdict == "partial"
    )


class Scripted:
    def __init__(self, classroom, seed=0):
        self.classroom = classroom
        self.learner = Learner()
        self.rng = Random(seed)
        self.now = datetime(2026, 9, 1, tzinfo=UTC)
        self.turns = []
        self.study = None

    def do(self, intent, text="", **details):
        return self.play(Move(intent=intent, text=text, **details))

    def play(self, move):
        turn = Turn(self.classroom, self.learner, len(self.turns) + 1, self.now, self.rng)
        turn.study = self.study
        play(turn, move)
        self.learner = turn.learner
        self.turns.append(turn)
        return turn

    def press(self, label):
        last = self.turns[-1]
        return self.play(next(last.moves[b.id] for r in last.replies for b in r.buttons if b.label.startswith(label)))

    def step(self, right):
        """Answers what is open, rightly or wrongly, or else goes on."""
        question = self.learner.question
        if question is None:
            return self.do("next")
        key = question.step_key or question.problem.key
        return self.do("answer", typed_key(key) if right else wrong_answer(key))

    def until(self, condition, right=True, most=1000):
        for _ in range(most):
            if condition():
                return
            self.step(right)
        raise AssertionError(f"not reached in {most} turns")

    def reach(self, purpose):
        self.until(lambda: self.learner.question and self.learner.question.purpose == purpose)

    @property
    def standing(self):
        return self.classroom.standing(self.learner, self.now)

    def mastery(self, topic):
        return self.standing.mastery[topic]

    def status(self, topic):
        return self.standing.status(self.classroom.course.topics[topic])

    def events(self, kind=None):
        return [event for turn in self.turns for event in turn.events if kind in (None, event.kind)]

    @property
    def labels(self):
        return [button.label for reply in self.turns[-1].replies for button in reply.buttons]

    @property
    def said(self):
        return "\n".join(reply.text for reply in self.turns[-1].replies)

    def place(self, known):
        """Takes the placement, with "I don't know" for any other topic."""
        self.do("test_me", whole_course=True)
        self.go_on_placing(known)

    def go_on_placing(self, known):
        while question := self.learner.question:
            self.step(True) if set(question.problem.topics) <= set(known) else self.press("I don't know")

    def wait(self, days):
        self.now += timedelta(days=days)

    @property
    def placed(self):
        return {topic for topic, record in self.learner.topics.items() if record.placed}
