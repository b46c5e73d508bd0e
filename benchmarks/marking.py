"""How well maths is marked: python -m benchmarks.marking --oatutor POOL --stack stack-answer-tests.csv"""

from collections import Counter, defaultdict
from pathlib import Path
from typing import get_args

import click

from benchmarks.marking_oatutor import Route, outcomes, typed_steps
from benchmarks.marking_stack import Case, Half, school_cases
from tutor_core.grading import Verdict


@click.command()
@click.option("--oatutor", type=click.Path(exists=True, file_okay=False, path_type=Path), help="An unpacked pool.")
@click.option("--stack", type=click.Path(exists=True, dir_okay=False, path_type=Path), help="STACK's answer tests.")
@click.option("--half", type=click.Choice(get_args(Half)), help="Only this half of STACK's rows.")
@click.option("--misses", is_flag=True, help="List each case that went wrong.")
def main(oatutor: Path | None, stack: Path | None, half: Half | None, misses: bool) -> None:
    if not (oatutor or stack):
        raise click.UsageError("Give --oatutor, --stack or both.")
    if oatutor:
        _report_oatutor(oatutor, misses)
    if stack:
        _report_stack(stack, half, misses)


def _report_oatutor(folder: Path, list_misses: bool) -> None:
    steps = list(typed_steps(folder))
    click.echo(f"OATutor: {len(steps)} keys; the importer leaves out {sum(not step.imported for step in steps)}")
    for route in get_args(Route):
        unusable = sum(step.question(route) is None for step in steps)
        click.echo(f"Through {route}: {unusable} keys cannot be used")
        results: defaultdict[tuple[str, str], list[bool]] = defaultdict(list)
        for step in steps:
            for outcome in outcomes(step, route):
                for course in (step.course, "both"):
                    results[outcome.trial, course].append(outcome.passed)
                if list_misses and not outcome.passed:
                    click.echo(
                        f"  - {step.name} {outcome.trial}: {step.written_key} | {outcome.answer} | {outcome.verdict}"
                    )
        for (trial, course), passed in sorted(results.items()):
            click.echo(f"  {trial}, {course}: {_share(passed)} {'accepted' if trial == 'retyped' else 'refused'}")


def _report_stack(path: Path, half: Half | None, list_misses: bool) -> None:
    cases, set_aside = school_cases(path)
    click.echo(f"STACK: {len(cases)} school-level rows; set aside: {dict(set_aside)}")
    click.echo(f"  disputed: {dict(Counter(case.dispute for case in cases if case.dispute))}")
    cases = [case for case in cases if half in (None, case.half)]
    _report_rows("all, default options", [(case, case.verdict(case_sensitive=False)) for case in cases], list_misses)
    _report_rows("undisputed, case-sensitive", [(c, c.verdict()) for c in cases if not c.dispute], list_misses)


def _report_rows(title: str, verdicts: list[tuple[Case, Verdict]], list_misses: bool) -> None:
    right = [verdict == "correct" for case, verdict in verdicts if case.is_right]
    wrong = [verdict == "correct" for case, verdict in verdicts if not case.is_right]
    click.echo(f"  {title}: right answers accepted {_share(right)}; false accepts {_share(wrong)}")
    for case, verdict in verdicts:
        if list_misses and case.is_right != (verdict == "correct"):
            click.echo(f"  - {case.test}: {case.key} | {case.answer} | {verdict}")


def _share(results: list[bool]) -> str:
    return f"{sum(results)}/{len(results)} ({sum(results) / max(len(results), 1):.2%})"


if __name__ == "__main__":
    main()
