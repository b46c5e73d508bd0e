"""The planners' choices as CSV, each with its chance and what came of it, for judging other planners offline."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from sqlalchemy import select

from tutor_core.class_view.spreadsheet import Rows
from tutor_core.lesson.classroom import Classroom
from tutor_core.privacy.records import students_of
from tutor_core.storage.store import Store
from tutor_core.storage.tables import events, turns

_KINDS = ("planned", "ids_changed", "topic_opened", "question_closed", "review_finished", "topic_closed")
_LOG = (
    select(*events.c["turn_number", "kind", "data", "course_version", "model_version"], turns.c.at)
    .select_from(events.join(turns))
    .where(events.c.kind.in_(_KINDS))
    .order_by(*events.primary_key)
)


@dataclass
class _Choice:
    event: Any
    topic: str
    is_followed: bool = False
    questions: int = 0
    unaided: int = 0
    to_practise: int | None = None
    outcome: str = ""


def plans(store: Store, classroom: Classroom) -> Rows:
    """Under today's topic ids."""
    today = classroom.lineage.topics.now
    yield (
        *("student", "name", "turn", "time", "policy", "topic", "mode", "chance", "offered", "warm_up"),
        *("followed", "questions", "unaided", "outcome", "course_version", "model_version"),
    )
    for student in students_of(store, classroom.course.id):
        with store.reading() as connection:
            log = connection.execute(_LOG.where(events.c.student_id == student["id"])).all()
        for choice in _choices(log):
            event, made = choice.event, choice.event.data
            offered = json.dumps([[today(topic), *rest] for topic, *rest in made["offered"]], ensure_ascii=False)
            yield (
                *(student["id"], student["name"], event.turn_number, event.at, made["policy"], today(made["topic"])),
                *(made["mode"], made["chance"], offered, made["is_warm_up"], choice.is_followed, choice.questions),
                *(choice.unaided, choice.outcome, event.course_version, event.model_version),
            )


def _choices(log: Iterable[Any]) -> list[_Choice]:
    found, waiting, running = list[_Choice](), list[_Choice](), None
    for event in log:
        match event.kind:
            case "planned":
                found.append(_Choice(event, event.data["topic"]))
                waiting = [*waiting, found[-1]] if event.data["is_warm_up"] else found[-1:]
            case "ids_changed":
                for choice in waiting:
                    choice.topic = event.data["topics"].get(choice.topic, choice.topic)
            case "topic_opened":
                running = waiting.pop() if waiting and waiting[-1].topic == event.data["topic"] else None
                if running:
                    running.is_followed, running.to_practise = True, event.data.get("to_practise")
            case "question_closed" if running and event.data["outcome"] != "dropped":
                running.questions += 1
                running.unaided += event.data["outcome"] == "unaided"
                if running.questions == running.to_practise:
                    running.outcome = "practised"
            case "review_finished" if running:
                running.outcome = "reopened" if event.data["recall"] == "again" else "recalled"
            case "topic_closed" if running:
                running.outcome, running = running.outcome or event.data["outcome"], None
    return found
