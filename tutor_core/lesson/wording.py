"""Small pieces of the tutor's sentences, and the buttons that turn up everywhere."""

from collections.abc import Sequence

from tutor_core.counting import counted as counted
from tutor_core.course import Topic
from tutor_core.lesson.moves import Move
from tutor_core.lesson.turn import Choice

CONTINUE = Choice("Continue", Move(intent="next"))
PROGRESS = Choice("My progress", Move(intent="progress"))
ANOTHER_TOPIC = Choice("Another topic", Move(intent="choose_topic"))
ASK_INSTRUCTOR = Choice("Ask my instructor", Move(intent="human"))
PLACEMENT = Choice("Test what I already know", Move(intent="test_me", whole_course=True))
RESUME_PLACEMENT = PLACEMENT._replace(label="Resume the placement")
WHAT_TO_READ = Choice("What to read", Move(intent="recommend"))
SET_GOAL = Choice("Set a goal", Move(intent="set_goal"))
EXAMPLE = Choice("Show an example", Move(intent="example"))
EXPLAIN_AGAIN = Choice("Explain another way", Move(intent="explain_again"))
REVIEW = Choice("Review a topic", Move(intent="review"))


def named(topic: Topic) -> str:
    return f"**{topic.label}**"


def listed(topics: Sequence[Topic], most: int = 6) -> str:
    names = [named(topic) for topic in topics[:most]]
    if len(topics) > most:
        names.append(f"{len(topics) - most} more")
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def in_days(days: int) -> str:
    if days < 2:
        return "tomorrow" if days else "due now"
    return f"in {days} days" if days < 21 else f"in about {round(days / 7)} weeks"


def open_button(topic: Topic, verb: str = "") -> Choice:
    return Choice(f"{verb} {topic.label}".strip(), Move(intent="choose_topic", topic=topic.id))
