"""What is remembered for a while under a digest: events that have been seen, and wrong codes."""

from datetime import datetime, timedelta

from sqlalchemy import Connection, exists, func, insert, select

from tutor_core.chats.chat import Chat
from tutor_core.storage.store import digest_of
from tutor_core.storage.tables.chat_apps import chat_marks

MOST_WRONG_CODES = 5
WRONG_CODE_LIFE = timedelta(minutes=15)
# Neither app delivers an event again after more than a day.
_EVENT_LIFE = timedelta(days=2)


def mark_seen(connection: Connection, event: str, now: datetime) -> None:
    """Raises IntegrityError the second time."""
    connection.execute(insert(chat_marks), {"digest": event, "number": 0, "expires_at": now + _EVENT_LIFE})


def is_seen(connection: Connection, event: str) -> bool:
    return bool(connection.scalar(select(exists().where(chat_marks.c.digest == event))))


def may_try_a_code(connection: Connection, chat: Chat, now: datetime) -> bool:
    recent = select(func.count()).where(chat_marks.c.digest == _guesser(chat), chat_marks.c.expires_at > now)
    return connection.execute(recent).scalar_one() < MOST_WRONG_CODES


def mark_wrong_code(connection: Connection, chat: Chat, now: datetime) -> None:
    last = connection.scalar(select(func.max(chat_marks.c.number)).where(chat_marks.c.digest == _guesser(chat)))
    mark = {"digest": _guesser(chat), "number": (last or 0) + 1, "expires_at": now + WRONG_CODE_LIFE}
    connection.execute(insert(chat_marks), mark)


def _guesser(chat: Chat) -> str:
    return digest_of(f"wrong code:{chat.app}:{chat.account}")
