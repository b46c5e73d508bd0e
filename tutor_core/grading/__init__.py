"""Marking what a student typed against a question's key."""

from tutor_core.grading.key import Alternative, AnswerFit, Key, Marking, Mistake, Option, Pair, QuestionType, Verdict
from tutor_core.grading.marking import answer_fit, guess_chance, key_faults, key_text, mark, typed_key

__all__ = [
    "Alternative",
    "AnswerFit",
    "Key",
    "Marking",
    "Mistake",
    "Option",
    "Pair",
    "QuestionType",
    "Verdict",
    "answer_fit",
    "guess_chance",
    "key_faults",
    "key_text",
    "mark",
    "typed_key",
]
