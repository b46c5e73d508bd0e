"""Fits the explain marker's weights on SemEval-2013 task 7, and prints figures cross-validated by question.

    python -m scripts.fit_explanations semeval2013.zip

The unseen-questions sets are never read here.
"""

import argparse
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from random import Random

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold

from benchmarks.semeval import CORPORA, TRAINING, UNSEEN_ANSWERS, UNSEEN_DOMAINS, LabelledAnswer, read_answers
from benchmarks.verdict_figures import figures
from tutor_core.grading import Verdict
from tutor_core.grading.explanations.comparison import Comparison
from tutor_core.grading.explanations.judging import verdict_from_contrast, verdict_from_references
from tutor_core.grading.explanations.scoring import (
    WEIGHTS_FILE,
    Regression,
    Weights,
    compare,
    contrast_features_of,
    features_of,
)

CREDIT = "Fitted on SemEval-2013 task 7 (Dzikovska, Nielsen et al.; CC BY-SA), github.com/myrosia/semeval-2013-task7"
FOLDS = 5
MISCONCEPTIONS = 3
MOST_REFERENCES = 4
FEWEST_WORDS_IN_A_KEY = 5


@dataclass(frozen=True)
class Case:
    answer: LabelledAnswer
    references: list[Comparison]
    features: dict[str, float]
    misconception: Comparison | None = None

    def verdict(self, chance: float) -> Verdict:
        if self.misconception:
            return verdict_from_contrast(chance, self.references, self.misconception)
        return verdict_from_references(chance, self.references)


def plain_cases(answers: Sequence[LabelledAnswer]) -> Iterator[Case]:
    for answer in answers:
        references = compare(answer.text, answer.references, answer.prompt)
        yield Case(answer, references, features_of(references))


def contrast_cases(answers: Sequence[LabelledAnswer]) -> Iterator[Case]:
    """The data lists no misconceptions, so a few wrong answers stand in, and a few right ones vary the references."""
    rng = Random(0)
    for _, group in groupby(sorted(answers, key=lambda answer: answer.question), lambda answer: answer.question):
        given = list(group)
        sentences = [answer for answer in given if len(answer.text.split()) >= FEWEST_WORDS_IN_A_KEY]
        right, wrong = (sorted({a.text for a in sentences if a.is_right == label}) for label in (True, False))
        if len(wrong) < MISCONCEPTIONS:
            continue
        mistakes = rng.sample(wrong, MISCONCEPTIONS)
        room = max(0, rng.randint(1, MOST_REFERENCES) - len(given[0].references))
        accepted = [*given[0].references, *rng.sample(right, min(len(right), room))]
        for answer in given:
            if answer.text not in (*accepted, *mistakes):
                references = compare(answer.text, accepted, answer.prompt)
                misconception = compare(answer.text, mistakes, answer.prompt)[0]
                yield Case(answer, references, contrast_features_of(references[0], misconception), misconception)


def fit(cases: Sequence[Case]) -> Regression:
    """Each corpus has half of the weight."""
    _, corpus, sizes = np.unique([case.answer.corpus for case in cases], return_inverse=True, return_counts=True)
    model = LogisticRegression(solver="newton-cholesky").fit(
        np.array([list(case.features.values()) for case in cases], float),
        [case.answer.is_right for case in cases],
        sample_weight=sizes.mean() / sizes[corpus],
    )
    coefficients = dict(zip(cases[0].features, model.coef_[0].round(3).tolist(), strict=True))
    return Regression(intercept=round(float(model.intercept_[0]), 3), coefficients=coefficients)


def print_cross_validation(title: str, cases: Sequence[Case]) -> None:
    held_out: list[tuple[Case, float]] = []
    folds = GroupKFold(FOLDS, shuffle=True, random_state=0)
    for training, test in folds.split(np.arange(len(cases)), groups=[case.answer.question for case in cases]):
        regression = fit([cases[row] for row in training])
        held_out += [(cases[row], regression.chance(cases[row].features)) for row in test]
    for corpus in CORPORA:
        rows = [(c.answer.is_right, c.verdict(chance), chance) for c, chance in held_out if c.answer.corpus == corpus]
        print(f"{corpus}, {title}: {figures(*zip(*rows, strict=True))}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("archive", type=Path, help="the task's zip file")
    answers = read_answers(parser.parse_args().archive, TRAINING, UNSEEN_ANSWERS, UNSEEN_DOMAINS)
    plain, contrasted = list(plain_cases(answers)), list(contrast_cases(answers))
    print_cross_validation("references only", plain)
    print_cross_validation("with misconceptions", contrasted)
    weights = Weights(credit=CREDIT, references_only=fit(plain), with_misconceptions=fit(contrasted))
    WEIGHTS_FILE.write_text(weights.model_dump_json(indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
