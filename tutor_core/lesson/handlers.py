"""One function per intent."""

from collections.abc import Callable

from tutor_core.lesson import (
    answering,
    conversation,
    course_questions,
    instructor,
    mistakes,
    navigation,
    progress,
    recommending,
    study_requests,
    style_talk,
)
from tutor_core.lesson.asking import button_targets, show_question
from tutor_core.lesson.course_changes import catch_up
from tutor_core.lesson.flow import go_on, resume
from tutor_core.lesson.moves import TEACHING, Intent, Move
from tutor_core.lesson.placement import is_placing
from tutor_core.lesson.reviews import is_back, mention_what_is_due
from tutor_core.lesson.shortlist import as_reply_to_list
from tutor_core.lesson.study_tests import is_taken_by_study
from tutor_core.lesson.turn import Turn

HANDLERS: dict[Intent, Callable[[Turn, Move], None]] = {
    "answer": answering.answer,
    "hint": answering.hint,
    "give_up": answering.give_up,
    "why_wrong": mistakes.why_wrong,
    "skip": answering.skip,
    "ask_question": course_questions.ask_question,
    "example": study_requests.example,
    "puzzle": study_requests.puzzle,
    "explain_again": study_requests.explain_again,
    "prefer_format": study_requests.prefer_format,
    "set_style": style_talk.set_style,
    "practice": study_requests.practice,
    "recommend": recommending.recommend,
    "next": navigation.next_step,
    "choose_topic": navigation.choose_topic,
    "set_goal": navigation.set_goal,
    "test_me": navigation.test_me,
    "stop_test": navigation.stop_test,
    "review": navigation.review,
    "progress": progress.report_progress,
    "plan": progress.describe_plan,
    "greet": conversation.greet,
    "affirm": conversation.affirm,
    "deny": conversation.deny,
    "thanks": conversation.saying("You're welcome."),
    "goodbye": conversation.goodbye,
    "help": conversation.help_,
    "frustrated": conversation.frustrated,
    "human": instructor.human,
    "report": instructor.report,
    "off_topic": course_questions.off_topic,
    "nlu_fallback": conversation.not_understood,
}
_RETURNING: tuple[Intent, ...] = ("greet", "next", "answer")


def play(turn: Turn, made: Move) -> None:
    if instructor.points_to_help(turn):
        return
    if (move := catch_up(turn, made)) is None or instructor.sends_note(turn):
        return
    if is_taken_by_study(turn, move) or instructor.gives_saved_answer(turn, move):
        return
    question, move = turn.learner.question, as_reply_to_list(turn, move) or move
    if move.question is not None and (question is None or move.question not in button_targets(question)):
        turn.say("notice", "That button belongs to an earlier question, so I haven't used it.")
        resume(turn)
    elif is_placing(turn) and move.intent in TEACHING and not instructor.is_a_question_for_them(turn, move):
        refusal = (
            "Help would hide what you already know. “I don't know” is a fine answer, or you can stop the placement."
        )
        show_question(turn, refusal) if question else go_on(turn)
    elif move.material is not None:
        study_requests.open_material(turn, move)
    elif instructor.is_a_question_for_them(turn, move):
        course_questions.ask_question(turn, move)
    elif not course_questions.answers_misread_question(turn, move):
        is_returning = move.intent in _RETURNING and is_back(turn)
        HANDLERS[move.intent](turn, move)
        if is_returning:
            mention_what_is_due(turn, is_greeted=move.intent == "greet")
