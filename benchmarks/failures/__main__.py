"""`python -m benchmarks.failures`: the failure trial. It exits with 1 if any check fails."""

import asyncio
import tempfile
from contextlib import ExitStack
from pathlib import Path

import click

from benchmarks.cluster import Cluster
from benchmarks.failures.trial import run_trial


@click.command()
@click.option("--sqlite", is_flag=True, help="One server on SQLite, and not two on a throwaway PostgreSQL.")
@click.option("--students", type=click.IntRange(2), default=200, show_default=True)
@click.option("--turns", type=click.IntRange(100), default=10_000, show_default=True, help="Of all students together.")
def main(sqlite: bool, students: int, turns: int) -> None:
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="tutorloop-trial-")))
        cluster = None if sqlite else stack.enter_context(Cluster())
        faults = asyncio.run(run_trial(scratch, cluster, students, turns, click.echo))
    for check, found in faults.items():
        click.echo(f"{'✗' if found else '✓'} {check}")
        for fault in found[:5]:
            click.echo(f"    {fault}")
    raise SystemExit(any(faults.values()))


if __name__ == "__main__":
    main()
