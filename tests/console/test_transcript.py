from datetime import timedelta

from tests.console.school import take_turn
from tutor_core.conversations import reasons
from tutor_core.conversations.transcript import TURNS_A_PAGE
from tutor_core.learner.events import ParticipationChanged
from tutor_core.learner.participation import Participation, Treatment
from tutor_core.lesson.handlers import HANDLERS
from tutor_core.lesson.moves import Move
from tutor_core.privacy.retention import purge, set_retention_days
from tutor_core.storage.records import TurnRecord
from tutor_core.tutor import Message

PAGE = "/console/courses/statistics/conversations"


def transcript(instructor, pupil, **where):
    return instructor.data(f"courses/statistics/conversations/{pupil.id}", **where)["transcript"]


def numbers(shown):
    return [turn["number"] for turn in shown["turns"]]


def test_a_turn_tells_how_it_was_read_and_marked_and_what_that_did_to_mastery(school, instructor):
    pupil = school.pupil()
    pupil.do("greet")
    topic = pupil.learner.question.problem.topics[0]
    classroom = school.tutor.classrooms["statistics"]
    before = classroom.standing(pupil.learner).mastery[topic]
    replies = pupil.step().replies
    after = classroom.standing(pupil.learner).mastery[topic]
    school.tutor.take_turn(school.tutor.receive(pupil.student, Message(id="m", text="ta")), Move(intent="thanks"), 0.42)
    _, answer, thanks = transcript(instructor, pupil)["turns"]
    assert [reply["text"] for reply in answer["replies"]] == [reply.text for reply in replies]
    assert (answer["meaning"], answer["verdicts"]) == ("An answer", ["Correct"])
    title = classroom.course.topics[topic].title
    assert answer["mastery"] == [{"topic": title, "before": round(before, 3), "after": round(after, 3)}]
    assert (thanks["mastery"], thanks["flags"]) == ([], ["low_confidence"])
    assert "42% sure" in instructor.visit(f"{PAGE}/{pupil.id}").text


def test_the_policys_choice_stands_beside_its_alternatives_and_a_ladder_is_named(school, instructor, monkeypatch):
    monkeypatch.setattr("tutor_core.lesson.handlers.is_taken_by_study", lambda *_: False)
    usual, climber = school.pupil(), school.pupil()
    part = Participation(study="s", treatment=Treatment(policy="ladder", uses_style=False))
    for pupil in (usual, climber):
        pupil.do("greet")
    school.tutor.interject(climber.student, "study", lambda turn: turn.record(ParticipationChanged(now=part)))
    for pupil, policy in ((usual, "mdp"), (climber, "ladder")):
        for _ in range(6):
            pupil.step(right=False)
        choices = [choice for turn in transcript(instructor, pupil, start=3)["turns"] for choice in turn["choices"]]
        assert {choice["policy"] for choice in choices} == {policy}
        for choice in choices:
            chosen = [each["is_chosen"] for each in choice["alternatives"]]
            assert sum(chosen) == 1 < len(chosen)
            assert chosen[0] or policy == "ladder"


def test_style_is_as_it_stood_at_each_turn_on_any_page(school, instructor):
    pupil = school.pupil()
    pupil.do("greet")
    offer = pupil.do("recommend")
    button = next(name for name, move in offer.moves.items() if move.material)
    take_turn(school.tutor, pupil.student, Message(id="pick", button=button), "")
    pupil.do("thanks")
    styles = [turn["style"] for turn in transcript(instructor, pupil)["turns"]]
    assert styles[0].startswith("Not known yet")
    expected = reasons.style(pupil.learner, pupil.tutor.classrooms[pupil.student.course_id].fit.style)
    assert styles[3] == transcript(instructor, pupil, start=4)["turns"][0]["style"] == expected
    assert "%" in styles[3]


def test_a_long_conversation_is_paged_and_opens_at_any_turn(school, instructor):
    pupil, total = school.pupil(), 2 * TURNS_A_PAGE + 5
    for number in range(1, total + 1):
        pupil.do("thanks", f"message {number}")
    page, seen = transcript(instructor, pupil, start=1), []
    assert (page["earlier"], page["next_said"]["text"]) == (None, f"message {TURNS_A_PAGE + 1}")
    while page["later"]:
        seen += numbers(page)
        page = transcript(instructor, pupil, start=page["later"])
    assert seen + numbers(page) == list(range(1, total + 1))
    for where in ({}, {"turn": 10**12}):
        assert numbers(transcript(instructor, pupil, **where)) == list(range(total - TURNS_A_PAGE + 1, total + 1))
    for turn in (1, TURNS_A_PAGE, total):
        assert f'opened" id="turn-{turn}"' in instructor.visit(f"{PAGE}/{pupil.id}", turn=turn).text


def test_purged_turns_are_one_line(school, instructor):
    pupil = school.pupil()
    assert "has not opened the chat" in instructor.visit(f"{PAGE}/{pupil.id}").text
    pupil.do("greet")
    pupil.do("thanks")
    school.now += timedelta(days=3)
    pupil.do("thanks")
    set_retention_days(school.store, "statistics", 1)
    purge(school.store, school.now)
    assert numbers(transcript(instructor, pupil, turn=1)) == [3]
    assert 'id="turn-1">The words up to turn 2 were removed' in instructor.visit(f"{PAGE}/{pupil.id}", turn=1).text


def test_markup_stays_text(school, instructor):
    markup = """"'><script>alert(1)</script>"""
    pupil = school.pupil(markup)
    pupil.do("human", markup)
    for path in (PAGE, f"{PAGE}?search={markup}", f"{PAGE}/{pupil.id}"):
        page = instructor.get(path).raise_for_status().text
        assert ("<script>alert" in page, "&lt;script&gt;alert" in page) == (False, True)


def test_every_intent_has_plain_words():
    for intent in HANDLERS.keys() - {"thanks", "goodbye"}:
        assert reasons.meaning(TurnRecord.model_construct(intent=intent)).lower() != intent.replace("_", " ")
