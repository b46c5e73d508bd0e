"""Turns a sentence's chance of being right into a verdict. The cut-offs come from cross-validation."""

from collections.abc import Sequence

from tutor_core.grading.explanations.comparison import Comparison
from tutor_core.grading.explanations.doubts import is_doubtful
from tutor_core.grading.explanations.scoring import compare, contrast_features_of, features_of, shipped_weights
from tutor_core.grading.key import Key, Marking, Verdict

_CORRECT_FROM = 0.75
_INCORRECT_BELOW = 0.38
# One reference covers fewer of the right wordings, so a low score against it says less.
_INCORRECT_BELOW_WITH_ONE_REFERENCE = 0.34

_CONTRAST_CORRECT_FROM = 0.7
_CONTRAST_INCORRECT_BELOW = 0.25
_UNRELATED_BELOW = 0.2
_SAME_MISCONCEPTION_FROM = 0.3


def judge(key: Key, answer: str, prompt: str) -> Marking:
    references = compare(answer, key.accepted, prompt)
    if not key.mistakes:
        return Marking(verdict=verdict_from_references(chance_of(references), references))
    feedback = {mistake.answer: mistake.feedback for mistake in key.mistakes}
    misconception = compare(answer, list(feedback), prompt)[0]
    chance = shipped_weights().with_misconceptions.chance(contrast_features_of(references[0], misconception))
    verdict = verdict_from_contrast(chance, references, misconception)
    if verdict == "incorrect" and _is_held(misconception):
        return Marking(verdict=verdict, feedback=feedback[misconception.reference.text])
    return Marking(verdict=verdict)


def chance_of(comparisons: Sequence[Comparison]) -> float:
    return shipped_weights().references_only.chance(features_of(comparisons))


def verdict_from_references(chance: float, references: Sequence[Comparison]) -> Verdict:
    if chance >= _CORRECT_FROM and not is_doubtful(references):
        return "correct"
    floor = _INCORRECT_BELOW if len(references) > 1 else _INCORRECT_BELOW_WITH_ONE_REFERENCE
    return "incorrect" if chance < floor else "unsure"


def verdict_from_contrast(chance: float, references: Sequence[Comparison], misconception: Comparison) -> Verdict:
    """The likely wrong answers are listed, so one that is merely unlike the references is left unmarked."""
    leans_wrong = misconception.closeness > references[0].closeness
    if chance >= _CONTRAST_CORRECT_FROM and not leans_wrong and not is_doubtful(references):
        return "correct"
    is_unrelated = references[0].similarity < _UNRELATED_BELOW
    return "incorrect" if chance < _CONTRAST_INCORRECT_BELOW and (leans_wrong or is_unrelated) else "unsure"


def _is_held(misconception: Comparison) -> bool:
    return not misconception.has_conflict and chance_of([misconception]) >= _SAME_MISCONCEPTION_FROM
