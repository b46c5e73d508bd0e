"""The student's work on the open question: answers, hints, giving up and skipping."""

from tutor_core.grading import answer_fit, key_text
from tutor_core.grading.key import MARKED, Key, Marking
from tutor_core.learner.events import Answered, PassedOver, QuestionOutcome, StepAnswered
from tutor_core.learner.state import OpenQuestion
from tutor_core.lesson.aids import has_example
from tutor_core.lesson.asking import (
    answer_line,
    close_question,
    give_hint,
    offer_answers,
    open_question,
    worked_solution,
)
from tutor_core.lesson.filling import fill, keep_what_is_right
from tutor_core.lesson.flow import after_question, go_on, leave_review, resume, skip_reading
from tutor_core.lesson.materials import mention_cost_of_help
from tutor_core.lesson.moves import Move
from tutor_core.lesson.study_tests import is_in_test, take_test_answer
from tutor_core.lesson.turn import Turn
from tutor_core.lesson.weighing import marking_of, tries_allowed, weigh_answer
from tutor_core.mastery.evidence import Evidence

_UNSURE = "I can't tell whether that says the same as my answer, so I won't mark it. Compare the two for yourself."


def answer(turn: Turn, move: Move) -> None:
    question = turn.learner.question
    if question is None:
        _no_question_is_open(turn, "so there's nothing to mark")
        return
    problem = question.problem
    if question.step_key and _is_meant_for_the_step(turn, question, question.step_key, move):
        _answer_step(turn, question, question.step_key, move.text)
    elif not problem.key.has_parts:
        _respond(turn, question, move.text, _mark(turn, problem.key, move.text, problem.prompt))
    elif handed_in := fill(turn, move):
        _respond(turn, open_question(turn), *handed_in)


def _respond(turn: Turn, question: OpenQuestion, text: str, marking: Marking) -> None:
    verdict, problem = marking.verdict, question.problem
    evidence = (
        weigh_answer(turn.standing, question, 1 if verdict == "correct" else marking.credit)
        if verdict in MARKED
        else ()
    )
    turn.record(
        Answered(question=problem.question, text=text, verdict=verdict, credit=marking.credit, evidence=evidence)
    )
    if is_in_test(turn) and verdict in MARKED:
        take_test_answer(turn, 1 if verdict == "correct" else marking.credit)
    elif marking.verdict == "unsure":
        turn.say("feedback", _UNSURE, verdict="unsure")
        _show_solution(turn, question)
        _close(turn, question, "unmarked")
    elif marking.verdict not in MARKED:
        _nudge(turn, marking)
    elif question.purpose == "placement":
        _acknowledge(turn, question, marking)
    elif marking.verdict == "correct":
        _accept(turn, question, marking)
    else:
        _correct(turn, question, marking.but(feedback="") if text == question.last_attempt else marking)


def hint(turn: Turn, move: Move) -> None:
    question = turn.learner.question
    if question is None:
        _no_question_is_open(turn, "so there's nothing to hint at")
    elif question.has_hint_left:
        mention_cost_of_help(turn)
        give_hint(turn)
    else:
        used_up = "That was my last hint." if question.hints_given else "This one has no hints."
        example = "an example or " if turn.learner.lesson and has_example(turn.topic) else ""
        turn.say("hint", f"{used_up} Have a go, or ask for {example}the solution.")
        offer_answers(turn)


def give_up(turn: Turn, move: Move) -> None:
    question = turn.learner.question
    if question is None:
        _no_question_is_open(turn, "so there's no solution to show")
    elif question.step_key and move.question is None:
        turn.record(StepAnswered(text="", verdict="incorrect"))
        turn.say("hint", f"That step comes to {key_text(question.step_key)}.", _back_to(question))
        offer_answers(turn)
    else:
        if question.purpose == "placement":
            thanks = ("That's fine, and it helps me place you.", "No problem.", "Fine. That's what lessons are for.")
            turn.say("notice", turn.vary(*thanks))
        else:
            _show_solution(turn, question)
        _close(turn, question, "missed", weigh_answer(turn.standing, question, credit=0, has_given_up=True))


def skip(turn: Turn, move: Move) -> None:
    question = turn.learner.question
    if question is None:
        skip_reading(turn) if turn.learner.lesson and turn.lesson.stage == "reading" else go_on(turn)
        return
    if question.purpose == "placement":
        give_up(turn, move)
        return
    if question.purpose == "recall":
        leave_review(turn)
        return
    cost = " In a check, that counts as not knowing it yet." if question.purpose == "check" else ""
    turn.say("notice", f"Skipped.{cost}")
    turn.record(PassedOver())
    _close(turn, question, "skipped")


def _mark(turn: Turn, key: Key, text: str, prompt: str) -> Marking:
    return marking_of(key, text, prompt, turn.classroom.terms)


def _no_question_is_open(turn: Turn, consequence: str) -> None:
    turn.say("notice", f"No question is open right now, {consequence}.")
    resume(turn)


def _is_meant_for_the_step(turn: Turn, question: OpenQuestion, step_key: Key, move: Move) -> bool:
    """A student may pass over a step and give the final answer."""
    if move.question is not None:
        return move.question != str(question.number)
    fits_step = answer_fit(step_key, move.text) == "certain"
    if step_key.options and fits_step:
        return True
    if _mark(turn, question.problem.key, move.text, question.problem.prompt).verdict == "correct":
        return False
    return fits_step or answer_fit(question.problem.key, move.text) != "certain"


