"""`python -m benchmarks.capacity`: one server with its default limits, under a class. See docs/performance.md."""

import asyncio
import gc
import re
import resource
import tempfile
from contextlib import AsyncExitStack, ExitStack, closing
from pathlib import Path

import aiohttp
import click

from benchmarks.capacity import figures, gauges
from benchmarks.capacity.crowd import Crowd
from benchmarks.capacity.lesson import Writer, spread_over_the_course
from benchmarks.capacity.run import Run
from benchmarks.cluster import Cluster, free_port
from benchmarks.failures.servers import Server
from bot.launcher.home import bundled_course
from bot.web.news import LONGEST_WAIT_SECONDS
from tutor_core.course import load_course
from tutor_core.storage.database import open_database
from tutor_core.storage.store import Store


async def benchmark(scratch: Path, database: str, students: int, seconds: float, is_covered: bool) -> None:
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
        crowd, (code,) = Crowd(http, store, Writer(0, is_covered)), re.findall(r"\?code=(\w+)", server.log.read_text())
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
@click.option("--seconds", type=click.FloatRange(12), default=60, show_default=True, help="Of the longest phases.")
@click.option("--covered", is_flag=True, help="Ask only questions that the course covers, for which passages are read.")
def main(postgres: bool, students: int, seconds: float, covered: bool) -> None:
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(8192, most_files) if most_files > 0 else 8192, most_files))
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="tutorloop-capacity-")))
        database = stack.enter_context(Cluster()).new_database() if postgres else f"sqlite:///{scratch / 'class.db'}"
        asyncio.run(benchmark(scratch, database, students, seconds, covered))


if __name__ == "__main__":
    main()
