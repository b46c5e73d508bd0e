"""Correcting marks and questions, labelling misread messages, and retraining."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Annotated

from fastapi import APIRouter, Depends, Form, HTTPException, Path, Query, Response

from bot.console.access import Teaching
from tutor_core.corrections import labels, listing, making
from tutor_core.corrections.rulebook import Correction, CorrectionRefused
from tutor_core.corrections.settling import settle
from tutor_core.lesson.moves import Intent
from tutor_core.lesson.wording import counted
from tutor_core.questions import Question
from tutor_core.storage.records import Student

router = APIRouter(prefix="/courses/{course}/corrections")
Number = Annotated[int, Path(ge=1, lt=2**31)]
# The page to go back to.
Then = Annotated[str, Form(max_length=2000)]
# A request recounts for this long. The server does the rest by itself.
_RECOUNTING_SECONDS = 2


def _student(visit: Teaching, student: str) -> Student:
    return visit.student(student)


Whose = Annotated[Student, Depends(_student)]


@contextmanager
def _refusals_shown(missing: str = "") -> Iterator[None]:
    try:
        yield
    except CorrectionRefused as refusal:
        raise HTTPException(422, str(refusal)) from refusal
    except LookupError as error:
        if not missing:
            raise
        raise HTTPException(404, missing) from error


def _question(visit: Teaching, question: str) -> Question:
    if found := visit.classroom.course.questions.get(visit.classroom.lineage.questions.now(question)):
        return found
    raise HTTPException(404, "This course has no such question.")


@router.get("")
def corrections(
    visit: Teaching,
    before: Annotated[int | None, Query(ge=1, lt=2**31)] = None,
    labels_page: Annotated[int, Query(ge=1, lt=10**6)] = 1,
) -> Response:
    found = listing.listed(visit.store, visit.classroom, before, listing.PAGE_SIZE + 1)
    given = labels.labels_of(visit.store, visit.course_id, labels_page)
    return visit.page(
        "corrections/list.html",
        corrections=found[: listing.PAGE_SIZE],
        older=found[-2].id if len(found) > listing.PAGE_SIZE else None,
        doubtful=labels.doubtful(visit.store, visit.course_id),
        labels=given[: labels.PAGE_SIZE],
        older_labels=labels_page + 1 if len(given) > labels.PAGE_SIZE else None,
        training=visit.site.trainer.state() if visit.site.trainer else None,
    )


def _settled(visit: Teaching, number: int, said: str, then: str) -> Response:
    give_up_at = time.monotonic() + _RECOUNTING_SECONDS
    settle(visit.tutor, lambda: time.monotonic() > give_up_at, number)
    (made,) = listing.listed(visit.store, visit.classroom, number + 1, limit=1)
    moved = made.moved_back if made.undone_at else made.moved
    rest = f" so far; {made.waiting} more are being recounted" if made.waiting else ""
    done = f"{said} It moved {counted(moved, 'student')}{rest}."
    return visit.done(done, then or visit.path("corrections"), id=number, moved=moved, waiting=made.waiting)


def _made(visit: Teaching, correction: Correction, said: str, then: str) -> Response:
    number = visit.tutor.rulebook.add(visit.classroom, correction, visit.instructor.name, visit.tutor.clock())
    return _settled(visit, number, said, then)


@router.post("/answers/{student}/{turn}")
def override(
    visit: Teaching, whose: Whose, turn: Number, verdict: Annotated[making.NewVerdict, Form()], then: Then = ""
) -> Response:
    with _refusals_shown("That turn holds no answer."):
        correction = making.overriding(visit.store, whose.id, turn, verdict)
    return _made(visit, correction, "The mark is changed.", then)


@router.post("/questions/{question}/accept")
def accept(
    visit: Teaching,
    question: str,
    answer: Annotated[Sequence[str], Form(max_length=26)] = (),
    replaces: Annotated[bool, Form()] = False,
    gap: Annotated[int | None, Form(ge=1)] = None,
    then: Then = "",
) -> Response:
    found, rulings = _question(visit, question), visit.tutor.rulebook.rulings(visit.classroom)
    index = None if gap is None else gap - 1
    with _refusals_shown():
        correction = making.accepting(visit.store, visit.classroom, rulings, found, answer, replaces, index)
    return _made(visit, correction, "The answer is accepted.", then)


@router.post("/questions/{question}/retire")
def retire(visit: Teaching, question: str, then: Then = "") -> Response:
    found = _question(visit, question)
    with _refusals_shown():
        correction = making.retiring(visit.tutor.rulebook.rulings(visit.classroom), found)
    study = visit.tutor.studies.running(visit.course_id)
    tested = {visit.classroom.lineage.questions.now(each.question) for each in study.tests["pre"]} if study else set()
    exception = " The running study keeps it in its tests." if found.id in tested else ""
    return _made(visit, correction, f"The question is retired.{exception}", then)


@router.post("/{number}/undo")
def undo(visit: Teaching, number: Number, then: Then = "") -> Response:
    with _refusals_shown("This course has no such correction."):
        visit.tutor.rulebook.undo(visit.classroom, number, visit.instructor.name, visit.tutor.clock())
    return _settled(visit, number, "The correction is undone.", then)


@router.post("/labels/{student}/{turn}")
def label(visit: Teaching, whose: Whose, turn: Number, intent: Annotated[Intent, Form()], then: Then = "") -> Response:
    with _refusals_shown("That student sent no such message."):
        labels.label(visit.store, whose, turn, intent, visit.instructor.name, visit.tutor.clock())
    return visit.done(
        "Labelled. The tutor learns it when you retrain, under Corrections.", then or visit.path("corrections")
    )


@router.post("/labels/{student}/{turn}/remove")
def unlabel(visit: Teaching, whose: Whose, turn: Number) -> Response:
    labels.unlabel(visit.store, whose, turn)
    return visit.done("The label is removed. The tutor forgets it when you retrain.", visit.path("corrections"))


@router.post("/retrain")
def retrain(visit: Teaching) -> Response:
    if visit.site.trainer is None:
        raise HTTPException(409, "This server runs without Rasa, so there is nothing to retrain.")
    visit.site.trainer.retrain()
    return visit.done("Retraining has started. Students can carry on meanwhile.", visit.path("corrections"))
