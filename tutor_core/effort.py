"""Which turns are likely to need a large language model. It decides only where a turn waits, never what it does."""

from tutor_core.lesson.moves import Move
from tutor_core.tutor import Arrival


def is_costly(arrival: Arrival, move: Move) -> bool:
    """Searching the course and marking an explanation take ten times as long as any other turn."""
    if arrival.pressed:
        return False
    words, asked = len(arrival.text.split()), arrival.cues.question_type
    # See `answers_misread_question` for the messages that are searched for although they seem to be no question.
    match move.intent:
        case "ask_question" | "off_topic":
            return True
        case "answer":
            return asked == "explain" or (asked is None and words >= 2)
        case "help" | "nlu_fallback":
            return words >= 4
    return False
