"""Each course's fitted student models and planners. They hold nothing about any one student."""

from sqlalchemy import Boolean, Column, DateTime, ForeignKey, Integer, LargeBinary, String, Table, Text

from tutor_core.storage.tables.log import metadata

fits = Table(
    "fits",
    metadata,
    Column("course_id", String(255), ForeignKey("courses.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("made_at", DateTime(timezone=True), nullable=False),
    Column("made_by", Text, nullable=False),
    Column("source", Text, nullable=False),
    Column("based_on", Integer, nullable=False),
    Column("report", Text, nullable=False),
    # The parameters as JSON, if they predicted better.
    Column("learned", Text),
)

live_fits = Table(
    "live_fits",
    metadata,
    Column("course_id", String(255), ForeignKey("courses.id", ondelete="CASCADE"), primary_key=True),
    # 0 for the defaults.
    Column("number", Integer, nullable=False),
    # When a server last said that it is fitting this course.
    Column("fitting_at", DateTime(timezone=True)),
    Column("failure", Text, nullable=False),
)

# Trained on simulated students alone.
planners = Table(
    "planners",
    metadata,
    Column("course_id", String(255), ForeignKey("courses.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("made_at", DateTime(timezone=True), nullable=False),
    # How it was made and how it compared, as JSON.
    Column("record", Text, nullable=False),
    # As safetensors.
    Column("weights", LargeBinary, nullable=False),
)

planner_settings = Table(
    "planner_settings",
    metadata,
    Column("course_id", String(255), ForeignKey("courses.id", ondelete="CASCADE"), primary_key=True),
    # It goes up with each change here or in `planners`.
    Column("revision", Integer, nullable=False),
    Column("wish", String(20), nullable=False),
    Column("explores", Boolean, nullable=False),
)
