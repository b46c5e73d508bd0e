"""The explain marker on the unseen questions of SemEval-2013 task 7, two-way, beside a plain MiniLM baseline.

    python -m benchmarks.explanations semeval2013.zip

The marker is given the question and its reference answers, and no misconceptions.
"""

import argparse
import time
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from benchmarks.semeval import CORPORA, TRAINING, UNSEEN_QUESTIONS, LabelledAnswer, read_answers
from benchmarks.verdict_figures import figures, macro_f1
from tutor_core.grading import Key, mark
from tutor_core.grading.explanations.scoring import compare, shipped_regression
from tutor_core.grading.explanations.vectors import vector_of


def marker_report(answers: Sequence[LabelledAnswer]) -> str:
    verdicts, chances, milliseconds = [], [], []
    for answer in answers:
        started = time.thread_time()
        verdicts.append(mark(Key(type="explain", accepted=answer.references), answer.text, answer.prompt).verdict)
        milliseconds.append(1000 * (time.thread_time() - started))
        # The chance only decides an unsure answer, and is slow to work out again.
        is_unsure, references = verdicts[-1] == "unsure", compare(answer.text, answer.references, answer.prompt)
        chances.append(shipped_regression().chance(references) if is_unsure else 0.0)
    median, slow = np.percentile(milliseconds, [50, 95])
    marked = figures([answer.is_right for answer in answers], verdicts, chances)
    return f"{marked}, CPU time {median:.0f} ms (p95 {slow:.0f} ms)"


def baseline_features(answer: LabelledAnswer) -> list[float]:
    """Cosines with the closest reference, the average reference and the question, and the share of shared words."""
    vector, words = vector_of(answer.text), set(answer.text.casefold().split())
    cosines = [float(vector @ vector_of(reference)) for reference in answer.references]
    wanted = [set(reference.casefold().split()) for reference in answer.references]
    overlap = max(len(words & reference) / len(reference) for reference in wanted)
    return [max(cosines), float(np.mean(cosines)), float(vector @ vector_of(answer.prompt)), overlap]


def baseline_f1(training: Sequence[LabelledAnswer], test: Sequence[LabelledAnswer]) -> float:
    model = LogisticRegression(class_weight="balanced")
    model.fit(list(map(baseline_features, training)), [answer.is_right for answer in training])
    return macro_f1([answer.is_right for answer in test], model.predict(list(map(baseline_features, test))))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("archive", type=Path, help="the task's zip file")
    archive = parser.parse_args().archive
    training, test = read_answers(archive, TRAINING), read_answers(archive, UNSEEN_QUESTIONS)
    tests = {corpus: [answer for answer in test if answer.corpus == corpus] for corpus in CORPORA}
    # The marker goes first, so that it is not timed on vectors that the baseline has already worked out.
    for corpus, answers in tests.items():
        print(f"{corpus}, marker: {marker_report(answers)}", flush=True)
    for corpus, answers in tests.items():
        own_training = [answer for answer in training if answer.corpus == corpus]
        print(f"{corpus}, four-feature baseline: macro-F1 {baseline_f1(own_training, answers):.3f}", flush=True)


if __name__ == "__main__":
    main()
