"""What a student was shown, chose and answered. An event carries its own evidence, so replay needs no course."""

from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

from tutor_core.explanations.paper import Grade
from tutor_core.grading.key import Verdict
from tutor_core.learner.participation import Participation
from tutor_core.learner.state import Lesson, Lookup, Purpose, Stage, TopicRecord
from tutor_core.mastery.evidence import Evidence
from tutor_core.mastery.form import Form
from tutor_core.mastery.memory import Recall
from tutor_core.mastery.placement import Placement
from tutor_core.mastery.rates import Terms
from tutor_core.questions import Problem
from tutor_core.style import Pick, Style
from tutor_core.values import Value
from tutor_core.vocabulary import Depth, Format, Mode

QuestionOutcome = Literal["unaided", "aided", "missed", "unmarked", "skipped", "dropped"]
TopicOutcome = Literal["mastered", "covered", "set_aside", "left"]


class TopicOpened(Value):
    kind: Literal["topic_opened"] = "topic_opened"
    topic: str
    stage: Stage
    mastery: float
    to_practise: int | None = None
    is_brisk: bool = False


class Planned(Value):
    """A planner's choice, made when the student was told of it. They may still do something else."""

    kind: Literal["planned"] = "planned"
    policy: str
    topic: str
    mode: Mode
    chance: float
    offered: tuple[tuple[str, Mode, float], ...]
    """Each topic and mode that it could have been, best first, with its chance."""
    is_warm_up: bool = False
    """A review that comes before what was planned, and leaves that standing."""


class TopicClosed(Value):
    kind: Literal["topic_closed"] = "topic_closed"
    topic: str
    outcome: TopicOutcome
    day: int | None = None
    """A mastered topic's reviews are scheduled from it."""


class StageEntered(Value):
    kind: Literal["stage_entered"] = "stage_entered"
    stage: Stage


class StepTaken(Value):
    """The MDP's choice, with the situation that it was made in and the worth of each alternative."""

    kind: Literal["step_taken"] = "step_taken"
    direction: str
    depth: Depth
    grade: Grade
    passed: bool
    unseen: tuple[Depth, ...]
    alternatives: dict[str, float]


class Explained(Value):
    kind: Literal["explained"] = "explained"
    topic: str
    depth: Depth
    is_new: bool


class MaterialShown(Value):
    kind: Literal["material_shown"] = "material_shown"
    topic: str
    material: str


class ReadingRestarted(Value):
    kind: Literal["reading_restarted"] = "reading_restarted"
    topic: str
    materials: tuple[str, ...]


class ExampleWorked(Value):
    kind: Literal["example_worked"] = "example_worked"
    problem: Problem
    day: int


class MaterialPicked(Value):
    kind: Literal["material_picked"] = "material_picked"
    pick: Pick


class Offer(Value):
    resource: str
    """As `topic/material`."""
    path: tuple[str, ...]
    """The relations and nodes that the walk took to it, in turn."""
    chance: float
    """That the policy's walk ends there."""


class ResourcesOffered(Value):
    kind: Literal["resources_offered"] = "resources_offered"
    offers: tuple[Offer, ...]
    policy: str
    turn: int


class FormatPreferred(Value):
    kind: Literal["format_preferred"] = "format_preferred"
    format: Format


class RouteTaken(Value):
    kind: Literal["route_taken"] = "route_taken"
    jumped: bool


class StyleCorrected(Value):
    """All that the student has now stated of their style."""

    kind: Literal["style_corrected"] = "style_corrected"
    stated: tuple[Style, ...]
    format: Format | None
    is_undoing: bool = False


class QuestionAsked(Value):
    kind: Literal["question_asked"] = "question_asked"
    problem: Problem
    purpose: Purpose
    fresh: bool
    terms: Terms = Terms()
    """What the live fit made of the question. Its answer is weighed by these, also in a later recount."""
    at: int | None = None
    """In seconds since 1970. The answer to a question without it is no part of the student's form."""
    chance: float | None = None
    """Of a right answer, as the model had it."""
    expected: float | None = None
    """The same, as a placement had it."""


class HintShown(Value):
    kind: Literal["hint_shown"] = "hint_shown"


class Helped(Value):
    """Something other than a hint was shown that bears on the open question."""

    kind: Literal["helped"] = "helped"


class Reminded(Value):
    kind: Literal["reminded"] = "reminded"


class StepAnswered(Value):
    kind: Literal["step_answered"] = "step_answered"
    text: str
    verdict: Verdict


class PartsFilled(Value):
    """The answers so far to a matching or gap-fill question. None of them is marked yet."""

    kind: Literal["parts_filled"] = "parts_filled"
    answers: tuple[str, ...]
    settled: tuple[int, ...] = ()


