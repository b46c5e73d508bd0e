"""A database that dies, freezes or refuses, and comes back."""

import signal
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest
from sqlalchemy import insert, select, text
from sqlalchemy.exc import IntegrityError

from bot.gateway.pulse import Pulse
from tests.console.school import School
from tests.live_server import wait_until
from tests.storage.conftest import at_once
from tutor_core.storage import tables
from tutor_core.storage.database import open_database
from tutor_core.storage.failures import DatabaseUnavailable
from tutor_core.storage.locks import hold
from tutor_core.storage.store import Store


@pytest.fixture
def school(own_cluster, tmp_path, small, quick_hashes):
    return School(tmp_path, [small], own_cluster.new_database() + "?connect_timeout=1")


@pytest.mark.parametrize("mishap", ["killed", "frozen"])
def test_every_door_says_503_until_the_database_is_back(school, own_cluster, mishap, caplog):
    pupil, instructor, pulse = school.pupil(), school.instructor(), Pulse(school.store)
    pupil.do("greet")

    def send():
        return school.stranger().post("/api/v1/messages", json={"id": "1", "text": "4"}, headers=pupil.headers)

    with pulse.beating():
        own_cluster.kill() if mishap == "killed" else own_cluster.send(signal.SIGSTOP)
        try:
            wait_until(lambda: not pulse.is_up, 30, "the outage to be noticed")
            for answer in at_once(send, lambda: instructor.get("/console/courses/small")):
                assert (answer.status_code, answer.headers["retry-after"]) == (503, "3")
                assert "database" in answer.text
        finally:
            own_cluster.start() if mishap == "killed" else own_cluster.send(signal.SIGCONT)
        wait_until(lambda: pulse.is_up, 30, "the recovery")
    assert send().status_code == instructor.get("/console/courses/small").status_code == 200
    assert [record.message for record in caplog.records if record.exc_info] == []


def test_a_restart_between_two_messages_goes_unnoticed(school, own_cluster):
    pupil = school.pupil()
    pupil.do("greet")
    own_cluster.kill()
    own_cluster.start()
    assert pupil.step().number == 2


def test_a_connection_lost_within_a_turn_leaves_nothing(postgres_url, small, tmp_path):
    school = School(tmp_path, [small], postgres_url)
    pupil = school.pupil()

    def cut_off(connection, _):
        connection.execute(text("SELECT pg_terminate_backend(pg_backend_pid())"))

    with pytest.raises(DatabaseUnavailable):
        school.tutor.interject(pupil.student, "instructor", lambda turn: turn.say("notice", "Hello."), cut_off)
    assert pupil.do("greet").number == 1


def test_a_deadlock_or_a_read_only_database_is_worth_another_try(postgres_url):
    store, holding = Store(open_database(postgres_url)), set()

    def lock(first, second):
        with store.transaction() as connection:
            hold(connection, first)
            holding.add(first)
            wait_until(lambda: second in holding, 30, "the other")
            hold(connection, second)

    outcomes = at_once(lambda: lock("a", "b"), lambda: lock("b", "a"))
    assert {type(outcome) for outcome in outcomes} == {DatabaseUnavailable, type(None)}
    standby = Store(open_database(f"{postgres_url}?options=-c%20default_transaction_read_only%3Don"))
    for attempt in (standby.check, lambda: standby.access_key("course", datetime.now(UTC))):
        with pytest.raises(DatabaseUnavailable):
            attempt()


def test_a_broken_constraint_is_an_integrity_error_that_quotes_nobody(database_url):
    store = Store(open_database(database_url))
    row = {"id": "1", "course_id": "none", "name": "Telltale", "joined_at": datetime.now(UTC)}
    for broken in (row, row | {"joined_at": None}):
        with pytest.raises(IntegrityError) as refusal, store.transaction() as connection:
            connection.execute(insert(tables.students), broken)
        assert "Telltale" not in str(refusal.value)


def test_a_statement_takes_one_round_trip(postgres_url):
    with open_database(postgres_url).connect() as connection:
        connection.execute(select(1))
        driver, flushes = connection.connection.driver_connection, []
        wire = driver._sock
        driver._sock = SimpleNamespace(read=wire.read, write=wire.write, flush=lambda: flushes.append(wire.flush()))
        assert connection.scalar(text("SELECT 1 + :more"), {"more": 2}) == 3
        assert len(flushes) == 1
