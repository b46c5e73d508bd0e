"""Which planner picks the next topic, why, and how the planners compare on simulated students."""

from typing import Annotated

from fastapi import APIRouter, Form, HTTPException, Response

from bot.console.access import Teaching
from tutor_core.planning.stored import PlannerRefused, Planners, Wish, follow_planner

router = APIRouter(prefix="/courses/{course}/planner")


@router.get("")
def planner(visit: Teaching) -> Response:
    setup = Planners(visit.store, visit.classroom.course).setup()
    comparison = setup.best and setup.best.record.comparison
    return visit.page(
        "planner.html",
        is_learned=setup.is_learned,
        why=setup.why,
        explores=setup.explores,
        holds=setup.holds,
        passes=setup.passes,
        can_be_tried=setup.can_be_tried,
        comparison=comparison,
        findings=comparison.verdict().findings if comparison else (),
    )


@router.post("")
def choose(
    visit: Teaching, wish: Annotated[Wish | None, Form()] = None, explores: Annotated[bool | None, Form()] = None
) -> Response:
    try:
        Planners(visit.store, visit.classroom.course).choose(wish, explores)
    except PlannerRefused as refusal:
        raise HTTPException(422, str(refusal)) from refusal
    follow_planner(visit.store, visit.classroom)
    return visit.done("Saved. It applies from each student's next topic.", visit.path("planner"))
