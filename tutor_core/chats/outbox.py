"""What is to be sent to each chat, in order."""

from datetime import datetime

from sqlalchemy import Connection, bindparam, delete, insert, select, union, update

from tutor_core.chats.chat import APP_NAMES, Chat
from tutor_core.lesson.replies import Reply
from tutor_core.projections.committed import Committed
from tutor_core.storage.store import Store
from tutor_core.storage.tables import turns
from tutor_core.storage.tables.chat_apps import chat_accounts, chat_arrivals, chat_outbox
from tutor_core.values import Value

_ACCOUNTS = select(*chat_accounts.c["app", "account"]).where(chat_accounts.c.student_id == bindparam("student"))
_LAST_WRITTEN_IN = (
    select(turns.c.channel)
    .where(turns.c.student_id == bindparam("student"), turns.c.channel != "console")
    .order_by(turns.c.number.desc())
    .limit(1)
)
_WITH_WORK = union(
    select(chat_arrivals.c.account).where(chat_arrivals.c.app == bindparam("app")),
    select(chat_outbox.c.account).where(chat_outbox.c.app == bindparam("app"), ~chat_outbox.c.is_held),
)


class Outgoing(Value):
    id: int
    student_id: str | None
    turn_number: int | None
    notice: Reply | None
    posts_sent: int


def project_outbox(connection: Connection, committed: Committed) -> None:
    """In the turn's own transaction, so that no crash can come between a turn and its replies."""
    turn, whose = committed.turn, {"student": committed.student.id}
    if not turn.replies or turn.channel not in (*APP_NAMES, "console"):
        return
    accounts = {row.app: row.account for row in connection.execute(_ACCOUNTS, whose)}
    app = connection.scalar(_LAST_WRITTEN_IN, whose) if accounts and turn.channel == "console" else turn.channel
    if app in accounts:
        row = {"app": app, "account": accounts[app], "student_id": committed.student.id}
        connection.execute(insert(chat_outbox), row | {"at": turn.at, "turn_number": turn.number})


def add_notice(connection: Connection, chat: Chat, notice: Reply, student_id: str | None, now: datetime) -> None:
    row = {"student_id": student_id, "at": now, "notice": notice.model_dump(mode="json", exclude_defaults=True)}
    connection.execute(insert(chat_outbox), chat._asdict() | row)


def chats_with_work(store: Store, app: str) -> list[Chat]:
    with store.reading() as connection:
        return [Chat(app, account) for account in connection.scalars(_WITH_WORK, {"app": app})]


def next_outgoing(store: Store, chat: Chat) -> Outgoing | None:
    query = select(*chat_outbox.c[tuple(Outgoing.model_fields)]).where(chat.rows_in(chat_outbox))
    with store.reading() as connection:
        row = connection.execute(query.order_by(chat_outbox.c.id).limit(1)).mappings().first()
    return Outgoing(**row) if row else None


def note_progress(store: Store, outgoing: Outgoing, posts_sent: int, posts: int) -> bool:
    """False if the row has gone meanwhile, as when the student is erased or signed out."""
    change = update(chat_outbox).values(posts_sent=posts_sent) if posts_sent < posts else delete(chat_outbox)
    with store.transaction() as connection:
        return bool(connection.execute(change.where(chat_outbox.c.id == outgoing.id)).rowcount)


def hold(store: Store, chat: Chat) -> None:
    with store.transaction() as connection:
        connection.execute(update(chat_outbox).where(chat.rows_in(chat_outbox)).values(is_held=True))
