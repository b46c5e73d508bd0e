import json
from dataclasses import replace

import numpy as np
import pytest
from click.testing import CliRunner
from gymnasium.utils.env_checker import check_env

from benchmarks.simulated_students.planning import in_the_simulator, through_the_chat
from bot.cli import main, planning
from tests.planning.conftest import liking, write_diamond
from tests.small_courses import chain_in, four_choice, write_topic
from tutor_core.lesson.classroom import Classroom
from tutor_core.planning import Option, PlainPlanner
from tutor_core.planning.learned import LearnedPlanner
from tutor_core.planning.network import Network, load_network
from tutor_core.planning.offers import MOST_TOPICS
from tutor_core.planning.report import ALL, Row
from tutor_core.simulation.comparing import Played, rows_of
from tutor_core.simulation.env import StudentEnv
from tutor_core.simulation.preparing import preparation
from tutor_core.simulation.students import FAMILIES, AllOrNone, Forgetting
from tutor_core.simulation.syllabus import Syllabus, opening_of
from tutor_core.simulation.term import Term


def run(folder, *arguments):
    shared = ["--course", str(folder), "--home", str(folder.parent / "home")]
    return CliRunner().invoke(main, ["model", *map(str, arguments), *shared], catch_exceptions=False)


@pytest.mark.parametrize("family", FAMILIES)
def test_it_is_a_gymnasium_environment(diamond, family):
    check_env(StudentEnv(Syllabus(diamond), [family]), skip_render_check=True)


def test_an_observation_does_not_grow_with_the_course(tmp_path):
    classroom = chain_in(tmp_path, MOST_TOPICS + 10)
    env, is_over = StudentEnv(Syllabus(classroom), ["all-or-none"]), False
    env.reset(seed=0)
    while not is_over:
        seen, _, is_over, is_cut, _ = env.step(0)
        assert seen in env.observation_space
        assert not is_cut
    assert seen["offered"].any(axis=1).sum() > 10
    assert list(opening_of(classroom.course, 3).topics) == ["t0", "t1", "t2"]


def test_no_policy_can_open_a_locked_topic(diamond):
    with pytest.raises(ValueError, match="not open"):
        Term(Syllabus(diamond), "forgetting", "0").follow(Option("d"))


def test_the_families_learn_differently(diamond):
    skills, topic = Syllabus(diamond).skills, 1

    def learned(knows_what_it_needs):
        students = [AllOrNone(skills, str(seed)) for seed in range(300)]
        students = [each for each in students if not (each.knowledge(0, 1) or each.knowledge(topic, 1))]
        for each in students:
            each.study(0, 1, 1000 * knows_what_it_needs)
            each.study(topic, 1, 3)
        assert {each.knowledge(topic, 999) for each in students} == {0, 1}
        return sum(each.knowledge(topic, 1) for each in students)

    assert learned(True) > 2 * learned(False)
    massed, spaced = Forgetting(skills, "0"), Forgetting(skills, "0")
    for day in (1, 3, 9):
        massed.study(0, 9, 10)
        spaced.study(0, day, 10)
    assert massed.knowledge(0, 60) < min(massed.knowledge(0, 9), spaced.knowledge(0, 60)) - 0.05


@pytest.mark.parametrize("planner", [PlainPlanner(), LearnedPlanner(liking(practise=1, settled=-9, answers_since=1))])
@pytest.mark.parametrize("family", ["all-or-none", "assistments"])
def test_the_simulator_takes_the_steps_of_the_lesson_code(diamond, planner, family):
    diamond.planner, syllabus = planner, Syllabus(diamond)
    plays = (in_the_simulator, through_the_chat)
    simulated, real = ([play(syllabus, family, str(seed)).steps_to_mastery for seed in range(5)] for play in plays)
    # A night can fall a step apart in the two, and with it a review.
    assert simulated == pytest.approx(real, abs=1)


def test_it_keeps_close_to_the_lesson_code_on_the_bundled_course(statistics):
    """There the lesson shuffles unlike questions, so the two part ways by luck."""
    syllabus = Syllabus(Classroom(statistics, ""))
    plays = (in_the_simulator, through_the_chat)
    simulated, real = (sum(play(syllabus, "all-or-none", str(seed)).steps for seed in range(3)) for play in plays)
    assert simulated == pytest.approx(real, rel=0.1)


def test_the_paired_interval_covers_the_true_saving_and_is_narrower_than_an_unpaired_one():
    rng, covered = np.random.default_rng(0), 0
    for _ in range(100):
        students = rng.uniform(100, 500, (3, 40, 1))
        played = [Played(Row(name="", results={}), students * k + rng.normal(0, 20, (3, 40, 3))) for k in (1, 0.8)]
        saved = rows_of(played)[0].results[ALL].saved
        covered += saved.low < 0.2 < saved.high
        assert saved.high - saved.low < 0.06
    assert 88 <= covered < 100


