"""Which of a topic's materials are read in order, and how far a student has come."""

from collections import Counter

from tutor_core.course import Material, Topic
from tutor_core.learner.state import TopicRecord

# How many materials fit on buttons beside an explanation.
MOST_OFFERED = 5


def reading_of(topic: Topic) -> list[Material]:
    """Empty where the topic is one explanation with other tellings of it, among which the student picks."""
    texts = [material for material in topic.materials if material.question is None]
    if not topic.practice():
        return texts
    basic = [material for material in texts if material.depth == "basic"]
    is_staged = len(texts) < len(topic.materials) or any(question.role == "lead" for question in topic.questions)
    theories = Counter(material.format for material in basic if material.type == "theory")
    runs_on = not is_staged and any(count > 1 for count in theories.values())
    return basic if runs_on or len(basic) > 1 + MOST_OFFERED else []


def unread(topic: Topic, record: TopicRecord) -> list[Material]:
    done = set(record.shown) - set(record.to_reread)
    return [material for material in reading_of(topic) if material.id not in done]


def parts_read(topic: Topic, record: TopicRecord) -> tuple[int, int]:
    """How many have ever been read, and of how many."""
    reading, shown = reading_of(topic), set(record.shown)
    return sum(material.id in shown for material in reading), len(reading)
