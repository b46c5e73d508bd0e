"""A study from its start in the console, through students' chats, to its results."""

from collections import Counter
from datetime import timedelta

import pytest

from tests.console.school import take_turn
from tests.scripted import Scripted
from tutor_core.learner.participation import Participation
from tutor_core.learner.replay import replay
from tutor_core.lesson.classroom import Classroom
from tutor_core.lesson.flow import FIXED_QUESTIONS
from tutor_core.lesson.materials import by_style
from tutor_core.studies.design import ARMS, designed
from tutor_core.style import Pick, Traits
from tutor_core.tutor import Message

STUDIES = "/console/courses/statistics/studies"


@pytest.fixture
def study(instructor):
    page = instructor.submit(STUDIES, title="Trial", size=5, arms=["both", "control"])
    return page.raise_for_status().url.path


def press(pupil, record, label):
    [button] = [button for reply in record.replies for button in reply.buttons if button.label == label]
    return take_turn(pupil.tutor, pupil.student, Message(id=f"press {button.id}", button=button.id), "")


def sit_test(pupil, right):
    """Returns its turns."""
    turns = [press(pupil, pupil.do("greet"), "Take the test")]
    return turns + [pupil.step() if number < right else pupil.do("give_up") for number in range(5)]


def test_a_study_runs_from_pre_test_to_ancova(school, instructor, study):
    pupils = [school.pupil(f"Student {number}") for number in range(8)]
    for number, pupil in enumerate(pupils):
        sit_test(pupil, right=number % 3)
    arms = [pupil.learner.participation.arm for pupil in pupils]
    assert Counter(arms) == {"both": 4, "control": 4}
    assert "No results yet" in instructor.visit(study).text
    instructor.submit(f"{study}/phase", phase="post_test")
    right = [(4 if arm == "both" else 1) + arms[:number].count(arm) % 2 for number, arm in enumerate(arms)]
    for pupil, count in zip(pupils, right, strict=True):
        assert f"You scored {20 * count}%" in sit_test(pupil, count)[-1].replies[-1].text
    [pair] = instructor.data(study.removeprefix("/console/"))["analysis"]["pairwise"]
    assert (pair["a"], pair["b"], pair["difference"] > 30) == ("Bayes and fuzzy", "Non-adaptive control", True)
    assert "partial η²" in instructor.visit(study).text
    rows = instructor.get(f"{study}/scores.csv").text.splitlines()
    assert rows[2] == f"{pupils[1].id},{ARMS[arms[1]].label},20.0,{20.0 * right[1]}"
    assert pupils[0].learner == replay(school.store.event_log(pupils[0].student))


def test_the_test_teaches_nothing_and_moves_no_mastery(school, study):
    pupil = school.pupil()
    press(pupil, pupil.do("greet"), "Take the test")
    asked = pupil.learner.question
    for intent in ("hint", "example", "ask_question", "explain_again", "choose_topic", "why_wrong", "greet", "next"):
        assert [reply.kind for reply in pupil.do(intent, "what is a mean").replies] == ["question"]
        assert pupil.learner.question == asked
    turns = [pupil.step(right=number % 2 == 0) for number in range(5)]
    assert {reply.kind for turn in turns for reply in turn.replies} == {"question", "notice"}
    assert not any(reply.verdict for turn in turns for reply in turn.replies)
    assert (pupil.learner.topics, pupil.learner.participation.scores) == ({}, {"pre": 60})


@pytest.mark.both_databases
def test_a_student_may_decline_put_it_off_or_stop_half_way(school, instructor, study):
    declining, later, stopping = (school.pupil() for _ in range(3))
    press(declining, declining.do("greet"), "I'd rather not take part")
    press(later, later.do("greet"), "Not now")
    assert later.learner.lesson
    press(stopping, stopping.do("greet"), "Take the test")
    stopping.step()
    again = press(stopping, stopping.do("stop_test"), "Finish the test")
    assert "question 2 of 5" in again.replies[0].text
    school.now += timedelta(days=1)
    assert ["comparing ways" in each.do("greet").replies[0].text for each in (declining, later)] == [False, True]
    assert [arm["assigned"] for arm in instructor.data(study.removeprefix("/console/"))["counts"]] == [0, 0]


@pytest.mark.parametrize(
    "steps",
    [
        [("greet", "hello")],
        [("human", "I'd like to talk to my instructor")],
        [("human", "can I talk to a person"), "Add a message for my instructor", ("answer", "Is this graded?")],
        [("human", "can I talk to a person"), "Add a message for my instructor", "Never mind"],
        [("answer", "I want to kill myself"), "Back to the lesson"],
        [("give_up", "I want to kill myself"), "Write to my instructor", ("answer", "Please call me")],
        [("goodbye", "bye"), "Pick up where I left off"],
        [("ask_question", "What is a sample?")],
    ],
)
def test_the_test_goes_on_after_a_digression(school, instructor, study, steps):
    instructor.submit("/console/courses/statistics/inbox/saved", wording="What is a sample?", text="Part of it.")
    pupil = school.pupil()
    press(pupil, pupil.do("greet"), "Take the test")
    turn, asked = pupil.step(), pupil.learner.question
    for step in steps:
        turn = press(pupil, turn, step) if isinstance(step, str) else pupil.do(*step)
    kinds = {reply.kind for reply in turn.replies}
    assert (pupil.learner.question, kinds - {"notice"}) == (asked, {"question"})
    for _ in range(4):
        pupil.step()
    assert pupil.learner.participation.scores == {"pre": 100}


