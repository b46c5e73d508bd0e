"""Media for probability, conditional probability and expected value."""

from collections.abc import Iterator
from itertools import product

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Circle, Rectangle

from scripts.course_media.style import (
    BLUE,
    FPS,
    GREEN,
    GREY,
    INK,
    ORANGE,
    RED,
    SKY,
    animation,
    caption,
    figure,
    picture,
)

PRIZES = (0, 5, 20)
CHANCES = (0.7, 0.2, 0.1)


def running_mean(values: np.ndarray) -> np.ndarray:
    return np.asarray(np.cumsum(values) / np.arange(1, len(values) + 1))


@picture("probability-dice")
def dice() -> Figure:
    fig = figure(3.5)
    ax = fig.subplots()
    for first, second in product(range(1, 7), repeat=2):
        total = first + second
        colour = {7: SKY, 12: ORANGE}.get(total, "#F0F0F0")
        ax.add_patch(Rectangle((second - 0.47, first - 0.47), 0.94, 0.94, fc=colour))
        ax.text(second, first, str(total), ha="center", va="center", weight="bold" if total in (7, 12) else "normal")
    ax.set(xlim=(0.5, 6.5), ylim=(6.5, 0.5), xticks=range(1, 7), yticks=range(1, 7), aspect="equal")
    ax.set(xlabel="Second die", ylabel="First die")
    ax.xaxis.tick_top()
    ax.xaxis.set_label_position("top")
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    return fig


@animation("probability-long-run")
def long_run(fig: Figure) -> Iterator[float]:
    rng = np.random.default_rng(5)
    ax = fig.add_axes((0.17, 0.17, 0.76, 0.62))
    ax.set(ylim=(-0.02, 1.02), yticks=[0, 0.25, 0.5, 0.75, 1], xlabel="Tosses so far", ylabel="Share of heads")
    ax.axhline(0.5, color=INK, ls="--", lw=1)
    ax.locator_params("x", nbins=5, integer=True)
    runs = [running_mean(rng.integers(0, 2, 1000)) for _ in range(3)]
    lines = [ax.plot([], [], color=colour, lw=1.6)[0] for colour in (BLUE, ORANGE, GREEN)]

    def show(tosses: int) -> None:
        for line, run in zip(lines, runs, strict=True):
            line.set_data(range(1, tosses + 1), run[:tosses])
        ax.set_xlim(0, max(10, tosses))

    def shares(tosses: int) -> str:
        return ", ".join(f"{run[tosses - 1]:.2f}" for run in runs)

    caption(fig, "Three people toss a fair coin")
    for tosses in range(2, 11):
        show(tosses)
        yield 0.25
    caption(fig, f"After 10 tosses, far apart:\n{shares(10)}")
    yield 2
    caption(fig, "They keep tossing...")
    for tosses in np.geomspace(10, 1000, 5 * FPS):
        show(round(tosses))
        yield 1 / FPS
    caption(fig, f"After 1,000, all near one half:\n{shares(1000)}")
    yield 3


@picture("probability-counters")
def counters() -> Figure:
    fig = figure(1.5)
    ax = fig.subplots()
    ax.plot(range(3), [0] * 3, "*", ms=24, color=ORANGE, mec=INK, mew=0.6)
    ax.plot(range(3, 10), [0] * 7, "o", ms=18, color=SKY, mec=INK, mew=0.6)
    for left, right, y, label in (
        (0, 9, 0.6, "10 counters in all"),
        (0, 2, -0.6, "star: 3/10"),
        (3, 9, -0.6, "not a star: 7/10"),
    ):
        ax.plot([left - 0.4, left - 0.4, right + 0.4, right + 0.4], [0.75 * y, y, y, 0.75 * y], color=GREY)
        ax.text((left + right) / 2, 1.6 * y, label, ha="center", va="center")
    ax.set(xlim=(-0.6, 9.6), ylim=(-1.3, 1.3))
    ax.axis("off")
    return fig


@picture("probability-scale")
def scale() -> Figure:
    fig = figure(1.9)
    ax = fig.subplots()
    ax.hlines(0, 0, 1, color=GREY, lw=3)
    marks = (
        (0, "0\nnever", "a 7 on\na die", 1.0),
        (1 / 6, "1/6", "a six", 0.4),
        (0.5, "1/2\nas often as not", "heads on\na coin", 1.0),
        (1, "1\nalways", "under 7\non a die", 1.0),
    )
    for x, number, event, height in marks:
        ax.vlines(x, 0, height - 0.08, color=BLUE, lw=1)
        ax.plot(x, 0, "o", ms=10, color=BLUE)
        ax.text(x, height, event, ha="center", color=BLUE)
        ax.text(x, -0.25, number, ha="center", va="top")
    ax.set(xlim=(-0.12, 1.13), ylim=(-1.1, 1.8))
    ax.axis("off")
    return fig


