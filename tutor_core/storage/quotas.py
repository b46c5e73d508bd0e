"""Limits that hold on every server: so many at once, which come back evenly over a period."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import Connection

from tutor_core.storage import lapsing
from tutor_core.storage.locks import hold


class Quota(NamedTuple):
    name: str
    most: int
    period: timedelta


def draw(connection: Connection, quotas: Sequence[Quota], now: datetime) -> timedelta | None:
    """Takes one from each. If any has none left it takes nothing, and gives the time until all have one.

    A quota is one note, which lapses when it is full again. Quotas that are drawn together share the first one's lock.
    """
    hold(connection, quotas[0].name)
    full_at = {
        quota: max([now, *lapsing.expiries(connection, quota.name, now)]) + quota.period // quota.most
        for quota in quotas
    }
    if (wait := max(at - quota.period - now for quota, at in full_at.items())) > timedelta(0):
        return wait
    for quota, at in full_at.items():
        lapsing.forget(connection, quota.name)
        lapsing.note(connection, quota.name, at)
    return None
