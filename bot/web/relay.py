"""The routes for another assistant that relays a student's turns, such as the Rasa plugin's action."""

import asyncio
from itertools import takewhile
from typing import Annotated

from fastapi import APIRouter, BackgroundTasks, Depends, Request

from bot.gateway.allowance import Allowance
from bot.gateway.lanes import QUESTIONS, READS
from bot.gateway.pipeline import Pipeline
from bot.plugin.claims import as_if_sent, is_covered, is_plainly_ours, lesson_talk
from bot.plugin.messages import plain_messages
from bot.web.bodies import Words, sent_with
from bot.web.callers import Callers
from tutor_core.lesson.replies import Reply
from tutor_core.storage.records import Student
from tutor_core.storage.store import Store

_MOST_CLAIMS = 60
_MOST_MISSED_TURNS = 20


def _missed(store: Store, student: Student, message_id: str) -> list[Reply]:
    """What the instructor wrote between this message and the student's last. An action cannot speak unasked."""
    turn = store.turn_of_message(student, message_id)
    earlier = store.history(student, turn.number, True, _MOST_MISSED_TURNS) if turn else []
    theirs = list(takewhile(lambda each: each.channel == "console", earlier))
    return [reply for each in reversed(theirs) for reply in each.replies]


def relay_api(pipeline: Pipeline, callers: Callers) -> APIRouter:
    router, tutor = APIRouter(prefix="/api/v1/relay"), pipeline.tutor
    allowance = Allowance(_MOST_CLAIMS, "messages")

    @router.post("")
    async def relay(
        request: Request, student: Annotated[Student, Depends(callers.writer)], later: BackgroundTasks
    ) -> dict[str, object]:
        sent = await sent_with(request)
        # So that the first claim, which the assistant waits for, is as quick as the rest.
        later.add_task(lesson_talk)
        answer = await pipeline.send(student, sent.message)
        replies = [*await READS.run(student.id, _missed, tutor.store, student, sent.id), *answer.replies]
        messages = await asyncio.to_thread(plain_messages, replies, str(request.base_url).rstrip("/"))
        return {"intent": answer.intent, "messages": messages}

    @router.post("/claims")
    async def claims(student: Annotated[Student, Depends(callers.signed_in)], words: Words) -> dict[str, bool]:
        allowance.count(student.id)
        arrival = await READS.run(student.id, as_if_sent, tutor, student, words.text)
        is_ours = await asyncio.to_thread(is_plainly_ours, arrival)
        return {"claimed": is_ours or await QUESTIONS.run(student.id, is_covered, arrival)}

    return router
