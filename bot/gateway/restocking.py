"""Keeps each course's recommender in step with its class's choices and its stored policy."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from bot.gateway.repeating import repeating
from tutor_core.resources.stored import follow
from tutor_core.tutor import Tutor

_EVERY_SECONDS = 50


@contextmanager
def restocking(tutor: Tutor) -> Iterator[None]:
    def restock(_: threading.Event | None = None) -> None:
        for course_id, classroom in tutor.classrooms.items():
            follow(tutor.store, course_id, classroom.library)

    restock()
    with repeating(restock, _EVERY_SECONDS):
        yield
