"""Putting a question to the student, and taking it off the table."""

from collections.abc import Iterator
from string import ascii_uppercase

from tutor_core.grading import guess_chance, key_text
from tutor_core.grading.key import Key
from tutor_core.learner.events import HintShown, QuestionAsked, QuestionClosed, QuestionOutcome
from tutor_core.learner.state import OpenQuestion, Purpose
from tutor_core.lesson.moves import Move
from tutor_core.lesson.question_bank import is_fresh
from tutor_core.lesson.turn import Choice, Turn
from tutor_core.lesson.wording import EXAMPLE, EXPLAIN_AGAIN
from tutor_core.markup import escape
from tutor_core.mastery.evidence import Evidence
from tutor_core.questions import Hint, Problem

_INSTRUCTIONS = {"multiple": "*Choose all that apply.*", "explain": "*Answer in a sentence, in your own words.*"}


def open_question(turn: Turn) -> OpenQuestion:
    assert turn.learner.question is not None
    return turn.learner.question


def ask(turn: Turn, problem: Problem, purpose: Purpose, preface: str = "") -> None:
    turn.record(QuestionAsked(problem=problem, purpose=purpose, fresh=is_fresh(turn, problem)))
    if purpose == "guided" and problem.hints:
        turn.say("question", preface, statement(problem), _credit(problem))
        give_hint(turn)
    else:
        show_question(turn, preface)


def show_question(turn: Turn, preface: str = "") -> None:
    question = open_question(turn)
    problem = question.problem
    turn.say("question", preface, statement(problem), _how_to_answer(problem.key), _credit(problem))
    if question.step_is_open:
        _show_latest_hint(turn)
    offer_answers(turn)


def give_hint(turn: Turn) -> None:
    turn.record(HintShown())
    _show_latest_hint(turn)
    offer_answers(turn)


def offer_answers(turn: Turn) -> None:
    """Puts the buttons of the open question, or of its open step, under the last reply."""
    question = open_question(turn)
    key = question.step_key or question.problem.key
    target = button_targets(question)[-1]
    options = (
        Choice(f"{letter}. {option.text}", Move(intent="answer", text=letter, question=target), letter)
        for letter, option in zip(ascii_uppercase, key.options, strict=False)
    )
    turn.offer([*options, *_help_choices(turn, question)], several=key.type == "multiple")


def button_targets(question: OpenQuestion) -> list[str]:
    """What a button may belong to and still be live: the question, and then its open step."""
    step = [f"{question.number}.{question.hints_given}"] if question.step_is_open else []
    return [str(question.number), *step]


def close_question(turn: Turn, outcome: QuestionOutcome, evidence: tuple[Evidence, ...] = ()) -> None:
    problem = open_question(turn).problem
    guess = guess_chance(problem.key)
    turn.record(
        QuestionClosed(question=problem.question, outcome=outcome, guess=guess, day=turn.day, evidence=evidence)
    )


def statement(problem: Problem) -> str:
    plot = f"\n\n![{escape(problem.plot.alt)}](/plots/{problem.plot.id}.png)" if problem.plot else ""
    return problem.prompt + plot


def worked_solution(problem: Problem, hints_given: int = 0) -> str:
    """The course's solution or, without one, the rest of the hint ladder with its steps answered."""
    return problem.solution or "\n\n".join(map(_answered, problem.hints[hints_given:]))


def _answered(hint: Hint) -> str:
    if hint.key is None:
        return hint.text
    # Without letters, since the step's options are not shown.
    right = "; ".join(option.text for option in hint.key.options if option.correct)
    return f"{hint.text}\n\n→ {right or key_text(hint.key)}"


def _help_choices(turn: Turn, question: OpenQuestion) -> Iterator[Choice]:
    target = str(question.number)
    if question.purpose == "check":
        yield Choice("I don't know", Move(intent="give_up", question=target))
        name = "check" if turn.learner.pre_tested is None else "pre-test"
        yield Choice(f"Stop the {name}", Move(intent="stop_test"))
        return
    if question.has_hint_left:
        yield Choice("Another hint" if question.hints_given else "Hint", Move(intent="hint", question=target))
    if question.purpose not in ("lead", "puzzle"):
        if turn.topic.can_work_examples or any(material.type == "example" for material in turn.topic.materials):
            yield EXAMPLE
        if turn.topic.materials:
            yield EXPLAIN_AGAIN
    yield Choice("Show the solution", Move(intent="give_up", question=target))
    yield Choice("Skip", Move(intent="skip", question=target))


def _show_latest_hint(turn: Turn) -> None:
    question = open_question(turn)
    hint = question.problem.hints[question.hints_given - 1]
    if hint.key:
        turn.say("hint", "**One step first.**", hint.text, _how_to_answer(hint.key))
    else:
        turn.say("hint", hint.text)


def _how_to_answer(key: Key) -> str:
    return _INSTRUCTIONS.get(key.type, "")


def _credit(problem: Problem) -> str:
    return f"*Source:* {problem.attribution}" if problem.attribution else ""
