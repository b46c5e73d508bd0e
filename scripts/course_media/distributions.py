"""Media for the binomial, normal and sampling distributions."""

from collections.abc import Iterator
from math import comb, lgamma, pi, sqrt

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from numpy.typing import NDArray

from scripts.course_media.style import BLUE, FPS, GREY, INK, ORANGE, PALE, RED, SKY, animation, caption, figure, picture

Floats = NDArray[np.float64]


def bell(z: Floats) -> Floats:
    """The standard normal density."""
    return np.exp(-(z**2) / 2) / sqrt(2 * pi)


def hide_y_axis(ax: Axes) -> None:
    ax.spines["left"].set_visible(False)
    ax.set_yticks([])


def _binomial(n: int, p: float) -> Floats:
    return np.array([comb(n, k) * p**k * (1 - p) ** (n - k) for k in range(n + 1)])


def _density_of_mean_wait(minutes: Floats, n: int) -> Floats:
    """The mean of `n` exponential waits that average 10 minutes has a gamma distribution."""
    rate = n / 10
    density: Floats = np.exp(n * np.log(rate) + (n - 1) * np.log(minutes) - rate * minutes - lgamma(n))
    return density


@picture("binomial-shapes")
def binomial_shapes() -> Figure:
    fig = figure(4)
    axes = fig.subplots(3, sharex=True, sharey=True)
    for ax, p in zip(axes, (0.1, 0.5, 0.8), strict=True):
        ax.bar(range(11), _binomial(10, p), color=BLUE)
        x, side = (0.98, "right") if p <= 0.5 else (0.03, "left")
        ax.text(x, 0.95, f"p = {p}\nmean {10 * p:.0f}", transform=ax.transAxes, ha=side, va="top")
    axes[1].set_ylabel("Probability")
    axes[2].set(xlabel="Successes in 10 trials", xticks=range(11), yticks=[0, 0.2, 0.4])
    return fig


@animation("binomial-pegboard")
def binomial_pegboard(fig: Figure) -> Iterator[float]:
    rows, balls = 8, 400
    turns = np.random.default_rng(11).integers(0, 2, (balls, rows))
    paths = rows / 2 + np.hstack([np.zeros((balls, 1)), np.cumsum(turns - 0.5, axis=1)])
    bins = turns.sum(axis=1)
    heights = np.arange(rows, -1, -1) + 0.45

    board = fig.add_axes((0.06, 0.44, 0.88, 0.39), xlim=(-0.6, rows + 0.6), ylim=(0, rows + 1))
    board.axis("off")
    for row in range(rows):
        board.plot(rows / 2 + np.arange(row + 1) - row / 2, [rows - row - 0.2] * (row + 1), ".", color=GREY, ms=5)
    (trail,) = board.plot([], [], color=ORANGE, lw=1.5)
    (falling,) = board.plot([], [], "o", color=RED, ms=6)
    pile = fig.add_axes((0.06, 0.16, 0.88, 0.28), xlim=(-0.6, rows + 0.6), xticks=range(rows + 1))
    pile.set_xlabel("Bounces to the right", labelpad=2)
    hide_y_axis(pile)
    bars = pile.bar(range(rows + 1), 0, color=BLUE)

    def show_pile(landed: int) -> None:
        for bar, height in zip(bars, np.bincount(bins[:landed], minlength=rows + 1), strict=True):
            bar.set_height(height)
        pile.set_ylim(0, 8 + 0.33 * landed)

    caption(fig, "At each of 8 pegs, a ball goes\nleft or right with equal chances")
    show_pile(0)
    for ball in range(3):
        for step in range(rows + 1):
            trail.set_data(paths[ball, : step + 1], heights[: step + 1])
            falling.set_data([paths[ball, step]], [heights[step]])
            yield 3 / FPS
        show_pile(ball + 1)
        yield 0.2
    trail.set_data([], [])
    caption(fig, "Many paths lead to the middle,\nand only one to each end")
    for first in range(3, balls + 1, 4):
        airborne = [(first + 4 * ahead, rows - ahead) for ahead in range(rows + 1) if first + 4 * ahead < balls]
        falling.set_data([paths[ball, step] for ball, step in airborne], [heights[step] for _, step in airborne])
        show_pile(first)
        yield 1 / FPS
    falling.set_data([], [])
    show_pile(balls)
    pile.plot(range(rows + 1), balls * _binomial(rows, 0.5), "D", color=ORANGE, mec=INK, ms=5, clip_on=False)
    caption(fig, f"{balls} balls. The diamonds show what\nthe binomial formula predicts")
    yield 3.5


@picture("normal-bands")
def normal_bands() -> Figure:
    fig = figure(3.1)
    fig.set_layout_engine("none")  # constrained layout clips the second ruler's label
    ax = fig.add_axes((0.03, 0.36, 0.94, 0.62))
    for start, colour, share in ((0, BLUE, "34%"), (1, SKY, "13.5%"), (2, ORANGE, "2.35%")):
        for side in (-1, 1):
            z = side * np.linspace(start, start + 1, 30)
            ax.fill_between(z, bell(z), color=colour, ec="white")
            middle = side * (start + 0.5)
            if start == 0:
                ax.text(middle, 0.14, share, ha="center", color="white", weight="bold", size=10)
            else:
                label = (side * 2.2, 0.22) if start == 1 else (side * 2.85, 0.09)
                target = (middle, 0.07 if start == 1 else 0.008)
                ax.annotate(share, target, label, ha="center", arrowprops={"arrowstyle": "-", "color": INK})
    z = np.linspace(-3.5, 3.5, 141)
    ax.plot(z, bell(z), color=INK, lw=1.2)
    ax.set(xlim=(-3.5, 3.5), ylim=(0, 0.42), xticks=range(-3, 4), xlabel="z-score")
    hide_y_axis(ax)
    grams = ax.secondary_xaxis(-0.33)
    grams.set_xticks(range(-3, 4), [str(150 + 20 * step) for step in range(-3, 4)])
    grams.set_xlabel("Weight (g)")
    return fig