@picture("conditional-probability-tree")
def tree() -> Figure:
    fig = figure(2.9)
    ax = fig.subplots()

    def node(x: float, y: float, text: str, colour: str = "#F0F0F0") -> None:
        ax.text(x, y, text, ha="center", va="center", size=10, bbox={"boxstyle": "round", "fc": colour, "ec": GREY})

    def branch(x: float, y: float, to: float, chance: float) -> None:
        ax.plot([x, to], [y, y - 1], color=GREY, zorder=0)
        ax.text((x + to) / 2, y - 0.48, f"{chance:.0%}", ha="center", va="center", size=10, backgroundcolor="white")

    node(0, 2, "1,000 people")
    for x, state, share, positive in ((-2, "ill", 0.02, 0.9), (2, "well", 0.98, 0.05)):
        branch(0, 2, x, share)
        node(x, 1, f"{1000 * share:.0f} {state}")
        for step, result, chance, colour in (
            (-1, "positive", positive, ORANGE),
            (1, "negative", 1 - positive, "#F0F0F0"),
        ):
            branch(x, 1, x + step, chance)
            node(x + step, 0, f"{1000 * share * chance:.0f}\n{result}", colour)
    ax.set(xlim=(-4, 4), ylim=(-0.35, 2.2))
    ax.axis("off")
    return fig


def face(ax: Axes, x: float, y: float, *, hat: bool, glasses: bool, faded: bool) -> None:
    ink = "#D8D8D8" if faded else INK
    ax.add_patch(Circle((x, y), 0.33, fc="white", ec=ink))
    ax.plot([x - 0.13, x + 0.13], [y + 0.02] * 2, "o", ms=1.5, color=ink)
    if glasses:
        for side in (-0.14, 0.14):
            ax.add_patch(Circle((x + side, y + 0.02), 0.13, fc="white" if faded else ORANGE, ec=ink, lw=1.4))
    if hat:
        ax.add_patch(Rectangle((x - 0.4, y + 0.22), 0.8, 0.08, fc=BLUE))
        ax.add_patch(Rectangle((x - 0.23, y + 0.22), 0.46, 0.32, fc=BLUE))


@picture("conditional-probability-given")
def given() -> Figure:
    hats, glasses = {0, 2, 5, 7, 10}, {2, 3, 7, 10}
    fig = figure(3.5)
    titles = ("Everyone: 4 of 12 wear glasses", "Given a hat: 3 of 5 wear glasses")
    for ax, title, narrowed in zip(fig.subplots(2), titles, (False, True), strict=True):
        for i in range(12):
            face(ax, i % 6, -1.05 * (i // 6), hat=i in hats, glasses=i in glasses, faded=narrowed and i not in hats)
        ax.set(title=title, xlim=(-0.5, 5.5), ylim=(-1.55, 0.6), aspect="equal")
        ax.axis("off")
    return fig


@picture("expected-value-balance")
def balance() -> Figure:
    expected = float(np.dot(PRIZES, CHANCES))
    fig = figure(2.6)
    ax = fig.subplots()
    ax.bar(PRIZES, CHANCES, 1.8, color=BLUE)
    ax.hlines(0, -1.5, 21.5, color=GREY, lw=3)
    for prize, chance in zip(PRIZES, CHANCES, strict=True):
        ax.text(prize, chance + 0.02, f"{chance}", ha="center")
        ax.text(prize, -0.04, rf"\${prize}", ha="center", va="top")
    ax.fill([expected, expected - 0.9, expected + 0.9], [-0.01, -0.15, -0.15], color=RED)
    ax.text(expected - 3.5, -0.25, rf"Expected value \${expected:g}", color=RED, weight="bold")
    ax.text(21.5, 0.7, "Height = probability\nPosition = prize", ha="right", va="top", size=10)
    ax.set(xlim=(-2, 22), ylim=(-0.28, 0.8))
    ax.axis("off")
    return fig


@animation("expected-value-settles")
def settles(fig: Figure) -> Iterator[float]:
    averages = running_mean(np.random.default_rng(15).choice(PRIZES, 2000, p=CHANCES))
    ax = fig.add_axes((0.15, 0.17, 0.77, 0.62))
    ax.set(ylim=(-0.2, 8), xlabel="Plays so far", ylabel=r"Average prize (\$)")
    ax.locator_params("x", nbins=4, integer=True)
    ax.axhline(3, color=RED, ls="--", lw=1.2, label="Expected value")
    ax.legend(loc="upper right")
    (line,) = ax.plot([], [], color=BLUE, lw=1.8)

    def show(plays: int) -> None:
        line.set_data(range(1, plays + 1), averages[:plays])
        ax.set_xlim(0, max(20, plays))

    caption(fig, "At first, one big win\njerks the average upwards")
    for plays in range(2, 21):
        show(plays)
        yield 0.2
    caption(fig, "Later, a single play hardly matters")
    for plays in np.geomspace(20, 2000, 5 * FPS):
        show(round(plays))
        yield 1 / FPS
    caption(fig, f"After 2,000 plays\nthe average is \\${averages[-1]:.2f}")
    yield 3


@picture("expected-value-spinner")
def spinner() -> Figure:
    points = [0, 2, 0, 7, 0, 2, 0, 7, 0, 2]
    colours = {0: "#E8E8E8", 2: SKY, 7: ORANGE}
    fig = figure(2.3)
    ax = fig.subplots()
    ax.pie(
        [1] * 10,
        labels=[str(value) for value in points],
        colors=[colours[value] for value in points],
        labeldistance=0.76,
        radius=1.2,
        wedgeprops={"ec": "white", "lw": 2},
        textprops={"ha": "center", "size": 13, "weight": "bold"},
    )
    ax.annotate("", (0.42, 0.58), (0, 0), arrowprops={"arrowstyle": "-|>", "color": INK, "lw": 2.5, "shrinkA": 0})
    ax.plot(0, 0, "o", color=INK)
    return fig
