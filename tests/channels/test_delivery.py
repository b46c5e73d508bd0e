"""Nothing is lost, doubled or reordered, whatever fails."""

import asyncio
import threading
from datetime import timedelta

import pytest
from aiohttp import web
from sqlalchemy import event, select

from bot.channels import intake, leasing
from bot.gateway.pipeline import TooFast, TryAgain
from tests.channels import slack, telegram
from tests.channels.stand_in import until
from tutor_core.chats.arrivals import MOST_WAITING, Incoming, keep
from tutor_core.chats.chat import Chat
from tutor_core.inbox.replying import send_message
from tutor_core.privacy.records import erase_student, export_student
from tutor_core.privacy.retention import purge, set_retention_days
from tutor_core.storage.failures import DatabaseUnavailable
from tutor_core.storage.tables.chat_apps import chat_accounts, chat_arrivals, chat_leases, chat_marks, chat_outbox

SEND = {"slack": "chat.postMessage", "telegram": "sendMessage"}
SLOW_DOWN = {
    "slack": lambda: slack.refusal("ratelimited", 429, {"Retry-After": "1"}),
    "telegram": lambda: telegram.refusal(429, "Too Many Requests: retry after 1", retry_after=1),
}


def bad_gateway():
    return web.Response(status=502, text="<html>Bad Gateway</html>", content_type="text/html")


def is_for(person):
    return lambda arguments: person.account in (arguments.get("channel"), arguments.get("chat_id"))


def typed(campus, person):
    return [turn.text for turn in campus.turns(person) if not turn.pressed]


def failing(pipeline, *errors):
    """Its next calls raise these."""
    send, left = pipeline.send, list(errors)

    async def sending(student, message):
        if left:
            raise left.pop(0)
        return await send(student, message)

    pipeline.send = sending


@pytest.mark.parametrize("over_http", [False, True])
def test_what_is_delivered_twice_counts_once(new_campus, app, over_http):
    campus = new_campus(app)
    campus.serve(over_http=over_http)
    person = campus.joined()
    deliveries = [person.tap(*person.find("Hint")), person.send("B")]
    person.read()
    for delivery in deliveries:
        campus.stand_in.again(delivery)
    assert person.read() == ""
    assert [turn.text for turn in campus.turns(person)] == ["Start", "Hint", "B"]
    assert (campus.count(chat_arrivals), campus.count(chat_outbox)) == (0, 0)


@pytest.mark.parametrize("over_http", [False, True])
def test_what_cannot_be_stored_is_not_acknowledged(new_campus, app, over_http, monkeypatch):
    campus = new_campus(app)
    campus.serve(over_http=over_http)
    person, failures = campus.joined(), []

    def fail_once(*arguments):
        if not failures:
            failures.append(True)
            raise DatabaseUnavailable("down")
        keep(*arguments)

    monkeypatch.setattr(intake, "keep", fail_once)
    person.send("A")
    if app == "slack":
        until(lambda: failures)
        person.send("B")
        until(lambda: len(campus.stand_in.acknowledgements) == 2)
        assert [body["event"]["text"] for _, body in campus.stand_in.unacknowledged.values()] == ["A"]
        campus.stand_in.retry()
    person.read()
    assert typed(campus, person).count("A") == 1


@pytest.mark.both_databases
def test_acknowledged_messages_outlast_an_outage_and_a_restart(new_campus, app):
    campus = new_campus(app)
    server = campus.serve()
    person = campus.joined()
    server.pipeline.is_ready = False
    texts = ["B", "let me think", "A"]
    for text in texts:
        person.send(text)
    until(lambda: campus.stand_in.is_idle() and "I've kept your message" in person.chat[-1].text)
    server.stop()
    assert (typed(campus, person), campus.count(chat_arrivals)) == ([], 3)
    campus.serve()
    person.read()
    assert typed(campus, person) == texts


