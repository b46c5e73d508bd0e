"""Media for confidence intervals and hypothesis tests."""

from collections.abc import Iterator
from itertools import count
from math import sqrt
from statistics import NormalDist

import numpy as np
from matplotlib.figure import Figure

from scripts.course_media.distributions import bell, hide_y_axis
from scripts.course_media.style import BLUE, GREY, INK, PALE, RED, SKY, animation, caption, figure, picture


def _margin(level: int, n: int) -> float:
    """For the mean weight of `n` apples, whose standard deviation is 20 g."""
    return NormalDist().inv_cdf(0.5 + level / 200) * 20 / sqrt(n)


@picture("confidence-intervals-widths")
def interval_widths() -> Figure:
    fig = figure(3.6)
    panels = {
        "More confidence (n = 25)": [(f"{level}%", _margin(level, 25)) for level in (90, 95, 99)],
        "More data (95%)": [(f"n = {n}", _margin(95, n)) for n in (25, 100, 400)],
    }
    axes = fig.subplots(2, sharex=True)
    for ax, (title, intervals) in zip(axes, panels.items(), strict=True):
        for row, (_, margin) in enumerate(intervals):
            ax.errorbar(152, row, xerr=margin, fmt="o", color=BLUE, lw=2.5, capsize=4, ms=5)
            ax.text(152 + margin + 0.8, row, f"±{margin:.1f}", va="center", size=10)
        ax.set_yticks(range(3), [label for label, _ in intervals])
        ax.set(title=title, ylim=(2.6, -0.6), xlim=(140, 169))
    axes[1].set_xlabel("Mean weight (g)")
    return fig


@picture("confidence-intervals-parts")
def interval_parts() -> Figure:
    fig = figure(1.6)
    ax = fig.subplots()
    for end in (46, 54):
        ax.annotate(
            "", (end, 0.25), (50, 0.25), arrowprops={"arrowstyle": "-|>", "color": BLUE, "lw": 2.5, "shrinkB": 0}
        )
        ax.text((50 + end) / 2, 0.38, "margin 4", ha="center", color=BLUE)
        ax.vlines(end, 0, 0.25, color=GREY, ls=":")
    ax.plot(50, 0.25, "o", color=RED, ms=9, zorder=5)
    ax.annotate("estimate", (50, 0.33), (50, 0.8), ha="center", arrowprops={"arrowstyle": "-", "color": GREY})
    ax.set(xlim=(45, 55), ylim=(0, 1), xticks=range(46, 55, 2))
    hide_y_axis(ax)
    return fig


@animation("confidence-intervals-catch")
def intervals_catch(fig: Figure) -> Iterator[float]:
    margin = _margin(95, 25)
    # A typical run: the expected two misses in 40, both plain to see.
    runs = (np.random.default_rng(seed).normal(150, 4, 40) for seed in count())
    means = next(
        run
        for run in runs
        if (abs(run - 150) > margin - 0.5).sum() == (abs(run[4:] - 150) > margin + 1).sum() == 2
        and abs(run - 150).max() < 11
    )

    ax = fig.add_axes((0.06, 0.16, 0.88, 0.6), xlim=(129, 171), ylim=(40, -1), xticks=range(130, 171, 10))
    ax.set_xlabel("Mean weight (g)", labelpad=2)
    hide_y_axis(ax)
    ax.axvline(150, color=INK, lw=1.2, zorder=5)
    ax.text(150, -1.8, "true mean", ha="center", size=10)
    caught = 0
    for row, mean in enumerate(means):
        hit = abs(mean - 150) <= margin
        caught += int(hit)
        colour = BLUE if hit else RED
        ax.hlines(row, mean - margin, mean + margin, color=colour, lw=1.6)
        ax.plot(mean, row, "o" if hit else "X", color=colour, ms=2.5 if hit else 8)
        if row < 4:
            caption(fig, "Each random sample gives\nits own 95% interval")
        else:
            caption(fig, f"{caught} of {row + 1} catch the true mean" + ("" if hit else "\nThis one misses"))
        yield 0.7 if row < 4 else 0.15 if hit else 1
    caption(fig, f"{caught} of 40 catch it. In the long run,\n95% of such intervals do")
    yield 3.5


@picture("hypothesis-tests-tails")
def p_value_tails() -> Figure:
    fig = figure(3.7)
    axes = fig.subplots(2, sharex=True)
    z = np.linspace(-3.6, 3.6, 145)
    tail = np.linspace(2, 3.6, 30)
    area = NormalDist().cdf(-2)
    for ax, name, sides in zip(axes, ("One tail", "Two tails"), ((-1,), (-1, 1)), strict=True):
        ax.fill_between(500 + 2 * z, bell(z), color=PALE, ec=GREY)
        for side in sides:
            ax.fill_between(500 + 2 * side * tail, bell(tail), color=RED)
            pointer = {"arrowstyle": "-", "color": INK}
            ax.annotate(
                f"{area:.3f}", (500 + 4.6 * side, 0.015), (500 + 6 * side, 0.13), ha="center", arrowprops=pointer
            )
        ax.vlines(496, 0, 0.29, color=INK, ls="--", lw=1)
        ax.text(496, 0.31, "our sample", ha="center", size=10)
        ax.set(title=f"{name}: p = {len(sides) * area:.3f}", ylim=(0, 0.42), xticks=range(494, 507, 2))
        hide_y_axis(ax)
    axes[1].set_xlabel("Mean of 25 bags (g), if μ = 500")
    return fig


@picture("hypothesis-tests-scale")
def p_value_scale() -> Figure:
    fig = figure(1.7)
    ax = fig.subplots()
    ax.axvspan(0, 0.05, color=SKY, alpha=0.6, lw=0)
    ax.axvspan(0.05, 0.2, color=PALE, alpha=0.6, lw=0)
    ax.axvline(0.05, color=INK, ls="--")
    for middle, verdict, p in ((0.025, "Reject", 0.02), (0.125, "Do not reject", 0.14)):
        ax.text(middle, 0.75, verdict, ha="center", weight="bold")
        ax.plot(p, 0.1, "v", color=INK, ms=9)
        ax.text(p, 0.26, str(p), ha="center")
    ax.set(xlim=(0, 0.2), ylim=(0, 1), xlabel="p-value")
    ax.set_xticks([0, 0.05, 0.1, 0.15, 0.2], ["0", "α = 0.05", "0.10", "0.15", "0.20"])
    hide_y_axis(ax)
    return fig
