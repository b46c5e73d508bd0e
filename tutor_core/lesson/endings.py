"""Closing a topic, and saying why the tutor moves on and where to."""

from tutor_core.course import Topic
from tutor_core.learner.events import GoalSet, ReviewFinished, TopicClosed
from tutor_core.learner.reading import unread
from tutor_core.lesson.aids import has_questions
from tutor_core.lesson.moves import Move
from tutor_core.lesson.plans import decide, onward_button, plan_in_words
from tutor_core.lesson.question_bank import can_review, fresh_problem, least_asked_first
from tutor_core.lesson.turn import Choice, Turn
from tutor_core.lesson.weighing import is_convincing, weigh_review
from tutor_core.lesson.wording import (
    ANOTHER_TOPIC,
    ASK_INSTRUCTOR,
    PROGRESS,
    REVIEW,
    counted,
    listed,
    named,
    open_button,
)
from tutor_core.planning import open_topics


def close_as_mastered(turn: Turn, because: str) -> None:
    topic, locked = turn.topic, turn.standing.having("locked")
    turn.record(TopicClosed(topic=topic.id, outcome="mastered", day=turn.day))
    unlocked = [other for other in locked if turn.standing.status(other) == "ready"]
    done, total = len(turn.standing.having("mastered", "review")), len(turn.course.topics)
    news = f" It unlocks {listed(unlocked)}." if unlocked else ""
    turn.say(
        "progress", f"You've mastered {named(topic)}: {because}. That's {done} of {counted(total, 'topic')}.{news}"
    )
    _offer_the_rest(turn, topic)
    _note_goal_reached(turn, topic.id)


def is_record_convincing(turn: Turn) -> bool:
    return is_convincing(turn.standing, turn.topic)


def close_for_lack_of_questions(turn: Turn) -> None:
    topic, record = turn.topic, turn.topic_record
    unaided = record.answered_unaided
    if is_record_convincing(turn):
        close_as_mastered(turn, f"you got {unaided} of its {counted(record.answered, 'question')} right without help")
        return
    turn.record(TopicClosed(topic=topic.id, outcome="covered", day=turn.day))
    if topic.practice():
        score = f", and you got {unaided} of {record.answered} without help" if record.answered else ""
        verdict = "That's too little to call it mastered, but it won't hold you back."
        turn.say("notice", f"That's every question I have on {named(topic)}{score}. {verdict}{_prospect(turn, topic)}")
    elif has_questions(turn.course):
        turn.say("notice", f"That's all of {named(topic)}. It has no questions, so I can't tell how well you know it.")
    else:
        turn.say("progress", f"That's all of {named(topic)}. {topics_read(turn)}")
    _offer_the_rest(turn, topic)
    _note_goal_reached(turn, topic.id)


def topics_read(turn: Turn) -> str:
    read = sum(map(turn.standing.is_settled, turn.course.topics))
    return f"You've read {read} of {counted(len(turn.course.topics), 'topic')}."


def _prospect(turn: Turn, topic: Topic) -> str:
    if fresh_problem(turn, topic.practice()):
        return " Open the topic again for what you skipped."
    return " In a few days you can try again." if len(topic.practice()) > 1 else ""


def _offer_the_rest(turn: Turn, topic: Topic) -> None:
    """To a student who skipped ahead to the questions."""
    if parts := unread(topic, turn.learner.record(topic.id)):
        label = f"Read the {counted(len(parts), 'part')} that I skipped"
        turn.offer([Choice(label, Move(intent="choose_topic", topic=topic.id))])


def set_aside(turn: Turn) -> None:
    topic, times = turn.topic, turn.topic_record.times_set_aside
    turn.record(TopicClosed(topic=topic.id, outcome="set_aside"))
    wordings = (
        f"Let's rest {named(topic)} for now. More of the same won't help, and ideas often settle after a pause.",
        f"{named(topic)} is still putting up a fight, and I may just not have the explanation that you need. "
        "This is a good moment to ask your instructor.",
        f"You've worked hard on {named(topic)}. A real break, or ten minutes with your instructor, will do more than "
        "another round with me. Your place is saved.",
    )
    turn.say("notice", wordings[min(times, len(wordings) - 1)])
    announce_next(turn)
    turn.offer([ASK_INSTRUCTOR])


