"""The student steers: on, to another topic, toward a goal, into a test or a review."""

import re
from collections.abc import Sequence

from tutor_core.course import Topic
from tutor_core.learner.events import GoalSet, Reminded
from tutor_core.lesson.aids import has_questions, is_reading
from tutor_core.lesson.answering import answer, skip
from tutor_core.lesson.asking import show_question
from tutor_core.lesson.checks import start_check
from tutor_core.lesson.endings import announce_next
from tutor_core.lesson.flow import (
    after_check,
    enter_topic,
    go_on,
    leave_review,
    leave_topic,
    note_route,
    practise_again,
    resume,
    starts_review,
    teach_topic,
)
from tutor_core.lesson.moves import Move
from tutor_core.lesson.placement import can_place, is_placing, start_placement
from tutor_core.lesson.plans import plan_in_words
from tutor_core.lesson.progress import describe_plan
from tutor_core.lesson.question_bank import can_review
from tutor_core.lesson.reviews import is_reviewing
from tutor_core.lesson.subjects import has_cue, topics_named
from tutor_core.lesson.turn import Choice, Turn
from tutor_core.lesson.wording import ANOTHER_TOPIC, CONTINUE, PLACEMENT, listed, named, open_button
from tutor_core.planning import open_topics, path_to
from tutor_core.planning.reviewing import urgency

_MOST_LISTED = 8
_WHOLE_COURSE = re.compile(r"pre.?test|diagnos|(?:what|much) i (?:\w+ )?k?now|my level|everything|whole course", re.I)
_PLACE_ME = re.compile(r"\bpla[cs]e?m(?!a)|\bplace me|where (?:\w+ ){0,3}(?:start|begin)|what i can skip", re.I)
_RESUMES = re.compile(r"\b(?:resum|contin|finish|carry on|go on|back to|left off|unpause|rest of)", re.I)
_WHAT_FOLLOWS = re.compile(r"\bwhat(?:\W?s| is| comes) after\b", re.I)
_DROPS_GOAL = re.compile(r"\b(no|clear|drop|remove|forget|cancel|delete)\b.*\bgoal", re.I)


def next_step(turn: Turn, move: Move) -> None:
    question = turn.learner.question
    if _WHAT_FOLLOWS.search(move.text):
        describe_plan(turn, move)
    elif question is None:
        go_on(turn)
    elif question.is_ready_to_mark:
        answer(turn, Move(intent="answer"))
    elif question.reminded and move.text:
        skip(turn, move)
    else:
        turn.record(Reminded())
        show_question(turn, "This one is still open. Answer it, or say “skip”.")


def choose_topic(turn: Turn, move: Move) -> None:
    topics = topics_named(turn, move)
    if len(topics) != 1:
        current = turn.learner.lesson.topic if turn.learner.lesson else None
        options = topics or [topic for topic in open_topics(turn.standing) if topic.id != current]
        if not topics and current and is_reading(turn, turn.topic):
            # A reader expects the next chapter first.
            order = list(turn.course.topics)
            options.sort(key=lambda topic: (order.index(topic.id) - order.index(current)) % len(order))
        if topics:
            turn.say("notice", "Which of these do you mean?")
        elif options:
            turn.say("notice", "Which topic? These are open to you now, or name any other in the course.")
        else:
            turn.say("notice", "No other new topic is open yet. You can name any topic to go to it.")
        turn.offer([*map(open_button, options[:_MOST_LISTED]), Choice("Carry on here", Move(intent="next"))])
        turn.awaiting = "topic"
    elif turn.learner.lesson and turn.lesson.topic == topics[0].id and turn.lesson.stage != "review":
        turn.say("notice", f"We're on {named(topics[0])} now.")
        resume(turn)
    elif turn.standing.status(topics[0]) == "locked":
        explain_lock(turn, topics[0])
    else:
        note_route(turn, topics[0])
        teach_topic(turn, topics[0])


def explain_lock(turn: Turn, topic: Topic) -> None:
    needs = f"{named(topic)} is locked until you have {listed(turn.standing.missing(topic))}."
    if topic.practice():
        turn.say("notice", f"{needs} If you know it already, you can test into it. Want to try?")
        turn.propose(Choice("Test into it", Move(intent="test_me", topic=topic.id)))
    else:
        turn.say("notice", needs)
    turn.offer([Choice("Make it my goal", Move(intent="set_goal", topic=topic.id)), CONTINUE])


def set_goal(turn: Turn, move: Move) -> None:
    topics = topics_named(turn, move)
    if not topics and _DROPS_GOAL.search(move.text):
        turn.record(GoalSet(topic=None))
        turn.say("notice", "No goal, then. We'll work through the whole course.")
        resume(turn)
    elif len(topics) != 1:
        ends = [t for t in turn.course.topics.values() if not turn.course.graph.out_degree(t.id)]
        turn.say("notice", "Which topic of this course do you want to reach? Name it, or pick one.")
        turn.offer(Choice(t.label, Move(intent="set_goal", topic=t.id)) for t in (topics or ends)[:_MOST_LISTED])
        turn.offer([Choice("No goal for now", Move(intent="next"))])
        turn.awaiting = "goal"
    elif turn.standing.is_settled(topics[0].id):
        done = "Placement has skipped" if turn.learner.record(topics[0].id).placed else "You've already done"
        turn.say("notice", f"{done} {named(topics[0])}. Want to review it?")
        turn.propose(Choice("Review it", Move(intent="review", topic=topics[0].id)))
        turn.offer([CONTINUE])
    else:
        _aim_at(turn, topics[0])


