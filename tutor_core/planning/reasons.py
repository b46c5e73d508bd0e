"""Why a step comes next. A network has no reasons, so each is a fact that speaks for its choice."""

from typing import NamedTuple

from tutor_core.course import Topic
from tutor_core.learner.standing import Standing
from tutor_core.planning.plain import on_the_way, open_topics
from tutor_core.planning.plan import Plan

_A_WHILE_DAYS = 4


class Reason(NamedTuple):
    text: str
    """With `{}` where the topics are named."""
    topics: tuple[Topic, ...] = ()


def reason_for(standing: Standing, plan: Plan) -> Reason:
    return (_to_return if standing.is_settled(plan.topic.id) else _to_open)(standing, plan.topic)


def reason_to_be_on(standing: Standing, topic: Topic) -> Reason:
    """For a lesson that has begun, which is no reason for itself."""
    if standing.is_settled(topic.id):
        return _to_return(standing, topic)
    return _to_open(standing, topic, is_in_hand=True)


def _to_open(standing: Standing, topic: Topic, is_in_hand: bool = False) -> Reason:
    topics, record, goal = standing.course.topics, standing.learner.record(topic.id), standing.learner.goal
    if topic.id == goal:
        return Reason("it's your goal, and you're ready for it")
    if goal and topic.id in on_the_way(standing):
        return Reason("you need it for your goal, {}", (topics[goal],))
    if record.reopened:
        return Reason("it needs another look")
    if record.started and (record.times_set_aside or not is_in_hand):
        return Reason("it deserves another try" if record.times_set_aside else "you've already made a start on it")
    if done := tuple(topics[name] for name in topic.prerequisites if standing.is_settled(name)):
        return Reason("it builds on {}", done)
    return Reason("it needs nothing that you haven't met")


def _to_return(standing: Standing, topic: Topic) -> Reason:
    record = standing.learner.record(topic.id)
    if standing.days_to_review(topic) == 0:
        return Reason("it's due for review")
    if not record.confirmed:
        return Reason("I haven't been able to confirm it yet")
    if later := next((other for other in open_topics(standing) if topic.id in other.prerequisites), None):
        return Reason("{} builds on it", (later,))
    if missed := record.answered - record.answered_unaided:
        return Reason(f"{missed} of its {record.answered} questions so far tripped you up")
    if (days := (standing.day or 0) - (record.trace.day or standing.day or 0)) >= _A_WHILE_DAYS:
        return Reason(f"it's {days} days since you worked on it")
    return Reason("coming back to a topic helps it stick")
