"""The arithmetic of `LessonCues`, apart from Rasa. `cues` is a `tutor_core.lesson.cues.Cues` as JSON."""

import re
from collections.abc import Mapping
from typing import Any

Cues = Mapping[str, Any]
Ranking = list[tuple[str, float]]

# How much likelier an answer is than its words alone suggest.
_NOTHING_ASKED_ODDS = 0.1
_REQUEST_ODDS = 0.02
_UNFITTING_ODDS = 0.2
_FITTING_ODDS = 3.0
_STATEMENT_ODDS = 9.0
# The same for an off-topic request that holds a topic's name.
_OFF_TOPIC_ODDS = 0.2
_STRAY_TERM_SHARE = 0.1
_LONGEST_TERM = 2
# In a message of more words than this, a number or an option's word may be there by chance.
_LONGEST_BARE_ANSWER = 8
_OPEN_QUESTION = re.compile(r"\W*(?:why|where|who|define|explain|(?:what|how)(?! about| if))'?s?\b", re.IGNORECASE)
_MAY_ASK = re.compile(r"\?|^\W*(?:which|is|are|do|does|can)\b|\b(?:definition|meaning|formula|vs)\b", re.IGNORECASE)
# "Do plants have …" asks about the subject, where "does it come to 12" and "is the mean 12" offer an answer.
_GENERAL_QUESTION = re.compile(
    r"\W*(?:do|does|did|is|are|can|will) (?!.*\b(?:because|since)\b)"
    r"(?!(?:it|that|this|they|the|my|i|you|u|we|not|be|about|option|answer)\b)[a-z]{2,}(?: \S+){4}",
    re.IGNORECASE,
)
# Ends on what the tutor said of an earlier answer, with no new attempt after it.
_DISPUTE = re.compile(
    r"\bi (?:entered|typed|put|wrote|answered|said|picked|chose|gave)\b.{1,60}"
    r"\b(?:it|you|u) (?:still )?(?:says?|said|marked|told|tells)\b"
    r"(?!.*(?:\b(?:so|maybe|now|try|then|about|is it)\b|, \S+$))",
    re.IGNORECASE,
)
_MOVING_ON = re.compile(
    r"\b(?:let'?s|can we|can i) (?:just )?(?:skip|move (?:on|past)|leave (?:it|this))\b", re.IGNORECASE
)
# What a name on its own resembles.
_LIKE_A_NAME = ("answer", "choose_topic", "set_goal", "ask_question", "off_topic")
# When they were not meant, these count against the student.
_COSTLY = ("answer", "give_up")


def settled_intent(cues: Cues) -> str | None:
    """What the words are whatever else they could mean, as "pass" is an answer when it is an option."""
    return "answer" if cues["answer_fit"] == "certain" else cues["reply_to_offer"]


def rerank(chances: Mapping[str, float], text: str, cues: Cues, taught: str | None = None) -> Ranking:
    """Intents with their confidences, likeliest first. `taught` is an instructor's label on these very words."""
    if settled := settled_intent(cues):
        return [(settled, 1.0)]
    if taught and (taught != "answer" or cues["question_type"]):
        return [(taught, 1.0)]
    weights = dict(chances)
    if cues["is_topic_name"]:
        # "Lesson 2" holds a number, but is no attempt at one.
        is_attempt = cues["answer_fit"] == "possible" and cues["question_type"] not in ("number", "expression")
        meant = "answer" if is_attempt else "choose_topic"
        _pool(weights, meant, _LIKE_A_NAME)
        weights[meant] += 1
    else:
        _weigh_answer(weights, text, cues)
    if cues["mentions_topic"]:
        weights["off_topic"] *= _OFF_TOPIC_ODDS
    # Both search the course and decline what it does not cover, so doubt between them is not worth a question.
    searching = ("ask_question", "off_topic")
    if (best := max(weights, key=weights.__getitem__)) in searching:
        _pool(weights, best, searching)
    total = sum(weights.values())
    return sorted(((intent, weight / total) for intent, weight in weights.items()), key=lambda guess: -guess[1])


def is_risky(ranking: Ranking, cues: Cues, costly_threshold: float) -> bool:
    """Whether the best guess could cost the student mastery, and is too doubtful for that."""
    intent, confidence = ranking[0]
    return cues["question_type"] is not None and intent in _COSTLY and confidence < costly_threshold


def _weigh_answer(weights: dict[str, float], text: str, cues: Cues) -> None:
    expected = cues["question_type"]
    if expected is None:
        weights["answer"] *= _NOTHING_ASKED_ODDS
        if cues["mentions_topic"]:
            _pool(weights, "ask_question", ("answer",))
    elif expected != "explain" and _is_worded_as_a_request(text):
        weights["answer"] *= _REQUEST_ODDS
    elif cues["answer_fit"] == "none" or _OPEN_QUESTION.match(text):
        weights["answer"] *= _UNFITTING_ODDS
    elif expected == "explain" and not _MAY_ASK.search(text):
        weights["answer"] *= _STATEMENT_ODDS
    elif expected in ("text", "explain") or len(text.split()) <= _LONGEST_BARE_ANSWER:
        if expected == "text" and len(text.split()) <= _LONGEST_TERM and not _MAY_ASK.search(text):
            # Any term may be tried as the answer, however near to the course or far from it.
            _pool(weights, "answer", ("ask_question",))
            weights["answer"] += _STRAY_TERM_SHARE * weights["off_topic"]
        weights["answer"] *= _FITTING_ODDS


def _is_worded_as_a_request(text: str) -> bool:
    return bool(_GENERAL_QUESTION.match(text) or _DISPUTE.search(text) or _MOVING_ON.search(text))


def _pool(weights: dict[str, float], receiver: str, givers: tuple[str, ...]) -> None:
    for giver in givers:
        if giver != receiver:
            weights[receiver] += weights[giver]
            weights[giver] = 0.0
