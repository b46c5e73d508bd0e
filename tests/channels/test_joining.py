"""Getting into a course from a chat app, being in several, and linking."""

import re
from datetime import timedelta

import pytest

from bot.channels.talk import codes
from tests.channels.telegram import USERNAME
from tutor_core.privacy.records import erase_student, export_student
from tutor_core.roster.class_list import read_class_list
from tutor_core.roster.links import revoke_link
from tutor_core.roster.members import enrol, members_of
from tutor_core.roster.passes import one_time_code, renew_personal_pass
from tutor_core.storage.tables import students
from tutor_core.storage.tables.chat_apps import chat_accounts, chat_arrivals, chat_outbox


def code_in(text):
    return re.search(r"[A-Z2-9]{4}-[A-Z2-9]{4}-[A-Z2-9]{4}", text)[0]


def test_a_class_link_makes_one_student_until_it_is_revoked(new_campus, app):
    campus = new_campus(app)
    campus.serve()
    person, code = campus.person("Ann <b>&*Lee*"), campus.tutor.join_code("choices")
    assert "send me the class link" in person.say("hello there")
    assert "wrong, used or out of date" in person.enter("0123456789abcdef")
    joined = person.say(f"Here it is: http://tutor.example.edu/chat/choices?code={code}")
    assert "You've joined All about choices as Ann <b>&*Lee*." in joined
    assert "instructor can read this chat" in joined
    assert "Hello again" in person.enter(code)
    assert [member.name for member in members_of(campus.store, "choices")] == ["Ann <b>&*Lee*"]
    assert {turn.channel for turn in campus.turns(person)} == {app}
    with campus.store.transaction() as connection:
        revoke_link(connection, "choices", code)
    assert "wrong, used or out of date" in campus.person().enter(code)
    assert "whole link" in campus.person().say("http://tutor.example.edu/chat/choices")
    assert "Correct" in person.press("A. alpha")
    assert campus.count(students) == 1


def test_a_code_is_found_among_other_words(new_campus):
    campus = new_campus("slack")
    campus.serve()
    person = campus.person()
    assert "You've joined" in person.say(f"the code is {campus.tutor.join_code('choices')}, thanks")
    for typed in ("link {}", "my code is {}!"):
        code = one_time_code(campus.store, campus.pupil(typed).student, campus.now)
        assert f"carries on as {typed}" in person.say(typed.format(code))


@pytest.mark.parametrize(
    ("typed", "is_tried"),
    [
        ("n7hs 4rrh 4p9w", True),
        ("use NAHS-ARRH-APBW", True),
        ("what they mean", False),
        ("2345 3456 4567", False),
        ("the mean-test-case", False),
        ("it is 2345-3456-4567 or 3141592653589793", False),
        ("0.3333333333333e16", False),
    ],
)
def test_words_and_numbers_are_not_taken_for_a_code(typed, is_tried):
    code = codes.code_in(typed)
    assert bool(code and code.is_likely) == is_tried


def test_an_open_server_needs_no_code(new_campus, app, small_courses):
    campus = new_campus(app)
    campus.site.is_open = True
    campus.serve()
    first = campus.person()
    assert "You've joined All about choices" in first.say("greetings there")
    assert [turn.text for turn in campus.turns(first)] == ["Start"]
    campus.tutor.teach(small_courses["numbers"])
    second = campus.person()
    assert "Which course?" in second.say("hi")
    assert "What is twice" in second.press("Join All about numbers")


def test_a_personal_link_is_the_listed_student_until_it_is_replaced(new_campus, app):
    campus = new_campus(app)
    campus.serve()
    enrol(campus.store, "choices", read_class_list("name\nListed Name\n"), campus.now)
    (member,) = members_of(campus.store, "choices")
    person = campus.person("Nickname")
    assert "carries on as Listed Name" in person.say(
        f"https://tutor.example.edu/chat/choices#pass={member.personal_pass}"
    )
    renewed = renew_personal_pass(campus.store, campus.as_pupil(person).student)
    assert "doesn't work any more" in person.press("A. alpha")
    assert "send me the class link" in person.say("A")
    assert "Hello again" in person.enter(renewed)
    assert campus.count(students) == 1


@pytest.mark.both_databases
def test_one_history_goes_from_the_web_to_each_app_and_back(new_campus):
    campus = new_campus("slack telegram")
    campus.serve()
    pupil, in_slack, in_telegram = campus.pupil("Web name"), campus.person(app="slack"), campus.joined(app="telegram")
    pupil.do("greet")
    code = one_time_code(campus.store, pupil.student, campus.now)
    assert "carries on as Web name" in in_slack.say(code.lower().replace("-", " "))
    assert "wrong, used or out of date" in campus.person(app="slack").say(code)
    in_slack.press("A. alpha")

    given = in_slack.command("link")
    assert in_slack.new[0].links == [f"https://t.me/{USERNAME}?start={code_in(given)}"]
    assert "separate record" not in in_telegram.enter(code_in(given))
    in_telegram.press("A. alpha")
    assert campus.count(students) == 1, "the student who had only opened the class link is gone"

    signed_in = campus.stranger().post(
        "/api/v1/courses/choices/passes", json={"code": code_in(in_telegram.command("link"))}
    )
    history = campus.stranger().get(
        "/api/v1/messages", headers={"Authorization": f"Bearer {signed_in.json()['token']}"}
    )
    assert [message["text"] for message in history.json()["messages"]] == ["greet", *["Start", "A. alpha"] * 2]
    assert in_slack.read() == ""


