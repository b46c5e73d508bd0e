"""Students' history through renamed, moved, removed and returning topics and questions."""

import shutil
from random import Random

import pytest
from alembic import command
from alembic.config import Config
from sqlalchemy import create_engine

from tests.changing.conftest import edit, said
from tests.small_courses import doubling, four_choice, write_topic
from tutor_core.course import CourseError, load_course
from tutor_core.learner.events import IdsChanged
from tutor_core.learner.renaming import with_new_ids
from tutor_core.learner.replay import replay
from tutor_core.learner.state import Learner, TopicRecord
from tutor_core.lesson.handlers import HANDLERS
from tutor_core.mastery.evidence import Evidence, Trace


@pytest.fixture
def student(served):
    return served.student()


def remove(folder, topic):
    for suffix in (".md", ".yml"):
        (folder / "topics" / f"{topic}{suffix}").unlink()


def rewrite_as_sums(folder, **header):
    remove(folder, "adding")
    write_topic(folder, "a-sums", [doubling("new", prompt="Double <<n>>.")], **header)


def test_files_and_titles_change_freely(served, student, folder):
    student.master("adding")
    before = student.topics["adding"]
    edit(folder / "topics/adding.md", "title: Adding", "title: Sums")
    for suffix in (".md", ".yml"):
        (folder / f"topics/adding{suffix}").rename(folder / f"topics/zz{suffix}")
    assert "history" not in served.settle()
    assert student.topics["adding"] == before.but(title="Sums")


def test_changed_ids_are_recognised_and_old_buttons_and_links_follow(served, student, folder):
    student.master("adding")
    before, asked = student.topics["adding"], student.learner.questions["twice"]
    edit(folder / "topics/adding.md", "id: adding", "id: sums")
    edit(folder / "topics/adding.yml", "id: twice", "id: double")
    output = served.settle()
    assert "'adding' is now 'sums'" in output
    assert "'twice' is now 'double'" in output
    assert (student.topics["sums"].status, student.topics["sums"].mastery) == ("mastered", before.mastery)
    student.do("thanks")
    assert (list(student.learner.topics), student.learner.questions["double"]) == (["sums"], asked)
    assert "Practising **Adding**" in said(student.press(before.button))
    assert served.web().get(f"/read/{served.classroom.access_key}/adding/text").json()["title"] == "Adding"


def test_an_id_changed_twice_while_stopped_still_reaches_an_absent_student(serve, folder):
    serve().student().master("adding")
    for old, new in (("adding", "sums"), ("sums", "totals"), ("totals", "sums")):
        edit(folder / "topics/adding.md", f"id: {old}", f"id: {new}")
        assert serve().student().topics[new].status == "mastered"


def test_another_topic_inherits_nothing_until_formerly_says_so(served, student, folder):
    student.master("adding")
    answered = student.learner.topics["adding"].answered
    rewrite_as_sums(folder)
    output = served.settle()
    assert "'adding' (1 student)" in output
    assert "formerly: adding" in output
    assert student.topics["a-sums"].status == "ready"
    student.until(lambda: student.learner.record("a-sums").answered == 1)
    edit(folder / "topics/a-sums.md", "title:", "formerly: adding\ntitle:")
    served.settle()
    student.do("thanks")
    assert (student.topics["a-sums"].status, student.learner.topics["a-sums"].answered) == ("mastered", answered + 1)


def test_two_records_join_as_one_history_would_have_gone():
    first = [Evidence(topic="", learn=0.3, ratio=3), Evidence(topic="", ratio=0.2)]
    then = [Evidence(topic="", learn=0.1, ratio=2), Evidence(topic="", learn=0.1, ratio=4)]

    def record(history):
        trace = Trace()
        for evidence in history:
            trace = trace.after(evidence)
        return TopicRecord(trace=trace)

    learner = Learner(topics={"old": record(first), "new": record(then)})
    joined = with_new_ids(learner, IdsChanged(topics={"old": "new"}, questions={})).topics["new"]
    assert dict(joined.trace) == pytest.approx(dict(record(first + then).trace))


def test_formerly_cannot_name_an_id_in_use(folder):
    edit(folder / "topics/sharing.md", "title:", "formerly: adding\ntitle:")
    with pytest.raises(CourseError, match=r"sharing\.md:3: 'formerly' names 'adding', which is also used at"):
        load_course(folder)


def test_a_database_from_before_ids_were_followed_opens_and_is_warned_of(serve, folder, tmp_path):
    (tmp_path / "home").mkdir()
    with create_engine(f"sqlite:///{tmp_path / 'home' / 'tutor.db'}").begin() as connection:
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", "tutor_core.storage:migrations")
        command.upgrade(config, "0001")
        connection.exec_driver_sql("INSERT INTO courses VALUES ('maths', 'code', 'key')")
        connection.exec_driver_sql("INSERT INTO students VALUES ('s', 'maths', 'Student', '2026-01-01 00:00:00')")
        learner = '{"topics": {"adding": {"confirmed": true}}}'
        connection.exec_driver_sql("INSERT INTO snapshots VALUES ('s', 0, ?)", (learner,))
    rewrite_as_sums(folder)
    served = serve()
    with served.follower.following(served.tutor):
        assert "'adding' (1 student)" in served.output[0]


