"""What `tutorloop course import` shows and asks when the course is there already."""

import difflib
import sys
from collections import Counter
from collections.abc import Collection, Sequence
from pathlib import Path

import click

from bot.cli.importing import shortened
from tutor_core.counting import counted
from tutor_core.importers import ImportRefused
from tutor_core.importers.updating.differences import Action, Consent, Difference, Update
from tutor_core.importers.updating.update import CONFLICTS_FILE
from tutor_core.importers.writer import REPORT_FILE

_ACTIONS: tuple[Action, ...] = ("add", "change", "move", "reorder", "remove")
_NAMED, _CONFLICTS_SHOWN, _LINES_SHOWN = 8, 5, 20


def asking(out: Path, yes: bool, take_source: bool) -> Consent:
    def consent(update: Update) -> Collection[Difference]:
        conflicts = update.having("conflict")
        if update.is_empty and not (take_source and conflicts):
            return ()
        _show_plan(update, out)
        can_ask = not yes and _has_terminal()
        if can_ask and not take_source:
            yielded = _choices([each for each in conflicts if not each.is_standing])
        else:
            yielded = conflicts if take_source else []
            _show_conflicts([each for each in conflicts if take_source or not each.is_standing], take_source)
        if yes or not (update.needs_consent or yielded):
            return yielded
        if not can_ask:
            raise ImportRefused("Nothing was changed. To make these changes, import again with --yes.")
        if not click.confirm("\nUpdate the course?"):
            raise ImportRefused("Nothing was changed.")
        return yielded

    return consent


def show_update(update: Update, out: Path) -> None:
    if update.is_empty:
        click.echo(f"Nothing to change: {out} is up to date with these sources.")
    else:
        click.echo(f"\nUpdated {out}. The full report is in {out / REPORT_FILE}")
        if update.backup:
            click.echo(f"The files as they were are in {update.backup}")
    if conflicts := update.having("conflict"):
        click.echo(
            f"Your version stays in {counted(len(conflicts), 'conflict')}. Both versions are in {out / CONFLICTS_FILE}"
            "; --take-source takes the source's."
        )


def _has_terminal() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def _show_plan(update: Update, out: Path) -> None:
    click.echo(f"{out} is a course already. This import will:")
    for action in _ACTIONS:
        found = update.having(action)
        for kind, count in Counter(each.kind for each in found).items():
            names = [shortened(each.name, 60) for each in found if each.kind == kind]
            more = f" and {count - _NAMED:,} more" if count > _NAMED else ""
            is_field = action == "change" and kind in ("course", "topic")
            things = counted(count, f"{kind} field" if is_field else kind)
            click.echo(f"- {action} {things}: {', '.join(names[:_NAMED])}{more}")
    if conflicts := update.having("conflict"):
        click.echo(f"- meet {counted(len(conflicts), 'conflict')} with your edits")
    if update.others:
        click.echo(f"- leave alone {counted(update.others, 'item')} from other files or of your own")


def _show_conflicts(conflicts: Sequence[Difference], take_source: bool) -> None:
    for conflict in conflicts[:_CONFLICTS_SHOWN]:
        _show_conflict(conflict, " The source's is taken." if take_source else " Yours stays.")
    if rest := conflicts[_CONFLICTS_SHOWN:]:
        click.echo(f"\n… and {counted(len(rest), 'more conflict')}")


def _show_conflict(conflict: Difference, outcome: str = "") -> None:
    click.echo(f"\nConflict in {conflict.kind} {shortened(conflict.name, 100)}: {conflict.cause}.{outcome}")
    lines = list(difflib.unified_diff(conflict.mine.splitlines(), conflict.source.splitlines(), n=1))[2:]
    sides = {"-": "yours  ", "+": "source ", " ": "       "}
    shown = [f"  {sides[line[0]]}| {shortened(line[1:], 300)}" for line in lines if line[0] in sides]
    for line in shown[:_LINES_SHOWN] + ["         | …"] * (len(shown) > _LINES_SHOWN):
        click.echo(line)


def _choices(conflicts: Sequence[Difference]) -> list[Difference]:
    yielded = []
    for number, conflict in enumerate(conflicts):
        _show_conflict(conflict)
        choices = click.Choice(["mine", "source", "all-mine", "all-source"], case_sensitive=False)
        match click.prompt("Which version?", type=choices, default="mine"):
            case "source":
                yielded.append(conflict)
            case "all-source":
                return [*yielded, *conflicts[number:]]
            case "all-mine":
                break
    return yielded