def test_linking_keeps_what_the_chat_had_done_before(new_campus, app):
    campus = new_campus(app)
    campus.serve()
    person, pupil = campus.joined(name="In the app"), campus.pupil("On the web")
    person.press("A. alpha")
    earlier = campus.as_pupil(person)
    assert "separate record (2 messages)" in person.say(one_time_code(campus.store, pupil.student, campus.now))
    assert campus.as_pupil(person).id == pupil.id
    person.command("courses")
    assert "Hello again" in person.press("2 messages as In the app")
    assert campus.as_pupil(person).id == earlier.id


def test_a_new_account_takes_over_and_the_old_one_is_told(new_campus):
    campus = new_campus("slack")
    campus.serve()
    old, new = campus.joined(), campus.person()
    new.say(code_in(old.command("link")))
    assert "has moved to another Slack account" in old.read()
    assert (campus.seats(old), len(campus.seats(new))) == ([], 1)


def test_wrong_codes_are_limited_and_codes_expire(new_campus):
    campus = new_campus("slack")
    campus.serve()
    person, pupil = campus.joined(), campus.pupil("Someone else")
    stale = one_time_code(campus.store, pupil.student, campus.now)
    campus.now += timedelta(minutes=16)
    for guess in (stale, *["ABCD-EFGH-2345"] * 3):
        assert "wrong, used or out of date" in person.say(guess)
    person.say("abcdefgh2345")
    assert campus.turns(person)[-1].text == "abcdefgh2345", "it may have been an answer"
    campus.now += timedelta(minutes=5)
    right = one_time_code(campus.store, pupil.student, campus.now)
    assert "too many wrong codes" in person.say(right)
    campus.now += timedelta(minutes=11)
    assert "carries on as Someone else" in person.say(right)


def test_an_account_switches_between_its_courses(new_campus, app):
    campus = new_campus(app, "choices", "numbers")
    campus.serve()
    person = campus.joined("choices")
    assert "What is twice" in person.enter(campus.tutor.join_code("numbers"))
    answered = person.press("A. alpha")
    assert ("You're now in All about choices" in answered, "Correct" in answered) == (True, True)
    person.command("courses")
    assert "What is twice" in person.press("All about numbers")

    erase_student(campus.store, campus.as_pupil(person).student)
    assert "Which course?" in person.say("B"), "an answer for one course is never marked in another"
    person.press("All about choices")
    campus.tutor.stop_teaching("choices")
    assert "isn't being taught" in person.say("A")
    assert "isn't being taught" in person.press("A. alpha")


@pytest.mark.both_databases
def test_unlinking_asks_first_and_keeps_the_progress(new_campus):
    campus = new_campus("slack")
    campus.serve()
    person = campus.joined()
    student = campus.as_pupil(person).student
    assert [row["account"] for row in export_student(campus.store, student)["chat_accounts"]] == [person.account]
    assert "your only way in" in person.command("unlink")
    code = code_in(person.press("Get a code first"))
    assert "no longer connected" in person.press("Disconnect")
    assert [campus.count(table) for table in (students, chat_accounts, chat_arrivals, chat_outbox)] == [1, 0, 0, 0]
    assert "Hello again" in person.say(code)


def test_the_console_shows_the_ways_in_and_the_channel(new_campus):
    campus = new_campus("slack telegram")
    notices = campus.serve().notices
    instructor, code = campus.instructor(), campus.tutor.join_code("choices")
    page = instructor.visit("/console/courses/choices/students").text
    for way in (f"https://t.me/{USERNAME}?start={code}", f"/tutor join {code}", "https://class.slack.com/team/U0TUTOR"):
        assert way in page
    assert f"?start={code}" in notices[1]
    assert "You've joined" in campus.person("In Slack").command("join", code, channel="C1")
    campus.joined(name="In Telegram", app="telegram")
    found = instructor.data("courses/choices/conversations", channel="telegram")
    assert ([row["name"] for row in found["listing"]["rows"]], found["channels"]["slack"]) == (["In Telegram"], "Slack")
    instructor.submit("/console/courses/choices/students/class-list", names="Listed Name")
    link = instructor.get("/console/courses/choices/students/personal-links.csv").text.strip().rpartition(",")[2]
    assert "as Listed Name" in campus.person(app="telegram").enter(link.removeprefix(f"https://t.me/{USERNAME}?start="))
