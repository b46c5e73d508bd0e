"""Draws a plot as a PNG that reads well at a phone's width."""

import io
import threading
from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from tutor_core.plots.kinds import Bars, Box, Dots, Histogram, Normal, Plot, Scatter

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_INK, _FILL, _ACCENT = "#0b5c9e", "#b9d8f0", "#d55e00"
_MATPLOTLIB_IS_NOT_THREAD_SAFE = threading.Lock()


def render_png(plot: Plot) -> bytes:
    # Imported on first use: it costs a second and 40 MB that a course without plots never needs.
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    with _MATPLOTLIB_IS_NOT_THREAD_SAFE, rc_context({"text.parse_math": False, "font.size": 10}):
        figure = Figure(figsize=(4.4, 1.7 if isinstance(plot, Box | Dots) else 2.7), dpi=150, layout="constrained")
        axes = figure.subplots()
        axes.spines[["top", "right"]].set_visible(False)
        axes.set(xlabel=plot.x_label, ylabel=plot.y_label, axisbelow=True)
        match plot:
            case Dots():
                _dots(axes, plot)
            case Histogram():
                _histogram(axes, plot)
            case Bars():
                _bars(axes, plot)
            case Box():
                _box(axes, plot)
            case Scatter():
                _scatter(axes, plot)
            case Normal():
                _normal(axes, plot)
        image = io.BytesIO()
        figure.savefig(image, format="png")
    return image.getvalue()


def _hide_y_axis(axes: "Axes") -> None:
    axes.set_yticks([])
    axes.spines["left"].set_visible(False)


def _all_whole(numbers: Sequence[float]) -> bool:
    return all(float(number).is_integer() for number in numbers)


def _dots(axes: "Axes", plot: Dots) -> None:
    stacks = Counter(plot.values)
    for value, height in stacks.items():
        axes.plot([value] * height, range(1, height + 1), "o", color=_INK, markersize=7)
    axes.set_ylim(0.3, max(4, *stacks.values()) + 0.7)
    axes.locator_params(axis="x", integer=_all_whole(plot.values), nbins=12, steps=[1, 2, 5, 10])
    _hide_y_axis(axes)


def _histogram(axes: "Axes", plot: Histogram) -> None:
    bars = axes.bar(plot.edges[:-1], plot.counts, np.diff(plot.edges), align="edge", color=_FILL, edgecolor=_INK)
    if len(plot.counts) <= 12:
        axes.set_xticks(plot.edges)
        axes.bar_label(bars)
    axes.margins(y=0.12)
    axes.locator_params(axis="y", integer=_all_whole(plot.counts))


def _bars(axes: "Axes", plot: Bars) -> None:
    bars = axes.bar(range(len(plot.labels)), plot.heights, tick_label=plot.labels, color=_FILL, edgecolor=_INK)
    if len(plot.heights) <= 8:
        axes.bar_label(bars, fmt="%.4g")
    axes.margins(y=0.12)
    axes.locator_params(axis="y", integer=_all_whole(plot.heights))


def _box(axes: "Axes", plot: Box) -> None:
    low, first, median, third, high = plot.values
    axes.hlines([0, 0], [low, third], [first, high], color=_INK)
    axes.vlines([low, high], -0.2, 0.2, color=_INK)
    axes.barh(0, third - first, 0.8, first, color=_FILL, edgecolor=_INK)
    axes.vlines(median, -0.4, 0.4, color=_ACCENT, linewidth=2.5)
    for index, value in enumerate(plot.values):
        axes.annotate(
            f"{value:g}", (value, -0.5 if index % 2 else 0.48), ha="center", va="top" if index % 2 else "bottom"
        )
    axes.set_ylim(-1, 1)
    _hide_y_axis(axes)


def _scatter(axes: "Axes", plot: Scatter) -> None:
    axes.plot(plot.x, plot.y, "o", color=_INK, markersize=5)
    if plot.line:
        ends = np.array([min(plot.x), max(plot.x)])
        axes.plot(ends, plot.line[0] + plot.line[1] * ends, color=_ACCENT)
    axes.grid(color="#e5e5e5")


def _normal(axes: "Axes", plot: Normal) -> None:
    z = np.linspace(-3.6, 3.6, 721)
    x, density = plot.mean + plot.sd * z, np.exp(-(z**2) / 2)
    axes.plot(x, density, color=_INK)
    if plot.low is not None or plot.high is not None:
        shaded = (x >= (-np.inf if plot.low is None else plot.low)) & (
            x <= (np.inf if plot.high is None else plot.high)
        )
        axes.fill_between(x[shaded], density[shaded], color=_FILL)
    ticks = plot.mean + plot.sd * np.arange(-3, 4)
    axes.set_xticks(ticks, [f"{round(tick, 10):.5g}" for tick in ticks])
    axes.set_ylim(0, 1.05)
    _hide_y_axis(axes)
