"""What the class view keeps of each student. Previews have no rows here."""

from sqlalchemy import JSON, Column, DateTime, ForeignKey, ForeignKeyConstraint, Index, Integer, String, Table, Text

from tutor_core.storage.tables.log import metadata

# A student's row of the heat map: a letter and two digits for each topic, in the course's order.
mastery_rows = Table(
    "mastery_rows",
    metadata,
    Column("student_id", ForeignKey("students.id", ondelete="CASCADE"), primary_key=True),
    # A hash of the topics and their network. A row from another layout is out of date.
    Column("layout", String(16), nullable=False),
    Column("cells", Text, nullable=False),
    # Topics in the student's history that the course lacked. The row is out of date once one has a new id.
    Column("strays", Text, nullable=False),
)

# Each turn that changed how many topics a student has mastered.
milestones = Table(
    "milestones",
    metadata,
    Column("student_id", String(32), primary_key=True),
    Column("turn_number", Integer, primary_key=True),
    Column("at", DateTime(timezone=True), nullable=False),
    Column("mastered", Integer, nullable=False),
    ForeignKeyConstraint(["student_id", "turn_number"], ["turns.student_id", "turns.number"], ondelete="CASCADE"),
)

# A student's own first tries at a question, of which a template gives many.
tallies = Table(
    "tallies",
    metadata,
    Column("student_id", ForeignKey("students.id", ondelete="CASCADE"), primary_key=True),
    Column("question", String(200), primary_key=True),
    Column("course_id", String(255), nullable=False),
    Column("tries", Integer, nullable=False),
    Column("rights", Integer, nullable=False),
    # 1 or 0 for the earliest of them, and a hash of the key that it was marked by.
    Column("first_right", Integer, nullable=False),
    Column("key_mark", String(16), nullable=False),
    Index("ix_tallies_totals", "course_id", "question", "key_mark", "tries", "rights", "first_right"),
    sqlite_with_rowid=False,
)

# What a wrong own first try came to, whatever the letters and numbers of its draw.
wrong_answers = Table(
    "wrong_answers",
    metadata,
    Column("student_id", String(32), primary_key=True),
    Column("turn_number", Integer, primary_key=True),
    # The options or the listed mistake, as the course writes them.
    Column("listed", JSON, nullable=False),
    Column("text", Text, nullable=False, info={"typed": True}),
    ForeignKeyConstraint(["student_id", "turn_number"], ["turns.student_id", "turns.number"], ondelete="CASCADE"),
)
