import math
from collections import Counter
from dataclasses import replace
from itertools import pairwise
from random import Random

import numpy as np
import pytest

from tests.resources.made_up import tracks
from tutor_core.resources import methods
from tutor_core.resources.dataset import Dataset, written_path
from tutor_core.resources.files import Interaction, Triple
from tutor_core.resources.network import Choice, Policy, policy_and_value, rank_shift
from tutor_core.resources.ranking import candidates_of, recommend, walked
from tutor_core.resources.training.settings import DEFAULT, PAPERS
from tutor_core.resources.trial import Trial
from tutor_core.resources.triples import unused_resources
from tutor_core.resources.usage import ease, with_use
from tutor_core.resources.walking import Party, Reach

QUICK = replace(DEFAULT, embedding_steps=30, walk_steps=30)
ROWS, TRIPLES = tracks()


@pytest.fixture(scope="module")
def data():
    return Dataset(ROWS, TRIPLES)


@pytest.fixture(scope="module")
def made(data):
    pytest.importorskip("torch")
    from tutor_core.resources.training.run import train, train_papers

    plain, (graph, seekers) = methods.untrained(data), data.papers_graph()
    policy = train(data.graph, data.uses, data.cases(0), 0, settings=QUICK)
    papers = train_papers(graph, seekers, 0, replace(PAPERS, embedding_steps=60, walk_steps=40))
    return {
        "untrained": plain,
        "default": plain._replace(policy=policy),
        "paper": methods.Recommender(graph, papers, seekers, ""),
    }


def is_true_hop(student, head, arrow, tail):
    """Judged from the input's rows alone."""
    histories = {}
    for row in ROWS:
        histories.setdefault(row.student, []).append(row.resource)
    both = [own for own in histories.values() if head in own and tail in own]
    match arrow:
        case "-used->":
            return tail in histories[student] if head == student else any(tail in own for own in histories.values())
        case "-often used with->":
            return bool(both)
        case "-often followed by->":
            return any(own.index(head) < own.index(tail) for own in both)
        case "-in->":
            return (head, "in", tail) in TRIPLES
        case "<-in-":
            return (tail, "in", head) in TRIPLES
    return arrow in ("<-used-", "-popular->", "-lists->", "-browses->", "-last active in->")


@pytest.mark.parametrize("method", ["untrained", "default", "paper"])
def test_each_recommendation_is_the_end_of_a_path_that_the_policy_walks(data, made, method):
    graph, policy, seekers, _ = made[method]
    reach = Reach(scanned=512)
    for student, seeker, found in zip(
        data.students[:8], seekers, recommend(graph, policy, seekers[:8], 4, reach), strict=False
    ):
        assert len({each.resource for each in found} - set(seeker.seen)) == 4
        for each in found:
            # Step by step, and apart from the beam search.
            party = Party(graph, policy, [seeker], reach)
            walks = party.setting_out()
            for relation, node in each.path:
                actions = party.actions(walks)
                hop = np.nonzero((actions.relations == relation) & (actions.tails == node) & (actions.weights > 0))
                walks = walks.after(actions, party.chances(walks, actions), *hop)
                assert len(walks.who) == 1
            assert walks.nodes[0, -1] == each.resource
            assert 0 < walks.chances[0] <= each.chance * 1.001
            names = [student, *(graph.names[node] for _, node in each.path)]
            for (head, tail), hop in zip(pairwise(names), each.path, strict=True):
                arrow = written_path(graph, "", each._replace(path=(hop,))).removesuffix(tail).strip()
                assert is_true_hop(student, head, arrow, tail), (head, arrow, tail)
            assert set(names[1:]).isdisjoint(data.students)


def test_a_policy_that_shuns_a_relation_changes_what_is_recommended(made):
    graph, policy, seekers, _ = made["default"]
    shunned = graph.relations.index("often followed by")
    relation = np.zeros_like(policy.walker["relation"])
    relation[shunned] = 100
    walker = policy.walker | {"relation": relation, "edge_out": -np.ones_like(policy.walker["edge_out"])}
    lists = [list(recommend(graph, replace(policy, walker=each), seekers, 3)) for each in (policy.walker, walker)]
    usual, changed = (Counter(each.path[-1][0] for found in one for each in found) for one in lists)
    assert usual[shunned] > 50
    assert changed[shunned] == 0
    assert [each.resource for found in lists[0] for each in found] != [
        each.resource for found in lists[1] for each in found
    ]


