"""Which topic a request is about."""

import re

from tutor_core.course import Topic
from tutor_core.lesson.moves import Move
from tutor_core.lesson.turn import Turn


def topics_named(turn: Turn, move: Move) -> list[Topic]:
    if move.topic is not None:
        return [turn.course.topics[move.topic]] if move.topic in turn.course.topics else []
    proposed = [turn.course.topics[move.proposed_topic]] if move.proposed_topic in turn.course.topics else []
    return turn.classroom.topic_names.find(move.text) or proposed


def has_cue(turn: Turn, move: Move, cue: re.Pattern[str]) -> bool:
    """A word of the title that the student names is no cue: "Continuous functions" does not ask to continue."""
    found = {match[0].casefold() for match in cue.finditer(move.text)}
    titles = " ".join(topic.title for topic in topics_named(turn, move)).casefold() if found else ""
    return any(words not in titles for words in found)


def subject_of(turn: Turn, move: Move) -> Topic:
    """The topic that the student names; else the one just asked about, in hand, just left, or coming next."""
    named = topics_named(turn, move)
    lookup = turn.learner.lookup
    # Only typed words can point back at an answer: a button with no topic is the lesson's own.
    if lookup and move.text and lookup.topic in turn.course.topics:
        asked_about = turn.course.topics[lookup.topic]
        if not named or asked_about in named:
            return asked_about
    current = turn.learner.lesson.topic if turn.learner.lesson else turn.learner.last_topic
    if current in turn.course.topics and (not named or any(topic.id == current for topic in named)):
        return turn.course.topics[current]
    if named:
        return named[0]
    plan = turn.classroom.planner(turn.standing)
    return plan.topic if plan else next(iter(turn.course.topics.values()))


def subject_ahead(turn: Turn, move: Move) -> Topic:
    """The same, except that between topics it is the one coming next, so that asking for work moves a student on."""
    is_between_topics = not (turn.learner.lesson or turn.learner.lookup or topics_named(turn, move))
    plan = turn.classroom.planner(turn.standing) if is_between_topics else None
    return plan.topic if plan else subject_of(turn, move)
