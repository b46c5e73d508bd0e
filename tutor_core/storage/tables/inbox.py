"""What waits for an instructor, and what they have given the tutor to say."""

from sqlalchemy import Column, DateTime, ForeignKey, ForeignKeyConstraint, Index, Integer, String, Table, Text

from tutor_core.storage.tables.log import metadata

# A student has at most one open item of a kind and cause. Items that share both are shown together.
inbox_items = Table(
    "inbox_items",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("course_id", String(255), nullable=False),
    Column("student_id", String(32), nullable=False),
    # The turn and time at which it last came up.
    Column("turn_number", Integer, nullable=False),
    Column("at", DateTime(timezone=True), nullable=False),
    Column("kind", String(20), nullable=False),
    Column("cause", String(200), nullable=False),
    Column("times", Integer, nullable=False),
    Column("text", Text, nullable=False, info={"typed": True}),
    Column("earlier_text", Text, nullable=False, info={"typed": True}),
    Column("topic", String(200)),
    Column("problem", Text),
    # The turn of the student's last answer to that problem.
    Column("answer_turn", Integer),
    Column("closed_at", DateTime(timezone=True)),
    Column("outcome", String(20)),
    Column("reply_turn", Integer),
    ForeignKeyConstraint(["student_id", "turn_number"], ["turns.student_id", "turns.number"], ondelete="CASCADE"),
    Index(None, "course_id", "closed_at", "kind", "cause", "at"),
    Index(None, "student_id", "turn_number"),
    # A form left open must not reach another item that took an erased one's id.
    sqlite_autoincrement=True,
)

# Running counts towards a `stuck` or `racing` item.
inbox_tallies = Table(
    "inbox_tallies",
    metadata,
    Column("student_id", ForeignKey("students.id", ondelete="CASCADE"), primary_key=True),
    Column("kind", String(20), primary_key=True),
    Column("cause", String(200), primary_key=True),
    Column("tally", Integer, nullable=False),
)

saved_answers = Table(
    "saved_answers",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("course_id", ForeignKey("courses.id"), nullable=False, index=True),
    # One way of asking on each line.
    Column("wording", Text, nullable=False),
    Column("text", Text, nullable=False),
    Column("author", Text, nullable=False),
    Column("saved_at", DateTime(timezone=True), nullable=False),
    Column("times_given", Integer, nullable=False),
)

help_pointers = Table(
    "help_pointers",
    metadata,
    Column("course_id", ForeignKey("courses.id"), primary_key=True),
    Column("text", Text, nullable=False),
)
