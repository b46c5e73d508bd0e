"""Turns what an instructor asks for into a correction, or says why it cannot be one."""

from collections.abc import Sequence
from string import ascii_uppercase
from typing import Literal

from sqlalchemy import select, tuple_

from tutor_core.corrections.rulebook import Correction, CorrectionRefused, earlier_ids
from tutor_core.corrections.rulings import Acceptance, Rulings, part_of, right_answers
from tutor_core.grading import Key, Marking, key_faults, mark
from tutor_core.grading.key import MARKED
from tutor_core.learner.events import QuestionAsked
from tutor_core.lesson.classroom import Classroom
from tutor_core.questions import FormulaError, Problem, Question, draw
from tutor_core.storage.store import Store
from tutor_core.storage.tables import answers, events

NewVerdict = Literal["correct", "partial", "incorrect", "unreadable"]
_PARTIAL_CREDIT = 0.5
_INSTEAD = "Change single marks, or fix the question in the course's file."


def overriding(store: Store, student_id: str, turn: int, verdict: NewVerdict) -> Correction:
    """Raises LookupError if that turn holds no answer."""
    query = select(*answers.c["question", "purpose", "verdict"]).filter_by(student_id=student_id, turn_number=turn)
    with store.reading() as connection:
        answer = connection.execute(query).first()
    if answer is None:
        raise LookupError(turn)
    if answer.verdict == verdict:
        raise CorrectionRefused("That answer has this mark already.")
    if answer.purpose == "study_test" and not (answer.verdict in MARKED and verdict in MARKED):
        raise CorrectionRefused("In a study's test, only a marked answer can be changed, and only to another mark.")
    detail = Marking(verdict=verdict, credit=_PARTIAL_CREDIT if verdict == "partial" else 0).model_dump_json()
    return Correction(kind="override", question=answer.question, detail=detail, student_id=student_id, turn_number=turn)


def retiring(rulings: Rulings, question: Question) -> Correction:
    if rulings.is_retired(question.id):
        raise CorrectionRefused("That question is retired already.")
    return Correction(kind="retire", question=question.id)


def problem_answered(store: Store, student_id: str, turn: int) -> Problem | None:
    """As it was put to the student who answered it in that turn."""
    query = select(events.c.data).where(
        events.c.student_id == student_id, events.c.turn_number < turn, events.c.kind == "question_asked"
    )
    with store.reading() as connection:
        data = connection.scalar(query.order_by(events.c.turn_number.desc(), events.c.position.desc()).limit(1))
    return QuestionAsked.model_validate(data).problem if data else None


def any_draw(question: Question) -> Problem | None:
    try:
        return draw(question.but(shuffle=False), 0)
    except FormulaError:
        return None


def why_not_acceptable(question: Question) -> str:
    """Empty where another answer can be accepted."""
    if question.type == "matching":
        return f"A matching question has one set of pairs. {_INSTEAD}"
    keys = question.gaps or (question,)
    drawn = [
        *(text for key in keys for text in (*key.answer, *(each.answer for each in key.alternatives))),
        *(text for key in keys for option in key.options for text in (option.text, option.correct)),
    ]
    if question.is_template and any("<<" in text for text in drawn):
        return f"This question's answer changes with its numbers, so no one answer is right for everyone. {_INSTEAD}"
    return ""


def accepting(
    store: Store,
    classroom: Classroom,
    rulings: Rulings,
    question: Question,
    given: Sequence[str],
    replaces: bool,
    gap: int | None,
) -> Correction:
    """`gap` counts from 0."""
    if reason := why_not_acceptable(question):
        raise CorrectionRefused(reason)
    if (problem := any_draw(question)) is None:
        raise CorrectionRefused("This question cannot be drawn. Fix it in the course's file.")
    # If the course's file was fixed first, it is the key of before that needs the correction.
    for each in filter(None, (problem, _first_put(store, classroom, problem))):
        if acceptance := _acceptance(rulings, each, given, replaces, gap):
            return Correction(kind="accept", question=question.id, detail=acceptance.model_dump_json())
    raise CorrectionRefused("That answer is marked right already.")


def _first_put(store: Store, classroom: Classroom, problem: Problem) -> Problem | None:
    """The same question under the key that its first answer met, if that was another."""
    query = select(*answers.c["student_id", "turn_number"]).order_by(answers.c.at).limit(1)
    names = [(classroom.course.id, name) for name in earlier_ids(classroom, problem.question)]
    with store.reading() as connection:
        first = connection.execute(query.where(tuple_(answers.c.course_id, answers.c.question).in_(names))).first()
    earlier = first and problem_answered(store, first.student_id, first.turn_number)
    return earlier if earlier and (earlier.prompt, earlier.key.type) == (problem.prompt, problem.key.type) else None


def _acceptance(
    rulings: Rulings, problem: Problem, given: Sequence[str], replaces: bool, gap: int | None
) -> Acceptance | None:
    """None if it would change nothing."""
    written = part_of(problem.written_key, gap)
    if written is None:
        raise CorrectionRefused("Say which of the question's gaps the answer is for.")
    texts = _options_named(written, given, replaces) if written.options else _typed(given)
    acceptance = Acceptance(answers=texts, replaces=replaces, gap=gap, written=right_answers(written))
    old, new = (part_of(rulings.amended(problem, further).key, gap) for further in ([], [acceptance]))
    assert old
    assert new
    if right_answers(old) == right_answers(new):
        return None
    if written.options:
        if written.type != "multiple" and all(option.correct for option in new.options):
            raise CorrectionRefused(
                "Every option would be right. Say that the old answer is not, or retire the question."
            )
        return acceptance
    prompt = problem.prompt if gap is None else ""
    if not replaces and mark(old, texts[0], prompt).verdict == "correct":
        return None
    alone = new.but(accepted=texts, alternatives=(), mistakes=())
    if faults := key_faults(alone, prompt):
        raise CorrectionRefused(f"{faults[0]} Type just the answer, or change single marks.")
    return acceptance


def _typed(given: Sequence[str]) -> tuple[str, ...]:
    texts = tuple(" ".join(text.split()) for text in given if text.strip())
    if len(texts) != 1:
        raise CorrectionRefused("Give one answer to accept.")
    return texts


def _options_named(key: Key, given: Sequence[str], replaces: bool) -> tuple[str, ...]:
    # A form sends its line breaks in another way than a course has them.
    options = {" ".join(option.text.split()): option.text for option in key.options}
    named = dict.fromkeys(" ".join(text.split()) for text in given)
    if not named or not set(named) <= set(options):
        letters = " Letters differ from student to student." if set(named) & set(ascii_uppercase) else ""
        raise CorrectionRefused(f"Choose among the question's options, by their text.{letters}")
    if key.type == "multiple" and not replaces:
        raise CorrectionRefused(
            "This question has one right set of options. Tick that set, and say that the old one is not right."
        )
    return tuple(options[text] for text in named)
