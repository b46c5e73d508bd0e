"""Putting a question to the student, and taking it off the table."""

from collections.abc import Iterator

from tutor_core.grading import guess_chance, key_text
from tutor_core.grading.key import Key
from tutor_core.learner.events import HintShown, QuestionAsked, QuestionClosed, QuestionOutcome
from tutor_core.learner.state import OpenQuestion, Purpose
from tutor_core.lesson.aids import study_aids
from tutor_core.lesson.moves import Move
from tutor_core.lesson.parts_wording import (
    answers_to_check,
    how_to_fill,
    lettered,
    part_asked,
    part_in_context,
    with_parts,
    word_banks,
)
from tutor_core.lesson.question_bank import is_fresh
from tutor_core.lesson.turn import Choice, Turn
from tutor_core.markup import escape
from tutor_core.mastery.evidence import Evidence
from tutor_core.mastery.items import problem_item
from tutor_core.questions import Hint, Problem

_WAYS_OUT: dict[Purpose, str] = {
    "check": "Stop the check",
    "recall": "Not now",
    "placement": "Stop the placement",
    "study_test": "Stop the test",
}
_INSTRUCTIONS = {"multiple": "*Choose all that apply.*", "explain": "*Answer in a sentence, in your own words.*"}


def open_question(turn: Turn) -> OpenQuestion:
    assert turn.learner.question is not None
    return turn.learner.question


def ask(turn: Turn, problem: Problem, purpose: Purpose, preface: str = "", expected: float | None = None) -> None:
    standing, item = turn.standing, problem_item(problem, purpose == "lead")
    turn.record(
        QuestionAsked(
            problem=problem,
            purpose=purpose,
            fresh=is_fresh(turn, problem),
            terms=standing.model.fit.terms(problem.topics[0], problem.question),
            at=int(turn.now.timestamp()),
            # A study's test outlives the topics that it was drawn from.
            chance=standing.chance(item) if problem.topics[0] in turn.course.topics else None,
            expected=expected,
        )
    )
    if purpose == "guided" and problem.hints:
        turn.say("question", preface, statement(problem), credit_line(problem))
        give_hint(turn)
    else:
        show_question(turn, preface)


def show_question(turn: Turn, preface: str = "") -> None:
    question = open_question(turn)
    problem = question.problem
    key, asked = problem.key, statement(problem, question.filled)
    if key.has_parts and question.waiting and not question.step_is_open:
        banks = word_banks(key, question.waiting)
        how = "" if question.filled else how_to_fill(key)
        turn.say("question", preface, asked, banks, credit_line(problem), how, part_asked(question))
    else:
        turn.say("question", preface, asked, _how_to_answer(key), credit_line(problem))
    if question.step_is_open:
        _show_latest_hint(turn)
    _offer_buttons(turn)


def show_part(turn: Turn) -> None:
    """Asks for the next item or gap or, when all are filled, whether to mark them."""
    question = open_question(turn)
    if question.step_is_open:
        _show_latest_hint(turn)
    elif question.waiting:
        turn.say("question", part_in_context(question), part_asked(question))
    else:
        turn.say("question", answers_to_check(question))
    _offer_buttons(turn)


def give_hint(turn: Turn) -> None:
    turn.record(HintShown())
    _show_latest_hint(turn)
    offer_answers(turn)


def offer_answers(turn: Turn) -> None:
    """Puts the buttons of the open question, or of its open step, under the last reply."""
    question = open_question(turn)
    show_part(turn) if question.problem.key.has_parts and not question.step_is_open else _offer_buttons(turn)


def _offer_buttons(turn: Turn) -> None:
    question = open_question(turn)
    key, move = question.key_in_hand, Move(intent="answer", question=button_targets(question)[-1])
    is_filling = question.problem.key.has_parts and not question.step_is_open
    part = question.waiting[0] if is_filling and question.waiting else None
    options = (Choice(label, move.but(text=letter, part=part), letter) for letter, label in lettered(key))
    changes = _changes_of_mind(question, move) if is_filling else []
    turn.offer([*options, *changes, *_help_choices(turn, question)], several=key.type == "multiple")


def _changes_of_mind(question: OpenQuestion, move: Move) -> list[Choice]:
    changes = [Choice(f"Change {index + 1}", move.but(part=index)) for index in question.changeable]
    return changes[-1:] if question.waiting else [Choice("Check my answer", move), *changes]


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


def statement(problem: Problem, answers: tuple[str, ...] = ()) -> str:
    plot = f"\n\n![{escape(problem.plot.alt)}](/plots/{problem.plot.id}.png)" if problem.plot else ""
    return (with_parts(problem, answers) if problem.key.has_parts else problem.prompt) + plot


def answer_line(key: Key, prompt: str = "") -> str:
    heading = "A model answer" if key.type == "explain" else "Answer"
    gap = "\n\n" if key.has_parts else " "
    return f"**{heading}:**{gap}{key_text(key, prompt)}"


def credit_line(problem: Problem) -> str:
    return f"*Source:* {problem.attribution}" if problem.attribution else ""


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
    if question.purpose in _WAYS_OUT:
        yield Choice("I don't know", Move(intent="give_up", question=target))
        yield Choice(_WAYS_OUT[question.purpose], Move(intent="stop_test"))
        return
    if question.has_hint_left:
        yield Choice("Another hint" if question.hints_given else "Hint", Move(intent="hint", question=target))
    # Half-way through the parts, the buttons that matter should be easy to find.
    if question.purpose not in ("lead", "puzzle") and not question.changeable:
        yield from study_aids(turn, turn.topic)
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
