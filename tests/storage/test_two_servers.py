"""What is done on one server holds on the other, and what both do at once happens once."""

import asyncio
from datetime import timedelta
from functools import partial

import pytest
from sqlalchemy import func, select

from bot.gateway.in_step import keeping_in_step
from tests.console.school import PASSWORD, Pupil
from tests.console.test_signing_in import sign_in
from tests.console.test_uploads import TOPIC, as_zip, upload
from tests.live_server import wait_until
from tests.storage.conftest import at_once
from tutor_core.corrections import listing
from tutor_core.corrections.making import overriding, retiring
from tutor_core.corrections.settling import settle
from tutor_core.importers import ImportRefused
from tutor_core.inbox.guidance import StoredGuidance
from tutor_core.inbox.items import Inbox
from tutor_core.instructors import AccountRefused
from tutor_core.learner.events import Flagged
from tutor_core.learner.replay import replay
from tutor_core.lesson.moves import Move
from tutor_core.privacy.records import erase_student
from tutor_core.privacy.retention import purge, set_retention_days
from tutor_core.setbacks import TryAgain
from tutor_core.storage import tables
from tutor_core.storage.database import open_database
from tutor_core.storage.store import Store, TurnConflict
from tutor_core.studies.design import MIN_QUESTIONS, StudyRefused, designed
from tutor_core.tutor import CourseChanging, Message, Tutor


def count(school, table):
    with school.store.reading() as connection:
        return connection.scalar(select(func.count()).select_from(table))


def failures(outcomes):
    return [type(outcome) for outcome in outcomes if isinstance(outcome, Exception)]


def on(school, pupil):
    return Pupil(school.tutor, pupil.student, pupil.token)


def at_a_question(school):
    pupil = school.pupil()
    pupil.do("greet")
    while not pupil.learner.question:
        pupil.step()
    return pupil


def test_servers_may_start_together_on_an_empty_database(new_postgres_database, small):
    url = new_postgres_database(empty=True)
    tutors = at_once(*[lambda: Tutor(Store(open_database(url)), [small])] * 4)
    assert len({(tutor.classrooms["small"].access_key, tutor.join_code("small")) for tutor in tutors}) == 1
    assert len(set(at_once(*(partial(tutor.local_student, "small", "Terminal") for tutor in tutors)))) == 1


def test_of_rival_turns_one_commits(servers):
    pupil = servers[0].pupil()
    for ids in (["same"] * 4, list("abcd")):
        tutors = [school.tutor for school in servers * 2]
        arrivals = [
            tutor.receive(pupil.student, Message(id=i, text="hi")) for tutor, i in zip(tutors, ids, strict=True)
        ]
        jobs = (
            partial(tutor.take_turn, each, Move(intent="greet")) for tutor, each in zip(tutors, arrivals, strict=True)
        )
        assert failures(at_once(*jobs)) == [TurnConflict] * 3
    assert servers[1].store.snapshot(pupil.student) == (2, replay(servers[0].store.event_log(pupil.student)))


def test_students_in_the_same_microsecond_share_a_group_but_no_id(servers):
    pupils = [school.pupil() for school in servers * 4]

    def ask(turn):
        turn.record(Flagged(reason="no_answer", text="When is the exam?", topic=None, question=None))

    assert failures(at_once(*(partial(pupil.tutor.interject, pupil.student, "test", ask) for pupil in pupils))) == []
    assert count(servers[0], tables.messages) == 8
    assert [group.size for group in Inbox(servers[0].store, "small").groups()] == [8]


def test_a_student_who_is_erased_during_a_turn_stays_erased(servers):
    one, other = servers
    pupil = one.pupil()
    arrival = one.tutor.receive(pupil.student, Message(id="1", text="hi"))
    erase_student(other.store, pupil.student)
    with pytest.raises(TryAgain, match="removed"):
        one.tutor.take_turn(arrival, Move(intent="greet"))
    assert count(one, tables.turns) == 0


def test_a_correction_holds_even_for_a_turn_that_is_under_way(servers):
    one, other = servers
    pupil, classroom = at_a_question(other), one.tutor.classrooms["small"]
    arrival = other.tutor.receive(pupil.student, Message(id="late", text="987"))
    retirement = retiring(one.tutor.rulebook.rulings(classroom), classroom.course.questions["twice"])
    number = one.tutor.rulebook.add(classroom, retirement, "Instructor", one.now)
    replies = other.tutor.take_turn(arrival, Move(intent="answer", text="987")).record.replies
    assert [reply.verdict for reply in replies if reply.verdict] == []
    one.tutor.rulebook.undo(classroom, number, "Instructor", one.now)
    assert not other.tutor.rulebook.rulings(other.tutor.classrooms["small"]).retired


def test_two_servers_recount_each_student_once(servers):
    one, classroom = servers[0], servers[0].tutor.classrooms["small"]
    pupils = [at_a_question(one) for _ in range(5)]
    for pupil in pupils:
        wrong = overriding(one.store, pupil.id, pupil.step(right=False).number, "correct")
        one.tutor.rulebook.add(classroom, wrong, "Instructor", one.now)
    assert failures(at_once(*(partial(settle, school.tutor) for school in servers))) == []
    assert [(each.moved, each.waiting) for each in listing.listed(one.store, classroom)] == [(1, 0)] * 5
    for pupil in pupils:
        assert [turn.intent for turn, _ in one.store.turns_with_events(pupil.student)].count("correction") == 1
        assert pupil.learner == replay(one.store.event_log(pupil.student))


