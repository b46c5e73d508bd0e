"""Downloads, one student's record, erasing, and the retention period."""

import json
from typing import Annotated

from fastapi import APIRouter, BackgroundTasks, Form, Response
from fastapi.encoders import jsonable_encoder

from bot.console.access import Teaching
from tutor_core.privacy.records import erase_student, export_student, students_of
from tutor_core.privacy.retention import MAX_DAYS, purge, retention_days, set_retention_days

router = APIRouter(prefix="/courses/{course}/data")


@router.get("")
def data(visit: Teaching, name: str = "") -> Response:
    wanted = name.strip().casefold()
    found = [each for each in students_of(visit.store, visit.course_id) if wanted and wanted in each["name"].casefold()]
    days = retention_days(visit.store, visit.course_id)
    return visit.page("data.html", name=name, students=found, retention_days=days, most_days=MAX_DAYS)


@router.get("/{student}/record.json")
def record(visit: Teaching, student: str) -> Response:
    found = visit.student(student)
    body = json.dumps(jsonable_encoder(export_student(visit.store, found)), ensure_ascii=False, indent=1)
    headers = {"Content-Disposition": f'attachment; filename="student-{found.id}.json"'}
    return Response(body, headers=headers, media_type="application/json")


@router.post("/{student}/erase")
def erase(visit: Teaching, student: str) -> Response:
    erase_student(visit.store, visit.student(student))
    return visit.done("The student is erased, with all their messages, answers and scores.", visit.path("data"))


@router.post("/retention")
def set_retention(
    visit: Teaching, later: BackgroundTasks, days: Annotated[int | None, Form(ge=1, le=MAX_DAYS)] = None
) -> Response:
    set_retention_days(visit.store, visit.course_id, days)
    later.add_task(purge, visit.store, visit.tutor.clock())
    done = f"Messages are removed after {days} days." if days else "Messages are kept until you erase the student."
    return visit.done(done, visit.path("data"))