def test_the_papers_feature_pipeline():
    rng = np.random.default_rng(0)
    level, flag = rng.uniform(0, 10, 500), rng.random(500) < 0.05
    rows = np.c_[level, 2 * level, flag, np.ones(500)].astype(np.float32)
    dirty = np.r_[rows, np.tile(rows[0], (900, 1)), [[1e6, 0, 0, 1]]].astype(np.float32)
    pipeline = Network(preparation(dirty, whisker=1.5, variance_kept=0.95))
    prepared = pipeline.prepared(rows)
    assert prepared.mean(axis=0) == pytest.approx([0, 0], abs=1e-3)
    assert prepared.var(axis=0) == pytest.approx([2, 1], abs=0.05)
    assert np.abs(pipeline.prepared(dirty[-1:])).max() < 5


def test_the_numpy_network_gives_torchs_numbers():
    torch = pytest.importorskip("torch")
    from tutor_core.simulation.dqn import QNetwork

    rows = np.random.default_rng(0).normal(2, 3, (50, 8)).astype(np.float32)
    pipeline = preparation(rows, 1.5, 0.9)
    trained = QNetwork(pipeline["projection"].shape[1], 16)
    served = load_network(trained.exported(pipeline).saved)
    expected = trained.scores(torch.from_numpy(served.prepared(rows))).detach().numpy()
    assert served.scores(rows).ravel() == pytest.approx(expected, abs=1e-5)


def test_training_learns_what_the_reward_pays_for(diamond):
    pytest.importorskip("torch")
    from tutor_core.simulation import dqn
    from tutor_core.simulation.env import Reward

    def share_of_reviews(engagement):
        """Where one is on offer. It is the shortest sitting."""
        reward, syllabus = Reward(progress=0, engagement=engagement), Syllabus(diamond)
        settings = replace(
            dqn.PAPER, students=20, choices=500, learns_every=1, reward=reward, discount=0, learning_rate=0.01
        )
        network, env, chosen = dqn.train(syllabus, settings), StudentEnv(syllabus, students=settings.held_out), []
        seen, _ = env.reset(seed=0)
        while len(chosen) < 30:
            action = np.where(seen["offered"], network.scores(seen["features"]), -np.inf).argmax()
            chosen += [action % 3 == 2] * bool(seen["offered"][:, 2].any())
            seen, _, *ends, _ = env.step(action)
            seen = env.reset()[0] if any(ends) else seen
        return np.mean(chosen)

    assert share_of_reviews(0.1) < 0.2 < 0.6 < share_of_reviews(-0.1)


def test_simulate_on_a_thin_course(tmp_path):
    folder = tmp_path / "thin"
    write_topic(folder, "a", body="## One\nWords.\n\n## Two\nMore words.")
    write_topic(folder, "b", [four_choice("b0"), four_choice("b1")], suggests=["a"])
    result = run(folder, "simulate", "--students", 2, "--json", "--plot", tmp_path / "plot.svg")
    found = json.loads(result.stdout)
    assert [row["kind"] for row in found["planners"]] == [*["non-adaptive"] * 3, *["adaptive"] * 3, "learned"]
    assert [len(rows) for rows in found["variants"].values()] == [3, 2, 2]
    assert "Playing: Random" in result.stderr
    assert "no evidence" in (tmp_path / "plot.svg").read_text()
    assert not (tmp_path / "home" / "tutorloop.db").exists()


def test_train_stores_its_result_and_says_what_runs(tmp_path):
    pytest.importorskip("torch")
    folder = chain_in(tmp_path / "pair", 2).course.folder
    result = run(folder, "train", "--students", 2, "--choices", 100)
    assert "assistments (held out)" in result.stdout
    assert result.stdout.splitlines()[-1] == run(folder, "planner").stdout.strip()
    assert "No DQN" not in result.stdout


def test_what_cannot_be_done_is_refused_at_once(tmp_path, monkeypatch):
    write_topic(tmp_path / "notes", "a", body="## Idea\nWords.")
    assert "no practice questions" in run(tmp_path / "notes", "simulate").stderr
    folder = write_diamond(tmp_path / "diamond")
    assert "no folder" in run(folder, "simulate", "--plot", tmp_path / "missing" / "plot.png").stderr
    monkeypatch.setattr(planning, "find_spec", lambda name: None)
    assert ".[train]" in run(folder, "train").stderr
