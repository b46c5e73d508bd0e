"""The student model's versions: how well each predicts, fitting a new one, and going back."""

from typing import Annotated

from fastapi import APIRouter, Form, HTTPException, Response

from bot.console.access import Teaching
from bot.gateway.fit_job import start_fit
from tutor_core.fitting import wording
from tutor_core.fitting.report import LEAST_STUDENTS
from tutor_core.fitting.versions import Version, VersionRefused, Versions, follow_live_fit

router = APIRouter(prefix="/courses/{course}/model")


@router.get("")
def model(visit: Teaching, version: int | None = None) -> Response:
    stored, course = Versions(visit.store, visit.course_id), visit.classroom.course
    activity, versions = stored.activity(visit.tutor.clock()), stored.all()
    wanted = version or activity.live or next((each.number for each in versions), None)
    shown = next((each for each in versions if each.number == wanted), None)
    if version and not shown:
        raise HTTPException(404, "This course has no such version.")
    has_come_to_nothing = versions and versions[0].based_on == activity.live and not versions[0].report.better
    fit = visit.classroom.model.fit
    return visit.page(
        "model.html",
        **dict(activity),
        versions=[_summary(each) for each in versions],
        shown=shown and _summary(shown) | _in_full(shown),
        news=wording.outcome(versions[0], activity.live) if has_come_to_nothing else "",
        is_studying=visit.tutor.studies.running(visit.course_id) is not None,
        least_students=LEAST_STUDENTS,
        half_life=fit.half_life,
        notable={
            heading: [{"id": name, "topic": course.topics[course.questions[name].topic].title} for name in names]
            for heading, names in wording.notable_questions(fit, course).items()
            if names
        },
    )


@router.post("/fit")
def fit(visit: Teaching) -> Response:
    has_started = start_fit(visit.tutor, visit.course_id, visit.instructor.name)
    return visit.done("The fit has started." if has_started else "A fit is already under way.", visit.path("model"))


@router.post("/use")
def use(visit: Teaching, version: Annotated[int, Form()]) -> Response:
    try:
        Versions(visit.store, visit.course_id).use(version)
    except VersionRefused as refusal:
        raise HTTPException(422, str(refusal)) from refusal
    follow_live_fit(visit.store, visit.classroom)
    return visit.done(f"The course is now taught with {wording.version_name(version)}.", visit.path("model"))


def _summary(version: Version) -> dict[str, object]:
    return dict(version) | {"better": [wording.PARTS[part][0] for part in version.report.better]}


def _in_full(version: Version) -> dict[str, object]:
    parts = [
        {"name": wording.PARTS[part][0], "is_better": each.verdict == "better", "verdict": wording.verdict(part, each)}
        for part, each in version.report.parts.items()
    ]
    return {
        "parts": parts,
        "accuracy": wording.accuracy(version.report),
        "earlier": wording.version_name(version.based_on),
    }
