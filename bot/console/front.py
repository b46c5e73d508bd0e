"""The console's front page: the instructor's courses."""

from fastapi import APIRouter, Response

from bot.console.access import Signed
from tutor_core.demo.course import is_demo

router = APIRouter()


@router.get("")
@router.get("/courses")
def courses(visit: Signed) -> Response:
    own = [{"id": each.course.id, "title": each.course.header.title} for each in visit.classrooms]
    not_served = [name for name in visit.instructor.courses if name not in visit.tutor.classrooms]
    has_demo = any(is_demo(each["id"]) for each in own)
    return visit.page("courses.html", courses=own, not_served=not_served, has_demo=has_demo)
