"""`python -m benchmarks.console`: every page of the console, for a large class. The app is called in this process."""

import asyncio
import hashlib
import re
import secrets
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median
from types import SimpleNamespace
from typing import cast
from unittest.mock import patch

import click
import psutil
from fastapi import FastAPI
from sqlalchemy import Connection, func, select
from starlette.types import Message

from benchmarks.large_class import COMMON_WORD, PLAYED, TERM, TERM_START, Player, multiply, play
from bot.console.site import PAGES, Site
from bot.gateway.pipeline import Pipeline
from bot.launcher.home import Home, bundled_course
from bot.web.app import web_app
from tutor_core.course import Course, load_course
from tutor_core.privacy.records import erase_student
from tutor_core.projections import registry
from tutor_core.projections.committed import Committed
from tutor_core.storage import tables
from tutor_core.storage.database import open_database
from tutor_core.storage.store import Store
from tutor_core.tutor import Tutor

TARGET_MS, REPEATS, NEW_TURNS = 300, 5, 200
RARE_WORD = "heteroscedasticity"
_PROCESS = psutil.Process()
_Projection = Callable[[Connection, Committed], None]


@dataclass
class Fetch:
    """Times are in milliseconds. The body is counted and dropped, as by a client that saves it."""

    status: int = 0
    size: int = 0
    first_byte: float = 0
    wall: float = 0
    cpu: float = 0
    memory_growth: int = 0


@dataclass
class Client:
    app: FastAPI
    token: str
    loop: asyncio.AbstractEventLoop = field(default_factory=asyncio.new_event_loop)

    def get(self, address: str) -> Fetch:
        path, _, query = address.partition("?")
        scope = {"type": "http", "method": "GET", "path": path, "query_string": query.encode()}
        headers = [(b"host", b"localhost"), (b"authorization", f"Bearer {self.token}".encode())]
        incoming = asyncio.Queue[Message]()
        incoming.put_nowait({"type": "http.request"})
        fetch, memory = Fetch(), _PROCESS.memory_info().rss
        began, cpu = time.perf_counter(), time.process_time()

        async def send(message: Message) -> None:
            fetch.status = message.get("status", fetch.status)
            if body := message.get("body"):
                fetch.first_byte = fetch.first_byte or 1000 * (time.perf_counter() - began)
                fetch.size += len(body)
                fetch.memory_growth = max(fetch.memory_growth, _PROCESS.memory_info().rss - memory)

        self.loop.run_until_complete(self.app({**scope, "headers": headers}, incoming.get, send))
        fetch.wall, fetch.cpu = 1000 * (time.perf_counter() - began), 1000 * (time.process_time() - cpu)
        return fetch


def large_database(home: Home, course: Course, students: int, turns_each: int) -> Path:
    """Kept until the schema changes."""
    schema = sorted(f"{table.name}.{column.name}" for table in tables.metadata.sorted_tables for column in table.c)
    schema += sorted(str(index.name) for table in tables.metadata.sorted_tables for index in table.indexes)
    version = hashlib.sha256(f"{schema}{course.version}".encode()).hexdigest()[:8]
    played, large = (home.path / f"{version}-{count}x{turns_each}.db" for count in ("played", students))
    with tempfile.TemporaryDirectory(dir=home.path) as scratch:
        if not played.exists():
            click.echo(f"Playing {PLAYED} students")
            play(Path(scratch, played.name), course, turns_each, home.search)
            Path(scratch, played.name).rename(played)
        if not large.exists():
            click.echo(f"Copying them into {large}")
            multiply(played, Path(scratch, large.name), students)
            Path(scratch, large.name).rename(large)
    return large


def real_ids(store: Store, course: Course) -> dict[str, str]:
    """For each parameter of a route, one with much to show."""
    commonest = {"question": tables.answers.c.question, "topic": tables.answers.c.topic}
    with store.reading() as connection:
        found = {
            name: connection.scalar(select(column).group_by(column).order_by(func.count().desc()))
            for name, column in commonest.items()
        }
        found["student"] = connection.scalar(select(tables.students.c.id).order_by(tables.students.c.name))
        found["study"] = connection.scalar(select(tables.studies.c.id))
        items = tables.inbox_items.c
        largest = select(func.min(items.id)).group_by(items.kind, items.cause).order_by(func.count().desc())
        found["item"] = connection.scalar(largest.where(items.closed_at.is_(None)))
    return {name: str(value) for name, value in found.items()} | {"course": course.id}


def addresses(app: FastAPI) -> Iterator[str]:
    """Every route that can be read, and then the searches, of which those that find nothing read the most."""
    for path, methods in app.openapi()["paths"].items():
        if "get" in methods and path.startswith(PAGES) and not path.endswith(("/set-up", "/sign-in")):
            yield path
    day = (TERM_START + TERM / 10).date()
    for query in (
        "/{student}?turn=1",
        f"?search={RARE_WORD}",
        f"?search={COMMON_WORD}",
        f"?search={COMMON_WORD}+answer+is",
        f"?search={COMMON_WORD}&student={{student}}",
        f"?search={COMMON_WORD}&topic={{topic}}&flag=human",
        f"?search={COMMON_WORD}&until={day}&zone=Asia/Tokyo",
        f"?search={COMMON_WORD}&channel=terminal",
        f"?search={COMMON_WORD}&flag=care",
        f"?search={COMMON_WORD}&topic=untouched",
        f"?search={RARE_WORD}&topic={{topic}}",
        "?student={student}",
        "?topic={topic}",
        "?flag=report",
        "?flag=care",
        f"?since={day}&until={day}",
        f"?topic={{topic}}&flag=nlu_fallback&channel=web&since={day}",
        "?topic={topic}&channel=terminal",
    ):
        yield f"{PAGES}/courses/{{course}}/conversations{query}"


