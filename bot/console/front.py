"""The console's front page: the instructor's courses."""

from fastapi import APIRouter, Response

from bot.console.access import Signed

router = APIRouter()


@router.get("")
@router.get("/courses")
def courses(visit: Signed) -> Response:
    own = [{"id": each.course.id, "title": each.course.header.title} for each in visit.classrooms]
    not_served = [name for name in visit.instructor.courses if name not in visit.tutor.classrooms]
    return visit.page("courses.html", courses=own, not_served=not_served)
