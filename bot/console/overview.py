"""A course's front page."""

from fastapi import APIRouter, Response

from bot.console.access import Teaching

router = APIRouter()


@router.get("/courses/{course}")
def overview(visit: Teaching) -> Response:
    return visit.page("overview.html", topics=len(visit.classroom.course.topics))
