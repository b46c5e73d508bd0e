from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sqlalchemy import delete, text, update

from tests.console.school import take_turn
from tests.console.test_privacy import on_disk
from tutor_core.conversations.finding import ROWS_A_PAGE
from tutor_core.conversations.words import highlighted, phrases_of
from tutor_core.course.lineage import Ids
from tutor_core.privacy.records import erase_student
from tutor_core.privacy.retention import purge, set_retention_days
from tutor_core.projections.messages import project_message
from tutor_core.storage import tables
from tutor_core.tutor import Message, Tutor

LIST = "courses/statistics/conversations"
# A search, and the messages that it finds with each match in brackets.
SEARCHES = {
    "mean": ["The [MEAN] is 50%", "what [means] this?"],
    "is  the": ["[The] MEAN [is] 50%"],
    '"the mean"': ["[The] [MEAN] is 50%"],
    "%": ["The MEAN is 50[%]"],
    "50%": ["The MEAN is [50%]"],
    "5": [],
    "_": [],
    "*": ["2[*]x NEAR(y)"],
    "m*": [],
    "NEAR(": ["2*x [NEAR(]y)"],
    "mean OR x": [],
    "words:mean": [],
    '"': ['don\u2019t say ["]no'],
    "don't": ['[don\u2019t] say "no'],
    "ecart strasse": ["[E\u0301cart] [Straße]"],
    "écart": ["[E\u0301cart] Straße"],
    "平均": ["什么是[平均]值"],
    "均平": [],
    "СРЕДН": ["это [среднее]"],
    "माध्य": ["[माध्य] क्या है"],
    "متوسط": ["ما هو [متوسط]"],
    "😀": ["ok[😀]"],
    "\x00": [],
    "\u0301": [],
}


def found(instructor, **filters):
    return instructor.data(LIST, **filters)["listing"]["rows"]


def texts(instructor, **filters):
    return ["".join(row["pieces"]) for row in found(instructor, **filters)]


def bracketed(pieces):
    return "".join(f"[{piece}]" if place % 2 else piece for place, piece in enumerate(pieces))


@pytest.mark.both_databases
def test_any_search_is_only_text_with_or_without_the_index(school, instructor, monkeypatch):
    monkeypatch.setattr("tutor_core.conversations.finding.RECENT_MESSAGES", 3)
    pupil = school.pupil()
    for message in {each.replace("[", "").replace("]", "") for hits in SEARCHES.values() for each in hits}:
        pupil.do("thanks", message)
    for search, expected in SEARCHES.items():
        for narrowed in ({}, {"student": pupil.id}):
            rows = found(instructor, search=search, **narrowed)
            assert sorted(bracketed(row["pieces"]) for row in rows) == expected, (search, narrowed)


@pytest.mark.both_databases
def test_the_index_takes_long_words_and_its_own_syntax_as_text(school, instructor, monkeypatch):
    monkeypatch.setattr("tutor_core.conversations.finding.RECENT_MESSAGES", 0)
    pupil, long = school.pupil(), "pneumono" * 6
    for message in (f"{long}a", f"{long}b", "a\\b it's c:* & !d", "other"):
        pupil.do("thanks", message)
    assert [texts(instructor, search=each) for each in (f"{long}a", long)] == [[f"{long}a"], [f"{long}b", f"{long}a"]]
    for search in ("a\\b", "it's", "c:*", "& !d"):
        assert texts(instructor, search=search) == ["a\\b it's c:* & !d"]


AWKWARD = st.sampled_from('aAb1 "%ßﬁ½İé\u0301\u200b\x00平한😀')


@given(st.lists(AWKWARD, max_size=20).map("".join), st.lists(AWKWARD, max_size=4).map("".join))
def test_highlighting_keeps_the_text(message, search):
    for wanted in (search, message):
        assert "".join(highlighted(message, phrases_of(wanted))) == message


def test_a_long_message_is_shown_around_its_match(school, instructor):
    school.pupil().do("thanks", "before " * 100 + "needle" + " after" * 100)
    [[before, match, after]] = [row["pieces"] for row in found(instructor, search="needle")]
    assert (before[0], match, after[-1], len(before + after) < 300) == ("…", "needle", "…", True)


def test_students_are_listed_by_their_own_latest_message_without_previews(school, instructor):
    assert "No conversations yet" in instructor.visit(f"/console/{LIST}").text
    early, late, _ = map(school.pupil, ("Early", "Late", "Silent"))
    preview = school.store.add_student("statistics", "Preview", "preview", school.now, is_preview=True)
    early.do("thanks", "first")
    late.do("thanks", "second")
    take_turn(school.tutor, preview, Message(id="1", text="first"), "thanks")
    school.tutor.interject(early.student, "instructor", lambda turn: turn.say("notice", "Hello."))
    assert [row["name"] for row in found(instructor)] == ["Late", "Early"]
    assert [row["name"] for row in found(instructor, search="first")] == ["Early"]
    assert [(row["name"], row["turn"]) for row in found(instructor, channel="console")] == [("Early", 2)]


