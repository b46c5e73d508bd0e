"""The plain rules for which review comes when."""

import math

from tutor_core.course import Topic
from tutor_core.learner.standing import Standing
from tutor_core.planning.plan import Plan

_MOST_UNASKED_A_DAY = 3


def warm_ups(standing: Standing, plan: Plan | None) -> list[Topic]:
    """The reviews of which one may come before the plan's step, best first."""
    learner, today = standing.learner, standing.learner.reviews.on(standing.day or 0)
    placed = [topic for topic in standing.course.topics.values() if learner.record(topic.id).placed]
    if plan is None:
        # With nothing left to teach, going on can only mean this.
        return [*standing.due, *placed]
    has_had_enough = today.is_latest or today.is_declined or today.begun >= _MOST_UNASKED_A_DAY
    if has_had_enough or learner.treatment.policy == "fixed":
        return []
    due = [topic for topic in placed if standing.days_to_review(topic) == 0] if plan.plans_reviews else standing.due
    return sorted(due, key=lambda topic: topic.id not in plan.topic.prerequisites)


def urgency(standing: Standing, topic: Topic) -> tuple[float, ...]:
    """What is due soonest comes first, but after the others if it was reviewed today."""
    days = standing.days_to_review(topic)
    if days is None:
        return math.inf, standing.mastery[topic.id]
    return bool(days) and standing.memory(topic).day == standing.day, days, standing.mastery[topic.id]
