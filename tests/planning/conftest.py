import numpy as np
import pytest

from tests.console.conftest import quick_hashes  # noqa: F401
from tests.small_courses import classroom_in, doubling, write_topic
from tutor_core.planning.features import FEATURES
from tutor_core.planning.network import Network
from tutor_core.planning.outline import outline_of
from tutor_core.planning.report import ALL, LEARNED, PLAIN_ROW, Comparison, Estimate, Result, Row
from tutor_core.planning.trained import Record, Trained
from tutor_core.vocabulary import MODES

LINKS = {"a": [], "b": ["a"], "c": ["a"], "d": ["b", "c"], "e": []}


def write_diamond(folder):
    for name, needs in LINKS.items():
        questions = [doubling(f"{name}{number}", hints=["Add it to itself."]) for number in range(3)]
        write_topic(
            folder, name, [*questions, doubling(f"{name}-lead", role="lead")], "## Idea\nWords.", requires=needs
        )
    return folder


@pytest.fixture
def diamond(tmp_path):
    return classroom_in(write_diamond(tmp_path / "diamond"))


def liking(**scores):
    """A network whose score is a sum: a mode's name gives a constant, and a feature's its weight."""
    size = len(FEATURES)
    tensors = {
        "least": np.full(size, -99),
        "most": np.full(size, 99),
        "mean": np.zeros(size),
        "projection": np.eye(size),
    }
    tensors |= {"weight0": np.array([[scores.get(name, 0)] for name in FEATURES]), "bias0": np.array([1000])}
    tensors |= {"weight1": np.ones((1, 1)), "bias1": np.zeros(1), "weight2": np.ones((1, len(MODES)))}
    tensors["bias2"] = np.array([scores.get(mode, 0) for mode in MODES])
    return Network({name: each.astype(np.float32) for name, each in tensors.items()})


def compared(over_fixed=0.25, over_plain=0.1, in_one_family=None, reach=0.01):
    """The DQN saves these shares of two baselines' steps."""

    def row(name, kind, saved, in_one=None):
        def result(share):
            steps, saves = (Estimate(mean=x, low=x - reach, high=x + reach) for x in (100 / (1 - share), share))
            return Result(steps=steps, mastered=1, knowledge=steps, saved=saves, curve=(0, 1))

        results = {"one": result(saved if in_one is None else in_one), "two": result(saved), ALL: result(saved)}
        return Row(name=name, kind=kind, results=results)

    rows = row("Fixed", "non-adaptive", over_fixed, in_one_family), row(PLAIN_ROW, "adaptive", over_plain)
    planners = (*rows, row(LEARNED, "learned", 0))
    return Comparison(course="c", topics=5, students=9, seed=0, trained_on=("one",), policy="dqn", planners=planners)


def trained_for(course, network=None, **savings):
    record = Record(command="", shape=outline_of(course).shape, comparison=compared(**savings))
    return Trained(network or liking(practise=1), record)
