"""The arithmetic of `LessonCues`, apart from Rasa."""

from collections.abc import Mapping
from typing import Any

# Words that could be an answer are taken as one, unless they are plainly a request.
_PLAINLY_A_REQUEST = 0.6
_NO_REQUEST = ("answer", "off_topic", "affirm", "deny")


def rerank(chances: Mapping[str, float], cues: Mapping[str, Any]) -> list[tuple[str, float]]:
    """Intents with their confidences, likeliest first."""
    ranking = sorted(chances.items(), key=lambda guess: -guess[1])
    best, confidence = ranking[0] if ranking else ("answer", 0.0)
    is_request = best not in _NO_REQUEST and confidence >= _PLAINLY_A_REQUEST and not cues["is_topic_name"]
    if cues["answer_fit"] == "certain" or (cues["answer_fit"] == "possible" and not is_request):
        return [("answer", 1.0)]
    if cues["is_topic_name"] and (best in (*_NO_REQUEST, "ask_question") or confidence < _PLAINLY_A_REQUEST):
        return [("choose_topic", 1.0)]
    return ranking
