"""Students' accounts in chat apps, and what is on its way from and to them."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    DateTime,
    ForeignKey,
    Index,
    Integer,
    String,
    Table,
    Text,
    false,
)

from tutor_core.storage.tables.log import metadata

_SERIAL = BigInteger().with_variant(Integer, "sqlite")

# A student has at most one account in each app. An account may be several students, and speaks as its current one.
chat_accounts = Table(
    "chat_accounts",
    metadata,
    Column("student_id", ForeignKey("students.id", ondelete="CASCADE"), primary_key=True),
    Column("app", String(20), primary_key=True),
    Column("account", String(64), nullable=False),
    Column("is_current", Boolean, nullable=False),
    # Whether the student came to be by joining from this account.
    Column("is_origin", Boolean, nullable=False),
    Index(None, "app", "account"),
)

# Written before the app is told that its message has arrived, and deleted once that has been answered.
chat_arrivals = Table(
    "chat_arrivals",
    metadata,
    Column("id", _SERIAL, primary_key=True),
    Column("app", String(20), nullable=False),
    Column("account", String(64), nullable=False),
    Column("student_id", ForeignKey("students.id", ondelete="CASCADE"), index=True),
    Column("at", DateTime(timezone=True), nullable=False),
    # The app's own order, as its deliveries can overtake each other.
    Column("position", BigInteger, nullable=False),
    Column("event", String(64), nullable=False),
    Column("kind", String(20), nullable=False),
    Column("text", Text, nullable=False),
    Column("button", String(100)),
    Column("name", Text, nullable=False),
    # Set once it is settled that this is a turn of the student's, so that a restart takes the same turn.
    Column("message_id", String(100)),
    Index(None, "app", "account"),
    sqlite_autoincrement=True,
)

# A row names a turn, whose replies stay in the log alone, or holds a notice that is no turn. It goes once delivered.
chat_outbox = Table(
    "chat_outbox",
    metadata,
    Column("id", _SERIAL, primary_key=True),
    Column("app", String(20), nullable=False),
    Column("account", String(64), nullable=False),
    Column("student_id", ForeignKey("students.id", ondelete="CASCADE"), index=True),
    Column("at", DateTime(timezone=True), nullable=False),
    Column("turn_number", Integer),
    # It may give a one-time code.
    Column("notice", JSON(none_as_null=True), info={"secret": True}),
    Column("posts_sent", Integer, nullable=False, server_default="0"),
    # The account has blocked the tutor, so this waits until there is a new reason to try.
    Column("is_held", Boolean, nullable=False, server_default=false()),
    Index(None, "app", "is_held", "account"),
    sqlite_autoincrement=True,
)

# Digests of what must be remembered for a while: events that have been seen, and accounts' wrong codes.
chat_marks = Table(
    "chat_marks",
    metadata,
    Column("digest", String(64), primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("expires_at", DateTime(timezone=True), nullable=False, index=True),
)

# Which server works for each app.
chat_leases = Table(
    "chat_leases",
    metadata,
    Column("app", String(20), primary_key=True),
    Column("holder", String(32), nullable=False),
    Column("expires_at", DateTime(timezone=True), nullable=False),
)
