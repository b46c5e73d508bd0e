"""The snapshot. It refers to a course by ids alone, so it outlives edits to the course."""

from typing import Literal

from pydantic import Field

from tutor_core.grading.key import Key
from tutor_core.grading.parts.keys import parts_of
from tutor_core.learner.participation import Participation, Treatment
from tutor_core.mastery.checks import CheckAnswer
from tutor_core.mastery.evidence import Trace
from tutor_core.mastery.form import Form
from tutor_core.mastery.memory import Memory
from tutor_core.mastery.placement import Placement
from tutor_core.mastery.rates import Terms
from tutor_core.questions import Problem
from tutor_core.style import Pick, Style
from tutor_core.values import Value
from tutor_core.vocabulary import Depth, Format, Mode

Stage = Literal["opened", "lead", "reading", "explained", "practice", "reflection", "check", "review", "recall"]
# A spaced review asks `recall` questions. `review` is free practice on a topic that is done.
Purpose = Literal[
    "lead", "practice", "guided", "puzzle", "reflection", "check", "review", "recall", "placement", "study_test"
]


class TopicRecord(Value):
    trace: Trace = Trace()
    belief_before_teaching: float | None = None
    started: bool = False
    confirmed: bool = False
    covered: bool = False
    """Its questions ran out before mastery could be confirmed. It holds nothing back."""
    placed: bool = False
    """Placement skipped it, and no check has confirmed that yet."""
    reopened: bool = False
    """It was mastered or placed, and is to be taught again. It locks nothing meanwhile."""
    memory: Memory | None = None
    answered: int = 0
    answered_unaided: int = 0
    failed_checks: int = 0
    times_set_aside: int = 0
    explained: tuple[Depth, ...] = ()
    shown: tuple[str, ...] = ()
    to_reread: tuple[str, ...] = ()
    newly_taught: bool = False
    """An explanation has been read since the last evidence. It is credited only if the next answer bears it out."""

    @property
    def is_settled(self) -> bool:
        return self.confirmed or self.covered or self.placed


class QuestionRecord(Value):
    times_asked: int = 0
    seen: dict[str, int] = Field(default_factory=dict)
    """The day on which each recent draw, by fingerprint, was last worked on."""


class Lesson(Value):
    topic: str
    stage: Stage
    depth: Depth = "basic"
    visits: int = 0
    misses_in_a_row: int = 0
    aided_in_a_row: int = 0
    check: tuple[CheckAnswer, ...] = ()
    recalled: tuple[CheckAnswer, ...] = ()
    passed_over: tuple[str, ...] = ()
    """The fingerprints of the problems that were skipped in this sitting."""
    to_practise: int | None = None
    """How many questions are left of a set that the planner began."""
    is_brisk: bool = False
    """The planner chose practice: the questions stay at the basic depth, with no leads and no explain question."""


class OpenQuestion(Value):
    problem: Problem
    purpose: Purpose
    number: int
    fresh: bool
    terms: Terms = Terms()
    asked_at: int | None = None
    expected: float | None = None
    helped: bool = False
    reminded: bool = False
    attempts: int = 0
    last_attempt: str = ""
    hints_given: int = 0
    step_is_open: bool = False
    credit: float = 0
    """The share of the marks that the last attempt earned, if it was partly right."""
    filled: tuple[str, ...] = ()
    settled: tuple[int, ...] = ()
    """The parts that an earlier attempt got right."""

    @property
    def answers(self) -> tuple[str, ...]:
        """What has been put against each item or gap so far, if the question has any."""
        return self.filled or ("",) * len(parts_of(self.problem.key))

    @property
    def is_own_first_try(self) -> bool:
        """Whether the next answer is the first, and comes neither from help nor from memory."""
        return self.fresh and not self.helped and not self.attempts

    @property
    def tells_of_form(self) -> bool:
        """Whether the next answer shows if the student can do this unaided. Taking help first shows that they can't."""
        return self.fresh and not self.attempts and self.purpose not in ("guided", "study_test")

    @property
    def waiting(self) -> list[int]:
        return [index for index, answer in enumerate(self.answers) if not answer]

    @property
    def changeable(self) -> list[int]:
        return [index for index, answer in enumerate(self.answers) if answer and index not in self.settled]

    @property
    def is_ready_to_mark(self) -> bool:
        return self.problem.key.has_parts and not self.waiting and not self.step_is_open

    @property
    def key_in_hand(self) -> Key:
        """The key of what is being asked right now: the open step, the next part, or the question."""
        key = self.problem.key
        return self.step_key or (parts_of(key)[self.waiting[0]] if self.waiting else key)

    @property
    def step_key(self) -> Key | None:
        return self.problem.hints[self.hints_given - 1].key if self.step_is_open else None

    @property
    def has_hint_left(self) -> bool:
        return self.hints_given < len(self.problem.hints)


class Lookup(Value):
    """An answer from the course's text, which a follow-up can refer to."""

    subject: str
    topic: str
    passages: tuple[str, ...] = ()
    """The ids of those quoted on this subject so far."""
    example: str | None = None
    """The material that best shows the subject at work."""


class ReviewDay(Value):
    """How much the student has had of reviews on one day, so that the tutor does not nag."""

    day: int = 0
    begun: int = 0
    is_offered: bool = False
    is_declined: bool = False
    is_latest: bool = False
    """The topic opened last was opened for a review."""

    def on(self, day: int) -> "ReviewDay":
        return self if day == self.day else ReviewDay(day=day, is_latest=self.is_latest)


class Promise(Value):
    """What the student has been told comes next."""

    topic: str
    mode: Mode
    policy: str


class Shortlist(Value):
    """Resources that were recommended together."""

    resources: tuple[str, ...]
    questions_asked: int
    turn: int


class EarlierStyle(Value):
    """What a correction replaced."""

    stated: tuple[Style, ...]
    format: Format | None
    questions_asked: int


class Learner(Value):
    topics: dict[str, TopicRecord] = Field(default_factory=dict)
    questions: dict[str, QuestionRecord] = Field(default_factory=dict)
    questions_asked: int = 0
    form: Form = Form()
    picks: tuple[Pick, ...] = ()
    offered: tuple[Shortlist, ...] = ()
    """The latest recommendations, oldest first."""
    jumps: tuple[bool, ...] = ()
    """For each new topic that they had a say in, whether it was another than the one suggested."""
    stated_style: tuple[Style, ...] = ()
    earlier_style: EarlierStyle | None = None
    preferred_format: Format | None = None
    goal: str | None = None
    lesson: Lesson | None = None
    question: OpenQuestion | None = None
    lookup: Lookup | None = None
    """Kept until the lesson moves on."""
    last_missed: OpenQuestion | None = None
    """The question just missed, until another is answered."""
    last_topic: str | None = None
    planned: Promise | None = None
    detours: int = 0
    """How often the planner has gone back to a finished topic since the course last moved on."""
    placement: Placement = Placement()
    reviews: ReviewDay = ReviewDay()
    pre_tested: tuple[str, ...] | None = None
    """The topics that a chain of checks has reached. Stored logs have such pre-tests, and none is started now."""
    is_writing_note: bool = False
    """What they type next is for their instructor."""
    participation: Participation | None = None

    @property
    def treatment(self) -> Treatment:
        return self.participation.treatment if self.participation else _AS_USUAL

    @property
    def is_in_an_arm(self) -> bool:
        return self.participation is not None and self.participation.arm is not None

    def record(self, topic: str) -> TopicRecord:
        return self.topics.get(topic, _UNTOUCHED)


_UNTOUCHED = TopicRecord()
_AS_USUAL = Treatment()
