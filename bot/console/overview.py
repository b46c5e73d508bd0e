"""A course's front page: who needs the instructor, what confuses the class, and where the tutor went wrong."""

from fastapi import APIRouter, Response

from bot.console.access import Teaching
from tutor_core.class_view.grid import weakest_topics
from tutor_core.class_view.questions import hardest_questions, likely_wrong_keys, question_figures
from tutor_core.inbox.items import Inbox
from tutor_core.inbox.turnout import turnout

router = APIRouter()

_MOST = 4


@router.get("/courses/{course}")
def overview(visit: Teaching) -> Response:
    store, classroom = visit.store, visit.classroom
    students = turnout(store, visit.course_id, visit.tutor.clock())
    if not students.started:
        path = visit.site.join_path(visit.course_id)
        link = visit.url(path) if path else ""
        return visit.page("first_steps.html", students=students, link=link)
    inbox, figures = Inbox(store, visit.course_id), question_figures(store, classroom)
    return visit.page(
        "overview.html",
        students=students,
        counts=visit.inbox_counts,
        needs=inbox.groups(["care", "human", "stuck", "racing"], most=2 * _MOST, most_each=1),
        weak_topics=weakest_topics(store, classroom, _MOST),
        hard_questions=hardest_questions(classroom, figures, _MOST),
        wrong_keys=likely_wrong_keys(classroom, figures)[:_MOST],
        faults=[
            group for kind in ("report", "no_answer", "unsure") for group in inbox.groups([kind], most=3, most_each=1)
        ],
    )