def _aim_at(turn: Turn, goal: Topic) -> None:
    turn.record(GoalSet(topic=goal.id))
    path = path_to(turn.standing, goal.id)
    route = f"It builds on {listed(path[:-1], most=12)}, so we'll go that way." if path[1:] else "You're ready for it."
    is_on_the_way = turn.learner.lesson and any(topic.id == turn.lesson.topic for topic in path)
    if not is_on_the_way:
        leave_topic(turn)
    # As far as the goal, and no further.
    steps = min(len(path) - 1 - bool(is_on_the_way), _MOST_LISTED)
    turn.say("notice", f"Your goal is {named(goal)}. {route}", plan_in_words(turn, steps) if path[1:] else "")
    if turn.standing.status(goal) == "locked" and goal.practice():
        turn.offer([Choice("I know it: test me", Move(intent="test_me", topic=goal.id))])
    resume(turn) if is_on_the_way else go_on(turn)


def test_me(turn: Turn, move: Move) -> None:
    if not has_questions(turn.course):
        turn.say(
            "notice", "This course has no questions, so I can't test you. You can skip to any topic that you like."
        )
        turn.offer([ANOTHER_TOPIC])
        resume(turn)
        return
    current = [turn.topic] if turn.learner.lesson else []
    topics = [] if _asks_for_placement(turn, move) else topics_named(turn, move) or current
    if not topics:
        _place(turn)
    elif topics[0] in current and turn.lesson.stage in ("check", "recall") and turn.learner.question:
        show_question(turn, f"We're in the middle of that {'check' if turn.lesson.stage == 'check' else 'review'}.")
    elif turn.standing.status(topics[0]) in ("mastered", "review"):
        _review_one(turn, topics[:1])
    elif not can_review(turn, topics[0]):
        is_placed = turn.learner.record(topics[0].id).placed and topics[0].practice()
        lack, advice = ("too few", " Try again in a few days.") if is_placed else ("no", "")
        turn.say("notice", f"I have {lack} fresh questions to test {named(topics[0])} with.{advice}")
        resume(turn)
    else:
        note_route(turn, topics[0])
        enter_topic(turn, topics[0], "check")
        after_check(turn, start_check(turn, f"A few questions on {named(topics[0])}: one try each, and no help."))


def _asks_for_placement(turn: Turn, move: Move) -> bool:
    is_resuming = turn.learner.placement.stage == "paused" and has_cue(turn, move, _RESUMES)
    return move.whole_course or is_resuming or any(has_cue(turn, move, cue) for cue in (_WHOLE_COURSE, _PLACE_ME))


def _place(turn: Turn) -> None:
    if is_placing(turn):
        show_question(turn, "We're in the middle of the placement.") if turn.learner.question else go_on(turn)
    elif can_place(turn):
        leave_topic(turn)
        start_placement(turn)
    else:
        turn.say("notice", "No topic that is left has enough new questions to place you by. You can pick a topic.")
        turn.offer([ANOTHER_TOPIC])
        resume(turn)


def stop_test(turn: Turn, move: Move) -> None:
    if is_reviewing(turn):
        leave_review(turn)
    elif is_placing(turn) or (turn.learner.lesson and turn.lesson.stage == "check"):
        if not is_placing(turn):
            turn.say("notice", "Stopped. Say “test me” whenever you want to try again.")
        leave_topic(turn)
        announce_next(turn)
    else:
        turn.say("notice", "No test is running.")
        resume(turn)


def review(turn: Turn, move: Move) -> None:
    standing, asked_for = turn.standing, topics_named(turn, move)
    settled = [topic for topic in turn.course.topics.values() if standing.is_settled(topic.id)]
    done = [topic for topic in settled if topic.practice()]
    if is_reviewing(turn) and turn.learner.question and asked_for[:1] in ([], [turn.topic]):
        show_question(turn, "We're in the middle of that review.")
    elif asked_for and asked_for[0] not in done:
        choose_topic(turn, move)
    elif done:
        _review_one(turn, asked_for[:1] or sorted(done, key=lambda topic: urgency(standing, topic)))
    elif settled:
        turn.say("notice", "Which would you like to read again? Pick one, or name any other.")
        turn.offer([*map(open_button, settled[-_MOST_LISTED:]), CONTINUE])
    else:
        turn.say("notice", "There's nothing to review until you've finished a topic.")
        turn.offer([PLACEMENT] if can_place(turn) and not is_placing(turn) else [])
        resume(turn)


def _review_one(turn: Turn, topics: Sequence[Topic]) -> None:
    if not starts_review(turn, topics):
        practise_again(turn, topics[0])
