"""The arithmetic of `LessonCues`, apart from Rasa. `cues` is a `tutor_core.tutor.Cues` as JSON."""

import re
from collections.abc import Mapping
from typing import Any

Cues = Mapping[str, Any]
Ranking = list[tuple[str, float]]

# How much likelier an answer is than its words alone suggest.
_NOTHING_ASKED_ODDS = 0.1
_UNFITTING_ODDS = 0.2
_FITTING_ODDS = 3.0
_COURSE_QUESTION_ODDS = 0.2
_LONGEST_TERM = 2
_ASKS = re.compile(
    r"\?|^\W*(?:wh?at|why|how|when|where|which|who|is|are|do|does|can)s?\b|\b(?:defin|meaning|formula|explain|vs)", re.I
)
# Marking these is evidence against the student when they were not meant.
_COSTLY = ("answer", "give_up")


def is_settled(cues: Cues) -> bool:
    """Whether the words are an answer whatever else they could mean, as "pass" is when it is an option."""
    return bool(cues["answer_fit"] == "certain")


def rerank(chances: Mapping[str, float], text: str, cues: Cues) -> Ranking:
    """Intents with their confidences, likeliest first."""
    if is_settled(cues):
        return [("answer", 1.0)]
    weights = dict(chances)
    fits = cues["answer_fit"] == "possible"
    if fits and cues["is_topic_name"]:
        _move(weights, "answer", "choose_topic", "ask_question", "off_topic", "set_goal")
        weights["answer"] += 1
    elif cues["is_topic_name"]:
        _move(weights, "choose_topic", "answer", "ask_question", "off_topic", "set_goal")
        weights["choose_topic"] += 1
    elif fits and not _ASKS.search(text):
        # A term or a statement is an attempt, whatever its subject makes it resemble.
        if cues["question_type"] == "text" and len(text.split()) <= _LONGEST_TERM:
            _move(weights, "answer", "ask_question")
            weights["answer"] += weights["off_topic"] / _FITTING_ODDS**2
        elif cues["question_type"] == "explain":
            weights["answer"] *= _FITTING_ODDS
    if cues["mentions_topic"]:
        weights["off_topic"] *= _COURSE_QUESTION_ODDS
    weights["answer"] *= _FITTING_ODDS if fits else _UNFITTING_ODDS if cues["question_type"] else _NOTHING_ASKED_ODDS
    # Both search the course and decline what it does not cover, so doubt between them is not worth a question.
    searching = sorted(("ask_question", "off_topic"), key=lambda intent: -weights[intent])
    if weights[searching[0]] == max(weights.values()):
        _move(weights, *searching)
    total = sum(weights.values())
    return sorted(((intent, weight / total) for intent, weight in weights.items()), key=lambda guess: -guess[1])


def is_risky(ranking: Ranking, cues: Cues, costly_threshold: float) -> bool:
    """Whether the best guess could cost the student mastery, and is too doubtful for that."""
    intent, confidence = ranking[0]
    return cues["question_type"] is not None and intent in _COSTLY and confidence < costly_threshold


def _move(weights: dict[str, float], receiver: str, *givers: str) -> None:
    weights[receiver] += sum(weights.pop(giver) for giver in givers)
    weights.update(dict.fromkeys(givers, 0.0))
