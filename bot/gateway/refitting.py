"""Teaches each course with its live fit and planner, whichever process changed them, and keeps its heat map current."""

import asyncio
import logging
import threading
from datetime import date

from sqlalchemy.exc import SQLAlchemyError

from tutor_core.class_view.mastery_rows import refresh_rows
from tutor_core.fitting.versions import VersionRefused, follow_live_fit
from tutor_core.planning.stored import follow_planner
from tutor_core.tutor import Tutor

_EVERY_SECONDS = 3

logger = logging.getLogger(__name__)


async def keep_fits_current(tutor: Tutor, stop: threading.Event) -> None:
    refreshed: dict[str, date] = {}
    while True:
        try:
            await asyncio.to_thread(catch_up, tutor, refreshed, stop)
        except (SQLAlchemyError, VersionRefused) as error:
            logger.warning("The student model could not be brought up to date just now: %s", type(error).__name__)
        await asyncio.sleep(_EVERY_SECONDS)


def catch_up(tutor: Tutor, refreshed: dict[str, date], stop: threading.Event) -> None:
    """`refreshed` has the day on which each course's rows were last worked out."""
    for course_id, classroom in tutor.classrooms.items():
        if stop.is_set():
            return
        follow_live_fit(tutor.store, classroom)
        follow_planner(tutor.store, classroom)
        classroom.retire(tutor.rulebook.rulings(classroom).retired)
        if refreshed.get(course_id) != (today := tutor.clock().date()):
            refresh_rows(tutor.store, classroom)
            refreshed[course_id] = today
