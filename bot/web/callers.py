"""Who a request to the student's API comes from, and how much they may ask."""

from collections.abc import Callable, Collection
from typing import TypeVar

from fastapi import HTTPException, Request

from bot.gateway import metrics
from bot.gateway.allowance import Allowance
from bot.gateway.lanes import READS
from bot.gateway.pipeline import Pipeline
from bot.web.bearer import bearer_token
from tutor_core.hosts import vouching
from tutor_core.lesson.classroom import Classroom
from tutor_core.roster.sign_ups import network_of
from tutor_core.setbacks import Busy, TryAgain
from tutor_core.storage.records import Student

T = TypeVar("T")
_REQUESTS_FOR_A_MESSAGE, _FEWEST_REQUESTS = 10, 600


def address_of(request: Request) -> str:
    return network_of(request.client.host if request.client else "")


class Callers:
    def __init__(self, pipeline: Pipeline, rate_limit: int) -> None:
        self._pipeline, self._tutor = pipeline, pipeline.tutor
        most = max(_FEWEST_REQUESTS, _REQUESTS_FOR_A_MESSAGE * rate_limit) if rate_limit else 0
        self.requests = Allowance(most, "requests")

    def classroom_of(self, course: str) -> Classroom:
        if course not in self._tutor.classrooms:
            raise HTTPException(404, "There is no such course here. Check the link that you were given.")
        return self._tutor.classrooms[course]

    def holder(self, token: str) -> Student | None:
        if vouching.is_vouched(token):
            return vouching.token_holder(self._tutor.store, token, self._tutor.clock())
        return self._tutor.student_with(token)

    def holders(self, tokens: Collection[str]) -> dict[str, Student]:
        vouched = {token: self.holder(token) for token in tokens if vouching.is_vouched(token)}
        found = vouched | self._tutor.students_with([token for token in tokens if token not in vouched])
        return {token: student for token, student in found.items() if student}

    async def read(self, request: Request, work: Callable[[Student], T]) -> T:
        """Signs the student in and does the work, in one trip to a thread."""
        token = bearer_token(request) or ""
        return await READS.run(token, lambda: work(self.let_in(self.holder(token))))

    async def signed_in(self, request: Request) -> Student:
        return await self.read(request, lambda student: student)

    async def writer(self, request: Request) -> Student:
        """For a message. Past capacity, refusing it costs not even a query."""
        try:
            if self._pipeline.is_busy:
                raise Busy
            return await self.signed_in(request)
        except TryAgain as refusal:
            metrics.TURNS.labels("web", refusal.cause).inc()
            raise

    def let_in(self, student: Student | None) -> Student:
        if student is None:
            raise HTTPException(401, "Join the course first.", {"WWW-Authenticate": "Bearer"})
        # Not a 401: the page would forget a token that works again once the course is served again.
        self.classroom_of(student.course_id)
        self.requests.count(student.id)
        return student
