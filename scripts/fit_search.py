"""Fits the search's weights on development cases, and prints figures for each course with that course left out.

    python -m scripts.fit_search --course BOOK_COURSE CASES.csv MORE.csv --course OTHER_COURSE CASES.csv

Which passages to read is fitted on how far those of a right topic match the case's gist. Which of them to quote is
fitted on the cases that list the passages judged to answer them.
"""

import argparse
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler

from benchmarks.course_questions import Case, read_cases
from tutor_core.course import load_course
from tutor_core.search.answers import best_answer
from tutor_core.search.covering import coverage_features
from tutor_core.search.index import Hit, PassageIndex
from tutor_core.search.passages import Passage, passages_of
from tutor_core.search.query import Query
from tutor_core.search.reranker import Reranker
from tutor_core.search.weights import WEIGHTS_FILE, Features, Weights

SHRINKAGE, YES_OR_NO_SCALE = 3, 0.5
# A passage's worth falls by a factor of e for each such step that it matches the gist worse than the best one does.
GIST_STEP = 1.5
# What any passage of a right topic is worth, and what is left of a passage that reads badly alone.
RIGHT_TOPIC, AWKWARD = 0.05, 0.65
PART_OF_THE_ANSWER = 0.15

Array = NDArray[np.float64]
Options = list[tuple[Features, float]]
"""What there was to choose from for one question, and what each was worth, from 0 to 1."""


@dataclass(frozen=True)
class Question:
    index: PassageIndex
    case: Case
    file: str

    @cached_property
    def query(self) -> Query:
        return self.index.read(self.case.question)

    @cached_property
    def worth(self) -> dict[Passage, float]:
        right = {topic.id for topic in self.index.sections.topics if self.case.is_met_by(topic.title)}
        matches = zip(self.index.passages, self.index.matcher.matches(self.case.gist).blend.tolist(), strict=True)
        scores = {passage: score for passage, score in matches if passage.topic.id in right}
        best = max(scores.values(), default=0)
        return {
            p: RIGHT_TOPIC
            + np.exp((score - best) / GIST_STEP) * AWKWARD ** (p.is_aside + p.leans_back + p.is_incomplete)
            for p, score in scores.items()
        }

    @cached_property
    def topics(self) -> Options:
        typed, asked = map(self.index.matcher.matches, (self.query.typed, self.query.text))
        columns = self.index.sections.features(self.query.typed, typed, asked)
        return [
            ({name: float(column[row]) for name, column in columns.items()}, self.case.is_met_by(topic.title))
            for row, topic in enumerate(self.index.sections.topics)
        ]

    def options(self, hits: Sequence[Hit]) -> Options:
        return [(hit.features, self.worth.get(hit.passage, 0)) for hit in hits]

    def judged(self, hits: Sequence[Hit]) -> Options:
        worth = dict.fromkeys(self.case.partly_by, PART_OF_THE_ANSWER) | dict.fromkeys(self.case.answered_by, 1.0)
        return [(hit.features, worth.get(hit.passage.id, 0)) for hit in hits]


def fit_choice(questions: Sequence[Options]) -> Features:
    """A conditional logit: it maximises the logarithm of the expected worth of an option drawn by its score."""
    questions = [options for options in questions if any(worth for _, worth in options)]
    rows, worth = zip(*(option for options in questions for option in options), strict=True)
    table = np.array([list(row.values()) for row in rows], float)
    # Scaled by its spread, a rare yes-or-no feature would hardly be shrunk at all.
    scales = np.where(np.isin(table, (0, 1)).all(axis=0), YES_OR_NO_SCALE, table.std(axis=0))
    table = (table - table.mean(axis=0)) / scales
    owners = np.repeat(np.arange(len(questions)), list(map(len, questions)))
    starts = np.flatnonzero(np.diff(owners, prepend=-1))

    def loss(weights: Array) -> tuple[float, Array]:
        scores = table @ weights
        odds = np.exp(scores - np.maximum.reduceat(scores, starts)[owners]) + 1e-200
        gains = odds * worths
        all_odds, all_gains = np.add.reduceat(odds, starts), np.add.reduceat(gains, starts)
        slope = table.T @ (odds / all_odds[owners] - gains / all_gains[owners])
        return np.log(all_odds / all_gains).sum() + SHRINKAGE * weights @ weights / 2, slope + SHRINKAGE * weights

    worths = np.array(worth, float)
    fitted = minimize(loss, np.zeros(table.shape[1]), jac=True, method="L-BFGS-B").x / scales
    return dict(zip(rows[0], fitted.round(2).tolist(), strict=True))


