"""The resource recommender against popularity, EASE and next-item counts, as HR@10 and NDCG@10.

    python -m benchmarks.recommending FOLDER [--validation] [--methods NAME...]

FOLDER has interactions.csv and graph.csv. Each student with at least four resources has one held out: the last, or
without times a random one, in five draws. It is ranked against everything that the student has not seen.
"""

import argparse
import math
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from copy import copy
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from tutor_core.resources.dataset import Dataset
from tutor_core.resources.files import Interaction, read_interactions, read_triples
from tutor_core.resources.graph import Floats
from tutor_core.resources.methods import Recommender, papers, trained, untrained
from tutor_core.resources.ranking import recommend
from tutor_core.resources.training.settings import DEFAULT
from tutor_core.resources.usage import ease

TOP = 10
REPORTED_DRAWS, VALIDATION_DRAWS = range(5), range(100, 105)
RIDGES = (3, 10, 30, 100, 300, 1000, 3000)


def without_periods(data: Dataset, seed: int) -> Recommender:
    timeless = copy(data)
    timeless.uses = replace(data.uses, settings=data.uses.settings[:0])
    return trained(timeless, seed)


METHODS: dict[str, Callable[[Dataset, int], Recommender]] = {
    "default": trained,
    "paper": papers,
    "untrained": lambda data, _: untrained(data),
    "no-ranker": partial(trained, settings=replace(DEFAULT, rank_epochs=0)),
    "no-policy": partial(trained, settings=replace(DEFAULT, walk_steps=0)),
    "no-embeddings": partial(trained, settings=replace(DEFAULT, embedding_steps=0)),
    "no-periods": without_periods,
}


def split(interactions: Sequence[Interaction], draw: int) -> tuple[list[Interaction], dict[str, str]]:
    """The rows to train on, and each tested student's held-out resource."""
    rng, rows = np.random.default_rng(draw), defaultdict(list)
    for row, each in enumerate(interactions):
        rows[each.student].append((rng.random() if math.isnan(each.time) else each.time, row))
    held = {max(own)[1] for own in rows.values() if len(own) >= 4}
    kept = [each for row, each in enumerate(interactions) if row not in held]
    return kept, {interactions[row].student: interactions[row].resource for row in sorted(held)}


def gains(lists: Sequence[Sequence[str]], wanted: dict[str, str]) -> np.ndarray:
    """Each student's hit and discounted gain."""
    pairs = zip(lists, wanted.values(), strict=True)
    return np.array([(1, 1 / math.log2(found.index(one) + 2)) if one in found else (0, 0) for found, one in pairs])


def baselines(data: Dataset, wanted: dict[str, str]) -> Iterator[tuple[str, np.ndarray]]:
    """EASE is tried at every ridge on the very cases that it is scored on, which can only flatter it."""
    uses, size, tested = data.uses, data.graph.resources, _numbers(data, wanted)
    used = csr_array(
        (np.ones(len(uses.students), np.float32), (uses.students, uses.resources)), (len(data.students), size)
    )
    seen, popularity = used[tested].toarray(), used.sum(axis=0)

    def scored(scores: Floats) -> np.ndarray:
        best = np.argsort(np.where(seen, np.inf, -scores), axis=1)[:, :TOP]
        return gains([[data.graph.names[node] for node in row] for row in best], wanted)

    yield "popularity", scored(popularity)
    gram = (used.T @ used).toarray()
    for ridge in RIDGES:
        yield f"EASE {ridge}", scored(used[tested] @ ease(gram, ridge))
    if uses.is_ordered:
        has_next, counts = np.flatnonzero(uses.ages > 0), np.zeros((size, size))
        np.add.at(counts, (uses.resources[has_next], uses.resources[has_next + 1]), 1)
        yield "next-item counts", scored(counts[uses.resources[uses.ages == 0][tested]] + popularity / popularity.sum())


def _numbers(data: Dataset, wanted: dict[str, str]) -> list[int]:
    numbers = {student: number for number, student in enumerate(data.students)}
    return [numbers[student] for student in wanted]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument(
        "--validation", action="store_true", help="hold out again from the training rows of other draws"
    )
    parser.add_argument("--methods", nargs="*", choices=METHODS, default=["default", "paper", "untrained"])
    parser.add_argument("--draws", type=int, default=5)
    options = parser.parse_args()
    interactions, triples = (
        read_interactions(options.folder / "interactions.csv"),
        read_triples(options.folder / "graph.csv"),
    )
    draws = VALIDATION_DRAWS if options.validation else REPORTED_DRAWS
    results, seconds = defaultdict(list), defaultdict(list)
    for draw in draws[: options.draws if math.isnan(interactions[0].time) else 1]:
        kept, wanted = split(interactions, draw)
        if options.validation:
            kept, wanted = split(kept, draw + 50)
        data = Dataset(kept, triples)
        for name, found in baselines(data, wanted):
            results[name].append(found)
        for name in options.methods:
            began = time.process_time()
            graph, policy, seekers, _ = METHODS[name](data, 0)
            seconds[name].append(time.process_time() - began)
            lists = recommend(graph, policy, [seekers[number] for number in _numbers(data, wanted)], TOP)
            results[name].append(gains([[graph.names[one.resource] for one in each] for each in lists], wanted))
    _report({name: np.mean(each, axis=0) for name, each in results.items()}, seconds)


def _report(results: dict[str, np.ndarray], seconds: dict[str, list[float]]) -> None:
    """Each student's draws are averaged first, so the intervals are over students."""
    rivals = [found for name, found in results.items() if name not in METHODS]
    best = np.column_stack([max((found[:, column] for found in rivals), key=np.mean) for column in (0, 1)])
    print(f"{len(best)} students\n{'':18}HR@10   NDCG@10  against the best baseline, with 95% intervals")
    for name, found in results.items():
        lead = 100 * (found - best) / best.mean(axis=0)
        leads = [f"{each.mean():+6.1f}% ± {1.96 * each.std() / len(each) ** 0.5:.1f}" for each in lead.T]
        training = f"  trained in {np.mean(seconds[name]):.0f} s of CPU" if name in METHODS else ""
        print(f"{name:18}{found[:, 0].mean():.4f}  {found[:, 1].mean():.4f}  {'  '.join(leads)}{training}")


if __name__ == "__main__":
    main()
