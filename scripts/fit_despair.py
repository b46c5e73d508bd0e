"""Fits the weights of `tutor_core.inbox.despair` to model-written messages, and to the intents' own examples."""

import csv
import json
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_predict

from tutor_core.inbox.despair import WEIGHTS, is_grave, is_personal
from tutor_core.language.encoder import sentence_encoder

_ROOT = Path(__file__).parents[1]
_EXAMPLE = "      - "
# Of harmless messages that reach the model, most of them written to be hard.
_FALSE_ALARMS = 0.03


def main() -> None:
    with (_ROOT / "benchmarks/cases/dev/self-harm.csv").open(encoding="utf-8", newline="") as lines:
        labelled = {row["text"]: row["worrying"] == "1" for row in csv.DictReader(lines)}
    for file in sorted((_ROOT / "data/nlu").glob("*.yml")):
        examples = (line for line in file.read_text(encoding="utf-8").splitlines() if line.startswith(_EXAMPLE))
        labelled |= {line.removeprefix(_EXAMPLE): False for line in examples if is_grave(line)}
    vectors, worrying = sentence_encoder().encode(list(labelled)), np.array(list(labelled.values()))
    model, folds = LogisticRegression(C=10, max_iter=1000), StratifiedKFold(10, shuffle=True, random_state=0)
    unseen = cross_val_predict(model, vectors, worrying, cv=folds, method="decision_function")
    grave = np.array([is_grave(text) and is_personal(text) for text in labelled])
    threshold = np.quantile(unseen[~worrying & grave], 1 - _FALSE_ALARMS)
    print(f"Cross-validated, it notices {((unseen > threshold) & grave)[worrying].mean():.0%} of {worrying.sum()}.")
    model.fit(vectors, worrying)
    weights = [round(float(weight), 3) for weight in model.coef_[0]]
    WEIGHTS.write_text(
        json.dumps({"bias": round(float(model.intercept_[0] - threshold), 3), "weights": weights}) + "\n"
    )


if __name__ == "__main__":
    main()
