"""How each question fares."""

import math
from typing import Annotated, Literal

from fastapi import APIRouter, HTTPException, Query, Response

from bot.console.access import Teaching
from tutor_core.class_view.one_question import commonest_wrong_answers, example
from tutor_core.class_view.questions import hardest_first, question_figures, with_prompts

_PAGE = 30

router = APIRouter(prefix="/courses/{course}/questions")


@router.get("")
def questions(
    visit: Teaching,
    topic: str = "",
    sort: Literal["hardest", "easiest", "course"] = "hardest",
    page: Annotated[int, Query(ge=1)] = 1,
) -> Response:
    classroom = visit.classroom
    topic = classroom.lineage.topics.now(topic)
    found = [each for each in question_figures(visit.store, classroom) if topic in ("", each.topic)]
    if sort == "hardest":
        found.sort(key=lambda each: (each.doubt is None, hardest_first(each)))
    elif sort == "easiest":
        found.sort(key=lambda each: (each.share_right is None, -(each.share_right or 0), -each.students))
    pages = max(1, math.ceil(len(found) / _PAGE))
    page = min(page, pages)
    return visit.page(
        "class/questions.html",
        questions=with_prompts(classroom, found[(page - 1) * _PAGE : page * _PAGE]),
        total=len(found),
        tried=sum(each.tries > 0 for each in found),
        doubted=sum(each.doubt is not None for each in found),
        topics={each.id: each.title for each in classroom.course.topics.values() if each.questions},
        topic=topic,
        sort=sort,
        page=page,
        pages=pages,
    )


@router.get("/{question}")
def one_question(visit: Teaching, question: str) -> Response:
    classroom = visit.classroom
    written = classroom.course.questions.get(classroom.lineage.questions.now(question))
    if written is None:
        raise HTTPException(404, "This course has no such question, or has it no longer.")
    return visit.page(
        "class/question.html",
        question=question_figures(visit.store, classroom, only=written.id)[0],
        is_template=written.is_template,
        example=example(classroom, written, visit.tutor.rulebook.rulings(classroom)),
        wrong_answers=commonest_wrong_answers(visit.store, classroom, written),
    )
