"""What is particular to Telegram."""

import asyncio
import json

import pytest
from aiohttp import web

from bot.channels.settings import TELEGRAM_PATH
from tests.channels.stand_in import until
from tests.channels.telegram import TOKEN, USERNAME
from tutor_core.storage.tables import students


@pytest.mark.parametrize(
    ("text", "bold", "typed"),
    [
        ("x2 + y2", "2 + y", "x**2 + y**2"),
        ("😀 (a+b)n-cn", "n-c", "😀 (a+b)**n-c**n"),
        ("x  2 + y  2", " 2 + y ", "x ** 2 + y ** 2"),
        ("42", "42", "42"),
        ("it is the median I think", "median", "it is the median I think"),
        ("it is really 42", "really", "it is really 42"),
    ],
)
def test_powers_that_the_app_took_for_bold_are_put_back(text, bold, typed):
    from aiogram.types import Message

    from bot.channels.telegram.updates import as_typed

    entity = {"type": "bold", "offset": len(text[: text.index(bold)].encode("utf-16-le")) // 2, "length": len(bold)}
    assert (
        as_typed(Message(message_id=1, date=1, chat={"id": 1, "type": "private"}, text=text, entities=[entity]))
        == typed
    )


@pytest.mark.parametrize(
    ("text", "typed"),
    [
        ("x ❤️", "x <3"),
        ("2x❤️ or x>5", "2x<3 or x>5"),
        ("5—3", "5--3"),
        ("1 « 4", "1 << 4"),
        ("(a+1)»2", "(a+1)>>2"),
        *((same, same) for same in ("❤️", "love it ❤️", "thanks❤️", "—3", "the mean—5", "is «5 or 6» 2", "a « 5 »")),
    ],
)
def test_what_the_desktop_app_replaces_in_a_formula_is_put_back(text, typed):
    from aiogram.types import Message

    from bot.channels.telegram.updates import as_typed

    assert as_typed(Message(message_id=1, date=1, chat={"id": 1, "type": "private"}, text=text)) == typed


@pytest.mark.parametrize("over_http", [False, True])
def test_taps_that_are_quicker_than_the_keyboards_edits_all_count(new_campus, over_http):
    campus = new_campus("telegram", "primes")
    campus.serve(over_http=over_http)
    person = campus.joined()
    shown = person.chat[-1]
    buttons = dict(shown.buttons)
    campus.stand_in.fail("editMessageReplyMarkup", lambda: asyncio.sleep(0.3))
    for label in ("☐ A", "☐ B", "☐ C", "☐ B", "Submit"):
        person.tap(shown, buttons[label])
    said = person.read()
    assert ("You chose: A, C" in said, "Correct" in said) == (True, True)
    assert list(shown.buttons)[:3] == ["☑ A", "☐ B", "☑ C"]


def test_groups_stickers_and_unknown_updates_do_no_harm(new_campus):
    campus = new_campus("telegram")
    campus.serve()
    telegram, person = campus.stand_in, campus.joined()
    group, code = {"chat": {"id": -1001234567890, "type": "supergroup"}}, campus.tutor.join_code("choices")
    photo = [{"file_id": "p", "file_unique_id": "p", "width": 1, "height": 1}]
    telegram.deliver(message=person.message(new_chat_members=[{"id": 7, "is_bot": True, "first_name": "T"}], **group))
    telegram.deliver(message=person.message(text="A", **group))
    telegram.deliver(message=person.message(text=f"/start@{USERNAME} {code}", **group))
    telegram.deliver(message=person.message(text="A") | {"from": {"id": 9, "is_bot": True, "first_name": "Bot"}})
    telegram.deliver(message=person.message(write_access_allowed={}))
    telegram.deliver(message={"of": "a shape that aiogram does not know"})
    for _ in range(3):
        telegram.deliver(message=person.message(photo=photo, caption="A", media_group_id="album"))
    assert person.read().count("only read typed messages") == len(person.new) == 1
    (in_group,) = telegram.chats["-1001234567890"]
    assert (in_group.links, in_group.buttons) == ([f"https://t.me/{USERNAME}"], {})
    assert (len(campus.turns(person)), campus.count(students)) == (1, 1)
    assert {"start", "topics", "help"} <= set(telegram.commands)


def test_a_button_on_a_message_that_is_too_old_still_works(new_campus):
    campus = new_campus("telegram")
    campus.serve()
    person = campus.joined()
    shown, data = person.find("A. alpha")
    shown.raw = {"message_id": 1, "date": 0, "chat": shown.raw["chat"]}
    person.tap(shown, "tick:A")
    person.tap(shown, data)
    assert "Correct" in person.read()
    assert any("type the letters" in (note or "") for note in campus.stand_in.answers)


def test_the_webhook_needs_its_secret_and_polling_removes_it(new_campus):
    campus = new_campus("telegram")
    server = campus.serve(over_http=True)
    telegram, person = campus.stand_in, campus.joined()
    url, secret = server.url + TELEGRAM_PATH, telegram.webhook["secret_token"]
    assert (telegram.webhook["url"], "getUpdates" in telegram.calls) == (url, False)
    update = json.dumps({"update_id": 999, "message": person.message(text="A")})
    for headers in ({}, {"X-Telegram-Bot-Api-Secret-Token": secret[:-1]}, {"X-Telegram-Bot-Api-Secret-Token": "é"}):
        assert telegram.post(url, update, headers)[0] == 401
    for body in ("not JSON", "[]", "{}"):
        assert telegram.post(url, body, {"X-Telegram-Bot-Api-Secret-Token": secret})[0] == 400
    assert person.read() == ""
    assert "too long" in person.say("😀" * 4096 + "x", reply_to_message=person.message(text="😀" * 2048))
    server.stop()
    campus.serve()
    until(lambda: telegram.webhook is None)
    assert "Correct" in person.say("A")


def test_the_token_is_in_no_log(new_campus, caplog):
    campus = new_campus("telegram")
    # A proxy's error page quotes the address, and aiohttp's error for a loop of redirects does too.
    campus.stand_in.fail("getUpdates", lambda: web.Response(status=502, text=f"Cannot reach /bot{TOKEN}/getUpdates"))
    campus.stand_in.fail("getUpdates", lambda: web.Response(status=303, headers={"Location": f"bad:/bot{TOKEN}"}))
    campus.serve()
    assert "Correct" in campus.joined().say("A")
    assert caplog.text.count("cannot be fetched") == 2
    assert TOKEN.partition(":")[2] not in caplog.text
