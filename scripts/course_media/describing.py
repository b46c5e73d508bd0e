"""Media for sampling, histograms, mean and median, box plots and standard deviation."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from statistics import NormalDist, mean, median, stdev

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Ellipse, Rectangle

from scripts.course_media.style import (
    BLUE,
    FPS,
    GREY,
    INK,
    ORANGE,
    PALE,
    RED,
    SKY,
    animation,
    caption,
    figure,
    picture,
)

JOURNEYS = (14, 7, 26, 12, 20, 33, 18, 4, 11, 23, 16, 9, 15, 28, 19, 38, 13, 6, 22, 17)


def number_line(ax: Axes) -> None:
    ax.spines["left"].set_visible(False)
    ax.set_yticks([])


def levels(values: Sequence[float]) -> list[int]:
    """Each value's place in its stack on a dot plot, from 0."""
    return [list(values[:i]).count(value) for i, value in enumerate(values)]


def arrow(ax: Axes, start: tuple[float, float], end: tuple[float, float], colour: str = INK) -> None:
    style = {"arrowstyle": "-|>", "color": colour, "lw": 1.6, "shrinkA": 0, "shrinkB": 0}
    ax.annotate("", end, start, arrowprops=style)


def five_numbers(values: Sequence[float]) -> list[float]:
    ordered, half = sorted(values), len(values) // 2
    return [ordered[0], median(ordered[:half]), median(ordered), median(ordered[-half:]), ordered[-1]]


def draw_box(ax: Axes, five: Sequence[float], y: float, height: float) -> None:
    low, q1, middle, q3, high = five
    ax.add_patch(Rectangle((q1, y - height / 2), q3 - q1, height, fc="#D4EBF9", ec=BLUE, lw=1.6))
    ax.hlines([y, y], [low, q3], [q1, high], color=BLUE, lw=1.6)
    ax.vlines([low, high], y - height / 4, y + height / 4, color=BLUE, lw=1.6)
    ax.vlines(middle, y - height / 2, y + height / 2, color=RED, lw=2.5)


