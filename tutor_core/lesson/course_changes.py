"""Brings a student up to date with a course that was edited since their last turn."""

from tutor_core.learner.events import GoalSet
from tutor_core.learner.renaming import changed_ids
from tutor_core.lesson.asking import close_question
from tutor_core.lesson.corrected import follow_rulings
from tutor_core.lesson.flow import leave_topic, resume
from tutor_core.lesson.moves import Move
from tutor_core.lesson.turn import Turn

_ABOUT_THE_QUESTION = ("answer", "hint", "give_up", "skip", "stop_test")


def catch_up(turn: Turn, move: Move) -> Move | None:
    """The move in today's ids, or None if what it was about has gone and the student has been told so."""
    lineage, topics = turn.classroom.lineage, turn.course.topics
    if change := changed_ids(turn.learner, lineage):
        turn.record(change)
    if turn.learner.goal and turn.learner.goal not in topics:
        turn.record(GoalSet(topic=None))
        turn.say("notice", "The topic that was your goal is no longer in the course. You can set another goal.")
    lost_the_thread = _leave_what_has_gone(turn) or not follow_rulings(turn)
    move = move.but(
        topic=move.topic and lineage.topics.now(move.topic),
        proposed_topic=move.proposed_topic and lineage.topics.now(move.proposed_topic),
    )
    if move.topic is not None and move.topic not in topics:
        if not lost_the_thread:
            turn.say("notice", "That is no longer part of the course.")
    elif not (lost_the_thread and move.intent in _ABOUT_THE_QUESTION):
        return move
    resume(turn)
    return None


def _leave_what_has_gone(turn: Turn) -> bool:
    """An open question outlives any edit but the loss of its topic."""
    question, topics = turn.learner.question, turn.course.topics
    if turn.learner.lesson and turn.lesson.topic not in topics:
        turn.say("notice", "The topic that we were on is no longer in the course.")
        leave_topic(turn)
    elif question and question.purpose != "study_test" and question.problem.topics[0] not in topics:
        turn.say("notice", "The question that we were on is no longer in the course.")
        close_question(turn, "dropped")
    else:
        return False
    return True