def test_training_raises_the_chance_of_walking_to_what_new_students_use_next(made):
    graph, policy, _, _ = made["default"]
    new = Dataset(tracks(seed=1)[0], TRIPLES)
    assert new.graph.names == graph.names
    cases = new.cases(0)

    def log_chance(policy):
        paths = walked(Party(graph, policy, [case.seeker for case in cases], Reach()))
        is_hit = paths.nodes[:, -1] == np.array([case.wanted for case in cases])[paths.who]
        return np.log(np.bincount(paths.who, paths.chances * is_hit) + 1e-4).mean()

    assert log_chance(policy) > log_chance(replace(policy, walker={})) + 0.1


def test_reinforce_raises_the_papers_reward(made):
    graph, policy, seekers, _ = made["paper"]

    def expected_reward(walker):
        party = Party(graph, replace(policy, walker=walker), seekers, Reach(beam=(12, 100)))
        paths = walked(party)
        return (paths.chances * party.rewards(paths.who, paths.nodes[:, -1])).sum() / len(seekers)

    assert expected_reward(policy.walker) > 1.1 * expected_reward(
        policy.walker | {"policy": 0 * policy.walker["policy"]}
    )


def test_the_papers_reward_and_pruning():
    rows = [Interaction("ann", "a"), *(Interaction("bo", name) for name in "abcd")]
    graph, seekers = Dataset(rows, []).papers_graph()
    ann, bo = (seeker.node for seeker in seekers)
    vectors = np.zeros((2, len(graph.names), 1), np.float32)
    vectors[:, [ann, bo]] = 1
    vectors[:, :4, 0] = [[3, 1, -2, 1], [1, 0, 1, 2]]
    party = Party(graph, Policy(vectors, is_papers=True), seekers[:1], Reach(actions=2))
    assert party.rewards(np.zeros(5, int), np.array([0, 1, 2, 3, bo])).tolist() == [1, 0.25, 0, 0.75, 0]
    assert walked(party).nodes.tolist() == [[0, bo, 3], [0, bo, 1]]


@pytest.mark.parametrize("method", ["default", "paper"])
def test_numpy_gives_torchs_numbers(made, method):
    import torch

    def tensors(weights):
        return {name: torch.from_numpy(each) for name, each in weights.items()}

    graph, policy, seekers, _ = made[method]
    party = Party(graph, policy, seekers[:5], Reach())
    walks = party.setting_out()
    for _ in range(2):
        actions = party.actions(walks)
        choice, chances = party.choice(walks, actions), party.chances(walks, actions)
        logits, _ = policy_and_value(tensors(policy.walker), Choice._make(map(torch.from_numpy, choice)))
        assert chances == pytest.approx(logits.softmax(dim=1).numpy(), abs=1e-5)
        walks = walks.after(actions, chances, *party.beam(walks, actions, chances))
    if policy.ranker:
        features = candidates_of(party, with_features=True).features
        theirs = rank_shift(tensors(policy.ranker), torch.from_numpy(features)).numpy()
        assert rank_shift(policy.ranker, features) == pytest.approx(theirs, abs=1e-4)
        assert theirs.std() > 0


def test_embeddings_find_the_graphs_structure(data):
    torch = pytest.importorskip("torch")
    from tutor_core.resources.training.embeddings import deepwalk, transe

    torch.manual_seed(0)
    graph, rng = data.graph, np.random.default_rng(0)
    own = np.arange(48) // 8
    hubs = [graph.names.index(f"track{track}") for track in range(6)]
    nodes, relations = transe(graph, 16, 60, rng)
    aims = nodes[:48] + relations[graph.relations.index("in")]
    assert (np.linalg.norm(aims[:, None] - nodes[hubs], axis=2).argmin(axis=1) == own).all()
    nodes = deepwalk(graph, 16, 60, rng)
    assert ((nodes[:48] @ nodes[hubs].T).argmax(axis=1) == own).all()


