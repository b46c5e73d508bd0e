"""What an event, a button or the /tutor command means to the tutor."""

import re
import time
from collections.abc import Mapping
from datetime import UTC, datetime
from decimal import Decimal
from typing import Any

from bot.channels.buttons import press_in
from bot.channels.slack.blocks import PRESS
from bot.channels.slack.typed import as_typed
from bot.channels.talk.wording import COMMANDS
from tutor_core.chats.arrivals import Incoming
from tutor_core.chats.chat import Chat

Body = Mapping[str, Any]

# The others are edits, deletions, bots' messages and Slack's own notes.
_WRITTEN_BY_HAND = (None, "file_share", "thread_broadcast", "me_message")
_SLACK_ITSELF = "USLACKBOT"
_GREETING = re.compile(r"\W*(?:(?:hi|hey|hello|dear|ok|okay|so)\W+)?", re.IGNORECASE)


def from_event(body: Body, bot_user: str, retry: int) -> tuple[Chat, Incoming] | None:
    event = body["event"]
    user, is_mention = event.get("user"), event["type"] == "app_mention"
    is_from_a_person = user not in (None, bot_user, _SLACK_ITSELF) and not event.get("bot_id")
    # A mention in the direct chat comes as a message too.
    is_for_us = not str(event.get("channel")).startswith("D") if is_mention else event.get("channel_type") == "im"
    if not is_from_a_person or not is_for_us or event.get("edited") or event.get("subtype") not in _WRITTEN_BY_HAND:
        return None
    text = as_typed(event.get("text") or "", event.get("blocks") or (), bot_user)
    incoming = Incoming(event=body["event_id"], position=_position(event["ts"]))
    # The first retry comes at once, and the others a minute or more later.
    if retry > 1:
        incoming = incoming.but(at=datetime.fromtimestamp(float(event["ts"]), UTC))
    if is_mention and not _GREETING.fullmatch(event.get("text", "").partition(f"<@{bot_user}")[0]):
        return Chat("slack", user), incoming.but(kind="named")
    if is_mention:
        return Chat("slack", user), incoming.but(kind="mention", text=text.lstrip(",: "))
    is_attachment = event.get("files") or not event.get("text")
    return Chat("slack", user), incoming.but(kind="attachment") if is_attachment else incoming.but(text=text)


def first_button(message: Body) -> str | None:
    controls = (each for block in message.get("blocks", ()) if block["type"] == "actions" for each in block["elements"])
    return next((each.get("value") for each in controls if each["type"] == "button"), None)


def from_action(body: Body) -> tuple[Chat, Incoming] | None:
    """None for a ticked box, which counts only once it is submitted."""
    action, user = body["actions"][0], body["user"]["id"]
    if not action["action_id"].startswith(PRESS):
        return None
    press, states = press_in(action.get("value", "")), (body.get("state") or {}).get("values", {}).values()
    boxes = (box for block in states for group in block.values() for box in group.get("selected_options") or ())
    ticked = sorted(box["value"] for box in boxes) if press and press.is_submit else []
    return Chat("slack", user), Incoming(
        event=f"{user}:{action['action_ts']}",
        position=_position(action["action_ts"]),
        kind="button",
        button=action.get("value", ""),
        text=", ".join(ticked),
    )


def from_command(body: Body, bot_user: str) -> tuple[Chat, Incoming]:
    text = as_typed(body.get("text") or "help", (), bot_user)
    first, _, rest = text.partition(" ")
    # "/tutor help me with medians" is a message, and no command.
    is_command = first.lower() in (*COMMANDS, "join") and (
        not rest or rest.isdecimal() or first.lower() in ("link", "join")
    )
    incoming = Incoming(event=body["trigger_id"], position=time.time_ns() // 1000, text="/" * is_command + text)
    return Chat("slack", body["user_id"]), incoming


def _position(timestamp: str) -> int:
    return int(Decimal(timestamp) * 1_000_000)
