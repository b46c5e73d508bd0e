"""Fits the explain marker's weights on SemEval-2013 task 7, and prints figures cross-validated by question.

    python -m scripts.fit_explanations semeval2013.zip

The unseen-questions sets are never read here. It takes about ten minutes of CPU.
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
from tutor_core.grading.explanations.scoring import WEIGHTS_FILE, Regression, compare, features_of

CREDIT = "Fitted on SemEval-2013 task 7 (Dzikovska, Nielsen et al.; CC BY-SA), github.com/myrosia/semeval-2013-task7"
FOLDS = 5
# Of each question. Beetle has a quarter as many questions.
MOST_ANSWERS = {"Beetle": 120, "SciEntsBank": 40}
MISCONCEPTIONS = 3
MOST_REFERENCES = 4
FEWEST_WORDS_IN_A_KEY = 5


@dataclass(frozen=True)
class Case:
    answer: LabelledAnswer
    references: list[Comparison]
    misconception: Comparison | None = None

    def verdict(self, regression: Regression) -> Verdict:
        if self.misconception:
            return verdict_from_contrast(regression, self.references, self.misconception)
        return verdict_from_references(regression, self.references)


def by_question(answers: list[LabelledAnswer]) -> list[list[LabelledAnswer]]:
    """Each question's answers, in a random order."""
    Random(0).shuffle(answers)
    ordered = sorted(answers, key=lambda answer: answer.question)
    return [list(group) for _, group in groupby(ordered, lambda answer: answer.question)]


def plain_cases(given: Sequence[LabelledAnswer]) -> Iterator[Case]:
    for answer in given[: MOST_ANSWERS[given[0].corpus]]:
        yield Case(answer, compare(answer.text, answer.references, answer.prompt))


def contrast_cases(given: Sequence[LabelledAnswer]) -> Iterator[Case]:
    """The data lists no misconceptions, so a few wrong answers stand in, and a few right ones vary the references."""
    rng = Random(given[0].question)
    sentences = [answer for answer in given if len(answer.text.split()) >= FEWEST_WORDS_IN_A_KEY]
    right, wrong = (sorted({a.text for a in sentences if a.is_right == label}) for label in (True, False))
    if len(wrong) < MISCONCEPTIONS:
        return
    mistakes = rng.sample(wrong, MISCONCEPTIONS)
    room = max(0, rng.randint(1, MOST_REFERENCES) - len(given[0].references))
    accepted = [*given[0].references, *rng.sample(right, min(len(right), room))]
    others = [answer for answer in given if answer.text not in (*accepted, *mistakes)]
    for answer in others[: MOST_ANSWERS[given[0].corpus] // 2]:
        references, misconceptions = (compare(answer.text, texts, answer.prompt) for texts in (accepted, mistakes))
        yield Case(answer, references, misconceptions[0])


def fit(cases: Sequence[Case]) -> Regression:
    """Each corpus has half of the weight."""
    _, corpus, sizes = np.unique([case.answer.corpus for case in cases], return_inverse=True, return_counts=True)
    features = [features_of(case.references) for case in cases]
    model = LogisticRegression(solver="newton-cholesky").fit(
        np.array([list(row.values()) for row in features], float),
        [case.answer.is_right for case in cases],
        sample_weight=sizes.mean() / sizes[corpus],
    )
    coefficients = dict(zip(features[0], model.coef_[0].round(3).tolist(), strict=True))
    return Regression(credit=CREDIT, intercept=round(float(model.intercept_[0]), 3), coefficients=coefficients)


def fitted_without_each_question(cases: Sequence[Case]) -> dict[str, Regression]:
    questions = [case.answer.question for case in cases]
    regressions: dict[str, Regression] = {}
    for training, test in GroupKFold(FOLDS, shuffle=True, random_state=0).split(questions, groups=questions):
        regressions |= dict.fromkeys((questions[row] for row in test), fit([cases[row] for row in training]))
    return regressions


def print_figures(title: str, cases: Sequence[Case], regressions: dict[str, Regression]) -> None:
    for corpus in CORPORA:
        held_out = [(case, regressions[case.answer.question]) for case in cases if case.answer.corpus == corpus]
        rows = [(c.answer.is_right, c.verdict(fitted), fitted.chance(c.references)) for c, fitted in held_out]
        print(f"{corpus}, {title}: {figures(*zip(*rows, strict=True))}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("archive", type=Path, help="the task's zip file")
    questions = by_question(read_answers(parser.parse_args().archive, TRAINING, UNSEEN_ANSWERS, UNSEEN_DOMAINS))
    plain = [case for given in questions for case in plain_cases(given)]
    regressions = fitted_without_each_question(plain)
    print_figures("references only", plain, regressions)
    print_figures("with misconceptions", [case for given in questions for case in contrast_cases(given)], regressions)
    WEIGHTS_FILE.write_text(fit(plain).model_dump_json(indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
