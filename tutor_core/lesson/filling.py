"""Matching and gap-fill in the chat: the answers are gathered a part at a time, or all at once, and then marked."""

import re
from collections.abc import Iterator

from tutor_core.grading.key import MARKED, AnswerFit, Marking
from tutor_core.grading.marker import Task, Unreadable
from tutor_core.grading.parts.keys import as_kept, mark_part, parts_of
from tutor_core.grading.parts.marker import how_to_type, mark_answers, mark_each, nudge_on, parts_fit, written_out
from tutor_core.grading.parts.reading import read_parts
from tutor_core.grading.phrasing import bare_answer
from tutor_core.learner.events import PartsFilled
from tutor_core.learner.state import OpenQuestion
from tutor_core.lesson.asking import open_question, show_part
from tutor_core.lesson.moves import Move
from tutor_core.lesson.turn import Turn

_PLACES = ("first", "second", "third", "fourth", "fifth", "sixth")
_CHANGE = re.compile(
    r"(?:(?:can i|let me|i want to|i'd like to|please) )?(?:change|redo|clear|fix|edit) (?:the |my )?"
    r"(?:answer (?:to|for) )?(?:(?:gap|number|no\.?) ?|#)?"
    rf"(?:(?P<number>[0-9]{{1,2}})|(?P<place>{'|'.join(_PLACES)})|that|it|last|previous|answer|mind)"
    r"(?: one| gap| answer| match)?(?:,? please)?|undo|(?:go )?back|oops"
)
_SUBMIT = re.compile(
    r"(?:check|submit|mark|send)(?: it| them| that| my answers?)?|(?:i'?m )?(?:done|finished)|yes|ok(?:ay)?"
    r"|(?:my )?final answer"
)


def filling_fit(question: OpenQuestion, text: str) -> AnswerFit:
    """How much `text` looks like work on the parts, given those that are already filled."""
    if _part_to_clear(question, text) is not None or _submits(question, text):
        return "certain"
    problem = question.problem
    return parts_fit(problem.key, text, question.waiting, problem.prompt) if text.strip() else "none"


def fill(turn: Turn, move: Move) -> tuple[str, Marking] | None:
    """The whole answer and its marking, once the student has handed it in. Until then, asks for what is missing."""
    question = open_question(turn)
    if move.part is not None:
        # A tap is easily misplaced, so even the last is only noted.
        _note(turn, {move.part: move.text})
    elif not move.text or _submits(question, move.text):
        if not question.waiting:
            return _handed_in(turn)
    elif (part := _part_to_clear(question, move.text)) is not None and not _is_right(turn, move.text):
        _note(turn, {part: ""})
    else:
        nudges = list(_take_typed(turn, move.text))
        if nudges:
            turn.say("feedback", *dict.fromkeys(nudge.feedback for nudge in nudges), verdict=nudges[0].verdict)
        elif not open_question(turn).waiting:
            return _handed_in(turn)
    show_part(turn)
    return None


def keep_what_is_right(turn: Turn) -> None:
    """Leaves only the wrong parts for the second try."""
    question = open_question(turn)
    markings = mark_each(question.problem.key, question.answers, _task(turn))
    right = tuple(index for index, marking in enumerate(markings) if marking.verdict == "correct")
    kept = tuple(answer if index in right else "" for index, answer in enumerate(question.answers))
    turn.record(PartsFilled(answers=kept, settled=right))


def _take_typed(turn: Turn, text: str) -> Iterator[Marking]:
    """Notes the answers that can be read, and yields a nudge for each that cannot."""
    question = open_question(turn)
    key = question.problem.key
    try:
        reading = read_parts(key, text, _task(turn), question.waiting)
    except Unreadable as error:
        yield Marking(verdict="unreadable", feedback=f"{error} {how_to_type(key)}")
        return
    if not question.waiting and not reading.is_labelled and len(reading.answers) < len(question.answers):
        yield Marking(verdict="unreadable", feedback="Which one is that for? Put its number first.")
        return
    readable = {}
    for index, marking in reading.markings.items():
        readable[index] = as_kept(parts_of(key)[index], reading.answers[index]) if marking.verdict in MARKED else ""
        if marking.verdict not in MARKED:
            yield marking.but(feedback=nudge_on(key, index, marking))
    _note(turn, {index: answer for index, answer in readable.items() if answer or index not in question.settled})


def _note(turn: Turn, changes: dict[int, str]) -> None:
    question = open_question(turn)
    answers = tuple(changes.get(index, answer) for index, answer in enumerate(question.answers))
    settled = tuple(index for index in question.settled if answers[index] == question.answers[index])
    if answers != question.answers:
        turn.record(PartsFilled(answers=answers, settled=settled))


def _handed_in(turn: Turn) -> tuple[str, Marking]:
    question = open_question(turn)
    key = question.problem.key
    return written_out(key, question.answers), mark_answers(key, question.answers, _task(turn))


def _task(turn: Turn) -> Task:
    return Task(open_question(turn).problem.prompt, turn.classroom.terms)


def _submits(question: OpenQuestion, text: str) -> bool:
    return not question.waiting and bool(_SUBMIT.fullmatch(bare_answer(text).lower()))


def _part_to_clear(question: OpenQuestion, text: str) -> int | None:
    found = _CHANGE.fullmatch(bare_answer(text).lower())
    if found and (found["number"] or found["place"]):
        index = int(found["number"]) - 1 if found["number"] else _PLACES.index(found["place"])
        return index if 0 <= index < len(question.answers) else None
    return question.changeable[-1] if found and question.changeable else None


def _is_right(turn: Turn, text: str) -> bool:
    """Whether words such as "back" are the very answer that is wanted."""
    question = open_question(turn)
    waiting = question.waiting[:1]
    return any(
        mark_part(parts_of(question.problem.key)[index], text.strip(), _task(turn)).verdict == "correct"
        for index in waiting
    )
