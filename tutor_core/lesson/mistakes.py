"""The student asks why an answer was wrong."""

from tutor_core.grading import mark
from tutor_core.learner.state import OpenQuestion
from tutor_core.lesson.asking import answer_line, give_hint, offer_answers, worked_solution
from tutor_core.lesson.flow import resume
from tutor_core.lesson.moves import Move
from tutor_core.lesson.placement import is_placing
from tutor_core.lesson.turn import Choice, Turn
from tutor_core.lesson.wording import ASK_INSTRUCTOR
from tutor_core.markup import escape

_DISPUTE = Choice("I think I was right", Move(intent="report"))


def has_just_erred(turn: Turn) -> bool:
    return bool(turn.learner.last_missed or (turn.learner.question and turn.learner.question.attempts))


def why_wrong(turn: Turn, move: Move) -> None:
    question, missed = turn.learner.question, turn.learner.last_missed
    if question and question.attempts:
        if question.has_hint_left:
            turn.say("hint", _diagnosis(question), "This should help you find the slip:")
            give_hint(turn)
        else:
            turn.say("hint", _diagnosis(question), "Have another go, or see the solution and compare it with yours.")
            offer_answers(turn)
        turn.offer([_DISPUTE])
        return
    if missed and is_placing(turn):
        later = "I keep the working for the lessons. Shown now, it would hide what you already know."
        turn.say("notice", f"You answered “{escape(missed.last_attempt)}”." * bool(missed.last_attempt), later)
        turn.offer([_DISPUTE])
    elif missed:
        problem = missed.problem
        # The solution has been seen, so the ladder that leads to it is what is new.
        steps = worked_solution(problem.but(solution=""))
        answer = answer_line(problem.key, problem.prompt)
        turn.say("solution", _diagnosis(missed), "Here it is from the start.", steps, problem.solution, answer)
        turn.offer([_DISPUTE])
    elif turn.learner.questions_asked > bool(question):
        advice = "For an earlier one, my feedback is further up in our chat, and your instructor can look at it too."
        turn.say("notice", "I can only go back over a question that has just been missed.", advice)
        turn.offer([ASK_INSTRUCTOR])
    else:
        turn.say("notice", "I haven't marked anything wrong.")
    resume(turn)


def _diagnosis(question: OpenQuestion) -> str:
    if not question.last_attempt:
        return ""
    feedback = mark(question.problem.key, question.last_attempt, question.problem.prompt).feedback
    if question.problem.key.has_parts:
        return f"You answered:\n\n{feedback}"
    return f"You answered “{escape(question.last_attempt)}”. {feedback or 'I can’t tell how you got there.'}"