@picture("sampling-methods")
def sampling_methods() -> Figure:
    rng = np.random.default_rng(8)
    samples: dict[str, Iterable[int]] = {
        "Simple random": rng.choice(48, 12, replace=False),
        "Stratified": [8 * row + place for row in range(6) for place in rng.choice(8, 2, replace=False)],
        "Cluster": [*range(8, 16), *range(32, 40)],
        "Systematic": range(2, 48, 4),
    }
    fig = figure(3.5)
    people = np.arange(48)
    for ax, (title, sample) in zip(fig.subplots(2, 2).flat, samples.items(), strict=True):
        picked = np.isin(people, list(sample))
        ax.barh(range(6), 8, left=-0.5, height=0.82, color="#ECECEC")
        ax.plot(people[~picked] % 8, people[~picked] // 8, "o", ms=7, mfc="white", mec=GREY)
        ax.plot(people[picked] % 8, people[picked] // 8, "o", ms=9, color=BLUE)
        ax.set(title=title, xlim=(-0.8, 7.8), ylim=(5.6, -0.6))
        ax.axis("off")
    return fig


@picture("sampling-part")
def sampling_part() -> Figure:
    fig = figure(2.5)
    ax = fig.subplots()

    def spiral(count: int, x: float, radius: float) -> tuple[np.ndarray, np.ndarray]:
        i = np.arange(count) + 0.5
        reach = radius * np.sqrt(i / count)
        return x + reach * np.cos(2.39996 * i), reach * np.sin(2.39996 * i)

    xs, ys = spiral(90, 0, 1.8)
    picked = np.random.default_rng(4).choice(90, 9, replace=False)
    ax.add_patch(Ellipse((0, 0), 4.1, 4.1, fc="#F3F3F3", ec=GREY))
    ax.add_patch(Ellipse((5, 0), 1.8, 1.8, fc="#D4EBF9", ec=BLUE))
    ax.plot(xs, ys, "o", ms=5, mfc="white", mec=GREY)
    ax.plot(xs[picked], ys[picked], "o", ms=7, color=BLUE)
    ax.plot(*spiral(9, 5, 0.65), "o", ms=7, color=BLUE)
    arrow(ax, (2.2, 0), (3.95, 0))
    ax.text(3.1, 0.2, "pick by\nchance", ha="center", va="bottom", size=10)
    for x, group, number in ((0, "Population", "parameter"), (5, "Sample", "statistic")):
        ax.text(x, 2.25, group, ha="center", weight="bold")
        ax.text(x, -2.25, f"described by\na {number}", ha="center", va="top", size=10)
    ax.set(xlim=(-2.2, 6.4), ylim=(-3.1, 2.7), aspect="equal")
    ax.axis("off")
    return fig


@animation("sampling-bias")
def sampling_bias(fig: Figure) -> Iterator[float]:
    rng = np.random.default_rng(3)
    axes = [fig.add_axes((0.05, bottom, 0.9, 0.3)) for bottom in (0.5, 0.17)]
    piles = []
    for ax, label, colour in zip(axes, ("Random", "By the\ncycle path"), (BLUE, RED), strict=True):
        number_line(ax)
        ax.set(xlim=(0, 100), ylim=(-1, 21), xticks=range(0, 101, 20))
        ax.axvline(30, color=INK, ls="--", lw=1, zorder=0)
        ax.text(100, 19, label, ha="right", va="top", color=colour, weight="bold")
        piles.append(ax.plot([], [], "o", ms=3.6, color=colour)[0])
    axes[0].set_xticklabels([])
    axes[1].set_xlabel("Estimated percentage who cycle")
    axes[1].text(29, 16, "truth", ha="right", size=10)
    scenes = (
        (
            25,
            "Surveys of 25 people:\neach dot is one estimate",
            "Chance scatters both piles.\nBias shifts the lower one.",
        ),
        (400, "Now surveys of 400 people", "Less chance error,\nbut just as much bias"),
    )
    for size, opening, moral in scenes:
        step = 4 if size == 25 else 2
        estimates = [list(step * np.round(100 * rng.binomial(size, p, 40) / size / step)) for p in (0.3, 0.55)]
        caption(fig, opening)
        for shown in range(1, 41):
            for pile, values in zip(piles, estimates, strict=True):
                pile.set_data(values[:shown], [1.15 * level for level in levels(values[:shown])])
            yield 2 / FPS
        caption(fig, moral)
        yield 3


@picture("histograms-shapes")
def histogram_shapes() -> Figure:
    shapes = (
        ("Symmetric", "Adult height", (1, 3, 8, 14, 18, 14, 8, 3, 1)),
        ("Skewed right", "Income", (9, 18, 14, 9, 6, 4, 2, 1.3, 0.8)),
        ("Skewed left", "Mark on an easy test", (0.8, 1.3, 2, 3, 5, 9, 14, 18, 12)),
        ("Bimodal", "Time of café visit", (5, 15, 9, 3, 2, 8, 18, 11, 3)),
    )
    fig = figure(3.3)
    for ax, (title, label, counts) in zip(fig.subplots(2, 2).flat, shapes, strict=True):
        ax.bar(range(9), counts, width=1, color=BLUE, ec="white")
        ax.set(title=title, xticks=[], yticks=[])
        ax.set_xlabel(label, size=10)
        if title.startswith("Skewed"):
            right = title.endswith("right")
            ax.text(6.5 if right else 1.5, 6, "tail →" if right else "← tail", ha="center", color=RED, weight="bold")
    return fig


@picture("histograms-one-bar")
def one_bar() -> Figure:
    fig = figure(2.7)
    ax = fig.subplots()
    counts, edges = np.histogram(JOURNEYS, range(0, 41, 10))
    ax.bar(edges[:-1], counts, 10, align="edge", color=[PALE, SKY, PALE, PALE], ec="white")
    arrow(ax, (15, 7), (15, 0.1))
    arrow(ax, (20, 9), (0.1, 9))
    ax.text(21, 9, "How many? 9", va="center")
    ax.text(21, 6.4, "Which values?\n10 to under 20", va="center")
    ax.set(xlim=(0, 40), ylim=(0, 10), xticks=edges, yticks=range(0, 10, 3), xlabel="Minutes", ylabel="Journeys")
    return fig


@animation("histograms-build")
def histogram_build(fig: Figure) -> Iterator[float]:
    ax = fig.add_axes((0.15, 0.17, 0.8, 0.64))
    ax.set(xlim=(0, 40), ylim=(0, 11), xticks=range(0, 41, 10), yticks=range(0, 11, 2))
    ax.set(xlabel="Journey time (minutes)", ylabel="Frequency")
    heights: Counter[int] = Counter()
    blocks = []
    for value in JOURNEYS:
        boundary = value % 10 == 0
        caption(
            fig,
            "20 is on a boundary: it goes\nin the bin that starts at 20"
            if boundary
            else "Each value drops into its bin",
        )
        left = value // 10 * 10
        block = Rectangle((left, 10), 10, 1, fc=ORANGE if boundary else SKY, ec="white")
        ax.add_patch(block)
        label = ax.text(left + 5, 10.45, str(value), ha="center", va="center", size=10)
        for y in np.linspace(10, heights[left], 7):
            block.set_y(y)
            label.set_y(y + 0.45)
            yield 1 / FPS
        if boundary:
            yield 2.5
        heights[left] += 1
        blocks.append((block, label))
    yield 1
    caption(fig, "The bars keep the counts\nand hide the exact values")
    for block, label in blocks:
        block.set_color(SKY)
        label.remove()
    for left, height in heights.items():
        ax.add_patch(Rectangle((left, 0), 10, height, fill=False, ec=BLUE))
        ax.text(left + 5, height + 0.3, str(height), ha="center", weight="bold")
    yield 3


@picture("mean-median-skew")
def pay() -> Figure:
    pays = [34 * np.exp(0.612 * NormalDist().inv_cdf((i + 0.5) / 1000)) for i in range(1000)]
    fig = figure(2.7)
    ax = fig.subplots()
    ax.hist(pays, range(0, 270, 10), color=SKY, ec="white")
    ax.axvline(median(pays), color=INK, lw=2)
    ax.vlines(mean(pays), 0, 240, color=RED, lw=2, ls="--")
    ax.text(median(pays) + 4, 262, f"Median {median(pays):.0f}", weight="bold")
    ax.text(mean(pays) + 4, 215, f"Mean {mean(pays):.0f}", color=RED, weight="bold")
    ax.text(135, 25, "a few very\nhigh earners", ha="center", size=10)
    ax.set(xlim=(0, 180), ylim=(0, 290), xlabel="Yearly pay (thousands)", ylabel="Workers")
    return fig


@animation("mean-median-outlier")
def runaway(fig: Figure) -> Iterator[float]:
    ax = fig.add_axes((0.05, 0.1, 0.9, 0.68))
    number_line(ax)
    ax.set(xlim=(-1, 29), ylim=(-1.6, 1.8), xticks=range(0, 29, 4))
    ax.hlines(0, 0, 28, color=GREY, lw=3)
    ax.plot([1, 3, 4, 5], [0.17] * 4, "o", ms=8.5, color=BLUE)
    (runner,) = ax.plot([], [], "o", ms=8.5, color=ORANGE, mec=INK)
    (pivot,) = ax.plot([], [], "^", ms=16, color=RED)
    mean_label = ax.text(0, -0.9, "", ha="center", color=RED, weight="bold")
    runner_label = ax.text(0, 0.42, "", ha="center")
    ax.text(4, 1.2, "Median 4", ha="center", weight="bold")
    arrow(ax, (4, 1.1), (4, 0.35))

    def place(value: float) -> None:
        centre = mean([1, 3, 4, 5, value])
        runner.set_data([value], [0.17])
        runner_label.set(x=value, text=f"{value:.0f}")
        pivot.set_data([centre], [-0.23])
        mean_label.set(x=centre, text=f"Mean {centre:.1f}")

    caption(fig, "The beam balances at the mean")
    place(7)
    yield 2.5
    caption(fig, "One value slides away...")
    for value in np.linspace(7, 27, 5 * FPS):
        place(float(value))
        yield 1 / FPS
    caption(fig, "The mean has doubled.\nThe median has not moved.")
    yield 3.5


@picture("mean-median-blocks")
def blocks() -> Figure:
    stacks = [2, 7, 3, 1, 2]
    panels = (
        ("The stacks", stacks, [SKY] * 5),
        ("Levelled:\nmean 3", [3] * 5, [ORANGE] * 5),
        ("Lined up:\nmedian 2", sorted(stacks), [SKY, SKY, ORANGE, SKY, SKY]),
    )
    fig = figure(2.3)
    for ax, (title, heights, colours) in zip(fig.subplots(1, 3), panels, strict=True):
        for x, (height, colour) in enumerate(zip(heights, colours, strict=True)):
            ax.bar(x, 0.9, 0.85, bottom=range(height), color=colour)
        number_line(ax)
        ax.set(title=title, xlim=(-0.8, 4.8), ylim=(0, 7))
        ax.set_xticks(range(5), [str(height) for height in heights])
        ax.tick_params(length=0)
    return fig


@picture("box-plots-anatomy")
def box_anatomy() -> Figure:
    values = [2, 4, 5, 7, 8, 9, 11, 13, 15, 17, 23, 30]
    five = five_numbers(values)
    fig = figure(2.6)
    ax = fig.subplots()
    number_line(ax)
    ax.vlines(five[1:4], 0, 2.9, color=GREY, ls=":", lw=1, zorder=0)
    ax.plot(values, [2.3] * 12, "o", ms=7, color=BLUE)
    draw_box(ax, five, 1.3, 0.8)
    for x, name in zip(five, ("Min", "Q1", "Median", "Q3", "Max"), strict=True):
        ax.text(x, 3.35 if name == "Median" else 2.95, name, ha="center", weight="bold", size=10)
    ax.vlines(five[2], 2.9, 3.25, color=GREY, ls=":", lw=1)
    ax.annotate("", (five[1], 0.6), (five[3], 0.6), arrowprops={"arrowstyle": "<->", "shrinkA": 0, "shrinkB": 0})
    ax.text(11, 0.2, "IQR = 10", ha="center", size=10, bbox={"fc": "white", "ec": "none", "pad": 1})
    ax.text(23, 1.0, "whisker", ha="center", va="top", size=10)
    ax.set(xlim=(0, 32), ylim=(0, 3.7), xticks=five)
    return fig


@picture("box-plots-line-up")
def line_up() -> Figure:
    suspects = {
        "A": [0, 1, 2, 4, 5, 6, 6, 7, 8, 10, 11, 12],
        "B": [0, 3, 3, 3, 3, 3, 9, 9, 9, 9, 9, 12],
        "C": [0, 1, 1, 1, 2, 2, 2, 3, 3, 5, 9, 12],
        "D": [0, 0, 0, 6, 6, 6, 6, 6, 6, 12, 12, 12],
    }
    fig = figure(4.2)
    top, *rows = fig.subplots(5, sharex=True, height_ratios=[4, 3, 6, 4, 7])
    draw_box(top, five_numbers(suspects["A"]), 0, 1)
    top.set(ylim=(-0.8, 0.8), xlim=(-1.6, 12.5), xticks=range(13))
    top.tick_params(labelbottom=True)
    number_line(top)
    for ax, (name, values) in zip(rows, suspects.items(), strict=True):
        number_line(ax)
        ax.plot(values, levels(values), "o", ms=7, color=INK)
        ax.set_ylim(-0.8, max(levels(values)) + 1.2)
        ax.text(-1.5, -0.3, name, weight="bold", size=13)
    return fig


@picture("box-plots-cuts")
def cuts() -> Figure:
    values: list[float] = [1, 3, 5, 6, 8, 9, 11, 14]
    fig = figure(1.8)
    ax = fig.subplots()
    for x, value in enumerate(values):
        ax.add_patch(Rectangle((x + 0.12, 0), 0.76, 1, fc="#D4EBF9" if x < 4 else "#FBE8BF", ec=GREY))
        ax.text(x + 0.5, 0.48, str(value), ha="center", va="center", size=12)
    for x, name, value in zip((2, 4, 6), ("Q1", "Median", "Q3"), five_numbers(values)[1:4], strict=True):
        ax.vlines(x, -0.15, 1.3, color=RED, lw=2.5)
        ax.text(x, 1.4, f"{name}\n{value:g}", ha="center", weight="bold")
    for x, name in ((2, "lower half"), (6, "upper half")):
        ax.hlines(-0.3, x - 1.85, x + 1.85, color=GREY)
        ax.text(x, -0.4, name, ha="center", va="top", size=10)
    ax.set(xlim=(0, 8), ylim=(-0.8, 2.2))
    ax.axis("off")
    return fig


@picture("standard-deviation-spread")
def spreads() -> Figure:
    samples = ([8, 9, 10, 10, 10, 10, 11, 11, 11], [5, 7, 9, 9, 10, 10, 12, 14, 14], [0, 4, 8, 8, 10, 12, 12, 16, 20])
    fig = figure(3.1)
    for ax, values in zip(fig.subplots(3, sharex=True), samples, strict=True):
        sd = stdev(values)
        number_line(ax)
        ax.axvspan(10 - sd, 10 + sd, color="#FBE8BF")
        ax.axvline(10, color=GREY, ls="--", lw=1)
        ax.plot(values, levels(values), "o", ms=8, color=BLUE)
        ax.text(20.8, 3, f"SD = {sd:g}", ha="right", weight="bold")
        ax.set(xlim=(-1, 21), ylim=(-0.8, 4.6), xticks=range(0, 21, 5))
    return fig


@picture("standard-deviation-arrows")
def deviations() -> Figure:
    values = [2, 5, 6, 11]
    centre = mean(values)
    fig = figure(2.4)
    ax = fig.subplots()
    number_line(ax)
    ax.vlines(centre, -3.6, 0.7, color=GREY, ls="--")
    ax.text(centre, 0.85, f"Mean {centre:g}", ha="center", weight="bold")
    for row, value in enumerate(values):
        gap = value - centre
        ax.plot(value, -row, "o", ms=9, color=INK)
        if gap:
            arrow(ax, (centre, -row), (value - 0.2 * np.sign(gap), -row), BLUE if gap > 0 else RED)
        label = f"{gap:+g}".replace("-", "−") if gap else "0"
        ax.text(value + (0.4 if gap >= 0 else -0.4), -row, label, ha="left" if gap >= 0 else "right", va="center")
    ax.set(xlim=(0.3, 12.7), ylim=(-3.6, 1.4), xticks=range(1, 13))
    return fig
