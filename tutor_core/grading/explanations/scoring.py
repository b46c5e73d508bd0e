"""The chance that an answer says what its references say: a logistic regression over their comparisons."""

import math
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from statistics import fmean

from tutor_core.grading.explanations.comparison import Comparison
from tutor_core.grading.explanations.sentences import read_sentence
from tutor_core.values import Value

WEIGHTS_FILE = Path(__file__).with_name("weights.json")


class Regression(Value):
    intercept: float
    coefficients: dict[str, float]

    def chance(self, features: dict[str, float]) -> float:
        total = self.intercept + sum(self.coefficients[name] * value for name, value in features.items())
        return 1 / (1 + math.exp(-total))


class Weights(Value):
    credit: str
    references_only: Regression
    with_misconceptions: Regression


@cache
def shipped_weights() -> Weights:
    return Weights.model_validate_json(WEIGHTS_FILE.read_text(encoding="utf-8"))


def compare(answer: str, references: Sequence[str], prompt: str) -> list[Comparison]:
    """One comparison for each reference, the closest first."""
    question, wanted = read_sentence(prompt), [read_sentence(reference) for reference in references]
    given = read_sentence(answer, {word.text for sentence in (question, *wanted) for word in sentence.words})
    comparisons = (Comparison(given, reference, question) for reference in wanted)
    return sorted(comparisons, key=lambda comparison: -comparison.closeness)


def features_of(comparisons: Sequence[Comparison]) -> dict[str, float]:
    closest = comparisons[0]
    return {
        "similarity": closest.similarity,
        "mean_coverage": fmean(comparison.coverage for comparison in comparisons),
        "relevance": closest.relevance,
        "weakest_match": closest.weakest_match,
        "shared_words": closest.shared_words,
        "shared_word_pairs": closest.shared_word_pairs,
        "reference_novelty": closest.reference_novelty,
        "prompt_repeated": len(closest.answer.stems & closest.prompt.stems) / max(len(closest.prompt.stems), 1),
        "length": math.log1p(len(closest.answer.words)),
        "denies": closest.denies,
        "share_reversed": fmean(comparison.reverses for comparison in comparisons),
        "changes_a_number": closest.changes_a_number,
        "swaps_roles": closest.swaps_roles,
    }


def contrast_features_of(reference: Comparison, misconception: Comparison) -> dict[str, float]:
    """Of the closest of each."""
    return {
        "similarity": reference.similarity,
        "coverage": reference.coverage,
        "relevance": reference.relevance,
        "length": math.log1p(len(reference.answer.words)),
        "denies": reference.denies,
        "reverses": reference.reverses,
        "changes_a_number": reference.changes_a_number,
        "misconception_similarity": misconception.similarity,
        "misconception_relevance": misconception.relevance,
    }
