"""The routes for another assistant that relays a student's turns, such as the Rasa plugin's action."""

import asyncio
from collections.abc import Awaitable, Callable
from itertools import takewhile
from typing import Annotated

from fastapi import APIRouter, BackgroundTasks, Depends, Request
from limits import RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import MovingWindowRateLimiter

from bot.gateway.pipeline import Pipeline, TooFast
from bot.plugin.claims import is_claimed, lesson_talk
from bot.plugin.messages import plain_messages
from bot.web.bodies import Sent, Words
from tutor_core.lesson.replies import Reply
from tutor_core.storage.records import Student
from tutor_core.storage.store import Store

_MOST_CLAIMS = RateLimitItemPerMinute(60)
_MOST_MISSED_TURNS = 20


def _missed(store: Store, student: Student, message_id: str) -> list[Reply]:
    """What the instructor wrote between this message and the student's last. An action cannot speak unasked."""
    turn = store.turn_of_message(student, message_id)
    earlier = store.history(student, turn.number, True, _MOST_MISSED_TURNS) if turn else []
    theirs = list(takewhile(lambda each: each.channel == "console", earlier))
    return [reply for each in reversed(theirs) for reply in each.replies]


def relay_api(pipeline: Pipeline, signed_in: Callable[[Request], Awaitable[Student]]) -> APIRouter:
    router, tutor = APIRouter(prefix="/relay"), pipeline.tutor
    limiter = MovingWindowRateLimiter(MemoryStorage())

    @router.post("")
    async def relay(
        request: Request, student: Annotated[Student, Depends(signed_in)], sent: Sent, later: BackgroundTasks
    ) -> dict[str, object]:
        # So that the first claim, which the assistant waits for, is as quick as the rest.
        later.add_task(lesson_talk)
        answer = await pipeline.send(student, sent.message)
        replies = [*await asyncio.to_thread(_missed, tutor.store, student, sent.id), *answer.replies]
        messages = await asyncio.to_thread(plain_messages, replies, str(request.base_url).rstrip("/"))
        return {"intent": answer.intent, "messages": messages}

    @router.post("/claims")
    def claims(student: Annotated[Student, Depends(signed_in)], words: Words) -> dict[str, bool]:
        if not limiter.hit(_MOST_CLAIMS, student.id):
            raise TooFast(f"That's more than {_MOST_CLAIMS.amount} messages in a minute.", 60)
        return {"claimed": is_claimed(tutor, student, words.text)}

    return router