@picture("normal-steps")
def normal_steps() -> Figure:
    fig = figure(1.7)
    ax = fig.subplots()
    for start, end, colour in ((60, 68, BLUE), (68, 76, BLUE), (60, 52, RED)):
        bend = -0.55 if end > start else 0.55
        arrow = {"arrowstyle": "-|>", "color": colour, "lw": 2, "connectionstyle": f"arc3,rad={bend}"}
        ax.annotate("", (end, 0.04), (start, 0.04), arrowprops=arrow)
        ax.text((start + end) / 2, 0.5, "+8" if end > start else "−8", ha="center", color=colour, weight="bold")
    ax.annotate("mean", (60, 0.15), (60, 0.82), ha="center", arrowprops={"arrowstyle": "-", "color": GREY})
    ax.set(xlim=(47, 81), ylim=(0, 1))
    ax.set_xticks([52, 60, 68, 76], ["52\nz = −1", "60\nz = 0", "68\nz = 1", "76\nz = 2"], size=11)
    hide_y_axis(ax)
    return fig


@picture("normal-area")
def normal_area() -> Figure:
    fig = figure(3)
    ax = fig.subplots()
    half = [1, 1, 2, 3, 4, 5, 7, 8, 9, 10]  # stacks 5 g wide, from 100 g up to the mean
    for column, height in enumerate(half + half[::-1]):
        left = 100 + 5 * column
        for row in range(height):
            ax.add_patch(Rectangle((left, row), 5, 1, fc=BLUE if left < 130 else PALE, ec="white"))
    ax.axvline(130, color=INK, ls="--", lw=1)
    ax.text(113, 6, "16 of\n100", ha="center", color=BLUE, weight="bold")
    ax.text(187, 6, "84 of\n100", ha="center", weight="bold")
    ax.set(xlim=(98, 202), ylim=(0, 10.5), xticks=range(110, 200, 20), xlabel="Weight (g)")
    hide_y_axis(ax)
    return fig


@picture("sampling-distributions-sizes")
def sampling_sizes() -> Figure:
    fig = figure(3.8)
    axes = fig.subplots(3, sharex=True)
    minutes = np.linspace(0.01, 35, 250)
    for ax, n in zip(axes, (1, 5, 30), strict=True):
        ax.fill_between(minutes, _density_of_mean_wait(minutes, n), color=SKY if n == 1 else BLUE)
        ax.axvline(10, color=INK, ls="--", lw=1)
        label = "Single waits\nSD 10" if n == 1 else f"Means of {n}\nSE {10 / sqrt(n):.1f}"
        ax.text(0.98, 0.9, label, transform=ax.transAxes, ha="right", va="top")
        ax.set(xlim=(0, 35), ylim=(0, None))
        hide_y_axis(ax)
    axes[2].set_xlabel("Minutes")
    return fig


@animation("sampling-distributions-means")
def sampling_means(fig: Figure) -> Iterator[float]:
    samples = np.random.default_rng(3).exponential(10, (600, 25))
    means = samples.mean(axis=1)
    edges = np.arange(0, 40.5, 1.0)
    minutes = np.linspace(0.01, 40, 200)

    top = fig.add_axes((0.06, 0.54, 0.88, 0.27), xlim=(0, 40), ylim=(0, 0.1), xticklabels=[])
    top.fill_between(minutes, _density_of_mean_wait(minutes, 1), color=PALE)
    top.text(39, 0.075, "Population", ha="right")
    (dots,) = top.plot([], [], "o", color=INK, ms=3.5, alpha=0.7)
    (marker,) = top.plot([], [], "v", color=RED, ms=11)
    bottom = fig.add_axes((0.06, 0.16, 0.88, 0.33), xlim=(0, 40))
    bottom.set_xlabel("Minutes", labelpad=2)
    bars = bottom.bar(edges[:-1], 0, width=1, align="edge", color=BLUE, ec="white", lw=0.4)
    tally = bottom.text(0.975, 0.75, "", transform=bottom.transAxes, ha="right")
    for ax in (top, bottom):
        hide_y_axis(ax)
        ax.axvline(10, color=GREY, ls="--", lw=1)

    def show_sample(index: int) -> None:
        dots.set_data(samples[index], np.full(25, 0.008))
        marker.set_data([means[index]], [0.03])

    def show_pile(count: int) -> None:
        for bar, height in zip(bars, np.histogram(means[:count], edges)[0], strict=True):
            bar.set_height(height)
        bottom.set_ylim(0, 6 + 0.24 * count)
        tally.set_text(f"Sample means: {count}")

    caption(fig, "Draw 25 waits at random,\nand keep only their mean ▼")
    show_pile(0)
    for index in range(4):
        show_sample(index)
        yield 0.6
        show_pile(index + 1)
        yield 0.5
    caption(fig, "Again and again…")
    for count in np.geomspace(5, len(means), 45).round().astype(int):
        show_sample(count - 1)
        show_pile(count)
        yield 2 / FPS
    caption(fig, "The waits are skewed, but their\nmeans form a narrow bell")
    yield 3.5
