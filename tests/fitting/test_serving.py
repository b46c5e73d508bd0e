"""A fit in a turn: the same model as is measured, sound whatever was fitted, and harmless to what students have."""

import json
from collections import Counter
from datetime import timedelta
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.fitting.classes import chatting, history_of
from tests.scripted import Scripted
from tests.small_courses import classroom_in, doubling, four_choice, write_topic
from tutor_core.corrections.recount import PastTurn, Recount
from tutor_core.corrections.rulings import NO_RULINGS
from tutor_core.fitting.answers import Answers
from tutor_core.fitting.forward import predict
from tutor_core.grading import Marking
from tutor_core.learner.events import EVENT, QuestionAsked
from tutor_core.learner.replay import apply, replay
from tutor_core.learner.state import Learner
from tutor_core.lesson.classroom import Classroom
from tutor_core.mastery.evidence import Evidence, Trace, answer_evidence
from tutor_core.mastery.fit import DEFAULTS, AnswerFit, Fit, Table
from tutor_core.mastery.form import Form
from tutor_core.mastery.rates import Kind, Terms, rates_of

# As far toward each bound as a fit can go.
HARSH = Fit(answers=AnswerFit(overall=Terms(guess=9, slip=9, practice=-9, explanation=-9), prior=0.05, half_life=30))
LENIENT = Fit(
    answers=AnswerFit(overall=Terms(guess=-9, slip=9, practice=9, explanation=9), prior=0.75, ability_weight=2)
)
BRITTLE = Fit(answers=AnswerFit(overall=Terms(guess=9, slip=-9, practice=-9, explanation=-9), prior=0.05))


@pytest.fixture(params=["defaults", "class", "harsh", "lenient"])
def fit(request):
    fits = {"defaults": DEFAULTS, "harsh": HARSH, "lenient": LENIENT}
    return fits.get(request.param) or request.getfixturevalue("class_fit")


def chances_served(student):
    """For each question whose answer went into the student's form."""
    learner, served, chance = Learner(), [], None
    for event in student.events():
        chance = event.chance if isinstance(event, QuestionAsked) else chance
        before, learner = learner, apply(learner, event)
        served += [chance] * (learner.form != before.form)
    return served


def test_a_whole_log_at_once_gives_the_chances_that_turns_did(chain_course, fit):
    classroom = Classroom(chain_course, "key", fit=fit)
    students = [chatting(classroom, seed, turns=70) for seed in range(100, 105)]
    for student, knows in zip(students, (0, 0.7, 1), strict=False):
        student.do("test_me", whole_course=True)
        while student.learner.question:
            student.step(True) if student.rng.random() < knows else student.do("give_up")
        for _ in range(20):
            student.now += timedelta(days=2)
            student.step(student.rng.random() < 0.6)
    answers = Answers.of(history_of(students).rows)
    assert (answers.also_tests >= 0).any()
    assert answers.is_checked.any()
    found = predict(answers, fit.answers, list(chain_course.topics.values())).chance[answers.is_predicted]
    assert found.tolist() == pytest.approx([chance for each in students for chance in chances_served(each)], abs=1e-6)
    for student in students:
        stored = [EVENT.validate_json(event.model_dump_json()) for event in student.events()]
        assert replay(stored) == Learner.model_validate_json(student.learner.model_dump_json())


def test_topics_that_stand_alone_are_traced_as_in_a_turn(tmp_path, class_fit):
    write_topic(tmp_path, "alone", [doubling("alone0"), doubling("alone2")])
    write_topic(tmp_path, "unseen", [doubling("new")])
    write_topic(tmp_path, "set", [doubling("other")], prior=0.6)
    classroom = classroom_in(tmp_path)
    classroom.adopt(class_fit)
    student = chatting(classroom, 3, turns=60)
    answers = Answers.of(history_of([student]).rows)
    found = predict(answers, class_fit.answers, list(classroom.course.topics.values())).chance
    assert set(answers.topics) == {"alone", "unseen", "set"}
    assert found[answers.is_predicted].tolist() == pytest.approx(chances_served(student), abs=1e-6)


