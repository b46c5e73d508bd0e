"""Slow set-up steps: child processes that show progress, and folders that are either complete or rebuilt."""

import asyncio
import os
import shutil
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from pathlib import Path

from filelock import AsyncFileLock
from rich.console import Console
from rich.markup import escape
from rich.progress import Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

from bot.affinity import use_every_core

_COMPLETE = ".complete"
_GRACE_SECONDS = 3
_console = Console(stderr=True, highlight=False)


class SetupFailed(Exception):
    pass


@contextmanager
def announced(step: str) -> Iterator[None]:
    started = time.monotonic()
    if not _console.is_terminal:
        _console.print(f"{step} …", markup=False)
    columns = (SpinnerColumn(), TextColumn(escape(step)), TimeElapsedColumn())
    with Progress(*columns, console=_console, transient=True, disable=not _console.is_terminal) as progress:
        progress.add_task(step)
        yield
    _console.print(f"✓ {step} ({time.monotonic() - started:.0f} s)", markup=False)


@asynccontextmanager
async def child_process(
    command: Sequence[str | Path], log: Path, cwd: Path | None = None, env: Mapping[str, str] | None = None
) -> AsyncIterator[asyncio.subprocess.Process]:
    """A child that is gone when the block is left, however that happens."""
    use_every_core()
    with log.open("ab") as output:
        process = await asyncio.create_subprocess_exec(
            *command, stdin=asyncio.subprocess.PIPE, stdout=output, stderr=output, cwd=cwd, env=env
        )
    try:
        yield process
    finally:
        with suppress(ProcessLookupError):
            process.terminate()
            try:
                await asyncio.wait_for(process.wait(), _GRACE_SECONDS)
            except TimeoutError:
                process.kill()
                await process.wait()


async def run_to_end(
    command: Sequence[str | Path],
    log: Path,
    failure: str,
    cwd: Path | None = None,
    env: Mapping[str, str] | None = None,
) -> None:
    async with child_process(command, log, cwd, env) as process:
        if await process.wait() != 0:
            raise SetupFailed(f"{failure}\n{log_tail(log)}")


def log_tail(log: Path) -> str:
    with log.open("rb") as file:
        file.seek(max(0, file.seek(0, os.SEEK_END) - 4000))
        lines = file.read().decode(errors="replace").splitlines()[-12:]
    return "\n".join([f"The end of {log}:", *(f"  {line}" for line in lines)])


async def built_once(folder: Path, step: str, build: Callable[[], Awaitable[None]]) -> None:
    """Builds `folder` unless a build has finished before. Another process that is building it is waited for."""
    if (folder / _COMPLETE).exists():
        return
    with announced(step):
        async with AsyncFileLock(folder.with_name(f"{folder.name}.lock"), run_in_executor=False):
            if not (folder / _COMPLETE).exists():
                shutil.rmtree(folder, ignore_errors=True)
                await build()
                (folder / _COMPLETE).touch()


def discard_build(folder: Path) -> None:
    (folder / _COMPLETE).unlink(missing_ok=True)
