"""A comparison as text, and as a plot."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from tutor_core.planning.report import ALL, Comparison, Row
from tutor_core.simulation.effort import EQUAL_EFFORT, MOST_EFFORT

NO_EVIDENCE = "These students are simulated. What helps them is no evidence of what helps real ones."
_COLOURS = ("#999999", "#e69f00", "#cc79a7", "#56b4e9", "#009e73", "#0072b2", "#d55e00")


def as_text(comparison: Comparison) -> str:
    topics = comparison.topics
    lines = [
        f"{comparison.students} students in each family, on {topics} topics. Intervals are 95%.",
        f"Steps: questions and explanations until true mastery, counted up to {MOST_EFFORT * topics}.",
        f"Knowledge: the true share known after {EQUAL_EFFORT * topics} steps.",
    ]
    for title, rows in {"Planners": comparison.planners, **comparison.variants}.items():
        lines += ["", title, *table(comparison, rows)]
    lines += ["", "* Non-adaptive: its order of topics does not follow the student's answers."]
    if comparison.policy:
        verdict = comparison.verdict()
        lines += ["", f"{comparison.policy} {'passes' if verdict.passes else 'does not pass'}.", *verdict.findings]
    return "\n".join([*lines, "", NO_EVIDENCE])


def table(comparison: Comparison, rows: Sequence[Row]) -> Iterator[str]:
    for family in (*comparison.families, ALL):
        yield f"  {_title(comparison, family):36}{'Steps':>10}  Mastered  {'Knowledge':>13}  The last row saves"
        for row in rows:
            result, name = row.results[family], row.name + "*" * (row.kind == "non-adaptive")
            steps, known, saved = result.steps, result.knowledge, result.saved
            saves = "" if row is rows[-1] else f"{saved.mean:6.1%} ({saved.low:.1%} to {saved.high:.1%})"
            yield (
                f"    {name:34}{steps.mean:4.0f} ± {steps.high - steps.mean:3.0f}  {result.mastered:8.0%}  "
                f"{known.mean:.3f} ± {known.high - known.mean:.3f}  {saves}"
            ).rstrip()


def _title(comparison: Comparison, family: str) -> str:
    return "all families" if family == ALL else family + " (held out)" * (family not in comparison.trained_on)


def save_plot(comparison: Comparison, path: Path) -> None:
    """For each family: knowledge against effort above, and steps to mastery below."""
    from matplotlib.figure import Figure

    rows, figure = comparison.planners, Figure(figsize=(12, 7), dpi=110, layout="constrained")
    above, below = figure.subplots(2, len(comparison.families), sharey="row")
    for family, curves, bars in zip(comparison.families, above, below, strict=True):
        for place, (row, colour) in enumerate(zip(rows, _COLOURS, strict=False)):
            result, style = row.results[family], "--" if row.kind == "non-adaptive" else "-"
            effort = [comparison.topics * each for each in range(len(result.curve))]
            curves.plot(effort, result.curve, style, color=colour, linewidth=2.5 if row is rows[-1] else 1.2)
            reach = result.steps.high - result.steps.mean
            bars.barh(place, result.steps.mean, xerr=reach, color=colour, capsize=3)
            bars.annotate(
                f"{result.steps.mean:.0f}", (result.steps.high, place), (5, 0), textcoords="offset points", va="center"
            )
        curves.set(title=_title(comparison, family), xlabel="Steps")
        bars.set(xlabel="Steps to true mastery, with 95% intervals", xmargin=0.15)
        for axes in (curves, bars):
            axes.spines[["top", "right"]].set_visible(False)
    above[0].set_ylabel("True knowledge (dashed: non-adaptive)")
    below[0].set_yticks(range(len(rows)), [row.name for row in rows])
    below[0].invert_yaxis()
    figure.suptitle(NO_EVIDENCE)
    figure.savefig(path)
