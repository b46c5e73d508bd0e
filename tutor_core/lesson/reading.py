"""Guided reading: a topic's materials in order, one to a message."""

from tutor_core.course import Topic
from tutor_core.learner.events import Explained, ReadingRestarted, StageEntered
from tutor_core.learner.reading import parts_read, unread
from tutor_core.lesson.materials import show_material
from tutor_core.lesson.moves import Move
from tutor_core.lesson.turn import Choice, Turn
from tutor_core.lesson.wording import ANOTHER_TOPIC, CONTINUE


def has_more_to_read(turn: Turn) -> bool:
    return bool(unread(turn.topic, turn.topic_record))


def reading_so_far(turn: Turn, topic: Topic) -> str:
    """A remark to follow the topic's name, while its reading is under way."""
    read, parts = parts_read(topic, turn.learner.record(topic.id))
    return f" ({read} of {parts} parts read)" if 0 < read < parts else ""


def start_again(turn: Turn) -> None:
    turn.record(ReadingRestarted(topic=turn.topic.id, materials=tuple(part.id for part in turn.topic.reading)))


def show_next_part(turn: Turn, preface: str = "") -> None:
    topic, reading = turn.topic, turn.topic.reading
    part = unread(topic, turn.topic_record)[0]
    is_new = part.id not in turn.topic_record.shown
    place = f"*Part {reading.index(part) + 1} of {len(reading)}*" if len(reading) > 1 else ""
    show_material(turn, topic, part, before=preface, after=place)
    turn.record(Explained(topic=topic.id, depth="basic", is_new=is_new or turn.topic_record.newly_taught))
    turn.record(StageEntered(stage="reading"))


def offer_reading(turn: Turn) -> None:
    ahead = Choice("Skip to the questions", Move(intent="practice", topic=turn.topic.id))
    others = [ANOTHER_TOPIC] if len(turn.course.topics) > 1 else []
    turn.offer([CONTINUE, *([ahead] if turn.topic.practice() else others)])