def test_a_moved_question_is_not_fresh_again(served, student, folder):
    student.do("practice", topic="adding")
    student.until(lambda: "first" in student.learner.questions and student.learner.questions["first"].seen)
    write_topic(folder, "adding", [doubling("twice")])
    write_topic(folder, "sharing", [four_choice("first"), four_choice("third")])
    served.settle()
    student.do("test_me", topic="sharing")
    assert student.learner.question.problem.question == "third"


def test_a_removed_topic_comes_back_with_its_history(served, student, folder, tmp_path):
    student.master("adding")
    before, spare = student.topics["adding"], shutil.copytree(folder, tmp_path / "spare")
    remove(folder, "adding")
    served.settle()
    assert "no longer part of the course" in said(student.press(before.button))
    assert list(student.topics) == ["sharing"]
    shutil.copytree(spare, folder, dirs_exist_ok=True)
    served.settle()
    assert student.topics["adding"] == before


def test_an_open_question_is_marked_as_it_was_asked(served, student, folder):
    student.do("practice", topic="adding")
    write_topic(folder, "adding", [doubling("other", prompt="Thrice <<n>>?", answer="<<3 * n>>")])
    served.settle()
    assert student.go_on().replies[0].verdict == "correct"


@pytest.mark.parametrize("opening", ["practice", "test_me", "set_goal"])
def test_a_student_whose_topic_has_gone_carries_on(served, student, folder, opening):
    student.do(opening, topic="adding")
    remove(folder, "adding")
    served.settle()
    turn = student.go_on()
    assert "The topic that we were on is no longer in the course." in said(turn)
    assert ("your goal" in said(turn)) == (opening == "set_goal")
    assert "## Sharing" in said(student.press(turn.replies[-1].buttons[0].id))


def edit_at_random(rng, topics, shelved, fresh):
    """`topics` maps a lasting key to the topic's id, header and questions."""
    key = rng.choice(list(topics))
    topic, other = topics[key], topics[rng.choice(list(topics))]
    match rng.choice(["add", "remove", "return", "id", "move", "drop", "ask", "question id", "require"]):
        case "add":
            topics[fresh] = {"id": fresh, "questions": [doubling(fresh, prompt=f"Twice <<n>> in {fresh}?")]}
        case "remove" if len(topics) > 1:
            shelved[key] = topics.pop(key)
        case "return" if shelved:
            topics.update([shelved.popitem()])
        case "id":
            topic["id"], topic["formerly"] = fresh, [topic["id"]] if rng.random() < 0.5 else []
        case "move" if topic["questions"]:
            other["questions"].append(topic["questions"].pop())
        case "drop" if topic["questions"]:
            topic["questions"].pop(0)
        case "ask":
            topic["questions"].append(four_choice(fresh, hints=["Think."]))
        case "question id" if topic["questions"]:
            topic["questions"][0]["id"] = fresh
        case "require":
            topic["after"] = [name for name in topics if name < key][-1:]


@pytest.mark.parametrize("seed", range(1))
def test_random_edits_lose_no_history_and_never_silence_the_tutor(serve, folder, seed):
    def write():
        shutil.rmtree(folder)
        for key, topic in topics.items():
            requires = [topics[name]["id"] for name in topic.get("after", ()) if name in topics]
            header = {"title": key, "requires": requires, "formerly": topic.get("formerly", [])}
            write_topic(folder, topic["id"], topic["questions"], **header)

    def history():
        student.do("thanks")
        learner = student.learner
        return {key: learner.record(topic["id"]).answered for key, topic in topics.items()}

    rng, shelved, buttons, known = Random(seed), {}, [], {}
    topics = {k: {"id": k, "questions": [doubling(k, prompt=f"{k} <<n>>?"), four_choice(k * 2)]} for k in "abc"}
    write()
    served = serve()
    student = served.student()
    intents = [intent for intent in HANDLERS if intent not in ("ask_question", "off_topic")]
    for number in range(25):
        for _ in range(6):
            buttons += [topic.button for topic in student.topics.values()][:1]
            if (roll := rng.random()) < 0.55:
                turn = student.go_on()
            else:
                turn = student.press(rng.choice(buttons)) if roll < 0.8 else student.do(rng.choice(intents), "so")
            assert said(turn)
            buttons += turn.moves
        known |= history()
        edit_at_random(rng, topics, shelved, f"n{number}")
        write()
        assert "is live" in served.settle()
        assert history() == {key: known.get(key, 0) for key in topics}
    assert sum(known.values()) > 0
    assert replay(served.tutor.store.event_log(student.student)) == student.learner
