import pytest

from tests.scripted import Scripted
from tests.small_courses import chain_in, classroom_in, doubling, write_topic
from tutor_core.learner.participation import Participation, Treatment
from tutor_core.learner.preferences import traits_of
from tutor_core.learner.replay import replay
from tutor_core.lesson import path_wording
from tutor_core.lesson.classroom import Classroom
from tutor_core.resources.course_graph import RELATIONS
from tutor_core.resources.needs import seeker_of

ASKING = "What should I read next?"


@pytest.fixture(scope="module")
def classroom(statistics):
    return Classroom(statistics, "key")


@pytest.fixture
def student(classroom):
    return Scripted(classroom)


def offered(student, text=ASKING):
    turn = student.do("recommend", text)
    moves = [move for move in turn.moves.values() if move.material]
    topics = student.classroom.course.topics
    return [(move.topic, next(m for m in topics[move.topic].materials if m.id == move.material)) for move in moves]


def test_a_first_message_gets_three_with_their_buttons_and_paths(student):
    found = offered(student)
    assert [topic for topic, _ in found] == ["sampling"] * 3
    assert found[0][1] is student.classroom.course.topics["sampling"].explanation("basic")
    assert student.turns[-1].replies[0].kind == "resources"
    assert "Your next topic is **Sampling**. This explains the main idea." in student.said
    assert all(f"**{label}**" in student.said for label in student.labels[:3])
    (event,) = student.events("resources_offered")
    assert [offer.path for offer in event.offers] == [
        ("comes next to", "sampling", "has", f"sampling/{material.id}") for _, material in found
    ]
    assert replay(student.events()) == student.learner


def test_all_through_a_course_they_are_unseen_unlocked_and_at_the_end_of_true_edges(student):
    topics, relations = student.classroom.course.topics, set()
    true = {(name, "has", f"{name}/{m.id}") for name, topic in topics.items() for m in topic.materials}
    true |= {(tail, "is part of", head) for head, _, tail in true}
    true |= {(f"<{m.format}>", "is the format of", f"{name}/{m.id}") for name, t in topics.items() for m in t.materials}
    for name, topic in topics.items():
        true |= {
            edge for other in topic.prerequisites for edge in [(name, "builds on", other), (other, "leads to", name)]
        }
    student.do("prefer_format", "I prefer videos")
    for step in range(90):
        student.step(right=student.rng.random() < 0.75)
        if student.learner.lesson and student.learner.lesson.stage in ("check", "recall"):
            continue
        found = offered(student)
        assert len(found) == 3
        assert all(m.id not in student.learner.record(t).shown and student.status(t) != "locked" for t, m in found)
        for offer in student.events("resources_offered")[-1].offers:
            assert {offer.path[at : at + 3] for at in range(1, len(offer.path) - 1, 2)} <= true
            relations.update(offer.path[::2])
        if step % 3 == 0 and found[0][1].question is None:
            student.press(student.labels[0])
    assert len(relations) > 5


def test_every_relation_has_words():
    assert {*path_wording._FIRST_HOPS, *path_wording._MIDDLE_HOPS, *path_wording._LAST_HOPS} == set(RELATIONS)


def test_one_who_struggles_gets_simpler_tellings(student):
    student.do("greet")
    assert {material.depth for _, material in offered(student)} == {"basic"}
    student.until(lambda: student.learner.lesson.depth != "basic", right=False)
    assert [material.depth != "basic" for _, material in offered(student)][:2] == [True, True]
    assert "hard going" in student.said or "hasn't clicked" in student.said


def test_the_goal_and_a_named_topic_steer_it(student):
    student.do("set_goal", topic="conditional-probability")
    assert offered(student)[0][0] == "probability"
    assert {topic for topic, _ in offered(student, "anything to read on sampling?")} == {"sampling"}
    assert all(student.status(topic) != "locked" for topic, _ in offered(student, "anything to read on regression?"))
    assert "is locked until" in student.said


def test_a_fading_topic_comes_back(student):
    student.until(lambda: student.learner.record("sampling").confirmed)
    assert "sampling" not in dict(offered(student))
    student.wait(90)
    assert "sampling" in dict(offered(student))


@pytest.mark.parametrize(("style", "formats"), [("visual", {"picture", "video"}), ("verbal", {"text"})])
def test_style_orders_them(student, style, formats):
    student.do("set_style", style=style)
    assert {material.format for _, material in offered(student)[:2]} <= formats


