"""The figures by which a marker of explanations is judged."""

from collections.abc import Sequence

import numpy as np
from sklearn.metrics import f1_score

from tutor_core.grading import Verdict

# Where a verdict is forced on an unsure answer, it is called right from this chance up.
FORCED_CUT_OFF = 0.45


def macro_f1(is_right: Sequence[bool], called_right: Sequence[bool]) -> float:
    return float(f1_score(is_right, called_right, average="macro"))


def figures(is_right: Sequence[bool], verdicts: Sequence[Verdict], chances: Sequence[float]) -> str:
    """An answer that is sent back unmarked, such as the question retyped, counts as unsure."""
    right, given = np.array(is_right), np.array(verdicts)
    correct, incorrect = given == "correct", given == "incorrect"
    forced = correct | ((given == "unsure") & (np.array(chances) >= FORCED_CUT_OFF))
    shares = {
        "unsure": ~correct & ~incorrect,
        "precision of correct": right[correct],
        "recall of correct": correct[right],
        "precision of incorrect": ~right[incorrect],
        "right answers called incorrect": incorrect[right],
    }
    listed = ", ".join(f"{name} {cases.mean():.1%}" for name, cases in shares.items())
    return f"{len(right)} answers, forced macro-F1 {macro_f1(is_right, forced.tolist()):.3f}, {listed}"