def time_pages(client: Client, ids: dict[str, str], only: str) -> None:
    baseline, downloads, over = f"{PAGES}/account", [], []
    click.echo(f"{'first':>7} {'median':>7} {'CPU':>7} {'kB':>6}  in ms; the median and CPU are of {REPEATS} more")
    for route in dict.fromkeys([baseline, *(each for each in addresses(client.app) if re.search(only, each))]):
        name = route.removeprefix(f"{PAGES}/courses/{{course}}") or "(overview)"
        address = re.sub(r"\{(\w+)\}", lambda parameter: ids.get(parameter[1], "1"), route)
        if Path(route.partition("?")[0]).suffix:
            downloads.append((name, address))
        elif (first := client.get(address)).status != 200:
            click.echo(f"NOT MEASURED: {name} answered {first.status}")
        else:
            more = [client.get(address) for _ in range(REPEATS)]
            wall, cpu = median(each.wall for each in more), median(each.cpu for each in more)
            note = " (the baseline)" if route == baseline else ""
            click.echo(f"{first.wall:7.0f} {wall:7.1f} {cpu:7.1f} {first.size / 1000:6.0f}  {name}{note}")
            over += [name] * (wall >= TARGET_MS)
    click.echo(f"Over the target of {TARGET_MS} ms: {', '.join(over) or 'none'}")
    for name, address in downloads:
        got = client.get(address)
        click.echo(
            f"{name} ({got.status}): first byte after {got.first_byte:.0f} ms; {got.size / 1e6:.1f} MB in "
            f"{got.wall / 1000:.1f} s ({got.cpu / 1000:.1f} s of CPU); memory grew by {got.memory_growth / 1e6:.0f} MB"
        )


def time_projections(tutor: Tutor, player: Player) -> None:
    spent: Counter[str] = Counter()

    def timed(projection: _Projection) -> _Projection:
        def run(connection: Connection, committed: Committed) -> None:
            began = time.thread_time_ns()
            projection(connection, committed)
            spent[projection.__name__] += time.thread_time_ns() - began

        return run

    # The first turns load the search and compile the statements.
    tutor.prepare_search()
    player.say("ask_question", f"what is {RARE_WORD}?")
    for _ in range(NEW_TURNS // 4):
        player.take_turn()
    with patch.object(registry, "PROJECTIONS", tuple(map(timed, registry.PROJECTIONS))):
        began = time.thread_time_ns()
        for _ in range(NEW_TURNS):
            player.take_turn()
        whole = time.thread_time_ns() - began
    each = ", ".join(f"{name} {taken / NEW_TURNS / 1e6:.2f}" for name, taken in spent.most_common())
    click.echo(
        f"Projections take {spent.total() / NEW_TURNS / 1e6:.2f} ms of CPU in a turn of {whole / NEW_TURNS / 1e6:.2f} "
        f"ms, without Rasa: {each}"
    )


@click.command()
@click.option("--students", default=1000, show_default=True, type=click.IntRange(PLAYED))
@click.option("--turns", "turns_each", default=1000, show_default=True, type=click.IntRange(20), help="Of each.")
@click.option("--cache", type=click.Path(file_okay=False, path_type=Path), help="A folder to keep the database in.")
@click.option("--only", default="", help="A regular expression for the addresses to time.")
def main(students: int, turns_each: int, cache: Path | None, only: str) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        home, course = Home(cache or Path(scratch)), load_course(bundled_course())
        database = large_database(home, course, students, turns_each)
        click.echo(f"{students:,} students, {students * turns_each:,} turns, {database.stat().st_size / 1e6:,.0f} MB")
        with closing(Store(open_database(f"sqlite:///{database}"))) as store:
            tutor = Tutor(store, [course], index_folder=home.search)
            site, ids = Site(tutor, home), real_ids(store, course)
            instructor = site.accounts.add(secrets.token_hex(8), secrets.token_hex(16), [course.id])
            # No page of the console sends a message.
            app = web_app(cast("Pipeline", SimpleNamespace(tutor=tutor)), site)
            newcomer, _ = tutor.join(course.id, "The newcomer")
            time_projections(tutor, Player(tutor, newcomer, 2))
            time_pages(Client(app, site.accounts.new_token(instructor)), ids, only)
            began, cpu = time.perf_counter(), time.process_time()
            erase_student(store, newcomer)
            wall, cpu = time.perf_counter() - began, time.process_time() - cpu
            click.echo(f"Erasing a student, while turns wait: {wall:.2f} s ({cpu:.2f} s of CPU)")


if __name__ == "__main__":
    main()