def test_one_study_runs_on_both_and_never_goes_back(servers, small):
    registers = [school.tutor.studies for school in servers]
    assert [register.running("small") for register in registers] == [None, None]
    studies = [designed(small, "Study", ("both", "ladder"), list(small.topics), MIN_QUESTIONS, seed) for seed in (1, 2)]
    starts = (
        partial(each.start, "small", study, servers[0].now) for each, study in zip(registers, studies, strict=True)
    )
    assert failures(at_once(*starts)) == [StudyRefused]
    (study,) = {register.running("small").id: register.running("small") for register in registers}.values()
    registers[0].move_on("small", study, "closed")
    with pytest.raises(StudyRefused):
        registers[1].move_on("small", study, "post_test")
    assert registers[1].running("small") is None


def test_a_purge_by_both_is_not_undone_by_a_turn_under_way(servers):
    one, other = servers
    pupil = at_a_question(one)
    pupil.do("answer", "987654")
    arrival = one.tutor.receive(pupil.student, Message(id="late", text="thanks"))
    set_retention_days(one.store, "small", 1)
    assert failures(at_once(*(partial(purge, each.store, one.now + timedelta(days=2)) for each in servers))) == []
    with pytest.raises(TurnConflict):
        one.tutor.take_turn(arrival, Move(intent="thanks"))
    on(other, pupil).do("thanks")
    assert "987654" not in pupil.learner.model_dump_json()
    assert pupil.learner == replay(one.store.event_log(pupil.student))


def test_instructors_who_act_at_once_do_not_collide(servers):
    firsts = (
        partial(each.site.accounts.add, f"No. {n}", PASSWORD, only_if_first=True) for n, each in enumerate(servers)
    )
    assert failures(at_once(*firsts)) == [AccountRefused]
    (instructor,) = servers[0].site.accounts.everyone()
    assert failures(at_once(*(partial(servers[0].site.accounts.add_course, instructor, name) for name in "abcd"))) == []
    assert servers[1].site.accounts.everyone()[0].courses == tuple("abcd")
    pointers = (partial(StoredGuidance(each.store, "small").set_pointer_to_help, "Ring us.") for each in servers * 3)
    assert failures(at_once(*pointers)) == []


def test_guesses_at_a_password_count_on_all_servers_together(servers):
    servers[0].instructor()
    guesses = at_once(*(partial(sign_in, school, password="wrong") for school in servers * 4))
    assert sorted(page.status_code for _, page in guesses) == [401] * 5 + [429] * 3
    servers[1].now += timedelta(hours=1)
    purge(servers[1].store, servers[1].now)
    assert count(servers[1], tables.lapsing) == 0
    assert sign_in(servers[1])[1].status_code == 200


def test_a_set_up_link_works_on_every_server_while_its_own_runs(servers):
    one, other = servers

    async def while_running():
        async with keeping_in_step(one.site):
            return other.stranger().get(one.site.entrance).status_code

    assert other.stranger().get(one.site.entrance).status_code == 403
    assert asyncio.run(while_running()) == 200
    other.now += timedelta(minutes=2)
    assert other.stranger().get(one.site.entrance).status_code == 403


def test_an_uploaded_course_is_added_updated_and_removed_everywhere(servers):
    one, other = servers
    instructor = one.instructor()

    def version(title):
        return as_zip({"course.yml": f"title: {title}", "topics/a.md": TOPIC, "media/big.txt": title * 400_000})

    def title_on_the_other(course):
        classroom = other.tutor.classrooms.get(course)
        return classroom and classroom.course.header.title

    course = upload(instructor, version("First")).json()["course"]
    settings, pupil = f"courses/{course}/settings", one.pupil(course=course)
    with pytest.raises(CourseChanging):
        on(other, pupil).do("greet")

    async def story():
        async with keeping_in_step(other.site):
            assert on(other, pupil).do("greet").replies
            upload(instructor, version("Second"), f"{settings}/upload", overwrite="yes").raise_for_status()
            wait_until(lambda: title_on_the_other(course) == "Second", 60, "the update")
            assert (other.site.uploads.folder(course) / "media/big.txt").read_text() == "Second" * 400_000
            instructor.submit(f"/console/{settings}/delete").raise_for_status()
            wait_until(lambda: not title_on_the_other(course) and not any(other.site.home.uploads.iterdir()), 60, "it")

    asyncio.run(story())
    assert count(one, tables.course_archives) == 0


def test_an_update_that_would_undo_another_is_refused(servers, small):
    one, other = (school.site.uploads for school in servers)
    course = one.add(small.folder, servers[0].site.accounts.add("Instructor", PASSWORD), "Mine")
    earlier = other.folder(course)
    one.put(course, small.folder, one.folder(course))
    with pytest.raises(ImportRefused, match="meanwhile"):
        other.put(course, small.folder, earlier)
    assert other.folder(course).name == servers[0].tutor.classrooms[course].course.folder.name != earlier.name
