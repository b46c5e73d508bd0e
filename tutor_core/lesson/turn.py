"""The turn being taken: the student's state so far, and what has been recorded and said."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from random import Random
from typing import NamedTuple

from tutor_core.corrections.rulings import NO_RULINGS
from tutor_core.course import Topic
from tutor_core.grading.key import Verdict
from tutor_core.learner.events import Event
from tutor_core.learner.replay import apply
from tutor_core.learner.standing import Standing
from tutor_core.learner.state import Learner, Lesson, TopicRecord
from tutor_core.lesson.classroom import Classroom
from tutor_core.lesson.guidance import Guidance
from tutor_core.lesson.moves import Awaiting, Move
from tutor_core.lesson.replies import Button, Reply, ReplyKind, Source
from tutor_core.studies.design import Study


class Choice(NamedTuple):
    """A button, before it has an id."""

    label: str
    move: Move
    option: str | None = None


class Turn:
    def __init__(self, classroom: Classroom, learner: Learner, number: int, now: datetime, rng: Random) -> None:
        self.classroom = classroom
        self.course = classroom.course
        self.learner = learner
        self.number = number
        self.now = now
        self.day = now.toordinal()
        self.rng = rng
        # What the student typed, unless they pressed a button.
        self.typed = ""
        self.guidance = Guidance()
        self.events: list[Event] = []
        self.replies: list[Reply] = []
        self.moves: dict[str, Move] = {}
        self.awaiting: Awaiting = "nothing"
        self.proposal: Move | None = None
        self.study: Study | None = None
        self.rulings = NO_RULINGS
        self._standing = classroom.standing(learner, now)

    @property
    def standing(self) -> Standing:
        if self._standing.learner is not self.learner:
            self._standing = self.classroom.standing(self.learner, self.now)
        return self._standing

    @property
    def lesson(self) -> Lesson:
        assert self.learner.lesson is not None
        return self.learner.lesson

    @property
    def topic(self) -> Topic:
        return self.course.topics[self.lesson.topic]

    @property
    def topic_record(self) -> TopicRecord:
        return self.learner.record(self.lesson.topic)

    def record(self, event: Event) -> None:
        self.events.append(event)
        self.learner = apply(self.learner, event)

    def say(
        self, kind: ReplyKind, *paragraphs: str, verdict: Verdict | None = None, sources: Sequence[Source] = ()
    ) -> None:
        text = self.classroom.with_media("\n\n".join(filter(None, paragraphs)))
        self.replies.append(Reply(kind=kind, text=text, verdict=verdict, sources=tuple(sources)))

    def offer(self, choices: Iterable[Choice], several: bool = False) -> None:
        """Puts buttons under the last reply."""
        reply = self.replies[-1]
        buttons = list(reply.buttons)
        for label, move, option in choices:
            if all(self.moves[button.id] != move for button in buttons):
                buttons.append(
                    Button(id=f"{self.number}.{len(self.moves)}", label=self.classroom.with_media(label), option=option)
                )
                self.moves[buttons[-1].id] = move
        self.replies[-1] = reply.but(buttons=tuple(buttons), several=several or reply.several)

    def propose(self, choice: Choice) -> None:
        """Offers a button that a plain "yes" presses too."""
        self.offer([choice])
        self.awaiting, self.proposal = "confirmation", choice.move

    def vary(self, *wordings: str) -> str:
        """One of several ways to say a thing; never the same in neighbouring questions."""
        return wordings[self.learner.questions_asked % len(wordings)]