@pytest.mark.both_databases
def test_filters_narrow_together(school, instructor, monkeypatch):
    monkeypatch.setattr("tutor_core.conversations.finding.FEW_MESSAGES", 0)
    one, other = school.pupil(), school.pupil()
    one.do("nlu_fallback", "before any topic")
    one.do("next", "go on")
    topic = one.learner.lesson.topic
    one.do("nlu_fallback", "in a topic")
    other.do("report", "a bad question")
    take_turn(school.tutor, other.student, Message(id="1", text="at a terminal", channel="terminal"), "nlu_fallback")
    assert texts(instructor, flag="nlu_fallback") == ["at a terminal", "in a topic", "before any topic"]
    assert texts(instructor, flag="nlu_fallback", student=one.id, search="any") == ["before any topic"]
    assert texts(instructor, flag="nlu_fallback", topic=topic, channel="web", since="", until="") == ["in a topic"]
    assert (
        texts(instructor, channel="terminal") == texts(instructor, channel="terminal", search="a") == ["at a terminal"]
    )
    assert texts(instructor, flag="report") == ["a bad question"]
    classroom = school.tutor.classrooms["statistics"]
    classroom.lineage = classroom.lineage.but(topics=Ids(renamed={topic: "renamed"}))
    assert texts(instructor, topic="renamed", student=one.id) == ["in a topic", "go on"]


@pytest.mark.both_databases
def test_a_date_is_the_instructors_own_day(school):
    pupil = school.pupil()
    # In New York the clocks go back on 1 November, which lasts 25 hours.
    for day, hour, minute in ((1, 3, 59), (1, 4, 0), (2, 4, 59), (2, 5, 0)):
        school.now = datetime(2026, 11, day, hour, minute, tzinfo=UTC)
        pupil.do("thanks", f"at {day} {hour}")
    instructor = school.instructor()
    for search in ("", "at"):
        day = {"since": "2026-11-01", "until": "2026-11-01", "search": search}
        assert texts(instructor, **day, zone="America/New_York") == ["at 2 4", "at 1 4"]
        assert texts(instructor, **day) == ["at 1 4", "at 1 3"]
    # Chromium still reports this zone by its earlier name.
    assert len(found(instructor, since="0001-01-01", until="9999-12-31", zone="Asia/Calcutta")) == 4


def test_bad_filters_are_refused_with_their_cause(instructor):
    for filters, cause in (
        ({"since": "soon"}, "since"),
        ({"since": "2026-01-01", "zone": "Mars/Olympus"}, "time zone"),
        ({"since": "2026-01-01", "zone": "Europe"}, "time zone"),
        ({"flag": "red"}, "no such flag"),
        ({"search": "x" * 201}, "200 characters"),
        ({"before": 2**63}, "before"),
    ):
        answer = instructor.visit(f"/console/{LIST}", **filters)
        assert (answer.status_code, cause in answer.text) == (422, True), filters


@pytest.mark.parametrize("filters", [{}, {"search": "word"}, {"channel": "web", "until": "2027-01-01"}])
def test_pages_miss_and_repeat_nothing_while_messages_arrive(school, instructor, filters):
    names = [str(number) for number in range(ROWS_A_PAGE + 2)]
    for name in names:
        school.pupil(name).do("thanks", "word")
    first = instructor.data(LIST, **filters)["listing"]
    assert f"before={first['older']}" in instructor.visit(f"/console/{LIST}", **filters).text
    school.pupil("Newcomer").do("thanks", "word")
    second = instructor.data(LIST, **filters, before=first["older"])["listing"]
    assert ([row["name"] for row in first["rows"] + second["rows"]], second["older"]) == (names[::-1], None)


def test_turns_from_before_the_console_are_found_in_the_order_of_time(school, instructor, statistics, monkeypatch):
    pupils = [school.pupil(), school.pupil()]
    for number in range(4):
        school.now += timedelta(milliseconds=1)
        pupils[number % 2].do("thanks", f"word {number}")
    with school.store.transaction() as connection:
        connection.execute(delete(tables.messages))
        connection.execute(update(tables.snapshots).values(is_projected=False))
    monkeypatch.setattr("tutor_core.projections.registry.PROJECTIONS", (project_message,))
    Tutor(school.store, [statistics])
    assert texts(instructor, search="word") == ["word 3", "word 2", "word 1", "word 0"]


@pytest.mark.parametrize("by", ["erasing", "retention"])
@pytest.mark.sqlite_only
def test_removed_words_leave_an_index_that_has_been_merged(school, instructor, by):
    leaver, stayer = school.pupil(), school.pupil()
    leaver.do("thanks", "shared zyzzyvas")
    school.now += timedelta(days=5)
    for number in range(20):
        stayer.do("thanks", f"shared {number}")
    school.store.scrub()
    with school.store.reading() as connection:
        assert b"zyzzyvas" in b"".join(connection.scalars(text("SELECT block FROM message_search_data")))
    if by == "erasing":
        erase_student(school.store, leaver.student)
    else:
        set_retention_days(school.store, "statistics", 1)
        purge(school.store, school.now)
    assert b"zyzzyvas" not in on_disk(school)
    assert (found(instructor, search="zyzzyvas"), len(found(instructor, search="shared"))) == ([], 20)