def test_a_message_is_kept_through_refusals_but_cannot_block_its_chat(new_campus, caplog):
    campus = new_campus("slack")
    pipeline, person = campus.serve().pipeline, campus.joined()
    failing(pipeline, TryAgain("busy", 3), *[DatabaseUnavailable("down")] * 15)
    said = person.say("B")
    assert (said.count("I've kept your message"), "Incorrect" in said) == (1, True)
    failing(pipeline, TooFast("too fast", 1))
    said = person.say("A")
    assert ("will answer in 1 second" in said, "Correct" in said) == (True, True)
    for errors in ([TryAgain("no reply", 3)] * 12, [ValueError("quokka")]):
        failing(pipeline, *errors)
        assert "couldn't answer it" in person.say("quokka")
    assert (typed(campus, person), "ValueError" in caplog.text, "quokka" in caplog.text) == (["B", "A"], True, False)


@pytest.mark.both_databases
def test_replies_go_out_after_a_death_just_after_the_commit(new_campus, app):
    campus = new_campus(app)
    server = campus.serve()
    person, send, has_committed = campus.joined(), server.pipeline.send, threading.Event()

    async def commit_and_hang(student, message):
        await send(student, message)
        has_committed.set()
        await asyncio.Event().wait()

    server.pipeline.send = commit_and_hang
    person.tap(*person.find("A. alpha"))
    until(lambda: has_committed.is_set() and campus.stand_in.is_idle())
    server.stop()
    campus.serve()
    said = person.read()
    assert (said.count("Correct"), "already" in said, len(campus.turns(person))) == (1, False, 2)


def test_a_long_reply_goes_on_where_it_stopped(new_campus, app):
    campus = new_campus(app)
    server = campus.serve()
    person, lines = campus.joined(), [f"Line {number} 😀 {'word ' * 20}end." for number in range(120)]
    before = len(person.chat)
    campus.stand_in.fail(SEND[app], bad_gateway, 10**6, lambda _: len(person.chat) > before + 1)
    send_message(campus.tutor, campus.as_pupil(person).student, "Teacher", "\n".join(lines))
    until(lambda: len(person.chat) == before + 2)
    server.stop()
    campus.stand_in.troubles.clear()
    campus.serve()
    assert [line for line in person.read().splitlines() if line.startswith("Line")] == lines
    assert [bool(shown.buttons) for shown in person.new] == [*[False] * (len(person.new) - 1), True]


def test_one_chat_that_has_to_wait_holds_up_no_other(new_campus, app):
    campus = new_campus(app)
    campus.serve()
    slow, other, release = campus.joined(), campus.joined(), threading.Event()
    calls = []

    async def hang_then_refuse(method, arguments):
        if method == SEND[app] and is_for(slow)(arguments):
            calls.append(asyncio.get_running_loop().time())
            if len(calls) == 1:
                await asyncio.to_thread(release.wait, 60)
                calls[0] = asyncio.get_running_loop().time()
                return SLOW_DOWN[app]()
        return None

    campus.stand_in.troubles.append(hang_then_refuse)
    slow.send("B")
    slow.send("A")
    until(lambda: calls)
    other.send("A")
    until(lambda: any("Correct" in shown.text for shown in other.chat))
    release.set()
    said = slow.read()
    assert said.index("Incorrect") < said.index("Correct")
    assert calls[1] - calls[0] >= 1


def test_a_backlog_keeps_within_the_rate_limits(new_campus, app):
    campus = new_campus(app, speed=4)
    people = [campus.person() for _ in range(5)]
    for person in people:
        for number in range(10):
            keep(
                campus.store,
                Chat(app, person.account),
                Incoming(event=f"{person.account}:{number}", position=number, kind="edit"),
                campus.now,
            )
    campus.serve()
    for person in people:
        person.read()
        assert len(person.new) == 10


def test_a_flood_is_cut_short_and_told_so(new_campus):
    campus = new_campus("slack")
    person = campus.person()
    for number in range(MOST_WAITING + 30):
        keep(
            campus.store,
            Chat("slack", person.account),
            Incoming(event=str(number), position=number, kind="edit"),
            campus.now,
        )
    campus.serve()
    person.read()
    assert (len(person.new), "too many at once" in person.new[-1].text) == (MOST_WAITING + 1, True)


