"""Which origins may show a course's chat, and which sites may vouch for its students."""

import secrets
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import delete, func, insert, select
from sqlalchemy.exc import IntegrityError

from tutor_core.hosts.origins import NotAnOrigin, origin_of
from tutor_core.storage.store import Store
from tutor_core.storage.tables.host_sites import host_origins, host_secrets, host_subjects
from tutor_core.values import Value

DEFAULT_SITE = "Main site"
MOST_ORIGINS, MOST_SECRETS = 50, 20
_LONGEST_NAME = 100
# HS256 needs a key at least as long as its hash.
_SHORTEST_SECRET, _LONGEST_SECRET = 32, 200


class SettingRefused(Exception):
    pass


class Secret(Value):
    """What may be shown of one."""

    id: str
    made_at: datetime


class HostSite(Value):
    name: str
    students: int
    secrets: tuple[Secret, ...]


@dataclass(frozen=True)
class HostSettings:
    store: Store
    course_id: str

    def origins(self) -> list[str]:
        query = select(host_origins.c.origin).filter_by(course_id=self.course_id)
        with self.store.reading() as connection:
            return sorted(connection.scalars(query))

    def allow(self, address: str) -> str:
        """Takes the address of any page, and gives its origin."""
        origin, earlier = _framing_origin(address), self.origins()
        if origin not in earlier and len(earlier) >= MOST_ORIGINS:
            raise SettingRefused(f"A course can be shown on at most {MOST_ORIGINS} sites. Remove one first.")
        with suppress(IntegrityError), self.store.transaction() as connection:
            connection.execute(insert(host_origins), {"course_id": self.course_id, "origin": origin})
        return origin

    def disallow(self, address: str) -> str:
        origin = _framing_origin(address)
        with self.store.transaction() as connection:
            if not connection.execute(delete(host_origins).filter_by(course_id=self.course_id, origin=origin)).rowcount:
                raise SettingRefused(f"{origin} is not among this course's sites.")
        return origin

    def sites(self) -> list[HostSite]:
        """One whose secrets are all revoked stays for as long as it has students."""
        keys = select(*host_secrets.c["site", "id", "made_at"]).filter_by(course_id=self.course_id)
        counts = select(host_subjects.c.site, func.count()).filter_by(course_id=self.course_id).group_by("site")
        with self.store.reading() as connection:
            rows = connection.execute(keys.order_by(host_secrets.c.made_at)).all()
            students = dict(connection.execute(counts).all())
        return [
            HostSite(
                name=name,
                students=students.get(name, 0),
                secrets=tuple(Secret(id=row.id, made_at=row.made_at) for row in rows if row.site == name),
            )
            for name in sorted({*students, *(row.site for row in rows)})
        ]

    def add_secret(self, site: str, now: datetime, secret: str | None = None) -> str:
        """The site's earlier secrets work until they are revoked, so that it can change over with no gap."""
        name, sites = " ".join(site.split()) or DEFAULT_SITE, self.sites()
        secret = secrets.token_hex(32) if secret is None else secret
        if len(name) > _LONGEST_NAME or not name.isprintable():
            raise SettingRefused(f"A site's name is at most {_LONGEST_NAME} ordinary characters.")
        if not (_SHORTEST_SECRET <= len(secret) <= _LONGEST_SECRET and secret.isascii() and secret.isprintable()):
            raise SettingRefused(f"A secret is {_SHORTEST_SECRET} to {_LONGEST_SECRET} ASCII characters, on one line.")
        if sum(len(each.secrets) for each in sites) >= MOST_SECRETS:
            raise SettingRefused(f"A course can have at most {MOST_SECRETS} secrets. Revoke one first.")
        name = next((each.name for each in sites if each.name.casefold() == name.casefold()), name)
        row = {"course_id": self.course_id, "site": name, "secret": secret}
        with self.store.transaction() as connection:
            owner = connection.scalar(select(host_secrets.c.site).filter_by(course_id=self.course_id, secret=secret))
            if owner is None:
                made = {"id": secrets.token_hex(6), "token_key": secrets.token_hex(32), "made_at": now}
                connection.execute(insert(host_secrets), row | made)
            elif owner != name:
                raise SettingRefused(f"That is the secret of “{owner}” already. Each site needs its own.")
        return secret

    def revoke(self, secret_id: str) -> None:
        """Everyone who came in under it is signed out at once."""
        if not any(secret.id == secret_id for site in self.sites() for secret in site.secrets):
            raise SettingRefused("This course has no such secret.")
        with self.store.transaction() as connection:
            connection.execute(delete(host_secrets).filter_by(id=secret_id))


def _framing_origin(address: str) -> str:
    address = address.strip()
    if "*" in address.partition("?")[0]:
        raise SettingRefused("Name each site in full, with no *.")
    try:
        origin = origin_of(address if "://" in address else f"https://{address}")
    except NotAnOrigin as fault:
        raise SettingRefused(f"{fault}.") from fault
    if "[" in origin or "_" in origin:
        raise SettingRefused("Browsers cannot allow a site whose name has an underscore, or is an IPv6 address.")
    return origin
