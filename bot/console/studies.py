"""Starting a study, moving it on, and its results."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Annotated

from fastapi import APIRouter, Form, HTTPException, Response

from bot.console.access import Teaching
from bot.console.exports import csv_download
from tutor_core.studies.design import ARMS, MAX_QUESTIONS, MIN_QUESTIONS, Phase, Study, StudyRefused, designed
from tutor_core.studies.register import Participant

router = APIRouter(prefix="/courses/{course}/studies")
Several = Annotated[Sequence[str], Form()]


@contextmanager
def _refusals_shown() -> Iterator[None]:
    try:
        yield
    except StudyRefused as refusal:
        raise HTTPException(422, str(refusal)) from refusal


def _study(visit: Teaching, study_id: str) -> Study:
    for study in visit.tutor.studies.studies(visit.course_id):
        if study.id == study_id:
            return study
    raise HTTPException(404, "This course has no such study.")


def _summary(study: Study) -> dict[str, object]:
    """Without the seed, from which the next student's arm could be told."""
    return {"id": study.id, "title": study.title, "phase": study.phase, "arms": [ARMS[arm].label for arm in study.arms]}


@router.get("")
def studies(visit: Teaching) -> Response:
    return visit.page(
        "studies/list.html",
        studies=[_summary(study) for study in visit.tutor.studies.studies(visit.course_id)],
        arms=ARMS,
        topics={topic.id: topic.title for topic in visit.classroom.course.topics.values() if topic.practice()},
        sizes=(MIN_QUESTIONS, MAX_QUESTIONS),
    )


@router.post("")
def start(
    visit: Teaching,
    title: Annotated[str, Form(max_length=200)],
    size: Annotated[int, Form()],
    arms: Several = (),
    topics: Several = (),
) -> Response:
    with _refusals_shown():
        seed, retired = secrets.randbits(64), visit.tutor.rulebook.rulings(visit.classroom).retired
        study = designed(visit.classroom.course, title.strip() or "Study", arms, topics, size, seed, retired)
        visit.tutor.studies.start(visit.course_id, study, visit.tutor.clock())
    done = "The study has started. Students are invited at their next pause."
    return visit.done(done, visit.path("studies", study.id), id=study.id)


@router.get("/{study}")
def results(visit: Teaching, study: str) -> Response:
    found = _study(visit, study)
    everyone = visit.tutor.studies.participants(found)
    counts = [
        {"label": ARMS[arm].label, "assigned": len(own), "finished": sum(each.post is not None for each in own)}
        for arm in found.arms
        for own in [[each for each in everyone if each.arm == arm]]
    ]
    questions = [visit.classroom.with_media(problem.prompt) for problem in found.tests["pre"]]
    return visit.page(
        "studies/results.html", study=_summary(found), counts=counts, questions=questions, **_analysed(everyone)
    )


def _analysed(everyone: Sequence[Participant]) -> dict[str, object]:
    # statsmodels is loaded only by a server that has results to show.
    from tutor_core.studies import ancova, wording

    finished = [
        ancova.Score(ARMS[each.arm].label, each.pre, each.post)
        for each in everyone
        if each.pre is not None and each.post is not None
    ]
    try:
        analysis = ancova.analyse(finished)
    except StudyRefused as refusal:
        return {"analysis": None, "why_not": str(refusal)}
    return {"analysis": analysis, "conclusion": wording.conclusion(analysis), "tests": wording.tests(analysis)}


@router.post("/{study}/phase")
def move_on(visit: Teaching, study: str, phase: Annotated[Phase, Form()]) -> Response:
    with _refusals_shown():
        visit.tutor.studies.move_on(visit.course_id, _study(visit, study), phase)
    done = "The post-test is open." if phase == "post_test" else "The study is closed. Everyone is tutored as usual."
    return visit.done(done, visit.path("studies", study))


@router.get("/{study}/scores.csv")
def scores(visit: Teaching, study: str) -> Response:
    """Under ids and not names, so that the file can be shared for analysis."""
    everyone = visit.tutor.studies.participants(_study(visit, study))
    rows = [(each.student_id, ARMS[each.arm].label, each.pre, each.post) for each in everyone]
    return csv_download("scores", iter([("student", "group", "pre", "post"), *rows]))
