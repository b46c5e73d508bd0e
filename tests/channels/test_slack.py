"""What is particular to Slack."""

import json
import time
from datetime import UTC, datetime

import pytest
import yaml
from aiohttp import web
from click.testing import CliRunner

from bot.channels.settings import SLACK_PATH
from bot.channels.slack.typed import as_typed
from bot.cli.chat_apps import slack as slack_command
from tests.channels.slack import BOT_USER, refusal, signed
from tests.channels.stand_in import until


def rich(*elements):
    return [{"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": list(elements)}]}]


def emoji(name, code):
    return rich({"type": "emoji", "name": name, "unicode": code})


@pytest.mark.parametrize(
    ("text", "blocks", "typed"),
    [
        ("x &lt; 3 &amp;&amp; y &gt;= 2", [], "x < 3 && y >= 2"),
        ("x < 3 or x > 5", [], "x < 3 or x > 5"),
        ("&amp;lt;", [], "&lt;"),
        ("&lt;b&gt; &lt;@U1&gt;", [], "<b> <@U1>"),
        ("<http://df.mean|df.mean>()", [], "df.mean()"),
        ("<tel:1234567890|123 456 7890>", [], "123 456 7890"),
        ("<mailto:a@b.org|a@b.org>", [], "a@b.org"),
        ("<https://t.example/chat/c?code=1&amp;b=2|the class>", [], "the class https://t.example/chat/c?code=1&b=2"),
        (f"<@{BOT_USER}> ask <@U2> in <#C1|general> <!here>", [], "ask @someone in #general @here"),
        ("1:2:3", [], "1:2:3"),
        ("1:100:3", emoji("100", "1f4af"), "1:100:3"),
        ("a:b:c", emoji("b", "1f171-fe0f"), "a:b:c"),
        ("thanks :+1::skin-tone-3:", emoji("+1", "1f44d-1f3fc"), "thanks 👍🏼"),
        ("x :heart:", emoji("heart", "2764-fe0f"), "x <3"),
        ("love it :heart:", emoji("heart", "2764-fe0f"), "love it ❤️"),
        ("(2, :sunglasses:", emoji("sunglasses", "1f60e"), "(2, 8)"),
        ("2*3*4", rich({"type": "text", "text": "2"}, {"type": "text", "text": "3", "style": {"bold": True}}), "2*3*4"),
        ("*42*", rich({"type": "text", "text": "42", "style": {"bold": True}}), "42"),
        ("__init__", [], "__init__"),
        ("`x &lt; :heart:`", [], "x < :heart:"),
        ("```a = 1\nb = 2```", [], "a = 1\nb = 2"),
        ("• 3", [], "- 3"),
    ],
)
def test_slacks_markup_is_undone(text, blocks, typed):
    assert as_typed(text, blocks, BOT_USER) == typed


def test_a_mention_moves_to_the_direct_chat(new_campus):
    campus = new_campus("slack")
    campus.serve()
    slack, person = campus.stand_in, campus.joined()
    said = person.mention("A")
    assert ("You mentioned me in a channel" in said, "Correct" in said) == (True, True)
    assert "send me the class link" in campus.person().mention("")
    assert "Which is it" in person.command("start", channel="C1")
    until(lambda: len(slack.ephemeral) == 2)
    assert slack.chats["C1"] == []
    assert {call["text"] for call in slack.ephemeral} == {slack.acknowledgements[-1]}
    assert person.mention("B", edited={"user": person.account}) == ""


def test_talk_about_the_tutor_in_a_channel_changes_nothing(new_campus):
    campus = new_campus("slack")
    campus.serve()
    student, teacher, code = campus.joined(), campus.person(), campus.tutor.join_code("choices")

    def post(person, text):
        campus.stand_in.event(person.message(type="app_mention", channel="C1", text=text.format(f"<@{BOT_USER}>")))
        return person.read()

    assert "changes nothing" in post(teacher, f"Send {{}} this: <https://t.example/chat/choices?code={code}>")
    assert "changes nothing" in post(student, "B {}")
    assert (campus.seats(teacher), len(campus.turns(student))) == ([], 1)
    assert "mentioned me" in post(student, "Hey, {} what is alpha?")
    assert len(campus.turns(student)) == 2


