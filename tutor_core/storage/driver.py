"""Connections to PostgreSQL through pg8000, made to notice a dead server and to spend fewer round trips."""

import select
import socket
import threading
import time
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any

import pg8000
from pg8000.converters import make_params
from pg8000.core import BIND, DESCRIBE, EXECUTE, NULL_BYTE, PARSE, PORTAL, SYNC, Context
from pg8000.dbapi import convert_paramstyle
from sqlalchemy.exc import InvalidatePoolError

from tutor_core.storage.address import Address
from tutor_core.storage.failures import reason_for
from tutor_core.values import storable

_PING_SECONDS = 2
# A server that answered so recently is no likelier to be frozen than one that has just answered a ping.
_FRESH_SECONDS = 0.05
# A statement may take as long as it needs, but a host that has stopped answering is given up on after ten seconds.
_TCP_OPTIONS = {"TCP_NODELAY": 1, "TCP_KEEPIDLE": 4, "TCP_KEEPINTVL": 2, "TCP_KEEPCNT": 3, "TCP_USER_TIMEOUT": 10_000}
_SASL, _SASL_CONTINUE, _SASL_FINAL = 10, 11, 12
_UNNAMED, _NONE, _ALL_ROWS = NULL_BYTE, bytes(2), bytes(4)
_PREPARED_FROM, _MOST_PREPARED, _MOST_COUNTED = 5, 200, 500
# A longer statement is a bulk one, which is not worth keeping.
_LONGEST_KEPT = 5000

# A statement's name on the server, its columns, and a function to read each.
_Prepared = tuple[bytes, Any, Any]


@lru_cache(maxsize=_MOST_COUNTED)
def _numbered(statement: str) -> str:
    return str(convert_paramstyle("format", statement, ())[0])


def _converted(style: str, statement: str, values: Any) -> Any:
    is_kept = style == "format" and len(statement) <= _LONGEST_KEPT
    return (_numbered(statement), values) if is_kept else convert_paramstyle(style, statement, values)


# pg8000 goes through every statement letter by letter, each time that it is run.
pg8000.legacy.convert_paramstyle = _converted


def _parameter(text: str | None) -> bytes:
    if text is None:
        return (-1).to_bytes(4, signed=True)
    encoded = text.encode()
    return len(encoded).to_bytes(4) + encoded


class Connection(pg8000.Connection):  # type: ignore[misc]
    def __init__(self, address: Address) -> None:
        self._awaits_binding = address.needs_channel_binding
        self._heard_at = 0.0
        self._uses, self._prepared = Counter[str](), dict[str, _Prepared]()
        super().__init__(
            address.user,
            host=address.host,
            port=address.port,
            unix_sock=address.socket,
            database=address.database,
            password=address.password,
            ssl_context=address.tls,
            timeout=address.connect_seconds,
            application_name=address.application,
            startup_params={"client_encoding": "UTF8", "options": address.options or None},
        )
        self._usock.settimeout(None)
        for name, value in _TCP_OPTIONS.items():
            if hasattr(socket, name) and not address.socket:
                self._usock.setsockopt(socket.IPPROTO_TCP, getattr(socket, name), value)
        self.register_out_adapter(str, storable)

    def handle_AUTHENTICATION_REQUEST(self, data: bytes, context: Context) -> None:
        step = int.from_bytes(data[:4])
        is_bound = step in (_SASL_CONTINUE, _SASL_FINAL) or (
            step == _SASL and self.channel_binding and b"-PLUS" in data
        )
        if self._awaits_binding and not is_bound:
            raise pg8000.InterfaceError("channel_binding=require needs TLS and a SCRAM password, and this has not both")
        super().handle_AUTHENTICATION_REQUEST(data, context)
        self._awaits_binding &= step != _SASL_FINAL

    def execute_unnamed(
        self, statement: str, vals: Sequence[object] = (), oids: Sequence[int] = (), stream: object = None
    ) -> Context:
        """In one packet each way. pg8000 waits for an answer after parsing, after describing and after executing."""
        if stream is not None or oids:
            return super().execute_unnamed(statement, vals, oids, stream)
        values = b"".join(map(_parameter, make_params(self.py_types, vals)))
        name, columns, readers = self._prepared.get(statement) or self._prepare_if_frequent(statement)
        context = Context(statement, columns=columns, input_funcs=readers)
        if name == _UNNAMED:
            self._send_message(PARSE, _UNNAMED + statement.encode() + NULL_BYTE + _NONE)
        self._send_message(BIND, _UNNAMED + name + _NONE + len(vals).to_bytes(2) + values + _NONE)
        if name == _UNNAMED:
            self._send_message(DESCRIBE, PORTAL + _UNNAMED)
        self._send_message(EXECUTE, _UNNAMED + _ALL_ROWS)
        self._send_message(SYNC, b"")
        try:
            self._sock.flush()
        except OSError as error:
            raise pg8000.InterfaceError("network error") from error
        self.handle_messages(context)
        return context

    def _prepare_if_frequent(self, statement: str) -> _Prepared:
        """Parsing and planning a turn's statements takes PostgreSQL longer than running them."""
        if len(self._uses) >= _MOST_COUNTED:
            self._uses.clear()
        if len(statement) <= _LONGEST_KEPT:
            self._uses[statement] += 1
        if self._uses[statement] >= _PREPARED_FROM and len(self._prepared) < _MOST_PREPARED:
            self._prepared[statement] = self.prepare_statement(statement, ())
        return self._prepared.get(statement, (_UNNAMED, None, None))

    def handle_messages(self, context: Context) -> None:
        super().handle_messages(context)
        self._heard_at = time.monotonic()

    def ping(self) -> None:
        """Has the pool replace all its connections if this one is dead, or its server frozen."""
        if time.monotonic() - self._heard_at < _FRESH_SECONDS:
            # An idle connection has something to read only when it has been ended.
            watch = select.poll()
            watch.register(self._usock, select.POLLIN)
            if not watch.poll(0):
                return
        try:
            self._usock.settimeout(_PING_SECONDS)
            self.execute_simple(";")
            self._usock.settimeout(None)
        except (pg8000.Error, OSError) as error:
            raise InvalidatePoolError from error

    def close(self) -> None:
        # Saying goodbye to a dead server fails, and the pool would log a traceback for each connection.
        with suppress(pg8000.InterfaceError):
            super().close()


class Dialler:
    """While the server is out of reach, one caller at a time waits to find out, and the rest are told at once."""

    def __init__(self, address: Address) -> None:
        self._address = address
        self._failure = ""
        self._trying = threading.Lock()

    def connect(self) -> Any:
        if not (failure := self._failure):
            return self._dial()
        if not self._trying.acquire(blocking=False):
            raise pg8000.InterfaceError(failure)
        try:
            return self._dial()
        finally:
            self._trying.release()

    def _dial(self) -> Connection:
        try:
            connection = Connection(self._address)
        except Exception as error:
            # The socket, TLS and SCRAM each have errors of their own, which pg8000 lets through.
            self._failure = failure = f"{self._address.place}: {reason_for(error.__cause__ or error)}"
            raise pg8000.InterfaceError(failure) from None
        self._failure = ""
        return connection
