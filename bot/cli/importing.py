"""What `tutorloop course import` shows while it works, and afterwards."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import TypeVar

import click
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

from tutor_core.importers import ImportReport, LeftOut
from tutor_core.importers.progress import Track
from tutor_core.importers.writer import REPORT_FILE

T = TypeVar("T")

_LISTED = 8
_KIND_CHARACTERS = 12


@contextmanager
def progress_bars() -> Iterator[Track]:
    """On stderr, and only on a terminal. A bar is there only while its loop runs."""
    console = Console(stderr=True)
    label_column = TextColumn("{task.description}", markup=False)
    columns = (SpinnerColumn(), label_column, BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
    progress = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)

    def track(items: Sequence[T], label: str = "") -> Iterable[T]:
        with nullcontext() if progress.task_ids else progress:
            task = progress.add_task(label or "  Pages", total=len(items))
            try:
                for item in items:
                    yield item
                    progress.advance(task)
            finally:
                progress.remove_task(task)

    try:
        yield track
    finally:
        progress.stop()


def show_report(report: ImportReport, out: Path) -> None:
    click.echo(f"Imported {report.title} to {out}: {report.summary}.")
    show_remarks(report)
    click.echo(f"\nThe full report is in {out / REPORT_FILE}")


def show_remarks(report: ImportReport, is_whole_course: bool = True) -> None:
    parts = {
        "Left out": _one_of_each_kind_first(report.left_out),
        "Taken in with a change": _one_of_each_kind_first(report.changed),
        "Notes": report.notes,
        "Guesses to check": report.guesses,
        "The course still lacks": report.lacks if is_whole_course else [],
    }
    for heading, remarks in parts.items():
        if remarks:
            click.echo(f"\n{heading}:")
        for remark in remarks[:_LISTED]:
            click.echo(f"- {shortened(remark, 400)}")
        if rest := remarks[_LISTED:]:
            click.echo(f"- … and {len(rest):,} more")


def _one_of_each_kind_first(remarks: Sequence[LeftOut]) -> list[str]:
    """So that forty missing pictures do not hide one unreadable file."""
    seen: Counter[str] = Counter()
    ranked = []
    for place, reason in remarks:
        kind = reason[:_KIND_CHARACTERS]
        seen[kind] += 1
        ranked.append((seen[kind], f"{shortened(place, 120)}: {reason}"))
    return [line for _, line in sorted(ranked, key=lambda each: each[0] if ranked[_LISTED:] else 0)]


def shortened(text: str, width: int) -> str:
    """Control characters go too, as a file's name or text could steer the terminal with them."""
    line = "".join(filter(str.isprintable, " ".join(text.split())))
    return line if len(line) <= width else f"{line[: width - 2]} …"