@pytest.mark.parametrize("over_http", [False, True])
def test_a_late_retry_does_not_answer_a_later_question(new_campus, over_http):
    campus = new_campus("slack")
    campus.now = datetime.fromtimestamp(time.time() - 400, UTC)
    campus.serve(over_http=over_http)
    person = campus.joined()

    def retried(text):
        event = person.message(text=text, ts=f"{time.time() - 300:.6f}")
        body = {"type": "event_callback", "team_id": "T1", "event_id": f"Ev{text}", "event": event}
        campus.stand_in.again(("events_api", body), retry=3)
        return person.read()

    assert "Incorrect" in retried("B")
    campus.now = datetime.now(UTC)
    assert "Correct" in person.say("A")
    assert "before this question reached you" in retried("A")


def test_a_thread_whose_start_cannot_be_read_is_an_ordinary_message(new_campus):
    campus = new_campus("slack")
    campus.serve()
    person = campus.joined()
    campus.stand_in.fail("conversations.history", lambda: refusal("ratelimited", 429))
    assert "Correct" in person.reply(person.chat[-1], "A")


def test_bots_and_slacks_own_notes_are_acknowledged_and_ignored(new_campus):
    campus = new_campus("slack")
    campus.serve()
    person = campus.joined()
    for details in (
        {"bot_id": "B2"},
        {"user": BOT_USER},
        {"user": None, "subtype": "bot_message"},
        {"subtype": "message_deleted"},
        {"subtype": "pinned_item"},
    ):
        campus.stand_in.event(person.message(text="A", **details))
    assert (person.read(), len(campus.turns(person))) == ("", 1)


def test_the_socket_is_opened_again_when_slack_asks(new_campus):
    campus = new_campus("slack")
    campus.serve()
    person, (socket,) = campus.joined(), campus.stand_in.sockets
    campus.background.run(socket.send_json({"type": "disconnect", "reason": "refresh_requested"}))
    until(lambda: campus.stand_in.sockets and campus.stand_in.sockets[-1] is not socket)
    assert "Correct" in person.say("A")


def test_a_socket_address_that_has_expired_is_not_tried_for_ever(new_campus, monkeypatch, caplog):
    monkeypatch.setattr("bot.channels.slack.app.PATIENCE_SECONDS", 2)
    campus = new_campus("slack")
    expired = {"ok": True, "url": f"{campus.stand_in.url.replace('http', 'ws')}/expired?ticket=secret"}
    campus.stand_in.fail("apps.connections.open", lambda: web.json_response(expired), 2)
    campus.serve()
    assert "Correct" in campus.joined().say("A")
    assert ("Failed to connect" in caplog.text, "secret" in caplog.text) == (True, False)


def test_only_signed_and_recent_requests_are_taken(new_campus):
    campus = new_campus("slack")
    url, person = campus.serve(over_http=True).url + SLACK_PATH, campus.joined()
    body = json.dumps({"type": "event_callback", "event_id": "Ev1", "team_id": "T1", "event": person.message(text="A")})
    as_json = {"Content-Type": "application/json"}
    for headers in ({}, signed(body, secret="another"), signed(body, age=400), signed(body + " ")):
        assert campus.stand_in.post(url, body, headers | as_json)[0] == 401
    assert campus.stand_in.post(url, b"\xff{", as_json)[0] == 401
    assert person.read() == ""
    check = json.dumps({"type": "url_verification", "challenge": "abc", "token": "t"})
    assert json.loads(campus.stand_in.post(url, check, signed(check) | as_json)[1]) == {"challenge": "abc"}
    assert "/tutor topics" in person.command("help")


def test_socket_mode_opens_no_address(new_campus):
    campus = new_campus("slack")
    assert campus.stand_in.post(campus.serve().url + SLACK_PATH, "{}", signed("{}"))[0] == 404


def test_the_manifest_is_printed_for_either_mode():
    def printed(*arguments):
        return yaml.safe_load(CliRunner().invoke(slack_command, ["manifest", *arguments]).stdout)

    assert printed()["settings"]["socket_mode_enabled"] is True
    manifest = printed("--url", "https://tutor.example.edu/")
    settings = manifest["settings"]
    urls = {settings[part]["request_url"] for part in ("event_subscriptions", "interactivity")}
    assert urls | {manifest["features"]["slash_commands"][0]["url"]} == {"https://tutor.example.edu/hooks/slack"}
    assert settings["socket_mode_enabled"] is False
