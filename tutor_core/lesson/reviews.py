"""Spaced review: a question or two on a topic that is due, between topics or on request."""

from collections.abc import Iterable, Iterator
from datetime import UTC, datetime

from tutor_core.course import Topic
from tutor_core.learner.events import Planned, ReviewFinished, ReviewsOffered, ReviewStarted, TopicClosed, TopicOpened
from tutor_core.lesson.asking import ask
from tutor_core.lesson.checks import continue_check
from tutor_core.lesson.endings import announce_next, reopen
from tutor_core.lesson.moves import Move
from tutor_core.lesson.question_bank import can_review, fresh_problem
from tutor_core.lesson.turn import Choice, Turn
from tutor_core.lesson.weighing import weigh_review
from tutor_core.lesson.wording import in_days, listed, named
from tutor_core.mastery.evidence import LEARNED_AT
from tutor_core.mastery.memory import is_review_over, recall_of
from tutor_core.planning import Plan
from tutor_core.planning.plain import PLAIN
from tutor_core.planning.reviewing import warm_ups

_RESPONSES = ("feedback", "solution", "hint")


def reviewable(turn: Turn, topics: Iterable[Topic]) -> Iterator[Topic]:
    """A problem that may be remembered would show nothing."""
    scheduled = (topic for topic in topics if turn.standing.days_to_review(topic) is not None)
    return (topic for topic in scheduled if can_review(turn, topic))


def is_reviewing(turn: Turn) -> bool:
    lesson = turn.learner.lesson
    return lesson is not None and lesson.stage in ("recall", "check") and turn.learner.reviews.is_latest


def start_review(turn: Turn, topic: Topic, preface: str = "") -> None:
    """With no lesson open. A topic that was only placed past has yet to be confirmed, so its review is its check."""
    is_placed, learned_on = turn.learner.record(topic.id).placed, turn.standing.memory(topic).day
    mastery = turn.standing.mastery[topic.id]
    turn.record(TopicOpened(topic=topic.id, stage="check" if is_placed else "recall", mastery=mastery))
    turn.record(ReviewStarted(topic=topic.id, day=turn.day, learned_on=learned_on))
    if is_placed:
        continue_check(
            turn, f"{preface} Let's confirm {named(topic)}, which you skipped: a few questions, one try each."
        )
    else:
        continue_review(turn, f"{preface} A quick review of {named(topic)}, from memory.".strip())


def continue_review(turn: Turn, introduction: str = "") -> None:
    topic, answers = turn.topic, turn.lesson.recalled
    is_over = is_review_over(answers, turn.standing.mastery[topic.id] >= LEARNED_AT)
    if not is_over and (problem := fresh_problem(turn, topic.practice(), mixed=True)):
        has_slipped = bool(answers) and not answers[-1].right
        another = "That may have been a slip, so here's another." if has_slipped else "One more, to be sure."
        ask(turn, problem, "recall", introduction or another)
        return
    recall = recall_of(answers) if turn.topic_record.confirmed else None
    if recall == "again":
        reopen(turn, f"{named(topic)} has slipped, which is normal. It comes back faster the second time.")
        return
    if recall:
        evidence = weigh_review(turn.standing, topic.id, recall)
        turn.record(ReviewFinished(topic=topic.id, recall=recall, day=turn.day, evidence=evidence))
        when = in_days(turn.standing.days_to_review(topic) or 0)
        turn.say("progress", f"You still have {named(topic)}. Its next review is {when}.")
    else:
        turn.say("notice", f"I have no other fresh question on {named(topic)}, so we'll look at it again another day.")
    turn.record(TopicClosed(topic=topic.id, outcome="left"))
    announce_next(turn)


def warms_up(turn: Turn, plan: Plan | None) -> bool:
    if topic := next(reviewable(turn, warm_ups(turn.standing, plan)), None):
        policy, offered = plan.policy if plan else PLAIN, ((topic.id, "review", 1),)
        turn.record(Planned(policy=policy, topic=topic.id, mode="review", chance=1, offered=offered, is_warm_up=True))
        start_review(turn, topic, f"Before {named(plan.topic)}, a warm-up." if plan else "")
    return topic is not None


def put_off_reviews(turn: Turn) -> None:
    turn.record(ReviewsOffered(day=turn.day, is_declined=True))
    turn.say("notice", "No problem. I won't bring up reviews again today. Say “review” whenever you want one.")


def is_back(turn: Turn) -> bool:
    """Whether they last worked on an earlier day, and have heard nothing of reviews today."""
    at, today = turn.learner.form.overall.at, turn.learner.reviews.on(turn.day)
    is_new_day = at is None or datetime.fromtimestamp(at, UTC).toordinal() < turn.day
    return is_new_day and not (today.is_offered or today.begun)


def mention_what_is_due(turn: Turn, is_greeted: bool) -> None:
    """Between the response to the student's message and what the lesson goes on with. Never in a test."""
    question = turn.learner.question
    is_busy = question and question.purpose in ("check", "recall", "placement", "study_test")
    if (
        is_busy
        or turn.learner.reviews.on(turn.day).begun
        or _is_control(turn)
        or not next(reviewable(turn, due := turn.standing.due), None)
    ):
        return
    place = next((n for n, reply in enumerate(turn.replies) if reply.kind not in _RESPONSES), len(turn.replies))
    turn.record(ReviewsOffered(day=turn.day))
    plan = turn.classroom.planner(turn.standing)
    when = "" if plan and plan.plans_reviews else ", now or between topics"
    news = f"{listed(due, most=3)} {'is' if len(due) == 1 else 'are'} due for a quick review{when}."
    turn.say("notice", news if is_greeted else f"Welcome back. {news}")
    turn.offer([Choice("Review now", Move(intent="review"))])
    turn.replies.insert(place + is_greeted, turn.replies.pop())


def _is_control(turn: Turn) -> bool:
    return turn.learner.treatment.policy == "fixed"
