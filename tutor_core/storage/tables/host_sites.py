"""Sites that show a course's chat, and the students whom they vouch for."""

from sqlalchemy import Column, DateTime, ForeignKey, String, Table, UniqueConstraint

from tutor_core.storage.tables.log import metadata

host_origins = Table(
    "host_origins",
    metadata,
    Column("course_id", ForeignKey("courses.id", ondelete="CASCADE"), primary_key=True),
    Column("origin", String(300), primary_key=True),
)

# A signature cannot be checked with a digest, so the secret itself is kept. Revoking one deletes it.
host_secrets = Table(
    "host_secrets",
    metadata,
    Column("id", String(16), primary_key=True),
    Column("course_id", ForeignKey("courses.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("site", String(100), nullable=False),
    Column("secret", String(200), nullable=False, info={"secret": True}),
    # Signs the tokens that are given for this secret's identities. The site never learns it.
    Column("token_key", String(64), nullable=False, info={"secret": True}),
    Column("made_at", DateTime(timezone=True), nullable=False),
)

# A subject belongs to a site: two sites may each have a user 17, and a site's new secret finds the same students.
host_subjects = Table(
    "host_subjects",
    metadata,
    Column("student_id", ForeignKey("students.id", ondelete="CASCADE"), primary_key=True),
    Column("course_id", ForeignKey("courses.id", ondelete="CASCADE"), nullable=False),
    Column("site", String(100), nullable=False),
    Column("subject", String(255), nullable=False),
    UniqueConstraint("course_id", "site", "subject"),
)