def test_the_chance_follows_difficulty_form_and_time(chain_course, class_fit):
    classroom = Classroom(chain_course, "key", fit=class_fit)
    strong, weak, hard, easy = Scripted(classroom), Scripted(classroom), classroom.item("b0"), classroom.item("b2")
    for _ in range(8):
        strong.step(right=True), weak.step(right=False)
    assert strong.standing.chance(easy) > strong.standing.chance(hard) > weak.standing.chance(hard)
    assert strong.mastery("alone") > weak.mastery("alone")
    later = classroom.standing(strong.learner, strong.now + timedelta(days=90))
    assert later.mastery["a"] == pytest.approx(strong.mastery("a") / 2 ** (90 / class_fit.answers.half_life))


@pytest.fixture
def thirty(tmp_path, fit):
    write_topic(tmp_path, "a", [four_choice(f"a{number}") for number in range(30)], "## Idea\nSome words.")
    classroom = classroom_in(tmp_path)
    classroom.adopt(fit)
    return classroom


@pytest.mark.parametrize("fit", ["class", "lenient"], indirect=True)
def test_a_guesser_masters_at_most_one_topic_in_twenty(thirty):
    """The whole journeys have this under the defaults."""
    runs, mastered = 60, 0
    for student in (Scripted(thirty, seed) for seed in range(runs)):
        while not student.standing.is_settled("a"):
            student.do("answer", student.rng.choice("ABCD")) if student.learner.question else student.do("next")
        mastered += student.learner.record("a").confirmed
    assert mastered / runs <= 0.05


def test_always_right_masters_each_topic_within_eight_questions(statistics, fit):
    student = Scripted(Classroom(statistics, "key", fit=fit))
    while student.learner.lesson or student.classroom.planner(student.standing):
        is_explaining = student.learner.question and student.learner.question.problem.key.type == "explain"
        # Skipped, since marking one loads a language model. It still counts as a question.
        student.do("skip") if is_explaining else student.step(right=True)
    assert len(student.standing.having("mastered")) == len(statistics.topics)
    assert max(Counter(event.problem.topics[0] for event in student.events("question_asked")).values()) <= 8


def test_needing_the_solution_every_time_masters_nothing(chain_course, fit):
    student = Scripted(Classroom(chain_course, "key", fit=fit))
    for _ in range(100):
        student.do("give_up" if student.learner.question else "next")
    assert not student.standing.having("mastered", "review")
    assert max(student.standing.mastery.values()) < 0.5


SHIFTS = st.floats(-20, 20)


@given(
    st.builds(Terms, guess=SHIFTS, slip=SHIFTS, practice=SHIFTS, explanation=SHIFTS),
    st.lists(
        st.tuples(st.builds(Kind, st.floats(0, 1), st.booleans(), st.booleans()), *[st.booleans()] * 2), max_size=12
    ),
    st.floats(0.001, 0.999),
    st.integers(0, 100),
)
def test_under_any_terms_a_right_answer_counts_for_and_a_wrong_one_against(terms, history, prior, days_apart):
    trace = Trace()
    for number, (kind, newly_taught, right) in enumerate(history, 1):
        guess, slip, learn = map(float, rates_of(kind, newly_taught, terms))
        assert guess + slip < 1
        assert guess >= min(kind.luck, 0.8)
        [evidence], day = answer_evidence(["t"], right, guess, {}, slip, learn), number * days_apart + 1
        later = trace.after(evidence.but(day=day, half_life=30))
        before, after = (
            each.mastery(prior * each.prior_ratio / (prior * each.prior_ratio + 1 - prior), day)
            for each in (trace, later)
        )
        assert after >= before - 1e-5 if right else after <= before + 1e-5
        trace = later


@pytest.mark.parametrize("fit", [DEFAULTS, HARSH, LENIENT, BRITTLE])
def test_one_slip_after_four_right_answers_does_not_wipe_mastery_out(tmp_path, fit):
    write_topic(tmp_path, "sums", [doubling("twice")])
    classroom = classroom_in(tmp_path)
    classroom.adopt(fit)
    student, masteries = Scripted(classroom), []
    for right in (True, True, True, True, False):
        student.learner = student.learner.but(lesson=None, question=None)
        student.do("practice", topic="sums")
        student.step(right)
        masteries.append(student.mastery("sums"))
    assert masteries[3] > masteries[4] >= 0.7 * masteries[3] - 1e-9


