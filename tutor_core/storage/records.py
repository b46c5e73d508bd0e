"""What the store takes and gives back."""

from datetime import datetime

from tutor_core.lesson.moves import Move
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