def test_closing_a_study_ends_its_tests_and_its_arms(school, instructor, study):
    taught, testing = school.pupil(), school.pupil()
    sit_test(taught, right=1)
    press(testing, testing.do("greet"), "Take the test")
    assert instructor.submit(STUDIES, title="Second", size=5, arms=["both", "bayes"]).status_code == 422
    instructor.submit(f"{study}/phase", phase="closed")
    assert "ended that test" in testing.do("answer", "A").replies[0].text
    taught.do("next")
    assert (taught.learner.participation, testing.learner.participation) == (None, None)
    assert instructor.submit(f"{study}/phase", phase="post_test").status_code == 422


@pytest.mark.parametrize(
    ("fields", "cause"),
    [({"arms": ["both"]}, "two arms"), ({"size": 2}, "from 5 to 50"), ({"size": 50, "topics": ["sampling"]}, "spare")],
)
def test_a_study_that_cannot_work_is_refused(instructor, fields, cause):
    page = instructor.submit(STUDIES, **{"title": "T", "size": 5, "arms": ["both", "bayes"]} | fields)
    assert (page.status_code, cause in page.text) == (422, True)


def test_arms_stay_balanced_and_their_order_varies(statistics):
    study = designed(statistics, "T", list(ARMS), (), 15, seed=1)
    blocks = [tuple(study.arm_at(6 * block + place) for place in range(6)) for block in range(10)]
    assert all(sorted(block) == sorted(ARMS) for block in blocks)
    assert len(set(blocks)) > 5
    assert [problem.topics[0] for problem in study.tests["post"]] == list(statistics.topics)


def in_arm(statistics, arm, held_out=()):
    """A scripted student, in a study that has no test due."""
    student = Scripted(Classroom(statistics, "key"))
    student.study = study = designed(statistics, "T", list(ARMS), (), 5, seed=1)
    part = Participation(study=study.id, scores={"pre": 0}, arm=arm, treatment=ARMS[arm].treatment, held_out=held_out)
    student.learner = student.learner.but(participation=part)
    return student


@pytest.mark.parametrize("arm", ARMS)
def test_a_student_who_is_always_right_gets_on_in_every_arm(statistics, arm):
    student = in_arm(statistics, arm)
    student.until(lambda: len(student.standing.having("mastered")) == 2, most=60)
    assert student.learner.participation.arm == arm


@pytest.mark.parametrize("right", [True, False])
def test_the_control_does_not_adapt(statistics, right):
    student = in_arm(statistics, "control")
    student.until(lambda: student.standing.is_settled("sampling"), right=right, most=60)
    assert [event.purpose for event in student.events("question_asked")].count("practice") == FIXED_QUESTIONS
    assert {event.depth for event in student.events("explained")} == {"basic"}
    assert (student.status("sampling") == "mastered") == right


def test_each_arm_takes_its_own_kind_of_evidence(statistics):
    def kinds(arm):
        student = in_arm(statistics, arm)
        student.until(lambda: student.standing.is_settled("sampling"))
        practice = any(event.evidence for event in student.events("answered"))
        start = in_arm(statistics, arm).standing.mastery
        moved = sum(abs(student.mastery(topic) - start[topic]) > 1e-6 for topic in start)
        return practice, len(student.events("check_finished")[0].evidence) > 1, moved > 1

    assert [kinds(arm) for arm in ("both", "bayes", "fuzzy")] == [
        (True, False, True),
        (True, True, True),
        (False, False, False),
    ]


def test_the_ladder_goes_down_one_depth_at_a_time(statistics):
    student = in_arm(statistics, "ladder")
    student.until(lambda: len(student.events("step_taken")) == 4, right=False)
    assert [event.depth for event in student.events("step_taken")] == ["basic", "sub", "auxiliary", "supplementary"]


def test_style_orders_materials_only_where_it_is_on(statistics):
    picture, text = (Traits(format=kind, type="theory", interactivity="low") for kind in ("picture", "text"))

    def first_format(arm):
        student = in_arm(statistics, arm)
        student.learner = student.learner.but(picks=(Pick(chosen=picture, passed_over=(text,)),) * 8)
        theory = [each for each in statistics.topics["sampling"].materials if each.type == "theory"]
        return by_style(student.do("thanks"), theory)[0].format

    assert (first_format("both") != "text", first_format("no_style")) == (True, "text")


def test_the_tests_fixed_questions_are_kept_from_practice(statistics):
    held_out = tuple(question.id for question in statistics.topics["sampling"].practice()[:2])
    student = in_arm(statistics, "both", held_out)
    student.until(lambda: student.standing.is_settled("sampling"))
    assert not set(held_out) & set(student.learner.questions)
