"""How many students may join. Each way into a course has its own count, so abuse of one leaves the others open."""

import json
import math
from dataclasses import dataclass
from datetime import datetime, timedelta
from ipaddress import ip_address, ip_network

from sqlalchemy import Connection

from tutor_core.setbacks import TooFast
from tutor_core.storage.quotas import Quota, draw

DEFAULT_LIMIT = 2000
_HOUR, _DAY = timedelta(hours=1), timedelta(days=1)
# In hours' worth. One address gets less than a whole way in, so it cannot use that up for the others.
_A_DAY_FROM_AN_ADDRESS, _A_DAY_BY_ONE_WAY = 3, 10
_A_DAY_FROM_AN_ACCOUNT = 10


class TooManySignUps(TooFast):
    cause = "sign_ups"

    def __init__(self, wait: timedelta) -> None:
        seconds = math.ceil(wait.total_seconds())
        when = "in a minute" if seconds <= 60 else f"in {math.ceil(seconds / 60)} minutes"
        super().__init__(f"Too many have joined from here. Try again {when}, or tell your instructor.", seconds)


def network_of(address: str) -> str:
    """One machine may use a whole /64 of IPv6."""
    try:
        parsed = ip_address(address)
    except ValueError:
        return address
    if parsed.version == 4:
        return str(parsed)
    return str(parsed.ipv4_mapped or ip_network((int(parsed), 64), strict=False))


@dataclass(frozen=True)
class SignUps:
    """Each method counts one new student, or raises TooManySignUps and writes nothing."""

    limit: int = DEFAULT_LIMIT
    """An hour from one address, or 0 for no limits."""

    def by_link(self, connection: Connection, course_id: str, code: str, address: str, now: datetime) -> None:
        """`code` is that of a live link, or empty for an open course. A new link starts afresh."""
        each = [(self.limit, _HOUR), (_A_DAY_FROM_AN_ADDRESS * self.limit, _DAY)]
        self._count(connection, [course_id, "link", code], network_of(address), each, now)

    def by_site(self, connection: Connection, course_id: str, secret_id: str, now: datetime) -> None:
        """The site answers for who they are, and all may come from its one address."""
        self._count(connection, [course_id, "site", secret_id], "", [], now)

    def by_app(self, connection: Connection, course_id: str, app: str, account: str, now: datetime) -> None:
        """An account can leave and join again as a new student."""
        self._count(connection, [course_id, "app", app], account, [(_A_DAY_FROM_AN_ACCOUNT, _DAY)], now)

    def _count(
        self, connection: Connection, way: list[str], source: str, each: list[tuple[int, timedelta]], now: datetime
    ) -> None:
        quotas = [Quota(json.dumps(["sign-ups", *way]), _A_DAY_BY_ONE_WAY * self.limit, _DAY)]
        quotas += [Quota(json.dumps(["sign-ups", *way, source, str(period)]), most, period) for most, period in each]
        if self.limit and (wait := draw(connection, quotas, now)):
            raise TooManySignUps(wait)
