"""The materials that students chose, and each course's trained recommender."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"

# A student whose turns are yet to be projected gets their rows then.
_EARLIER_CHOICES = """INSERT INTO choices (student_id, turn_number, course_id, at, topic, material)
    SELECT shown.student_id, shown.turn_number, students.course_id, turns.at, {topic}, {material}
    FROM events picked
    JOIN events shown ON shown.student_id = picked.student_id AND shown.turn_number = picked.turn_number
        AND shown.position = picked.position + 1
    JOIN turns ON turns.student_id = shown.student_id AND turns.number = shown.turn_number
    JOIN students ON students.id = shown.student_id
    JOIN snapshots ON snapshots.student_id = shown.student_id
    WHERE picked.kind = 'material_picked' AND shown.kind = 'material_shown'
        AND snapshots.is_projected AND NOT students.is_preview
    ON CONFLICT DO NOTHING"""


def upgrade() -> None:
    op.create_table(
        "choices",
        sa.Column("student_id", sa.String(32), primary_key=True),
        sa.Column("turn_number", sa.Integer, primary_key=True),
        sa.Column("course_id", sa.String(255), nullable=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("topic", sa.String(200), nullable=False),
        sa.Column("material", sa.String(200), nullable=False),
        sa.ForeignKeyConstraint(
            ["student_id", "turn_number"], ["turns.student_id", "turns.number"], ondelete="CASCADE"
        ),
    )
    op.create_index("ix_choices_course_id_at", "choices", ["course_id", "at"])
    op.create_table(
        "resource_policies",
        sa.Column("course_id", sa.String(255), sa.ForeignKey("courses.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("name", sa.String(60), nullable=False),
        sa.Column("nodes", sa.Text, nullable=False),
        sa.Column("weights", sa.LargeBinary, nullable=False),
    )
    field = "json_extract(shown.data, '$.{}')" if op.get_bind().dialect.name == "sqlite" else "shown.data ->> '{}'"
    op.execute(_EARLIER_CHOICES.format(topic=field.format("topic"), material=field.format("material")))
