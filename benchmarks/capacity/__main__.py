"""`python -m benchmarks.capacity`: one server with its default limits, under a class. See docs/performance.md."""

import asyncio
import gc
import re
import resource
import tempfile
from collections.abc import Awaitable
from contextlib import AsyncExitStack, ExitStack, closing
from pathlib import Path

import aiohttp
import click

from benchmarks.capacity import figures, gauges
from benchmarks.capacity.crowd import Crowd, Phase
from benchmarks.capacity.lesson import spread_over_the_course
from benchmarks.cluster import Cluster, free_port
from benchmarks.failures.servers import Server
from bot.launcher.home import bundled_course
from bot.web.news import LONGEST_WAIT_SECONDS
from tutor_core.course import load_course
from tutor_core.storage.database import open_database
from tutor_core.storage.store import Store

_WRITES_EVERY_SECONDS = 20
_AT_ONCE_FOR_THE_PEAK = 24
_OF_THE_PEAK, _PAST_THE_PEAK = 0.7, 3


class Run:
    def __init__(self, crowd: Crowd, seconds: float) -> None:
        self._crowd, self._seconds = crowd, seconds
        self.phases: list[Phase] = []

    async def measure(self, title: str, load: Awaitable[Phase]) -> Phase:
        before = gauges.cpu_seconds()
        phase = await load
        await self._crowd.settle()
        spent, turns = gauges.cpu_seconds(), len(figures.answered(figures.every_turn(phase)))
        each = ", ".join(f"{name} {1000 * (spent[name] - before[name]) / max(turns, 1):.1f}" for name in sorted(spent))
        self._tell(title, phase)
        click.echo(f"  ms of CPU a turn, with all that pages ask besides: {each}")
        return phase

    def _tell(self, title: str, phase: Phase) -> None:
        self.phases.append(phase)
        click.echo(f"\n{title}: {figures.rate(phase):.1f} turns answered a second\n{figures.table(phase)}")

    async def alone(self, metrics_url: str) -> None:
        """With nothing to wait for, a stage's time is its work."""
        await self._crowd.without_pause(4, self._seconds / 6)
        await self._crowd.settle()
        before = await gauges.stage_seconds(metrics_url)
        await self.measure("Baseline, one turn at a time", self._crowd.without_pause(1, self._seconds / 3))
        stages = {name: sum_ - before.get(name, 0) for name, sum_ in (await gauges.stage_seconds(metrics_url)).items()}
        shares = ", ".join(f"{name} {seconds / sum(stages.values()):.0%}" for name, seconds in stages.items())
        click.echo(f"  shares of the turns' time: {shares}")

    async def under_load(self) -> None:
        crowd, seconds = self._crowd, self._seconds
        peak = figures.rate(await self.measure("Peak", crowd.without_pause(_AT_ONCE_FOR_THE_PEAK, seconds * 2 / 3)))
        steady, goal = _OF_THE_PEAK * peak, len(crowd.pages) / _WRITES_EVERY_SECONDS
        await self.measure(f"{_OF_THE_PEAK:.0%} of the peak, {steady:.1f} a second", crowd.at_rate(steady, seconds))
        title = f"{len(crowd.pages):,} students, each writing every {_WRITES_EVERY_SECONDS} s"
        await self.measure(title, crowd.at_rate(goal, seconds))
        flood = await crowd.at_rate(_PAST_THE_PEAK * peak, seconds / 2)
        after = await crowd.at_rate(steady, seconds / 3)
        await crowd.settle()
        self._tell(f"{_PAST_THE_PEAK} times the peak, {_PAST_THE_PEAK * peak:.0f} a second", flood)
        self._tell(f"Straight afterwards, {_OF_THE_PEAK:.0%} again", after)
        click.echo(f"  {figures.recovery(after)}")


async def benchmark(scratch: Path, database: str, students: int, seconds: float) -> None:
    course, metrics_port = load_course(bundled_course()), free_port()
    async with AsyncExitStack() as stack:
        options = ("--metrics-port", str(metrics_port))
        server = Server(
            database, scratch / "server.log", await stack.enter_async_context(aiohttp.ClientSession()), options
        )
        server.start()
        stack.callback(server.stop)
        await server.until_health_is(200)
        connections = aiohttp.TCPConnector(limit=0, keepalive_timeout=60)
        http = await stack.enter_async_context(aiohttp.ClientSession(server.url, connector=connections))
        store = stack.enter_context(closing(Store(open_database(database))))
        crowd, (code,) = Crowd(http, store), re.findall(r"\?code=(\w+)", server.log.read_text())
        click.echo(
            f"{students:,} joined at once from one address in {await crowd.join(students, course.id, code):.1f} s"
        )
        spread_over_the_course(store, course, [page.student for page in crowd.pages], scratch)
        gc.freeze()
        run = Run(crowd, seconds)
        await run.alone(f"http://127.0.0.1:{metrics_port}/metrics")
        click.echo("\nFrom here on, each page also waits for news, which takes 25 s when there is none.")
        stack.callback(asyncio.create_task(crowd.keep_polling()).cancel)
        # Until every page has begun to.
        await asyncio.sleep(LONGEST_WAIT_SECONDS)
        size, first = gauges.stored_bytes(store), len(run.phases)
        await run.under_load()
        turns = sum(len(figures.answered(figures.every_turn(phase))) for phase in run.phases[first:])
        click.echo(f"\nThe mix: {figures.mix(run.phases)}")
        click.echo(f"Stored: {(gauges.stored_bytes(store) - size) / turns / 1000:.1f} kB a turn")
    if logged := server.log.read_text().partition("Ctrl-C stops the tutor.")[2].strip():
        click.echo(f"The server logged:\n{logged}")


@click.command()
@click.option("--postgres", is_flag=True, help="On a throwaway PostgreSQL on this machine, and not on SQLite.")
@click.option("--students", type=click.IntRange(100, 2000), default=1000, show_default=True)
@click.option("--seconds", type=click.FloatRange(6), default=60, show_default=True, help="Of the longest phases.")
def main(postgres: bool, students: int, seconds: float) -> None:
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(8192, most_files) if most_files > 0 else 8192, most_files))
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="tutorloop-capacity-")))
        database = stack.enter_context(Cluster()).new_database() if postgres else f"sqlite:///{scratch / 'class.db'}"
        asyncio.run(benchmark(scratch, database, students, seconds))


if __name__ == "__main__":
    main()
