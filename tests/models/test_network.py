import itertools
import math
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pgmpy.factors.discrete import DiscreteFactor
from pgmpy.inference import VariableElimination

from tutor_core.course.model import TopicHeader
from tutor_core.mastery.compiled import CompiledNetwork
from tutor_core.mastery.evidence import Evidence, Trace, answer_evidence
from tutor_core.mastery.fit import DEFAULTS
from tutor_core.mastery.model import Mastery, StudentModel
from tutor_core.mastery.network import PRIOR, REQUIRED_LEAK, build_network


def topic(name, *requires, **fields):
    return TopicHeader(id=name, title=name, requires=requires, **fields)


def random_topics(rng, count, most_parents=3):
    topics = []
    for index in range(count):
        parents = [f"t{i}" for i in rng.sample(range(index), min(index, rng.randint(0, most_parents)))]
        locking = rng.randint(0, len(parents))
        own_table = len(parents) <= 3 and rng.random() < 0.2
        table = [rng.uniform(0.05, 0.95) for _ in range(2 ** len(parents))] if own_table else None
        topics.append(topic(f"t{index}", *parents[:locking], suggests=parents[locking:], table=table))
    return rng.sample(topics, count)


def random_ratios(rng, topics):
    return {each.id: math.exp(rng.uniform(-5, 5)) for each in topics if rng.random() < 0.6}


def pgmpy_posteriors(network, ratios, nodes):
    observed = network.to_markov_model()
    observed.add_factors(*(DiscreteFactor([node], [2], [1, ratio]) for node, ratio in ratios.items()))
    inference = VariableElimination(observed)
    return {node: inference.query([node], show_progress=False).normalize(inplace=False).values[1] for node in nodes}


@pytest.mark.parametrize("seed", range(30))
def test_the_compiled_network_equals_pgmpy_on_random_graphs(seed):
    rng = Random(seed)
    topics = random_topics(rng, rng.randint(1, 16), most_parents=rng.choice([1, 2, 3, 8]))
    network, ratios = build_network(topics), random_ratios(rng, topics)
    compiled = CompiledNetwork(network)
    assert compiled.is_exact
    assert compiled.posteriors(ratios) == pytest.approx(pgmpy_posteriors(network, ratios, network.nodes), abs=1e-9)


@pytest.mark.parametrize("seed", range(10))
def test_the_approximation_for_tangled_graphs_stays_close(seed):
    rng = Random(seed)
    topics = random_topics(rng, 40)
    network, ratios = build_network(topics), random_ratios(rng, topics)
    exact, approximate = CompiledNetwork(network, 10**7), CompiledNetwork(network, 0)
    assert exact.is_exact
    assert not approximate.is_exact
    assert approximate.posteriors(ratios) == pytest.approx(exact.posteriors(ratios), abs=0.08)


def test_a_topic_may_need_any_number_of_others():
    roots = [topic(f"r{index}") for index in range(40)]
    compiled = CompiledNetwork(build_network([*roots, topic("exam", *(root.id for root in roots))]))
    all_but_two_known = {root.id: 1e12 if index > 1 else 1e-12 for index, root in enumerate(roots)}
    assert compiled.posteriors(all_but_two_known)["exam"] == pytest.approx(PRIOR * REQUIRED_LEAK**2)


def test_extreme_evidence_on_a_large_course_stays_a_probability():
    topics = [topic("hub"), *(topic(f"t{index}", "hub") for index in range(600))]
    posteriors = CompiledNetwork(build_network(topics)).posteriors({each.id: 1e3 for each in topics})
    assert all(0.98 < chance <= 1 for chance in posteriors.values())


def test_a_table_runs_from_no_prerequisite_known_to_all_with_the_last_changing_fastest():
    compiled = CompiledNetwork(
        build_network([topic("a"), topic("b"), topic("c", "a", "b", table=[0.1, 0.2, 0.3, 0.4])])
    )
    assert compiled.posteriors({"a": 1e12, "b": 1e-12})["c"] == pytest.approx(0.3)


def test_evidence_flows_both_ways_along_a_prerequisite():
    compiled = CompiledNetwork(build_network([topic("a"), topic("b", "a")]))
    before = compiled.posteriors({})
    assert compiled.posteriors({"a": 9})["b"] > before["b"]
    assert compiled.posteriors({"b": 9})["a"] > before["a"]


@given(st.lists(st.tuples(st.sampled_from([0, 0.1, 0.3]), st.floats(0.4, 2.5)), max_size=5), st.floats(0.01, 0.99))
def test_a_trace_equals_ordinary_knowledge_tracing(history, prior):
    belief, trace = prior, Trace()
    for learn, ratio in history:
        belief += (1 - belief) * learn
        belief = belief * ratio / (belief * ratio + 1 - belief)
        trace = trace.after(Evidence(topic="t", learn=learn, ratio=ratio))
    model = StudentModel([topic("t", prior=prior)], DEFAULTS.answers)
    assert Mastery(model, {"t": trace}, 0, None)["t"] == pytest.approx(belief)


def test_a_miss_on_two_skills_blames_the_weaker():
    strong, weak = answer_evidence(["strong", "weak"], False, 0.25, {"strong": 0.95, "weak": 0.2})
    assert weak.ratio < strong.ratio < 1


def test_a_right_answer_never_lowers_mastery_and_a_wrong_one_never_raises_it():
    model = StudentModel([topic("t")], DEFAULTS.answers)
    for history in itertools.product([True, False], repeat=8):
        trace, before = Trace(), PRIOR
        for right in history:
            trace = trace.after(answer_evidence(["t"], right, 0.1, {})[0])
            after = Mastery(model, {"t": trace}, 0, None)["t"]
            assert after >= before - 1e-6 if right else after <= before + 1e-6
            before = after
