"""A lesson in each app: answers, buttons old and new, files, commands and the instructor."""

import io

import pytest
from PIL import Image

from tests.channels.stand_in import until
from tutor_core.inbox.replying import send_message


@pytest.fixture
def start(new_campus, app):
    def starting(course, public_url=None):
        campus = new_campus(app, course)
        campus.site.public_url = public_url
        campus.serve()
        return campus, campus.joined()

    return starting


def answers(campus, person):
    return [event for event in campus.store.event_log(campus.as_pupil(person).student) if event.kind == "answered"]


def test_old_and_repeated_buttons_say_so_and_are_not_marked(start):
    campus, person = start("choices")
    first, wrong = person.find("B. beta")
    goal = person.find("Set a goal")
    person.tap(first, wrong)
    person.tap(first, wrong)
    said = person.read()
    assert ("You chose: B. beta" in said, said.count("Incorrect"), "used that button already" in said) == (
        True,
        1,
        True,
    )
    person.tap(first, first.buttons["A. alpha"])
    assert "Correct" in person.read(), "its question is still open"
    turns = len(campus.turns(person))
    for data, refusal in (
        (first.buttons["C. gamma"], "belongs to an earlier question"),
        (goal[1], "belongs to an earlier message"),
        (wrong.rpartition(":")[0] + ":999.0", "doesn't work any more"),
        (wrong.rpartition(":")[0] + ":nonsense", "doesn't work any more"),
        ("/restart", "doesn't work any more"),
        (campus.joined().find("A. alpha")[1], "doesn't work any more"),
    ):
        person.tap(first, data)
        assert refusal in person.read()
    assert (len(campus.turns(person)), len(answers(campus, person))) == (turns, 2)
    assert "Which is it" in person.press("Back to the lesson")


@pytest.mark.both_databases
def test_what_was_sent_before_a_question_came_is_not_its_answer(start):
    campus, person = start("choices")
    campus.servers[0].pipeline.is_ready = False
    for text in ("A", "A", "B", "I want to kill myself", "what is the point of these letters"):
        person.send(text)
    until(campus.stand_in.is_idle)
    campus.servers[0].pipeline.is_ready = True
    assert person.read().count("before this question reached you") == 2
    assert [turn.text[:6] for turn in campus.turns(person)] == ["Start", "A", "I want", "what i"]


def test_a_reply_to_an_earlier_question_is_not_marked(start):
    campus, person = start("choices")
    first = person.chat[-1]
    assert "Incorrect" in person.reply(first, "B")
    assert "Correct" in person.reply(first, "A")
    assert "reply to an earlier question" in person.reply(first, "C")
    assert len(answers(campus, person)) == 2
    person.reply(first, "why was that the right one")
    assert campus.turns(person)[-1].text == "why was that the right one"


@pytest.mark.both_databases
def test_a_reply_to_the_instructors_message_goes_to_them(start):
    campus, person = start("choices")
    send_message(campus.tutor, campus.as_pupil(person).student, "Dr Lee", "Which room are you in?")
    assert person.read().count("Dr Lee") == 1
    theirs = person.chat[-1]
    for room in "BC":
        said = person.reply(theirs, room)
        assert ("sent that to your instructor" in said, "goes to your instructor" in said) == (True, False)
    person.press("Reply to my instructor")
    assert "sent that to your instructor" in person.reply(theirs, "D")
    assert answers(campus, person) == []
    assert "Correct" in person.say("A")


def test_several_options_are_ticked_and_then_submitted(start):
    campus, person = start("primes")
    first = person.chat[-1]
    assert "C. √(18/2)" in "".join(shown.text for shown in person.new)
    assert [len(shown.files) for shown in person.new][-1] == 1
    assert "Tick at least one" in person.submit("", first)
    assert "You chose: A, C" in person.submit("CA", first)
    assert "earlier question" in person.submit("B", first)
    assert [event.verdict for event in answers(campus, person)] == ["correct"]


def test_a_matching_question_goes_a_pair_at_a_time(start):
    _, person = start("pairs")
    for _ in range(2):
        person.press("Rome" if "“Italy”" in person.chat[-1].text else "Lima")
    assert "Correct" in person.press("Check my answer")


def test_only_what_was_typed_is_marked(start, app):
    campus, person = start("bounds")
    person.edit("x < 3")
    assert ("don't read edits" in person.read()) == (app == "telegram")
    person.send_attachment()
    assert "only read typed messages" in person.read()
    assert "too long" in person.say("9" * 4001)
    assert answers(campus, person) == []
    assert "Correct" in person.say("x < 3")
    person.say("link")
    assert campus.turns(person)[-1].text == "link", "with a question open, it may be the answer"


def test_pictures_formulas_and_videos_are_uploaded_in_their_place(start, app):
    campus, person = start("reading", "https://tutor.example.edu")
    files = [file for shown in person.new for file in shown.files]
    assert Image.open(io.BytesIO(files[0])).getpixel((20, 20)) == (255, 0, 0)
    assert (Image.open(io.BytesIO(files[1])).width, files[2][4:8]) == (720, b"ftyp")
    film = next(index for index, shown in enumerate(person.new) if files[2] in shown.files)
    assert "Last words" in person.new[film + 1].text
    assert person.new[film + 1].links[0].startswith("https://tutor.example.edu/read/")
    uploads = campus.stand_in.uploads if app == "telegram" else campus.stand_in.files
    before = len(uploads)
    assert [file for shown in campus.joined().new for file in shown.files] == files
    assert len(uploads) - before == (app == "slack"), "only Slack's video is uploaded for each student"


def test_commands_stand_in_for_the_topic_map(start):
    campus, person = start("reading")
    assert "unlink: Disconnect" in person.command("help")
    assert "1. Part00: 1 of 1 part read\n2. Part01: ready" in person.command("progress")
    person.press("Choose a topic")
    assert "(page 2 of 2)" in person.press("Later topics")
    assert "use this code" in person.say("Link")
    assert len(campus.turns(person)) == 1
    assert "Text 16." in person.press("17. Part16")
    assert "17. Part16: 1 of 1 part read" in person.command("topics", "2")


@pytest.mark.both_databases
def test_the_instructor_reaches_a_student_where_they_last_wrote(new_campus):
    campus = new_campus("slack telegram")
    campus.serve()
    in_slack, in_telegram = campus.joined(app="slack"), campus.person(app="telegram")
    pupil, words = campus.as_pupil(in_slack), "<!channel> 2 < 3 & *so* on_and_on $5 :100: @everyone"

    def heard():
        send_message(campus.tutor, pupil.student, "Dr <Who>", words)
        return [in_slack.read(), in_telegram.read()]

    said, elsewhere = heard()
    assert (words in said, "Dr <Who>, your instructor, writes" in said, elsewhere) == (True, True, "")
    in_telegram.enter(in_slack.command("link").split("code: ")[1][:14])
    elsewhere, said = heard()
    assert (words in said, "All about choices" in said, elsewhere) == (True, True, "")
    in_telegram.press("A. alpha")
    assert "goes to your instructor" in in_telegram.press("Reply to my instructor")
    pupil.do("thanks")
    assert heard() == ["", ""]


def test_a_correction_arrives_under_its_authors_name(start):
    campus, person = start("choices")
    assert "Correct" in person.press("A. alpha")
    path = f"/api/v1/instructor/courses/choices/corrections/answers/{campus.as_pupil(person).id}/2"
    campus.instructor("Dr Lee").submit(path, verdict="incorrect").raise_for_status()
    said = person.read()
    assert ("Your instructor has made a correction" in said, "Dr Lee" in said) == (True, True)
