"""Fits pyBKT and predicts with it. It runs in pyBKT's own environment: TRAIN.csv TEST.csv OPTIONS, JSON out."""

import importlib
import json
import sys
import time


def main() -> None:
    # By name, as the project's own environment has neither pyBKT nor pandas' type stubs.
    pandas, models, e_step = map(importlib.import_module, ("pandas", "pyBKT.models", "pyBKT.fit.EM_fit"))
    names = {"student": "user_id", "topic": "skill_name"}
    train, test = (pandas.read_csv(path).rename(columns=names).reset_index(names="order_id") for path in sys.argv[1:3])
    model = models.Model(seed=0)
    wall, cpu = time.perf_counter(), time.process_time()
    model.fit(data=train, **json.loads(sys.argv[3]))
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    chances = model.predict(data=test).sort_values("order_id")["correct_predictions"]
    result = {"wall": wall, "cpu": cpu, "is_compiled": hasattr(e_step, "E_step"), "chances": chances.tolist()}
    json.dump(result, sys.stdout)


if __name__ == "__main__":
    main()
