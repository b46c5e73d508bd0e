"""What a course has to help with, so that nothing is offered that does not exist."""

from tutor_core.course import Course, Material, Topic
from tutor_core.lesson.turn import Choice, Turn
from tutor_core.lesson.wording import EXAMPLE, EXPLAIN_AGAIN


def has_questions(course: Course) -> bool:
    return any(topic.practice() for topic in course.topics.values())


def has_materials(course: Course) -> bool:
    return any(topic.materials for topic in course.topics.values())


def has_example(topic: Topic) -> bool:
    return topic.can_work_examples or any(material.type == "example" for material in topic.materials)


def is_reading(turn: Turn, topic: Topic) -> bool:
    return turn.learner.lesson is not None and turn.lesson.topic == topic.id and turn.lesson.stage == "reading"


def other_tellings(turn: Turn, topic: Topic) -> list[Material]:
    """What the student has not seen. To someone who is reading, the next part is not another telling of this one."""
    ahead = topic.reading if is_reading(turn, topic) else []
    ruled_out = {*turn.learner.record(topic.id).shown, *(part.id for part in ahead)}
    return [material for material in topic.materials if material.id not in ruled_out and material.question is None]


def study_aids(turn: Turn, topic: Topic) -> list[Choice]:
    can_retell = bool(other_tellings(turn, topic) or (topic.materials and topic.can_work_examples))
    return [EXAMPLE] * has_example(topic) + [EXPLAIN_AGAIN] * can_retell
