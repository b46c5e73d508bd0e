"""The chance that an answer says what its references say: a logistic regression over their comparisons."""

import math
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from statistics import fmean

from tutor_core.grading.explanations.comparison import Comparison, share_matched
from tutor_core.grading.explanations.sentences import read_sentence
from tutor_core.language.entailment import Inference
from tutor_core.values import Value

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
# Only so many of the closest references are given to the entailment model, to bound an answer's time.
_MOST_INFERENCES = 2


class Regression(Value):
    credit: str
    intercept: float
    coefficients: dict[str, float]

    def chance(self, comparisons: Sequence[Comparison]) -> float:
        features = features_of(comparisons)
        total = self.intercept + sum(self.coefficients[name] * value for name, value in features.items())
        return 1 / (1 + math.exp(-total))


@cache
def shipped_regression() -> Regression:
    return Regression.model_validate_json(WEIGHTS_FILE.read_text(encoding="utf-8"))


def compare(answer: str, references: Sequence[str], prompt: str) -> list[Comparison]:
    """One comparison for each reference, the closest first."""
    question, wanted = read_sentence(prompt), [read_sentence(reference) for reference in references]
    given = read_sentence(answer, {word.text for sentence in (question, *wanted) for word in sentence.words})
    comparisons = (Comparison(given, reference, question) for reference in wanted)
    return sorted(comparisons, key=lambda comparison: -comparison.closeness)


def inferences_of(comparisons: Sequence[Comparison]) -> list[Inference]:
    return [comparison.inference for comparison in comparisons[:_MOST_INFERENCES]]


def features_of(comparisons: Sequence[Comparison]) -> dict[str, float]:
    closest, inferences = comparisons[0], inferences_of(comparisons)
    return {
        "entailment": closest.inference.entailment,
        "contradiction": fmean(inference.contradiction for inference in inferences),
        "similarity": closest.similarity,
        "common_coverage": _common_coverage(comparisons),
        "shared_words": closest.shared_words,
        "reference_novelty": closest.novelty(closest.reference),
        "answer_novelty": closest.novelty(closest.answer),
        "prompt_repeated": len(closest.answer.stems & closest.prompt.stems) / max(len(closest.prompt.stems), 1),
        "length": math.log1p(len(closest.answer.words)),
        "changes_a_number": closest.changes_a_number,
    }


def _common_coverage(comparisons: Sequence[Comparison]) -> float:
    """Coverage of all the references at once. A word that several of them have is likelier to be the point."""
    closest = comparisons[0]
    words = [word for each in comparisons for word in each.beyond_prompt(each.reference)]
    weights = [sum(word.stem in each.reference.stems for each in comparisons) for word in words]
    return share_matched(words, closest.answer, weights) if words else closest.coverage
