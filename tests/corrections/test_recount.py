"""A recount against a twin who was marked that way at the time."""

from random import Random

import pytest

from tests.scripted import Scripted
from tests.small_courses import classroom_in, doubling, write_topic
from tutor_core.corrections.recount import PastTurn, Recount
from tutor_core.corrections.rulings import NO_RULINGS
from tutor_core.grading import Marking
from tutor_core.learner.events import ParticipationChanged
from tutor_core.learner.participation import Participation, Treatment
from tutor_core.learner.replay import apply
from tutor_core.lesson.classroom import Classroom


def student_in(classroom, seed, **treatment):
    student = Scripted(classroom, seed)
    student.joined = ParticipationChanged(now=Participation(study="s", treatment=Treatment(**treatment)))
    student.learner = apply(student.learner, student.joined)
    return student


@pytest.fixture(autouse=True)
def arms_without_a_study(monkeypatch):
    monkeypatch.setattr("tutor_core.lesson.handlers.is_taken_by_study", lambda *_: False)


def recounted(student, verdicts):
    history = [PastTurn(0, 0, [student.joined]), *(PastTurn(t.number, t.day, t.events) for t in student.turns)]
    overrides = {number: Marking(verdict=verdict) for number, verdict in verdicts.items()}
    return Recount(student.classroom, NO_RULINGS, overrides, history)


def counts(learner):
    kept = {"trace", "answered", "answered_unaided", "confirmed", "failed_checks"}
    blank = learner.record("").model_dump(include=kept)
    found = {topic: record.model_dump(include=kept) for topic, record in learner.topics.items()}
    return {topic: record for topic, record in found.items() if record != blank}


@pytest.mark.parametrize("evidence", ["both", "bayes", "fuzzy"])
@pytest.mark.parametrize("seed", range(4))
def test_all_that_follows_is_as_if_it_had_been_marked_so(tmp_path, evidence, seed):
    """Under the fixed policy, and with one try at each, twins meet the same questions whatever they answer."""
    for topic, others in {"a": [], "b": ["a"], "c": ["a", "b"]}.items():
        truths = [
            {
                "id": f"{topic}{n}",
                "type": "true_false",
                "prompt": f"Is {n} so?",
                "answer": "true",
                "also_tests": [*others],
            }
            for n in range(5)
        ]
        write_topic(tmp_path, topic, truths, requires=others[-1:])
    classroom, rng = classroom_in(tmp_path), Random(seed)
    student, twin = (student_in(classroom, seed, evidence=evidence, policy="fixed") for _ in range(2))
    verdicts = {}
    for number in range(1, 19):
        right, is_flipped = rng.random() < 0.7, student.learner.question and rng.random() < 0.3
        student.step(right)
        twin.step(right != bool(is_flipped))
        if is_flipped:
            verdicts[number] = "incorrect" if right else "correct"
    assert student.learner.topics != twin.learner.topics
    assert recounted(student, verdicts).now.topics == twin.learner.topics


@pytest.mark.parametrize("evidence", ["both", "bayes", "fuzzy"])
def test_each_answer_of_an_adaptive_lesson_can_be_made_right(tmp_path, evidence):
    write_topic(tmp_path, "sums", [doubling(f"q{n}") for n in range(3)])
    classroom, purposes = classroom_in(tmp_path), set()
    for seed in range(25):
        rng = Random(seed)
        student, twin = (student_in(classroom, seed, evidence=evidence) for _ in range(2))
        for right in [True, *(rng.random() < 0.75 for _ in range(rng.randrange(12)))]:
            student.step(right)
            twin.step(right)
        if question := student.learner.question:
            student.do("answer", rng.choice(["987.6", "zebra"]))
            twin.step(right=True)
            # A check that is still running is finished by the turn that enters the recount.
            now = recounted(student, {len(student.turns): "correct"}).now
            if twin.learner.lesson and twin.learner.lesson.check and not (now.lesson and now.lesson.check):
                # The student's check was cut short by the miss, so it counts as one that was stopped there.
                twin.do("stop_test")
            if now.lesson and now.lesson.check and twin.learner.lesson is None:
                assert [answer.right for answer in now.lesson.check].count(True) >= 3
            else:
                assert counts(now) == counts(twin.learner), seed
                purposes.add(question.purpose)
    assert purposes >= {"practice", "check"}


def test_without_corrections_a_history_comes_out_as_stored(statistics):
    student, rng = student_in(Classroom(statistics, "key"), 0), Random(0)
    for _ in range(150):
        student.do(rng.choice(["hint", "skip", "give_up", "example"])) if rng.random() < 0.2 else _step(student, rng)
    recount = recounted(student, {})
    assert (recount.now, recount.since) == (student.learner, None)


def _step(student, rng):
    question = student.learner.question
    if question and question.key_in_hand.type == "explain":
        return student.do("skip")
    return student.step(rng.random() < 0.7)
