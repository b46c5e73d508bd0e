"""A class whose every request goes to any server, and the mishaps that befall it."""

import asyncio
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from contextlib import AsyncExitStack, closing, suppress
from pathlib import Path
from random import Random
from typing import Any

import aiohttp

from benchmarks.cluster import Cluster
from benchmarks.failures.checks import Conversation, faults_in
from benchmarks.failures.servers import Server
from benchmarks.turns.students import next_message
from bot.launcher.home import bundled_course
from tutor_core.course import load_course
from tutor_core.setbacks import TryAgain
from tutor_core.storage.database import open_database
from tutor_core.storage.store import Store

_MOST_AT_ONCE = 40
_SENT_TWICE_EVERY = 10
_PAUSE_SECONDS = 0.5
_GIVE_UP_SECONDS = 600
_NOTICED_SECONDS = 60

Mishap = Callable[[], Awaitable[None]]


async def run_trial(
    scratch: Path, cluster: Cluster | None, students: int, turns: int, tell: Callable[[str], None]
) -> dict[str, list[str]]:
    """What each check found wrong. Two servers on the cluster, or without one a single server on SQLite."""
    database = cluster.new_database() if cluster else f"sqlite:///{scratch / 'trial.db'}"
    async with AsyncExitStack() as stack:
        http = await stack.enter_async_context(aiohttp.ClientSession())
        servers = [Server(database, scratch / f"server-{n}.log", http) for n in range(2 if cluster else 1)]
        # Together, on an empty database.
        for server in servers:
            server.start()
            stack.callback(server.stop)
        await _until_healthy(servers)
        store = stack.enter_context(closing(Store(open_database(database))))
        lesson, mishaps = _Class(servers, http, store), _mishaps(servers, cluster)
        conversations = [await lesson.join(number) for number in range(students)]
        began = time.monotonic()
        async with asyncio.TaskGroup() as group:
            group.create_task(lesson.suffer(mishaps, turns, tell))
            for number, conversation in enumerate(conversations):
                group.create_task(lesson.work(conversation, len(range(number, turns, students)), Random(number)))
        tell(f"{lesson.answered:,} turns by {students} students in {time.monotonic() - began:.0f} s")
        tell(f"{lesson.sent_twice:,} sent twice; requests by outcome: {dict(lesson.outcomes)}")
        faults = faults_in(store, load_course(bundled_course()), conversations, scratch)
    crashes = [server.log.read_text().partition("Traceback")[2][:3000] for server in servers]
    return faults | {
        "every failure is a 503 with Retry-After, and no traceback": [*lesson.faults, *filter(None, crashes)]
    }


async def _until_healthy(servers: Sequence[Server]) -> None:
    for server in servers:
        await server.until_health_is(200)


def _mishaps(servers: Sequence[Server], cluster: Cluster | None) -> dict[str, Mishap]:
    async def lose_a_server() -> None:
        servers[0].kill()
        servers[0].start()

    async def lose_rasa() -> None:
        servers[-1].kill_rasa()
        await servers[-1].until_health_is(503, _NOTICED_SECONDS)

    async def lose_the_database() -> None:
        assert cluster
        cluster.kill()
        for server in servers:
            await server.until_health_is(503, _NOTICED_SECONDS)
        await asyncio.to_thread(cluster.start)

    return {"a server": lose_a_server, "Rasa": lose_rasa} | ({"the database": lose_the_database} if cluster else {})


class _Class:
    def __init__(self, servers: Sequence[Server], http: aiohttp.ClientSession, store: Store) -> None:
        self._servers, self._http, self._store = servers, http, store
        self._tokens: dict[str, str] = {}
        self._seats = asyncio.Semaphore(_MOST_AT_ONCE)
        self._begun = self._allowed = self.answered = self.sent_twice = 0
        self.outcomes, self.faults = Counter[str](), list[str]()

    async def join(self, number: int) -> Conversation:
        url = f"{self._servers[number % len(self._servers)].url}/api/v1/courses/statistics/students"
        async with self._http.post(url, json={"name": f"Student {number}"}, raise_for_status=True) as answer:
            token = (await answer.json())["token"]
        student = self._store.student_with(f"token:{token}")
        assert student is not None
        self._tokens[student.id] = token
        return Conversation(student, {})

    async def suffer(self, mishaps: dict[str, Mishap], turns: int, tell: Callable[[str], None]) -> None:
        """Evenly spaced. The class is held back as needed, so that each strikes while messages are on their way."""
        spacing = turns // (len(mishaps) + 1)
        for number, (victim, mishap) in enumerate(mishaps.items(), start=1):
            self._allowed = number * spacing + spacing // 2
            while self.answered < number * spacing:
                await asyncio.sleep(0.005)
            began, at, under_way = time.monotonic(), self.answered, self._begun - self.answered
            if not under_way:
                self.faults.append(f"No message was on its way when {victim} was killed. Take more turns.")
            await mishap()
            await _until_healthy(self._servers)
            back = time.monotonic() - began
            tell(f"Killed {victim} at turn {at:,}, with {under_way} messages on their way; healthy after {back:.0f} s")
        self._allowed = turns

    async def work(self, conversation: Conversation, turns: int, rng: Random) -> None:
        replies: list[dict[str, Any]] = []
        for number in range(turns):
            async with self._seats:
                while self._begun >= self._allowed:
                    await asyncio.sleep(0.05)
                self._begun += 1
                round_, place = divmod(self._begun, _SENT_TWICE_EVERY)
                body = {"id": f"message-{number}", **await self._next_message(conversation, replies, rng)}
                first = rng.randrange(len(self._servers))
                copies = [self._deliver(conversation, body, first + copy) for copy in range(1 if place else 2)]
                self.sent_twice += len(copies) - 1
                # By turns, the second copy goes to the other server at the same moment, or after the reply.
                answers = await asyncio.gather(*copies) if round_ % 2 else [await copy for copy in copies]
                conversation.answers[body["id"]], replies = list(answers), answers[0]["replies"]
                self.answered += 1

    async def _next_message(self, talk: Conversation, replies: list[dict[str, Any]], rng: Random) -> dict[str, str]:
        question = None
        with suppress(TryAgain):
            question = (await asyncio.to_thread(self._store.snapshot, talk.student))[1].question
        return next_message(question, replies, rng)

    async def _deliver(self, conversation: Conversation, body: dict[str, str], server: int) -> dict[str, Any]:
        """Until it is answered, as the chat page does; each time to the next server."""
        headers = {"Authorization": f"Bearer {self._tokens[conversation.student.id]}"}
        async with asyncio.timeout(_GIVE_UP_SECONDS):
            while True:
                url = f"{self._servers[server % len(self._servers)].url}/api/v1/messages"
                try:
                    async with self._http.post(url, json=body, headers=headers) as response:
                        answer: dict[str, Any] = await response.json()
                except aiohttp.ClientError:
                    self.outcomes["no connection"] += 1
                else:
                    self.outcomes[str(response.status)] += 1
                    if response.status == 200:
                        return answer
                    if response.status != 503 or "Retry-After" not in response.headers:
                        self.faults.append(f"{response.status}: {answer}")
                server += 1
                await asyncio.sleep(_PAUSE_SECONDS)
