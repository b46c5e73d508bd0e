"""False and true alarms of the wrong-key flag, in simulated classes: `python -m benchmarks.wrong_keys`.

The students differ from the flag's own model: questions vary in how well they discriminate, some students slip more
than others, and each meets only some of the questions.
"""

import numpy as np
from scipy.special import expit

from tutor_core.class_view.wrong_keys import Try, doubt_about

_CLASSES, _QUESTIONS, _SHARE_MET = 100, 40, 0.8


def alarms(size: int, guess: float, rng: np.random.Generator) -> tuple[float, float]:
    """The shares that are flagged of the sound questions, and of the one in each class whose key is wrong."""
    flags = np.zeros((_CLASSES, _QUESTIONS), dtype=bool)
    shape = (size, _QUESTIONS)
    for flagged in flags:
        gap = rng.normal(0.7, 1, (size, 1)) - rng.normal(0, 1, _QUESTIONS)
        knows = rng.random(shape) < expit(rng.lognormal(0, 0.3, _QUESTIONS) * gap)
        if_known = np.broadcast_to(1 - rng.uniform(0.02, 0.15, (size, 1)), shape).copy()
        if_known[:, 0] = 0.02
        met = rng.random(shape) < _SHARE_MET
        right = met & (rng.random(shape) < np.where(knows, if_known, guess))
        records = list(zip(met, right, met.sum(axis=1), right.sum(axis=1), strict=True))
        for at in range(_QUESTIONS):
            tries = [Try(row[at], count - 1, total - row[at]) for has, row, count, total in records if has[at]]
            flagged[at] = 2 * right[:, at].sum() <= len(tries) and doubt_about(tries, guess) is not None
    return float(flags[:, 1:].mean()), float(flags[:, 0].mean())


def main() -> None:
    rng = np.random.default_rng(0)
    print("students  kind            sound questions flagged  wrong keys flagged")
    for size in (10, 20, 50, 150):
        for kind, guess in (("four options", 0.25), ("typed", 0.02)):
            false, true = alarms(size, guess, rng)
            print(f"{size:8}  {kind:14}  {false:23.2%}  {true:18.0%}")


if __name__ == "__main__":
    main()
