"""Either planner, through the lesson code."""

from collections import Counter
from random import Random

import pytest

from tests.planning.conftest import LINKS, liking
from tests.scripted import Scripted
from tests.small_courses import chain_in
from tutor_core.learner.events import EVENT, IdsChanged
from tutor_core.learner.participation import Participation
from tutor_core.learner.replay import apply, replay
from tutor_core.planning import PlainPlanner
from tutor_core.planning.features import FEATURES
from tutor_core.planning.learned import LearnedPlanner
from tutor_core.planning.offers import MOST_DETOURS
from tutor_core.planning.plan import EXPLORATION

DAWDLER = liking(settled=10, review=1)
PLANNERS = [PlainPlanner(), LearnedPlanner(liking(first_in_order=-1, settled=-9))]


def between_topics(classroom, planner, after="a", seed=0):
    classroom.planner, student = planner, Scripted(classroom, seed)
    student.until(lambda: student.learner.record(after).confirmed)
    return student


def is_finished(student):
    return all(map(student.standing.is_settled, LINKS))


def opened(student):
    return [event.topic for event in student.events("topic_opened")]


def test_the_network_picks_the_topic_but_not_a_newcomers_first(diamond):
    student = between_topics(diamond, PLANNERS[1])
    assert student.events("question_asked")[0].purpose == "lead"
    assert "Next is **C**: it builds on **A**." in student.said
    student.press("Start C")
    assert opened(student) == ["a", "c"]


def test_practice_on_a_new_topic_asks_first_and_explains_after_a_miss(diamond):
    student = between_topics(diamond, LearnedPlanner(liking(practise=1, settled=-9)))
    assert "We'll start with a question." in student.said
    student.do("next")
    assert student.learner.question.purpose == "practice"
    student.do("give_up")
    assert "Words." in student.said
    student.until(lambda: student.learner.record("b").confirmed)
    assert "b-lead" not in student.learner.questions


@pytest.mark.parametrize(
    ("mode", "announced", "purposes"),
    [("review", "a quick review of **A**", ["recall"]), ("practise", "a little practice on **A**", ["review"] * 3)],
)
def test_it_goes_back_to_a_finished_topic_and_then_on(diamond, mode, announced, purposes):
    student = between_topics(diamond, PlainPlanner(), after="b")
    student.wait(1)
    diamond.planner = LearnedPlanner(liking(leads_to=1, settled=10, **{mode: 1}))
    student.do("plan")
    assert f"Next is {announced}: **C** builds on it." in student.said
    asked = len(student.events("question_asked"))
    student.do("next")
    student.until(lambda: student.learner.lesson is None)
    assert [event.purpose for event in student.events("question_asked")[asked:]] == purposes
    assert "Next is" in student.said
    assert student.learner.last_topic == "b"


@pytest.mark.parametrize("seed", range(4))
def test_no_weights_open_a_locked_topic_or_keep_a_student_from_the_end(diamond, seed):
    rng = Random(seed)
    network = liking(**{name: rng.gauss(0, 1) for name in (*FEATURES, "practise", "review")}) if seed else DAWDLER
    diamond.planner, student, detours = LearnedPlanner(network, EXPLORATION), Scripted(diamond, seed), 0
    for turn in range(600):
        before = student.standing
        for event in student.step(rng.random() < 0.9).events:
            if event.kind == "topic_opened":
                assert before.status(diamond.course.topics[event.topic]) != "locked"
                is_new = not (before.is_settled(event.topic) or before.learner.record(event.topic).reopened)
                detours = 0 if is_new else detours + before.is_settled(event.topic)
                assert detours <= MOST_DETOURS
        if is_finished(student):
            break
        student.wait(turn % 10 == 0)
    assert "You've finished the course" in student.said
    assert (
        replay(EVENT.validate_json(event.model_dump_json()) for event in student.events()).planned
        == student.learner.planned
    )


def test_a_topic_that_goes_badly_does_not_hold_up_the_rest(diamond):
    student = between_topics(diamond, LearnedPlanner(liking(set_aside=10, settled=-99)))
    student.until(lambda: "e" in opened(student), right=False, most=200)


@pytest.mark.parametrize("has_begun", [False, True])
def test_practice_can_be_turned_down(diamond, has_begun):
    student = between_topics(diamond, LearnedPlanner(liking(settled=10, practise=1)), after="b")
    assert student.labels[:2] == ["Practise A", "Not now"]
    if has_begun:
        student.do("next")
    student.do("deny", "not now")
    assert not student.standing.is_settled(student.learner.lesson.topic)


def test_after_the_end_it_foretells_no_return_and_congratulates_once(diamond):
    student = between_topics(diamond, LearnedPlanner(liking(settled=-9, practise=1)))
    student.until(lambda: is_finished(student))
    student.do("next")
    student.do("plan")
    assert "I have nothing new to teach you." in student.said
    student.until(lambda: student.learner.lesson is None)
    assert "That's enough on" in student.said
    assert "finished the course" not in student.said