def test_a_blocked_bot_keeps_the_instructors_words_for_later(new_campus, app):
    campus = new_campus(app)
    campus.serve()
    person = campus.joined()
    campus.stand_in.blocked.add(person.account)
    send_message(campus.tutor, campus.as_pupil(person).student, "Teacher", "Please come back.")
    assert person.read() == ""
    tries = campus.stand_in.calls.count(SEND[app])
    other = campus.joined()
    assert campus.stand_in.calls.count(SEND[app]) == tries + len(other.new)
    campus.stand_in.blocked.clear()
    said = person.command("start")
    assert said.index("Please come back.") < said.index("Hello again")


def test_what_an_app_refuses_goes_in_a_simpler_form(new_campus, app):
    campus = new_campus(app, "reading")
    campus.serve()
    if app == "slack":
        campus.stand_in.scopes.remove("files:write")
    else:
        campus.stand_in.fail("sendPhoto", lambda: telegram.refusal(400, "Bad Request: IMAGE_PROCESS_FAILED"), 2)
        campus.stand_in.fail("sendVideo", bad_gateway, 7)
    person = campus.joined()
    said = "\n".join(shown.text for shown in person.new)
    places = [said.index(words) for words in ("First", "[Picture: A red square]", "(a/b)/", "[Video: A film]", "Last")]
    assert (places, bool(person.labels)) == (sorted(places), True)


def test_an_outage_of_the_app_costs_no_picture(new_campus, app):
    campus = new_campus(app, "reading")
    campus.serve()
    for method in ("auth.test", "files.getUploadURLExternal", "getMe", "sendPhoto"):
        campus.stand_in.fail(method, bad_gateway, 10)
    assert sum(len(shown.files) for shown in campus.joined().new) == 3


@pytest.mark.both_databases
def test_two_servers_share_one_poller_and_take_over(new_campus, app, monkeypatch):
    campus = new_campus(app)
    first = campus.serve()
    person = campus.joined()
    campus.serve()
    person.say("B")
    assert app == "telegram" or len(campus.stand_in.sockets) == 1
    # As if it were killed: its lease stays behind, and has to run out.
    monkeypatch.setattr(leasing, "give_up_lease", lambda *_: None)
    first.stop()
    assert campus.count(chat_leases) == 1
    assert "Correct" in person.say("A")
    assert typed(campus, person) == ["B", "A"]


def test_idle_apps_ask_the_database_one_question_and_write_only_the_lease(new_campus):
    campus = new_campus("slack")
    campus.serve()
    campus.joined()
    until(lambda: not campus.count(chat_arrivals))
    statements = []
    event.listen(campus.store._engine, "before_cursor_execute", lambda _, __, sql, *___: statements.append(sql))
    until(lambda: sum("UNION" in each for each in statements) >= 3)
    statements.clear()
    until(lambda: sum("UNION" in each for each in statements) >= 5)
    assert [each for each in statements if "UNION" not in each and "chat_leases" not in each] == []


@pytest.mark.both_databases
def test_what_waits_is_exported_erased_and_in_time_forgotten(new_campus):
    campus = new_campus("slack")
    server = campus.serve()
    people = [campus.joined(), campus.joined()]
    pupils = list(map(campus.as_pupil, people))
    server.stop()
    for person, pupil in zip(people, pupils, strict=True):
        keep(
            campus.store, Chat("slack", person.account), Incoming(event=pupil.id, position=1, text="quokka"), campus.now
        )
        send_message(campus.tutor, pupil.student, "Teacher", "Hello")
    record = export_student(campus.store, pupils[0].student)
    assert ([row["text"] for row in record["chat_arrivals"]], len(record["chat_outbox"])) == (["quokka"], 1)

    erase_student(campus.store, pupils[0].student)
    with campus.store.reading() as connection:
        for table in (chat_accounts, chat_arrivals, chat_outbox):
            assert connection.scalars(select(table.c.account)).all() == [people[1].account]
    purge(campus.store, campus.now + timedelta(days=3))
    assert [campus.count(table) for table in (chat_arrivals, chat_outbox, chat_marks)] == [1, 1, 0]
    set_retention_days(campus.store, "choices", 2)
    purge(campus.store, campus.now + timedelta(days=3))
    assert [campus.count(table) for table in (chat_arrivals, chat_outbox, chat_accounts)] == [0, 0, 1]