def test_no_refit_moves_a_tried_topic(chain_course, class_fit):
    classroom = Classroom(chain_course, "key", fit=LENIENT)
    student = Scripted(classroom)
    student.until(lambda: student.status("a") == "mastered")
    student.now += timedelta(days=3)
    before = student.standing.mastery
    for fit in (HARSH, class_fit, DEFAULTS):
        classroom.adopt(fit)
        assert (student.mastery("a"), student.status("a")) == (before["a"], "mastered")
        assert student.mastery("c") != before["c"]


def test_a_recount_weighs_by_the_fit_of_the_time(chain_course, class_fit):
    classroom = Classroom(chain_course, "key", fit=class_fit)
    student = Scripted(classroom)
    student.until(lambda: student.learner.record("a").answered, right=False)
    student.until(lambda: student.status("b") == "mastered")
    wrong = next(t.number for t in student.turns if any(getattr(e, "verdict", "") == "incorrect" for e in t.events))
    history = [PastTurn(turn.number, turn.day, turn.events) for turn in student.turns]
    then = Recount(classroom, NO_RULINGS, {wrong: Marking(verdict="correct")}, history).now
    classroom.adopt(HARSH)
    now = Recount(classroom, NO_RULINGS, {wrong: Marking(verdict="correct")}, history).now
    assert now.record("a").trace == then.record("a").trace != student.learner.record("a").trace
    # Its check rests a little on the belief before teaching, which only the fit of the time can work out again.
    assert dict(now.record("b").trace) == pytest.approx(dict(then.record("b").trace), abs=1e-3)
    assert now.form == then.form != student.learner.form


def test_a_mastered_topic_fades_into_review(chain_course):
    student = Scripted(Classroom(chain_course, "key"))
    student.until(lambda: student.status("a") == "mastered")
    student.now += timedelta(days=180)
    assert student.mastery("a") < 0.8
    assert student.status("a") == "review"
    student.until(lambda: student.status("a") == "mastered", most=6)


def test_a_log_from_before_fits_opens_whole_and_does_not_fade(chain_course, class_fit):
    """The file is what a student's turns stored before there were fits, with the mastery that was shown then."""
    stored = json.loads(Path(__file__).with_name("before_fits.json").read_text())
    learner = Learner.model_validate(stored["snapshot"])
    assert replay(map(EVENT.validate_python, stored["log"])) == learner
    assert learner.form == Form()
    student = Scripted(Classroom(chain_course, "key", fit=class_fit))
    student.learner, student.now = learner, student.now + timedelta(days=3000)
    assert {topic: student.mastery(topic) for topic in stored["mastery"]} == pytest.approx(stored["mastery"])
    assert student.status("a") == "review"
    student.until(lambda: student.status("b") == "mastered", most=30)


def test_a_trace_forgets_as_ordinary_tracing_would():
    belief, trace = 0.3, Trace()
    for number, ratio in enumerate([4, 0.3, 2, 0.5]):
        belief *= 0.5 ** (10 / 40) if number else 1
        belief += (1 - belief) * 0.2
        belief = belief * ratio / (belief * ratio + 1 - belief)
        trace = trace.after(Evidence(topic="t", learn=0.2, ratio=ratio, day=1 + 10 * number, half_life=40))
    assert trace.mastery(0.3 * trace.prior_ratio / (0.3 * trace.prior_ratio + 0.7)) == pytest.approx(belief)


def test_a_fitted_table_yields_to_the_instructor_and_to_an_edit(tmp_path):
    tables = {
        "x": Table(parents=(), chances=(0.999999,)),
        "y": Table(parents=(), chances=(0.000001,)),
        "reordered": Table(parents=("x", "y"), chances=(0.1, 0.2, 0.3, 0.4)),
        "relinked": Table(parents=("y",), chances=(0.7, 0.7)),
        "set": Table(parents=(), chances=(0.7,)),
    }
    headers = {
        "x": {},
        "y": {},
        "reordered": {"requires": ["y", "x"]},
        "relinked": {"requires": ["x"]},
        "set": {"prior": 0.4},
    }
    for topic, header in headers.items():
        write_topic(tmp_path, topic, **header)
    classroom = classroom_in(tmp_path)
    classroom.adopt(Fit(answers=AnswerFit(tables=tables)))
    mastery = classroom.standing(Learner()).mastery
    assert [mastery[topic] for topic in ("reordered", "relinked", "set")] == pytest.approx([0.3, 0.25, 0.4], abs=1e-4)
