"""`tutorloop study`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from tutor_core.studies.ancova import Analysis


@click.group()
def study() -> None:
    """Analyse a comparison of groups."""


@study.command()
@click.argument("scores", metavar="SCORES.csv", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
def analyse(scores: Path, as_json: bool) -> None:
    """ANCOVA of post on group, with pre as the covariate. The columns are student, group, pre and post."""
    from tutor_core.course.faults import FileFault
    from tutor_core.course.files import read_text
    from tutor_core.studies import ancova
    from tutor_core.studies.design import StudyRefused
    from tutor_core.studies.score_file import read_scores

    try:
        found = read_scores(read_text(scores))
        if found.incomplete:
            lines = ", ".join(map(str, found.incomplete))
            click.echo(f"Left out {len(found.incomplete)} without both scores, on line {lines}.", err=True)
        analysis = ancova.analyse(found.scores)
    except FileFault as fault:
        raise click.ClickException(f"{scores}:{fault.line}: {fault}") from fault
    except (StudyRefused, OSError) as error:
        raise click.ClickException(str(error)) from error
    if as_json:
        click.echo(json.dumps(analysis.model_dump() | {"left_out": len(found.incomplete)}, indent=2))
    else:
        _show(analysis)


def _show(analysis: "Analysis") -> None:
    from rich.console import Console
    from rich.table import Table

    from tutor_core.studies.wording import conclusion, p_value, tests

    groups = Table("Group", "n", "Pre-test", "Post-test (SD)", "Adjusted", box=None)
    for group in analysis.groups:
        means = f"{group.pre_mean:.2f}", f"{group.post_mean:.2f} ({group.post_sd:.2f})", f"{group.adjusted_mean:.2f}"
        groups.add_row(group.group, str(group.n), *means)
    pairs = Table("Pair (Bonferroni)", "Difference", "95% interval", "", box=None)
    for pair in analysis.pairwise:
        interval = "{:.2f} to {:.2f}".format(*pair.interval)
        pairs.add_row(f"{pair.a} − {pair.b}", f"{pair.difference:.2f}", interval, p_value(pair.p))
    lines = [f"{name}: {result}" for name, result in tests(analysis).items()]
    console = Console(markup=False, highlight=False, emoji=False)
    for part in (conclusion(analysis), "", *lines, "", groups, "", pairs, "", *analysis.warnings):
        console.print(part)
