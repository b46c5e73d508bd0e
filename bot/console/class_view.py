"""The class's mastery, and one student's."""

import math
from typing import Annotated

from fastapi import APIRouter, Query, Response

from bot.console.access import Teaching
from tutor_core.class_view.grid import Grid, cell_at
from tutor_core.class_view.one_student import student_view

_STUDENTS_A_PAGE, _TOPICS_A_PAGE = 40, 20

router = APIRouter(prefix="/courses/{course}/class")
Page = Annotated[int, Query(ge=1)]


@router.get("")
def heat_map(
    visit: Teaching, name: str = "", sort: str = "name", descending: bool = False, page: Page = 1, topic_page: Page = 1
) -> Response:
    grid, wanted = Grid(visit.store, visit.classroom), name.strip().casefold()
    found = [row for row in grid.order(sort, descending) if wanted in grid.rows[row][1].casefold()]
    pages, topic_pages = math.ceil(len(found) / _STUDENTS_A_PAGE), math.ceil(len(grid.topics) / _TOPICS_A_PAGE)
    page, topic_page = max(1, min(page, pages)), max(1, min(topic_page, topic_pages))
    columns = range(len(grid.topics))[(topic_page - 1) * _TOPICS_A_PAGE : topic_page * _TOPICS_A_PAGE]
    students = [
        {
            "id": grid.rows[row][0],
            "name": grid.rows[row][1],
            "mastered": grid.mastered[row],
            "topics": {grid.topics[column].id: cell_at(grid.rows[row][2], column) for column in columns},
        }
        for row in found[(page - 1) * _STUDENTS_A_PAGE : page * _STUDENTS_A_PAGE]
    ]
    return visit.page(
        "class/heat_map.html",
        students=students,
        class_size=len(grid.rows),
        topics=[topic.model_dump() for topic in grid.topics],
        columns=list(columns),
        name=name,
        sort=sort,
        descending=descending,
        page=page,
        pages=pages,
        topic_page=topic_page,
        topic_pages=topic_pages,
        topics_a_page=_TOPICS_A_PAGE,
    )


@router.get("/{student}")
def one_student(visit: Teaching, student: str) -> Response:
    return visit.page("class/student.html", student=student_view(visit.store, visit.classroom, visit.student(student)))
