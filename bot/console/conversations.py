"""Finding conversations, and reading one."""

from datetime import date
from typing import Annotated
from zoneinfo import ZoneInfo

from fastapi import APIRouter, HTTPException, Query, Response
from pydantic import BeforeValidator

from bot.console.access import Teaching
from tutor_core.chats.chat import APP_NAMES
from tutor_core.conversations.finding import Filters, latest_of_each, matching
from tutor_core.conversations.flags import FLAGS
from tutor_core.conversations.transcript import TURNS_A_PAGE, transcript
from tutor_core.privacy.records import students_of

router = APIRouter(prefix="/courses/{course}/conversations")

_CHANNELS = {"web": "Web chat", **APP_NAMES, "terminal": "Terminal", "console": "Instructor"}
_MOST_CHARACTERS = 200
_Words = Annotated[str, Query(max_length=_MOST_CHARACTERS)]
# A form sends a date that was left empty as "".
_Day = Annotated[date | None, BeforeValidator(lambda given: given or None)]
_Number = Annotated[int | None, Query(ge=1, lt=2**63)]


@router.get("")
def conversations(
    visit: Teaching,
    search: _Words = "",
    student: _Words = "",
    topic: _Words = "",
    channel: _Words = "",
    flag: _Words = "",
    since: _Day = None,
    until: _Day = None,
    zone: _Words = "UTC",
    before: _Number = None,
) -> Response:
    if flag and flag not in FLAGS:
        raise HTTPException(422, f"There is no such flag. The flags are: {', '.join(FLAGS)}.")
    filters = Filters(
        search=search,
        student=student and visit.student(student).id,
        topic=topic,
        channel=channel,
        flag=flag,
        since=since,
        until=until,
        zone=_time_zone(zone if since or until else "UTC"),
    )
    if filters.is_empty:
        listing = latest_of_each(visit.store, visit.classroom, before)
    else:
        listing = matching(visit.store, visit.classroom, filters, before)
    return visit.page(
        "conversations/list.html",
        listing=listing,
        filters=filters,
        students={each["id"]: each["name"] for each in students_of(visit.store, visit.course_id)},
        topics={each.id: each.title for each in visit.classroom.course.topics.values()},
        channels=_CHANNELS,
        flags=FLAGS,
    )


@router.get("/{student}")
def conversation(visit: Teaching, student: str, turn: _Number = None, start: _Number = None) -> Response:
    found = visit.student(student)
    shown = transcript(visit.store, visit.classroom, found, turn - TURNS_A_PAGE // 2 if turn else start)
    return visit.page(
        "conversations/transcript.html", student=found, transcript=shown, opened=turn, channels=_CHANNELS, flags=FLAGS
    )


def _time_zone(name: str) -> ZoneInfo:
    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError) as error:
        raise HTTPException(422, "The server knows no such time zone. Give one like Europe/Paris.") from error
