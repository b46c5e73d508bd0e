"""Turns a sentence's chance of being right into a verdict. The cut-offs come from cross-validation."""

import math
from collections.abc import Sequence

from tutor_core.grading.explanations.comparison import Comparison
from tutor_core.grading.explanations.doubts import is_contradiction, is_doubtful
from tutor_core.grading.explanations.scoring import Regression, compare, inferences_of, shipped_regression
from tutor_core.grading.key import Key, Marking, Verdict

_CORRECT_FROM = 0.8
_INCORRECT_BELOW = 0.45
# One reference covers fewer of the right wordings, so a low score against it says less.
_INCORRECT_BELOW_WITH_ONE_REFERENCE = 0.35

_CONTRAST_CORRECT_FROM = 0.72
_CONTRAST_INCORRECT_BELOW = 0.25
# An answer in fresh words scores low, but a reference may plainly follow from it.
_ENTAILED_FROM, _ENTAILED_CORRECT_FROM = 0.8, 0.45
_UNRELATED_BELOW = 0.2
_SAME_MISCONCEPTION_FROM = 0.3


def judge(key: Key, answer: str, prompt: str) -> Marking:
    regression, references = shipped_regression(), compare(answer, key.accepted, prompt)
    if not key.mistakes:
        return Marking(verdict=verdict_from_references(regression, references))
    feedback = {mistake.answer: mistake.feedback for mistake in key.mistakes}
    misconception = compare(answer, list(feedback), prompt)[0]
    verdict = verdict_from_contrast(regression, references, misconception)
    if verdict == "incorrect" and _is_held(regression, misconception):
        return Marking(verdict=verdict, feedback=feedback[misconception.reference.text])
    return Marking(verdict=verdict)


def verdict_from_references(regression: Regression, references: Sequence[Comparison]) -> Verdict:
    chance = regression.chance(references)
    if chance >= _CORRECT_FROM and not is_doubtful(references):
        return "correct"
    floor = _INCORRECT_BELOW if len(references) > 1 else _INCORRECT_BELOW_WITH_ONE_REFERENCE
    return "incorrect" if chance < floor else "unsure"


def verdict_from_contrast(
    regression: Regression, references: Sequence[Comparison], misconception: Comparison
) -> Verdict:
    """The likely wrong answers are listed, so one that is merely unlike the references is left unmarked."""
    chance, closest = regression.chance(references), references[0]
    leans_wrong = misconception.closeness > closest.closeness
    if chance < _CONTRAST_INCORRECT_BELOW:
        is_unrelated = closest.similarity < _UNRELATED_BELOW
        is_wrong = is_unrelated or (leans_wrong and regression.chance([misconception]) > chance)
        return "incorrect" if is_wrong else "unsure"
    is_entailed = any(math.exp(inference.entailment) >= _ENTAILED_FROM for inference in inferences_of(references))
    is_likely = chance >= (_ENTAILED_CORRECT_FROM if is_entailed else _CONTRAST_CORRECT_FROM)
    return "correct" if is_likely and not leans_wrong and not is_doubtful(references) else "unsure"


def _is_held(regression: Regression, misconception: Comparison) -> bool:
    is_alike = regression.chance([misconception]) >= _SAME_MISCONCEPTION_FROM
    return is_alike and not is_contradiction(misconception.inference)