def _answer_step(turn: Turn, question: OpenQuestion, key: Key, text: str) -> None:
    marking = _mark(turn, key, text, question.problem.hints[question.hints_given - 1].text)
    turn.record(StepAnswered(text=text, verdict=marking.verdict))
    if marking.verdict not in (*MARKED, "unsure"):
        _nudge(turn, marking)
        return
    if marking.verdict == "correct":
        result = "Yes, that's the step."
    elif key.type == "explain":
        result = f"{_UNSURE if marking.verdict == 'unsure' else 'Not quite.'}\n\n{answer_line(key)}"
    else:
        result = f"Not quite: that step comes to {key_text(key)}."
    turn.say("feedback", result, marking.feedback, _back_to(question), verdict=marking.verdict)
    offer_answers(turn)


def _back_to(question: OpenQuestion) -> str:
    last_paragraph = question.problem.prompt.rsplit("\n\n", 1)[-1]
    is_the_ask = "?" in last_paragraph and len(last_paragraph) < 400
    return f"Now the question itself. {last_paragraph}" if is_the_ask else "Now use that on the question itself."


def _read_as(marking: Marking) -> str:
    return f"I read your answer as {marking.read_as}." if marking.read_as else ""


def _nudge(turn: Turn, marking: Marking) -> None:
    turn.say("feedback", f"{_read_as(marking)} {marking.feedback}".strip(), verdict=marking.verdict)
    offer_answers(turn)


def _accept(turn: Turn, question: OpenQuestion, marking: Marking) -> None:
    unaided = not question.helped and not question.attempts
    if unaided:
        praise = turn.vary("Correct.", "That's right.", "Yes, exactly.", "Right.", "Well done.")
    else:
        praise = turn.vary("That's it.", "Yes, now you have it.", "Right, you got there.")
    # A lead or a puzzle exists for its point, and a right choice may have been a lucky one.
    deserves_reason = question.purpose in ("lead", "puzzle") or _is_picked(question.problem.key) or not unaided
    reason = question.problem.solution if deserves_reason else ""
    if question.problem.key.type == "explain":
        reason = f"{answer_line(question.problem.key)}\n\n{reason}".strip()
    feedback = "" if marking.feedback in reason else marking.feedback
    turn.say("feedback", f"{praise} {_read_as(marking)}".strip(), feedback, reason, verdict="correct")
    _close(turn, question, "unaided" if unaided else "aided")


def _acknowledge(turn: Turn, question: OpenQuestion, marking: Marking) -> None:
    """A placement does not teach: a worked solution would change what the next question measures."""
    if marking.verdict == "correct":
        turn.say("feedback", turn.vary("Correct.", "That's right.", "Right."), verdict="correct")
        _close(turn, question, "aided" if question.helped else "unaided")
        return
    opening = "Partly right." if marking.verdict == "partial" else turn.vary("Not this one.", "Not quite, no matter.")
    answer = answer_line(question.problem.key, question.problem.prompt)
    turn.say("feedback", f"{opening} {_read_as(marking)}".strip(), answer, verdict=marking.verdict)
    _close(turn, question, "missed")


def _is_picked(key: Key) -> bool:
    return bool(key.options) or key.has_parts


def _correct(turn: Turn, question: OpenQuestion, marking: Marking) -> None:
    key = question.problem.key
    is_last_try = question.attempts + 1 >= tries_allowed(question)
    if marking.verdict == "partial":
        opening = "Partly right."
    elif key.type == "explain":
        # The marker can miss a right explanation, so it claims no more than it knows.
        opening = "I still don't see the key idea there." if question.attempts else "I don't see the key idea there."
    elif question.attempts:
        opening = turn.vary("Still not it.", "Not that either.", "No, so let's go through it.", "Let me show you.")
    elif question.purpose == "lead":
        opening = turn.vary("A fair guess, but no.", "Not quite, and that's fine at this stage.")
    else:
        opening = turn.vary("Not quite.", "That's not it.", "Not this time.")
    gives_hint = not is_last_try and not marking.feedback and question.has_hint_left
    retry = "" if is_last_try else "Here's a hint, then try again." if gives_hint else "Have another go."
    # A list, a table or several paragraphs cannot run on in a line.
    gap = "\n\n" if key.has_parts or "\n" in marking.feedback else " "
    said = gap.join(filter(None, [opening, _read_as(marking), marking.feedback, retry]))
    turn.say("feedback", said, verdict=marking.verdict)
    if key.has_parts and not is_last_try:
        keep_what_is_right(turn)
    if is_last_try:
        _show_solution(turn, question)
        _close(turn, question, "missed")
    elif gives_hint:
        give_hint(turn)
    else:
        offer_answers(turn)


def _show_solution(turn: Turn, question: OpenQuestion) -> None:
    problem = question.problem
    turn.say("solution", answer_line(problem.key, problem.prompt), worked_solution(problem, question.hints_given))


def _close(turn: Turn, question: OpenQuestion, outcome: QuestionOutcome, evidence: tuple[Evidence, ...] = ()) -> None:
    close_question(turn, outcome, evidence)
    after_question(turn, question, outcome)