def fit_coverage(questions: Sequence[Question]) -> Features:
    rows = [coverage_features(q.index, q.query, q.index.search(q.query)) for q in questions]
    scaler = StandardScaler()
    table = scaler.fit_transform(np.array([list(row.values()) for row in rows], float))
    model = LogisticRegression(C=1 / SHRINKAGE).fit(table, [bool(question.case.sections) for question in questions])
    fitted = model.coef_[0] / scaler.scale_
    intercept = float(model.intercept_[0] - fitted @ scaler.mean_)
    return dict(zip(rows[0], fitted.round(2).tolist(), strict=True)) | {"intercept": round(intercept, 2)}


def fit(questions: Sequence[Question], use: Callable[[Weights], None]) -> Weights:
    """Stage by stage, as each stage chooses what the next one sees."""
    covered = [question for question in questions if question.case.sections]
    weights = Weights(topic=fit_choice([question.topics for question in covered]), promise={}, passage={}, coverage={})
    use(weights)
    use(weights := weights.but(promise=fit_choice([q.options(q.index.shortlist(q.query)) for q in covered])))
    use(weights := weights.but(passage=fit_choice([q.judged(q.index.search(q.query)) for q in covered])))
    use(weights := weights.but(coverage=fit_coverage(questions)))
    return weights


def print_figures(questions: Sequence[Question]) -> None:
    for file in dict.fromkeys(question.file for question in questions):
        met: dict[bool, list[bool]] = {True: [], False: []}
        answering: list[bool] = []
        for question in (question for question in questions if question.file == file):
            answer = best_answer(question.index, question.query, lambda _: True, None)
            section = answer.passages[0].topic.title if answer else None
            met[bool(question.case.sections)].append(question.case.is_met_by(section))
            if question.case.answered_by or question.case.partly_by:
                answering.append(answer is not None and question.case.is_answered_by(answer.passages))
        right, declined = (f"{sum(met[is_covered])}/{len(met[is_covered])}" for is_covered in (True, False))
        print(
            f"{file}: right section {right}, no_answer {declined}, answers {sum(answering)}/{len(answering)}",
            flush=True,
        )


def read_questions(folder: Path, files: Sequence[Path], cache_folder: Path | None) -> list[Question]:
    course = load_course(folder)
    index = PassageIndex(passages_of(course), cache_folder and cache_folder / f"{course.id}.vectors")
    return [Question(index, case, file.name) for file in files for case in read_cases(file)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--course", type=Path, nargs="+", action="append", required=True, help="a folder, then cases")
    parser.add_argument("--cache", type=Path, help="keep embeddings here between runs")
    arguments = parser.parse_args()
    # Every fit reads much the same passages.
    Reranker.score = cache(Reranker.score)  # type: ignore[method-assign]
    courses = [read_questions(folder, files, arguments.cache) for folder, *files in arguments.course]

    def use(weights: Weights) -> None:
        for questions in courses:
            questions[0].index.weights = weights

    for left_out in courses if len(courses) > 1 else []:
        fit([question for questions in courses if questions is not left_out for question in questions], use)
        print_figures(left_out)
    weights = fit([question for questions in courses for question in questions], use)
    WEIGHTS_FILE.write_text(weights.model_dump_json(indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
