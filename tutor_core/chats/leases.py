"""Of several servers, one at a time works for each app."""

from datetime import datetime

from sqlalchemy import delete, insert, select, update
from sqlalchemy.exc import IntegrityError

from tutor_core.storage.store import Store
from tutor_core.storage.tables.chat_apps import chat_leases


def take_lease(store: Store, app: str, holder: str, now: datetime, until: datetime) -> bool:
    """Or renews it. While another server holds it, this writes nothing."""
    is_free = (chat_leases.c.holder == holder) | (chat_leases.c.expires_at <= now)
    with store.reading() as connection:
        found = connection.execute(select(is_free).where(chat_leases.c.app == app)).first()
    if found and not found[0]:
        return False
    lease = {"holder": holder, "expires_at": until}
    try:
        with store.transaction() as connection:
            if found:
                return bool(connection.execute(update(chat_leases).filter_by(app=app).where(is_free), lease).rowcount)
            connection.execute(insert(chat_leases), lease | {"app": app})
    except IntegrityError:
        return False
    return True


def give_up_lease(store: Store, app: str, holder: str) -> None:
    with store.transaction() as connection:
        connection.execute(delete(chat_leases).filter_by(app=app, holder=holder))
