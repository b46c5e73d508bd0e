"""What can go wrong with the database, in terms that do not depend on its driver."""

from sqlalchemy.engine import ExceptionContext
from sqlalchemy.exc import IntegrityError, SQLAlchemyError

from tutor_core.setbacks import TryAgain

# SQLSTATE: a lost connection, a deadlock, no disk or memory, a shutdown or a cancelled statement, a failing disk,
# a lock that was waited for too long, and a transaction that was left idle.
_PASSING = ("08", "40", "53", "57", "58", "55P03", "25P03")
_READ_ONLY, _BROKEN_CONSTRAINT = "25006", "23"


class DatabaseUnusable(Exception):
    """It cannot be opened. The message says why, and never holds a password."""


class DatabaseUnavailable(TryAgain, SQLAlchemyError):
    """It is down or too busy for now. A commit that this interrupts may or may not have happened."""

    cause = "database"

    def __init__(self, reason: str) -> None:
        super().__init__("The tutor can't reach its database just now. Try again in a moment.", after_seconds=3)
        self.reason = reason


def reason_for(error: BaseException) -> str:
    """For an operator. Without PostgreSQL's `detail`, which quotes the row."""
    if isinstance(error, DatabaseUnavailable):
        return error.reason
    cause = getattr(error, "orig", None) or error
    return _fields(cause).get("M") or str(cause)


def translated(context: ExceptionContext) -> Exception | None:
    """pg8000 calls nearly everything a ProgrammingError: a broken foreign key, a deadlock and a shutdown alike."""
    if context.is_pre_ping or context.sqlalchemy_exception is None:
        return None
    error = context.original_exception
    state = _fields(error).get("C") or getattr(error, "sqlstate", None) or getattr(error, "pgcode", None) or ""
    if state == _READ_ONLY:
        # After a failover, the same name leads a new connection to the new primary.
        context.is_disconnect = True
    if context.is_disconnect or context.connection is None or state.startswith(_PASSING):
        return DatabaseUnavailable(reason_for(error))
    if state.startswith(_BROKEN_CONSTRAINT):
        return IntegrityError(context.statement, None, Exception(reason_for(error)))
    return None


def _fields(error: BaseException) -> dict[str, str]:
    return error.args[0] if error.args and isinstance(error.args[0], dict) else {}
