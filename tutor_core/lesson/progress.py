"""A student's progress: as data for the topic map, and in words."""

from tutor_core.course import Topic
from tutor_core.learner.reading import parts_read
from tutor_core.learner.standing import Standing
from tutor_core.lesson.classroom import topic_button
from tutor_core.lesson.endings import topics_read
from tutor_core.lesson.flow import resume
from tutor_core.lesson.moves import Move
from tutor_core.lesson.reading import reading_so_far
from tutor_core.lesson.turn import Turn
from tutor_core.lesson.wording import ANOTHER_TOPIC, REVIEW, SET_GOAL, counted, listed, named
from tutor_core.planning import path_to
from tutor_core.style import CLEAR_STYLE, style_beliefs
from tutor_core.values import Value
from tutor_core.vocabulary import Status

_STYLE_LIKES = {
    "visual": "pictures and videos",
    "verbal": "written explanations",
    "activist": "puzzles",
    "reflector": "worked examples",
}


class TopicProgress(Value):
    id: str
    title: str
    mastery: float
    status: Status
    requires: tuple[str, ...]
    suggests: tuple[str, ...]
    button: str
    assessed: bool
    """Whether it has questions. Without any, nothing is known of mastery."""
    read: int
    parts: int


class Progress(Value):
    name: str
    topics: tuple[TopicProgress, ...]
    style: dict[str, float]
    current: str | None
    goal: str | None


def progress_of(name: str, standing: Standing) -> Progress:
    learner, topics = standing.learner, standing.course.topics
    return Progress(
        name=name,
        topics=tuple(_topic_progress(standing, topic) for topic in topics.values()),
        style=dict(style_beliefs(learner.picks, standing.style)),
        current=learner.lesson.topic if learner.lesson and learner.lesson.topic in topics else None,
        goal=learner.goal if learner.goal in topics else None,
    )


def _topic_progress(standing: Standing, topic: Topic) -> TopicProgress:
    assessed = bool(topic.practice())
    read, parts = parts_read(topic, standing.learner.record(topic.id))
    return TopicProgress(
        id=topic.id,
        title=topic.title,
        mastery=round(standing.mastery[topic.id], 6) if assessed else 0,
        status=standing.status(topic),
        requires=topic.requires,
        suggests=topic.suggests,
        button=topic_button(topic.id),
        assessed=assessed,
        read=read,
        parts=parts,
    )


def report_progress(turn: Turn, move: Move) -> None:
    standing, goal = turn.standing, turn.learner.goal
    mastered = standing.having("mastered")
    assessed = sum(bool(topic.practice()) for topic in turn.course.topics.values())
    begun = standing.having("learning")
    read = [topic for topic in begun if not topic.practice() and standing.is_settled(topic.id)]
    groups = {
        "Mastered": mastered,
        "Due for review": standing.having("review"),
        "Read": read,
        "In progress": [topic for topic in begun if topic not in read],
        "Ready to start": standing.having("ready"),
    }
    lines = [f"- {heading}: {listed(topics)}" for heading, topics in groups.items() if topics]
    if turn.learner.lesson and (so_far := reading_so_far(turn, turn.topic)):
        lines.append(f"- Now: {named(turn.topic)}{so_far}")
    if goal and goal in turn.course.topics:
        to_go = counted(len(path_to(standing, goal)), "topic")
        lines.append(f"- Your goal: {named(turn.course.topics[goal])}, with {to_go} to go")
    beliefs = style_beliefs(turn.learner.picks, standing.style)
    likes = [liked for style, liked in _STYLE_LIKES.items() if beliefs[style] >= CLEAR_STYLE]
    which = " with questions" if assessed < len(turn.course.topics) else ""
    turn.say(
        "progress",
        f"You've mastered {len(mastered)} of {counted(assessed, 'topic')}{which}." if assessed else topics_read(turn),
        "\n".join(lines),
        f"You tend to pick {' and '.join(likes)}, so I offer those first." if likes else "",
    )
    turn.offer([ANOTHER_TOPIC, SET_GOAL, *([REVIEW] if mastered else [])])
    resume(turn)