def test_a_studys_arm_without_style_ignores_picks(classroom):
    picky, plain = Scripted(classroom), Scripted(classroom)
    offered(picky)
    picky.press("Video")
    plain.learner = plain.learner.but(picks=picky.learner.picks * 10)
    assert offered(plain)[0][1].format != "text"
    part = Participation(study="s", treatment=Treatment(uses_style=False))
    library = classroom.library
    suits = [
        seeker_of(library.course, library.live.graph, classroom.standing(plain.learner.but(**changes)), None).suits
        for changes in ({"participation": part}, {"picks": ()})
    ]
    assert (suits[0] == suits[1]).all()


def test_a_pick_is_evidence_against_the_other_two_alone(student):
    found = [material for _, material in offered(student)]
    moves = list(student.turns[-1].moves.values())
    assert not student.learner.picks
    for place in (2, 2, 0, 1):
        student.play(moves[place])
    first, second = student.learner.picks
    assert (first.chosen, first.passed_over) == (traits_of(found[2]), (traits_of(found[0]), traits_of(found[1])))
    assert (second.chosen, second.passed_over) == (traits_of(found[0]), (traits_of(found[1]),))


@pytest.mark.parametrize("words", ["2", "#2", "The second one, please", "I’ll go with two", "title", "label"])
def test_a_typed_number_or_title_opens_it(student, words):
    _, material = offered(student)[1]
    student.do("answer", {"title": material.title, "label": student.labels[1].lower()}.get(words, words))
    assert student.learner.record("sampling").shown == (material.id,)
    assert student.learner.picks[0].chosen == traits_of(material)


def test_a_number_is_no_pick_once_a_question_has_been_asked(student):
    offered(student)
    student.do("next")
    student.do("answer", "2")
    student.do("skip")
    assert student.learner.question is None
    student.do("answer", "2")
    assert not student.learner.picks


def test_with_a_question_open_a_title_opens_it_and_nothing_invites_a_number(student):
    student.do("next")
    question, (_, material) = student.learner.question.problem, offered(student)[0]
    assert "\n1. " not in student.said
    student.do("answer", material.title)
    assert material.id in student.learner.record("sampling").shown
    assert (student.learner.question.problem, student.events("answered")) == (question, [])


@pytest.mark.parametrize(("intent", "words"), [("skip", "none of these, thanks"), ("next", "More")])
def test_words_after_a_list_ask_for_others_but_not_later(student, intent, words):
    offered(student)
    student.do(intent, words)
    first, second = student.learner.offered
    assert set(first.resources).isdisjoint(second.resources)
    student.do("thanks")
    student.do(intent, words)
    assert student.learner.lesson


def test_asking_why_gets_no_new_list(student):
    offered(student)
    student.do("ask_question", "why did you recommend that?")
    assert "I start from where you are" in student.said
    assert len(student.learner.offered) == 1


def test_a_format_in_the_request_comes_first_and_is_not_kept(student):
    offered(student)
    assert [material.format for _, material in offered(student, "recommend a video")][:2] == ["video"] * 2
    assert student.learner.preferred_format is None


def test_what_the_course_lacks_is_said(tmp_path):
    student = Scripted(chain_in(tmp_path, 2))
    offered(student, "anything to watch?")
    assert "no new video" in student.said
    offered(student, "recommend something on photosynthesis")
    assert "can't match that to a topic" in student.said


def test_asking_again_gives_others_until_there_are_none(tmp_path):
    write_topic(tmp_path, "t", [doubling("q")], "\n".join(f"## Part {n}\nWords {n}." for n in range(7)))
    student = Scripted(classroom_in(tmp_path))
    titles = [[material.title[-1] for _, material in offered(student)] for _ in range(4)]
    assert titles[:3] == [list("012"), list("345"), list("601")]
    assert "nothing fresh" in student.said
    while found := offered(student):
        assert len(found) == min(3, 7 - len(student.learner.record("t").shown))
        student.press(student.labels[0])
    assert "seen everything that this course has" in student.said


def test_a_course_without_materials_says_so(tmp_path):
    write_topic(tmp_path, "t", [doubling("q")])
    student = Scripted(classroom_in(tmp_path))
    assert not offered(student)
    assert "nothing to read" in student.said


def test_what_is_locked_is_not_used_to_make_up_three(tmp_path):
    student = Scripted(chain_in(tmp_path, 4))
    assert [topic for topic, _ in offered(student)] == ["t0"]
    student.press(student.labels[0])
    assert not offered(student)
    assert "as others unlock" in student.said


@pytest.mark.parametrize("purpose", ["check", "placement"])
def test_nothing_leaks_into_a_test(student, purpose):
    offered(student)
    button = next(iter(student.turns[-1].moves.values()))
    student.reach("check") if purpose == "check" else student.do("test_me", whole_course=True)
    before = student.learner
    assert not offered(student)
    assert "lesson" not in [reply.kind for reply in student.play(button).replies]
    assert student.learner == before