class PassedOver(Value):
    """The open problem is not to be put again in this sitting."""

    kind: Literal["passed_over"] = "passed_over"


class Answered(Value):
    kind: Literal["answered"] = "answered"
    question: str
    text: str
    verdict: Verdict
    credit: float = 0
    evidence: tuple[Evidence, ...] = ()


class QuestionClosed(Value):
    kind: Literal["question_closed"] = "question_closed"
    question: str
    outcome: QuestionOutcome
    guess: float
    day: int
    evidence: tuple[Evidence, ...] = ()


class CheckFinished(Value):
    kind: Literal["check_finished"] = "check_finished"
    topic: str
    passed: bool
    evidence: tuple[Evidence, ...]


class PreTestToggled(Value):
    kind: Literal["pre_test_toggled"] = "pre_test_toggled"
    running: bool


class PlacementStarted(Value):
    kind: Literal["placement_started"] = "placement_started"
    is_resumed: bool


class PlacementEnded(Value):
    kind: Literal["placement_ended"] = "placement_ended"
    is_paused: bool
    placed: tuple[str, ...]
    day: int
    evidence: tuple[Evidence, ...]


class ReviewsOffered(Value):
    kind: Literal["reviews_offered"] = "reviews_offered"
    day: int
    is_declined: bool = False


class ReviewStarted(Value):
    kind: Literal["review_started"] = "review_started"
    topic: str
    day: int
    learned_on: int
    """Where its schedule starts, if the log has not given it one."""


class ReviewFinished(Value):
    kind: Literal["review_finished"] = "review_finished"
    topic: str
    recall: Recall
    day: int
    evidence: tuple[Evidence, ...]


class GoalSet(Value):
    kind: Literal["goal_set"] = "goal_set"
    topic: str | None


class LookedUp(Value):
    """A question about the course, and what it was answered with."""

    kind: Literal["looked_up"] = "looked_up"
    text: str
    found: Lookup | None


class Flagged(Value):
    """Something for the instructor to see."""

    kind: Literal["flagged"] = "flagged"
    reason: Literal["human", "report", "no_answer", "care"]
    text: str
    topic: str | None
    question: str | None
    is_about_the_last: bool = False
    """The question meant is the one just missed, not the open one."""


class NoteToggled(Value):
    kind: Literal["note_toggled"] = "note_toggled"
    is_open: bool


class SavedAnswerGiven(Value):
    kind: Literal["saved_answer_given"] = "saved_answer_given"
    answer: str


class IdsChanged(Value):
    """The course has new ids for topics or questions in this student's history."""

    kind: Literal["ids_changed"] = "ids_changed"
    topics: dict[str, str]
    questions: dict[str, str]


class ParticipationChanged(Value):
    kind: Literal["participation_changed"] = "participation_changed"
    now: Participation | None


class KeyAmended(Value):
    """An instructor has corrected the open question's key."""

    kind: Literal["key_amended"] = "key_amended"
    problem: Problem


class Remark(Value):
    """The mark that the answer of an earlier turn gets under these accepted answers."""

    turn: int
    verdict: Verdict
    credit: float
    corrections: tuple[int, ...]


class Recounted(Value):
    """What the log, from the turn `since`, comes to under an instructor's corrections."""

    kind: Literal["recounted"] = "recounted"
    since: int
    remarks: tuple[Remark, ...]
    topics: dict[str, TopicRecord]
    lesson: Lesson | None
    participation: Participation | None
    tries: tuple[int, float] | None
    """The open question's attempts, and the credit of the last."""
    keeps_last_miss: bool
    form: Form | None = None
    placement: Placement | None = None


Event = Annotated[
    TopicOpened
    | Planned
    | TopicClosed
    | StageEntered
    | StepTaken
    | Explained
    | MaterialShown
    | ReadingRestarted
    | ExampleWorked
    | MaterialPicked
    | ResourcesOffered
    | FormatPreferred
    | RouteTaken
    | StyleCorrected
    | QuestionAsked
    | HintShown
    | Helped
    | Reminded
    | StepAnswered
    | PartsFilled
    | PassedOver
    | Answered
    | QuestionClosed
    | CheckFinished
    | PreTestToggled
    | PlacementStarted
    | PlacementEnded
    | ReviewsOffered
    | ReviewStarted
    | ReviewFinished
    | GoalSet
    | ParticipationChanged
    | IdsChanged
    | KeyAmended
    | Recounted
    | LookedUp
    | NoteToggled
    | SavedAnswerGiven
    | Flagged,
    Field(discriminator="kind"),
]
EVENT: TypeAdapter[Event] = TypeAdapter(Event)
