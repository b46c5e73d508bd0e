"""How far a student has come through the materials that a topic has them read in order."""

from tutor_core.course import Material, Topic
from tutor_core.learner.state import TopicRecord


def unread(topic: Topic, record: TopicRecord) -> list[Material]:
    done = set(record.shown) - set(record.to_reread)
    return [material for material in topic.reading if material.id not in done]


def parts_read(topic: Topic, record: TopicRecord) -> tuple[int, int]:
    """How many have ever been read, and of how many."""
    return sum(material.id in record.shown for material in topic.reading), len(topic.reading)