def reopen(turn: Turn, why: str) -> None:
    """After a failed review. The gap may lie further down, so the weakest prerequisite is offered first."""
    topic, standing = turn.topic, turn.standing
    evidence = weigh_review(standing, topic.id, "again")
    turn.record(ReviewFinished(topic=topic.id, recall="again", day=turn.day, evidence=evidence))
    turn.record(TopicClosed(topic=topic.id, outcome="left"))
    earlier = [turn.course.topics[name] for name in topic.prerequisites]
    weakest = min(earlier, key=lambda other: (not other.practice(), standing.mastery[other.id]), default=None)
    news = f"{why} I've reopened it, and nothing else is locked by that."
    choices = [open_button(topic, "Go over"), ANOTHER_TOPIC]
    if weakest:
        which = (
            f"Of what it builds on, {named(weakest)} is your weakest"
            if earlier[1:]
            else f"It builds on {named(weakest)}"
        )
        choices.insert(0, Choice(f"First look at {weakest.label}", Move(intent="review", topic=weakest.id)))
    turn.say("progress", news, f"{which}, so the gap may be there." if weakest else "")
    turn.offer(choices)


def announce_next(turn: Turn, is_after_practice: bool = False) -> None:
    plan = decide(turn)
    is_return = plan is not None and turn.standing.is_settled(plan.topic.id)
    if plan is None or (is_return and not (is_after_practice or open_topics(turn.standing))):
        _announce_the_end(turn)
        if plan:
            turn.say("notice", f"You can stop here, or go on making it firm. {plan_in_words(turn, most=0)}")
            turn.offer([onward_button(turn, plan)])
        return
    is_resting = turn.learner.record(plan.topic.id).times_set_aside and not is_return
    if plan.topic.id == turn.learner.last_topic and is_resting:
        turn.say("notice", f"Whenever you're ready, we can come at {named(plan.topic)} again.")
    else:
        turn.say("notice", plan_in_words(turn, most=2))
    turn.offer(
        [onward_button(turn, plan), *[Choice("Not now", Move(intent="deny"))] * is_return, ANOTHER_TOPIC, PROGRESS]
    )
    if turn.learner.reviews.is_latest and (due := turn.standing.due):
        turn.offer([Choice(f"Review another ({len(due)} due)", Move(intent="review"))])


def _note_goal_reached(turn: Turn, topic: str) -> None:
    if turn.learner.goal == topic:
        turn.record(GoalSet(topic=None))
        turn.say("notice", "That was your goal. You can set another whenever you like.")


def _announce_the_end(turn: Turn) -> None:
    if not has_questions(turn.course):
        turn.say("progress", "**You've read the whole course.** Ask me about any of it, or read a topic again.")
        turn.offer([Choice("Read a topic again", Move(intent="review")), PROGRESS])
        return
    unconfirmed = [topic for topic in turn.standing.having("learning") if topic.practice()]
    askable = (topic for topic in unconfirmed if least_asked_first(turn, topic.practice()))
    if placed := [topic for topic in askable if turn.learner.record(topic.id).placed]:
        is_ready = any(can_review(turn, topic) for topic in placed)
        left = f"What's left is a short check on {listed(placed)}{'' if is_ready else ', in a few days'}."
        turn.say("progress", f"I have nothing new to teach you. {left}")
        turn.offer([Choice("Take the next check", Move(intent="next"))] * is_ready)
    elif unconfirmed:
        turn.say("progress", f"You've been through the whole course. I couldn't confirm {listed(unconfirmed)}.")
        turn.offer(open_button(topic, "Revisit") for topic in unconfirmed[:3])
    else:
        which = "every topic with questions" if turn.standing.having("learning") else "every topic"
        turn.say("progress", f"**You've finished the course: {which} is mastered.** A little review keeps it so.")
    turn.offer([REVIEW, PROGRESS])
