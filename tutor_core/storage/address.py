"""Reads a PostgreSQL URL as libpq does, since that is the form in which hosts hand them out."""

import getpass
import os
import ssl
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote, urlsplit

from tutor_core.storage.failures import DatabaseUnusable

_SETTINGS = (
    *("host", "port", "user", "password", "dbname", "connect_timeout", "application_name", "options"),
    *("sslmode", "sslrootcert", "sslcert", "sslkey", "channel_binding"),
)
_SSL_MODES = ("disable", "allow", "prefer", "require", "verify-ca", "verify-full")
_SOCKET_FOLDERS = ("/var/run/postgresql", "/tmp")
_MALFORMED = (
    "The database URL cannot be read. Its form is postgresql://USER:PASSWORD@HOST:PORT/NAME, with one host. "
    "In the password, write / as %2F, ? as %3F, # as %23, [ as %5B, ] as %5D and % as %25."
)


@dataclass(frozen=True)
class Address:
    host: str
    """A name, an address, or the folder of a Unix socket."""
    port: int
    user: str
    password: str = field(repr=False)
    database: str
    tls: ssl.SSLContext | bool | None
    """As pg8000 takes it: None if the server may choose, and True to insist on it without checking whose it is."""
    needs_channel_binding: bool
    connect_seconds: int
    application: str
    options: str

    @property
    def socket(self) -> str | None:
        return _socket_in(self.host, self.port) if self.host.startswith("/") else None

    @property
    def place(self) -> str:
        return self.socket or f"{self.host}:{self.port}"


def is_postgres_url(url: str) -> bool:
    """One that names no driver."""
    return url.lower().startswith(("postgresql://", "postgres://"))


def address_of(url: str) -> Address:
    """Raises DatabaseUnusable."""
    given = _settings_in(url)
    port, user = _number(given, "port", 5432, 65535), given.get("user") or getpass.getuser()
    sockets = (folder for folder in _SOCKET_FOLDERS if Path(_socket_in(folder, port)).exists())
    host = given.get("host") or next(sockets, "localhost")
    return Address(
        host=host,
        port=port,
        user=user,
        password=given.get("password") or os.environ.get("PGPASSWORD", ""),
        database=given.get("dbname") or user,
        tls=False if host.startswith("/") else _tls(given),
        needs_channel_binding=_one_of(given, "channel_binding", ("disable", "prefer", "require")) == "require",
        connect_seconds=_number(given, "connect_timeout", 4, 3600),
        application=given.get("application_name", "tutorloop"),
        options=given.get("options", ""),
    )


def _settings_in(url: str) -> dict[str, str]:
    try:
        parts = urlsplit(url)
        # `hostname` would put a socket's folder in lower case.
        place = parts.netloc.rpartition("@")[2]
        host = place.partition(":")[0] if place.startswith("%") else parts.hostname
        found = {"host": host, "port": parts.port, "user": parts.username, "password": parts.password}
    except ValueError:
        # Its message may quote the password.
        raise DatabaseUnusable(_MALFORMED) from None
    # Unlike in a form, a plus sign is itself.
    query = {name: value for name, _, value in (each.partition("=") for each in parts.query.split("&") if each)}
    unknown = [name for name in query if name not in _SETTINGS]
    is_password_cut = "#" in url or "@" in parts.path or (unknown and ("@" in parts.query or "password" in query))
    if is_password_cut or "," in place:
        raise DatabaseUnusable(_MALFORMED)
    if unknown:
        raise DatabaseUnusable(f"Remove '{unknown[0]}' from the database URL. It may have: {', '.join(_SETTINGS)}.")
    return {name: unquote(str(value)) for name, value in (found | {"dbname": parts.path[1:]} | query).items() if value}


def _socket_in(folder: str, port: int) -> str:
    return f"{folder.rstrip('/')}/.s.PGSQL.{port}"


def _number(given: dict[str, str], name: str, default: int, most: int) -> int:
    text = given.get(name, "0")
    if not (text.isdecimal() and len(text) < 10 and int(text) <= most):
        raise DatabaseUnusable(f"In the database URL, {name} must be a whole number up to {most}.")
    return int(text) or default


def _one_of(given: dict[str, str], name: str, choices: tuple[str, ...], default: str = "prefer") -> str:
    if (chosen := given.get(name, default)) not in choices:
        raise DatabaseUnusable(f"In the database URL, {name} must be one of: {', '.join(choices)}.")
    return chosen


def _tls(given: dict[str, str]) -> ssl.SSLContext | bool | None:
    roots = given.get("sslrootcert")
    mode = _one_of(given, "sslmode", _SSL_MODES, "verify-full" if roots == "system" else "prefer")
    if mode == "disable":
        return False
    if not (roots or mode.startswith("verify") or "sslcert" in given):
        return True if mode == "require" else None
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    # Anyone can get a certificate from the system's authorities, so with those the name is always checked.
    is_system = roots == "system" or (not roots and mode.startswith("verify"))
    context.check_hostname = mode == "verify-full" or is_system
    try:
        if is_system:
            context.load_default_certs()
        elif roots:
            context.load_verify_locations(Path(roots).expanduser())
        else:
            context.verify_mode = ssl.CERT_NONE
        if "sslcert" in given:
            context.load_cert_chain(given["sslcert"], given.get("sslkey"), password="")
    except OSError as error:
        files = ", ".join(f"{name}={given[name]}" for name in ("sslrootcert", "sslcert", "sslkey") if name in given)
        raise DatabaseUnusable(f"The database URL's certificates cannot be read ({files}): {error.strerror}") from error
    return context
