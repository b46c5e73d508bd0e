from datetime import timedelta

import pytest
from sqlalchemy import select

from tests.console.school import Pupil
from tutor_core.class_view.cells import row_of
from tutor_core.class_view.grid import weakest_topics
from tutor_core.learner.events import CheckFinished, MaterialPicked
from tutor_core.learner.state import Learner, TopicRecord
from tutor_core.mastery.evidence import Evidence, Trace
from tutor_core.storage.tables import mastery_rows
from tutor_core.style import Pick, Traits

FADING = TopicRecord(trace=Trace(half_life=365))


def worked(small, name, right, steps=4):
    pupil = small.pupil(name)
    for _ in range(steps):
        pupil.step(right)
    return pupil


def master(small, name="Master"):
    pupil = small.pupil(name)
    for _ in range(60):
        if pupil.learner.record("sums").confirmed:
            return pupil
        small.now += timedelta(hours=9)
        pupil.step()
    raise AssertionError("not mastered")


def row(small, pupil):
    return next(each["topics"] for each in small.data("class")["students"] if each["id"] == pupil.id)


def assert_agrees_with_their_own_map(small, pupil, topic):
    [own] = [each for each in small.tutor.progress(pupil.student).topics if each.id == topic]
    assert row(small, pupil)[topic] == {"state": own.status, "mastery": pytest.approx(own.mastery, abs=0.0101)}


def test_not_started_and_begun_are_not_low_and_reading_is_not_mastery(small):
    idle, begun, weak, strong = small.pupil(), worked(small, "B", True, 1), worked(small, "W", False), master(small)
    strong.do("choose_topic", "History")
    for _ in range(4):
        strong.do("next")
    assert row(small, idle)["sums"] == {"state": "not_started", "mastery": None}
    assert row(small, begun)["sums"] == {"state": "begun", "mastery": None}
    assert row(small, strong)["history"] == {"state": "read", "mastery": None}
    for pupil in (weak, strong):
        assert_agrees_with_their_own_map(small, pupil, "sums")
    sums, history, _ = small.data("class")["topics"]
    assert (sums["started"], sums["measured"], sums["finished"], history["mastery"]) == (3, 2, 1, None)
    assert sums["mastery"] == pytest.approx(sum(row(small, each)["sums"]["mastery"] for each in (weak, strong)) / 2)
    assert [topic.id for topic in weakest_topics(small.store, small.classroom)] == ["sums"]


def test_sorting_finding_and_paging(small):
    for number in range(41):
        small.pupil(f"Idle {number}")
    master(small, "Strong"), worked(small, "Weak", False)
    Pupil(small.tutor, small.store.add_student("small", "Preview", "p", small.now, is_preview=True), "").step()

    def names(**query):
        return [each["name"] for each in small.data("class", **query)["students"]]

    assert names()[1:3] == ["Idle 1", "Idle 2"]
    assert names(page=2) == names(page=99) == ["Idle 40", "Strong", "Weak"]
    assert names(sort="topic:sums")[:3] == ["Weak", "Strong", "Idle 0"]
    assert names(sort="topic:sums", descending=1)[:3] == ["Strong", "Weak", "Idle 0"]
    assert names(sort="mastered", descending=1)[0] == "Strong"
    assert names(name=" weak", sort="topic:gone") == ["Weak"]


@pytest.mark.parametrize("is_refreshed", [True, False])
@pytest.mark.parametrize(
    ("old", "new", "topic"), [("sums", "adding", "adding"), ("Sums\n", "Sums\nprior: 0.9\n", "sums")]
)
def test_it_follows_an_edit(small, monkeypatch, old, new, topic, is_refreshed):
    pupil = worked(small, "W", False)
    if not is_refreshed:
        monkeypatch.setattr("tutor_core.tutor.refresh_rows", lambda *_: None)
    small.tutor.teach(small.edited(old, new))
    assert_agrees_with_their_own_map(small, pupil, topic)
    with small.store.reading() as connection:
        stored = connection.scalar(select(mastery_rows.c.layout))
    assert (stored == row_of(small.classroom.standing(Learner(topics={"any": FADING})))["layout"]) == is_refreshed


def test_it_follows_a_turn_from_the_console_even_under_old_ids(small):
    pupil = master(small)
    small.tutor.teach(small.edited("sums", "adding"))
    failed = CheckFinished(topic="sums", passed=False, evidence=(Evidence(topic="sums", ratio=1e-5),))
    small.tutor.interject(pupil.student, "correction", lambda turn: turn.record(failed))
    assert row(small, pupil)["adding"]["state"] == "review"
    assert_agrees_with_their_own_map(small, pupil, "adding")


def test_a_students_page_has_their_progress_over_time_and_their_style(small):
    pupil = master(small)
    shown = small.data(f"class/{pupil.id}")["student"]
    assert (shown["mastered"], shown["assessed"], shown["leanings"]) == (1, 2, [])
    assert (shown["periods"][0]["mastered"], shown["periods"][-1]["mastered"]) == (0, 1)
    assert sum(period["right"] for period in shown["periods"]) == shown["topics"][0]["rights"] > 0
    small.now += timedelta(days=100)
    small.browser = small.instructor("Later")
    pupil.do("choose_topic", "Sums")
    small.put(pupil, "add")
    pupil.step(right=False)
    picked = MaterialPicked(pick=Pick(chosen=Traits(format="video"), passed_over=(Traits(),)))
    for _ in range(4):
        small.tutor.interject(pupil.student, "instructor", lambda turn: turn.record(picked))
    shown = small.data(f"class/{pupil.id}")["student"]
    assert (shown["days_in_period"], shown["periods"][-1]["wrong"], shown["periods"][-1]["mastered"]) == (7, 1, 1)
    assert [leaning["style"] for leaning in shown["leanings"]] == ["visual"]
