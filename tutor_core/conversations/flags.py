"""What makes a turn worth a look."""

from collections.abc import Sequence

from tutor_core.learner.events import Answered, Event, Flagged, StepAnswered
from tutor_core.storage.records import TurnRecord

LOW_CONFIDENCE = 0.5
FLAGS = {
    "care": "May be at risk",
    "human": "Asked for a human",
    "report": "Reported a question",
    "no_answer": "No answer found",
    "unsure": "Unsure marking",
    "unreadable": "Unreadable answer",
    "nlu_fallback": "Not understood",
    "low_confidence": "Low confidence",
    "frustrated": "Frustrated",
    "off_topic": "Off topic",
}


def flags_of(turn: TurnRecord, log: Sequence[Event]) -> list[str]:
    found: set[str] = {event.reason for event in log if isinstance(event, Flagged)}
    found.update(event.verdict for event in log if isinstance(event, Answered | StepAnswered))
    if turn.intent in ("nlu_fallback", "frustrated", "off_topic"):
        found.add(turn.intent)
    if turn.confidence < LOW_CONFIDENCE and turn.intent != "nlu_fallback":
        found.add("low_confidence")
    return [flag for flag in FLAGS if flag in found]