def test_no_case_is_trained_or_tried_on_a_graph_that_holds_its_own_use(monkeypatch):
    pytest.importorskip("torch")
    from tutor_core.resources.training import run

    # Nobody shares a resource, so only a student's own use could link two of theirs.
    data = Dataset([Interaction(f"s{n}", f"r{n}-{step}", step) for n in range(20) for step in range(3)], [])
    folds = []
    monkeypatch.setattr(run, "train_walker", lambda given, *_: folds.extend(given))
    trial = Trial(data.graph, data.uses, data.cases(0), 0)
    run.train(data.graph, trial.uses, trial.training, 0, settings=replace(QUICK, embedding_steps=0, rank_epochs=0))
    assert sum(len(fold.cases) for fold in folds) + len(trial.held_out) == 40
    for graph, cases in [*folds, (trial.graph, trial.held_out)]:
        assert graph.edges.counts.any()
        assert not graph.edges.counts[np.isin(graph.edges.tails, [case.wanted for case in cases])].any()


@pytest.mark.parametrize("seed", range(25))
def test_everyone_gets_as_many_as_exist(seed):
    rng = Random(seed)
    size, top = rng.choice([1, 2, 5, 30, 300]), rng.choice([1, 3, 10, 200])
    rows = [
        Interaction(f"s{student}", f"r{rng.randrange(size)}", rng.choice([math.nan, rng.random()][: 1 + seed % 2]))
        for student in range(rng.randint(1, 12))
        for _ in range(rng.choice([1, 2, 6, 400]))
    ]
    triples = [Triple(f"r{rng.randrange(size + 3)}", "on", f"t{rng.randrange(4)}") for _ in range(rng.choice([0, 9]))]
    data = Dataset(rows, triples)
    graph, policy, seekers, _ = methods.untrained(data)
    for student, found in zip(data.students, recommend(graph, policy, seekers, top), strict=True):
        unseen = set(graph.names[: graph.resources]) - {row.resource for row in rows if row.student == student}
        names = [graph.names[each.resource] for each in found]
        assert len(names) == len(unseen.intersection(names)) == min(top, len(unseen))


def test_a_trained_policy_also_fills_a_long_list(made):
    for graph, policy, seekers, _ in made.values():
        assert [len(found) for found in recommend(graph, policy, seekers[:3], 100)] == [43] * 3


def test_resources_that_only_the_graph_has_are_told_from_attributes():
    triples = [("a", "covers", "loops"), ("new", "covers", "loops"), ("loops", "needs", "lists"), ("a", "needs", "b")]
    assert unused_resources(triples, {"a", "b"}) == ["new"]
    vague = [(f"r{n}", "near", f"idea{n}") for n in range(9)] + [("r0", "near", "r1"), ("new", "near", "idea1")]
    assert unused_resources(vague, {f"r{n}" for n in range(9)}) == ["new"]


def test_ease_is_a_ridge_regression_of_each_resource_on_the_others():
    used = (np.random.default_rng(0).random((40, 4)) < 0.5).astype(np.float32)
    rest = used[:, 1:]
    expected = np.linalg.solve(rest.T @ rest + 5 * np.eye(3), rest.T @ used[:, 0])
    assert ease(used.T @ used, 5)[:, 0] == pytest.approx([0, *expected], abs=1e-5)


def test_nothing_rests_on_fewer_students_than_asked():
    def graph_of(pairs):
        rows = [Interaction(f"s{n}", name, step) for n, pair in enumerate(pairs) for step, name in enumerate(pair)]
        data = Dataset(rows, [])
        return with_use(data.graph, data.uses, least=5)

    graph = graph_of(["ab"] * 5 + ["ac"] * 4 + ["dc"] * 4)
    between = graph.edges.at(graph.edges.heads < graph.resources)
    assert set(zip(between.heads.tolist(), between.tails.tolist(), strict=True)) == {(0, 1), (1, 0)}
    assert all(link[0, 2] == link[3, 2] == 0 for link in graph.links.values())
