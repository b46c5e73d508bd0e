"""What the store takes and gives back."""

from datetime import datetime
from typing import NamedTuple

from tutor_core.learner.state import Learner
from tutor_core.lesson.moves import Awaiting, Move
from tutor_core.lesson.replies import Reply
from tutor_core.values import Value


class Student(Value):
    id: str
    course_id: str
    name: str
    is_preview: bool = False


class TurnRecord(Value):
    number: int
    message_id: str
    at: datetime
    text: str
    pressed: bool
    intent: str
    confidence: float
    replies: tuple[Reply, ...]
    moves: dict[str, Move]
    """What each of the replies' buttons does. It never leaves the server."""
    channel: str = "web"


class Slots(Value):
    """Rasa's memory of a conversation. It is kept here, so that whichever Rasa gets the next message has it."""

    awaiting: Awaiting = "nothing"
    proposal: Move | None = None


NO_SLOTS = Slots()


class Latest(NamedTuple):
    """All that a student's next turn starts from."""

    number: int
    learner: Learner
    slots: Slots
    purged_to: int
    revision: str
    """Of the course's corrections and studies."""
    upload: int | None
    """The version of an uploaded course that servers share."""