def test_the_plan_says_where_a_named_topic_stands_and_that_a_list_is_cut(tmp_path):
    student = Scripted(chain_in(tmp_path, 12))
    student.do("plan", topic="t2")
    assert "**T2** is locked until you have been through **T0** and **T1**." in student.said
    assert "T8 → …" in student.said


def test_not_now_stops_its_returns_for_the_day(diamond):
    student = between_topics(diamond, PlainPlanner(), after="b")
    student.wait(5)
    diamond.planner = LearnedPlanner(DAWDLER)
    student.do("next")
    student.press("Not now")
    assert not student.standing.is_settled(student.learner.lesson.topic)


@pytest.mark.parametrize("planner", [*PLANNERS, LearnedPlanner(liking(on_the_way=-10, settled=-99), 1)])
def test_a_goal_is_reached_by_its_own_way(diamond, planner):
    student = between_topics(diamond, planner)
    student.do("set_goal", topic="d")
    assert "you need it for your goal, **D**" in student.said
    assert "→ D." in student.said
    student.until(lambda: student.learner.record("d").confirmed)
    assert "e" not in opened(student)


@pytest.mark.parametrize("planner", PLANNERS)
@pytest.mark.parametrize("request_", [("plan",), ("next", "what's after this?")])
def test_the_path_that_is_shown_is_the_one_taken(diamond, planner, request_):
    diamond.planner, student = planner, Scripted(diamond)
    student.do("greet")
    student.do(*request_)
    said = student.turns[-1].replies[0].text
    student.until(lambda: is_finished(student))
    _, second, *rest = (name.upper() for name in opened(student))
    assert said.split("\n\n") == [
        "You're on **A**: it needs nothing that you haven't met.",
        f"As things stand, after **A** comes **{second}**: it builds on **A**.",
        f"Then: {' → '.join(rest)}.",
    ]


def test_go_ahead_is_no_question_about_the_plan(diamond):
    student = between_topics(diamond, PlainPlanner())
    student.do("next", "go ahead and show me")
    assert student.learner.lesson


def test_the_student_may_choose_otherwise(diamond):
    student = between_topics(diamond, LearnedPlanner(DAWDLER))
    student.do("choose_topic", topic="e")
    assert (student.learner.lesson.topic, student.learner.planned) == ("e", None)


def test_a_stated_route_and_a_studys_arm_keep_the_plain_order(diamond):
    student = between_topics(diamond, PLANNERS[1])
    learner = student.learner.but(planned=None)
    for changes in ({"stated_style": ("sequential",)}, {"participation": Participation(study="s", arm="both")}):
        assert diamond.planner(diamond.standing(learner.but(**changes), student.now)).topic.id == "b"


@pytest.mark.parametrize("planner", [PlainPlanner(0.6), LearnedPlanner(liking(settled=-9), 0.6)])
def test_choices_are_drawn_with_their_logged_chances_and_then_kept_to(diamond, planner):
    student, drawn = between_topics(diamond, planner), Counter()
    learner = student.learner.but(planned=None)
    for _ in range(300):
        student.learner = learner
        [made] = student.do("plan").events
        drawn[made.topic, made.mode, made.chance] += 1
        assert (made.topic, made.mode, made.chance) in made.offered
    assert sum(chance for *_, chance in made.offered) == pytest.approx(1)
    assert len(drawn) == 3
    assert all(count / 300 == pytest.approx(chance, abs=0.08) for (*_, chance), count in drawn.items())
    student.wait(1)
    assert "planned" not in [event.kind for event in student.do("next").events]
    assert student.learner.lesson.topic == made.topic


@pytest.mark.parametrize("planner", [PlainPlanner(1), LearnedPlanner(liking(first_in_order=-1, settled=-9), 1)])
def test_a_course_without_prerequisites_keeps_its_order(tmp_path, planner):
    student = between_topics(chain_in(tmp_path, 4, link=None), planner, after="t0")
    assert {topic for topic, _, chance in student.events("planned")[-1].offered if chance} <= {"t0", "t1"}


def test_a_warm_up_is_logged_and_leaves_the_plan_standing(diamond):
    student = between_topics(diamond, PlainPlanner(1))
    promised = student.learner.planned.topic
    student.wait(5)
    student.until(lambda: student.learner.lesson and student.learner.lesson.topic != "a")
    assert [(each.topic, each.mode) for each in student.events("planned")[1:]] == [(promised, "teach"), ("a", "review")]
    assert student.learner.lesson.topic == promised


def test_the_promise_follows_a_new_id(diamond):
    learner = between_topics(diamond, PlainPlanner()).learner
    assert apply(learner, IdsChanged(topics={"b": "z"}, questions={})).planned.topic == "z"


def test_why_was_that_wrong_teaches_nothing_in_a_placement(diamond):
    student = Scripted(diamond)
    student.do("test_me", whole_course=True)
    student.step(right=False)
    assert [reply.kind for reply in student.do("why_wrong").replies] == ["notice", "question"]
    assert "Add it to itself" not in student.said
