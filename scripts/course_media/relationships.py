"""Media for correlation and the regression line."""

from collections.abc import Iterator

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from scripts.course_media.distributions import Floats
from scripts.course_media.style import BLUE, FPS, GREY, INK, ORANGE, RED, SKY, animation, caption, figure, picture


def _cloud(r: float, n: int, seed: int) -> tuple[Floats, Floats]:
    """Points with means 0, standard deviations 1 and a correlation of exactly `r`."""
    x, noise = np.random.default_rng(seed).normal(size=(2, n))
    x = (x - x.mean()) / x.std()
    noise -= np.polyval(np.polyfit(x, noise, 1), x)
    return x, r * x + np.sqrt(1 - r**2) * noise / noise.std()


@picture("correlation-gallery")
def correlation_gallery() -> Figure:
    across = np.linspace(-2, 2, 31)
    wobble = np.random.default_rng(2).normal(0, 0.2, 31)
    arch = wobble - np.polyfit(across, wobble, 1)[0] * across - across**2
    x, y = _cloud(0, 24, seed=8)
    panels = [("", *_cloud(r, 45, seed)) for seed, r in enumerate((0.95, 0.5, 0, -0.8))]
    panels += [("Curve: ", across, arch), ("Outlier: ", np.append(x, 10), np.append(y, 10))]

    fig = figure(4.8)
    for ax, (name, xs, ys) in zip(fig.subplots(3, 2).flat, panels, strict=True):
        r = round(float(np.corrcoef(xs, ys)[0, 1]), 2) + 0  # adding 0 turns -0.0 into 0.0
        ax.plot(xs, ys, "o", color=RED if name else BLUE, ms=3.5)
        ax.set(title=f"{name}r = {r:g}".replace("-", "−"), xticks=[], yticks=[])
        ax.margins(0.1)
    return fig


@picture("correlation-quadrants")
def correlation_quadrants() -> Figure:
    fig = figure(3.1)
    ax = fig.subplots()
    x = np.array([-2.3, -1.9, -1.5, -1.2, -0.9, -0.6, -0.4, -1.0, -0.4, 0.4, 0.9, 0.4, 0.7, 1.0, 1.3, 1.5, 1.8, 2.2])
    y = np.array([-1.5, -0.8, -1.9, -1.1, -0.4, -1.6, -0.7, 0.5, 0.9, -0.9, -0.5, 0.5, 1.6, 0.9, 0.4, 2.0, 1.1, 1.5])
    agree = x * y > 0
    ax.plot(x[agree], y[agree], "o", color=BLUE)
    ax.plot(x[~agree], y[~agree], "s", color=RED)
    for right in (-1, 1):
        for up in (-1, 1):
            sign, colour = ("+", BLUE) if right == up else ("−", RED)
            ax.text(2.6 * right, 2.5 * up, sign, color=colour, size=24, weight="bold", ha="center", va="center")
            if right == up:
                ax.add_patch(Rectangle((0, 0), 3 * right, 3 * up, color=SKY, alpha=0.2, lw=0))
    ax.axvline(0, color=GREY, ls="--")
    ax.axhline(0, color=GREY, ls="--")
    ax.set(xlim=(-3, 3), ylim=(-3, 3))
    ax.set_xticks([0], ["mean of x"], size=11)
    ax.set_yticks([0], ["mean of y"], size=11, rotation=90, va="center")
    return fig


@picture("correlation-reading")
def correlation_reading() -> Figure:
    fig = figure()
    ax = fig.subplots()
    ax.plot([15, 18, 22, 29], [25, 42, 38, 72], "o", color=BLUE, ms=8)
    ax.plot([10, 25, 25], [60, 60, 0], "--", color=RED)
    ax.plot(25, 60, "D", color=RED, ms=9)
    ax.text(24.5, 66, "25 °C, 60 sold", ha="right")
    ax.set(xlim=(10, 31), ylim=(0, 80), xticks=range(10, 31, 5), yticks=range(0, 81, 20))
    ax.set(xlabel="Temperature (°C)", ylabel="Ice creams sold")
    return fig


@picture("regression-residuals")
def regression_residuals() -> Figure:
    hours = np.arange(2.0, 11)
    misses = np.array([5.0, -8, 9, -5, -9, 8, 4, -8, 6])
    misses -= np.polyval(np.polyfit(hours, misses, 1), hours)  # so that 40 + 4x is exactly the least-squares line
    fitted = 40 + 4 * hours

    fig = figure(3.3)
    ax = fig.subplots()
    ax.vlines(hours, fitted, fitted + misses, color=RED, lw=2)
    ax.plot(hours, fitted, color=INK)
    ax.plot([10, 17], [80, 108], "--", color=GREY)
    ax.plot(hours, fitted + misses, "o", color=BLUE)
    ax.axhline(100, color=GREY, lw=1, ls=":")
    ax.text(0.4, 101.5, "full marks", size=10)
    ax.text(16.9, 76, "no data\nout here", ha="right")
    pointer = {"arrowstyle": "-", "color": RED}
    ax.annotate("residual", (6, fitted[4] + misses[4] / 2), (8, 50), color=RED, arrowprops=pointer)
    ax.set(xlim=(0, 17), ylim=(35, 110), xticks=range(0, 17, 2), xlabel="Hours of revision", ylabel="Mark")
    return fig


@picture("regression-line")
def regression_line() -> Figure:
    fig = figure()
    ax = fig.subplots()
    km = np.arange(5)
    ax.step(km, 3 + 2 * km, where="post", color=RED, lw=1.2)
    ax.plot(km, 3 + 2 * km, "o-", color=BLUE, lw=2, clip_on=False)
    for step in km[1:]:
        ax.text(step + 0.06, 2 + 2 * step - 0.15, "+2", color=RED, va="center")
    ax.annotate("starts at 3", (0.04, 2.8), (0.5, 0.9), arrowprops={"arrowstyle": "-", "color": INK})
    ax.set(xlim=(0, 4.5), ylim=(0, 12), xticks=km, yticks=3 + 2 * km, xlabel="Distance (km)", ylabel="Fare (euros)")
    return fig


@animation("regression-squares")
def regression_squares(fig: Figure) -> Iterator[float]:
    x = np.array([1.5, 3.5, 5.2, 7, 8.8, 10.5, 12.5])
    y = np.array([2.4, 1.9, 4.6, 3.3, 5.7, 4.9, 7.0])
    best = float(np.polyfit(x, y, 1)[0])

    ax = fig.add_axes((0.05, 0.04, 0.9, 0.77), xlim=(0, 14), ylim=(0, 9), xticks=[], yticks=[], aspect="equal")
    squares = [Rectangle((0, 0), 0, 0, fc=ORANGE, ec=RED, alpha=0.5) for _ in x]
    for square in squares:
        ax.add_patch(square)
    (line,) = ax.plot([], [], color=INK, lw=2)
    ax.plot(x, y, "o", color=BLUE)
    total = ax.text(0.4, 8.1, "", weight="bold")

    def show(slope: float) -> None:
        misses = y - y.mean() - slope * (x - x.mean())
        for square, across, up, miss in zip(squares, x, y, misses, strict=True):
            square.set_bounds(across, up, -miss, -miss)
        line.set_data([0, 14], y.mean() + slope * (np.array([0, 14]) - x.mean()))
        total.set_text(f"Total area: {(misses**2).sum():.1f}")

    def turn(start: float, end: float, seconds: float) -> Iterator[float]:
        for progress in np.linspace(0, np.pi, round(seconds * FPS)):
            show(start + (end - start) * (1 - np.cos(progress)) / 2)
            yield 1 / FPS

    show(0)
    caption(fig, "Draw a square on each dot's\nmiss from the line")
    yield 2.5
    caption(fig, "Tilt the line, and the total shrinks")
    yield from turn(0, best, 2.5)
    caption(fig, "Too far, and it grows again")
    yield from turn(best, 0.75, 2)
    yield 0.7
    caption(fig, "The regression line has\nthe least total of squares")
    yield from turn(0.75, best, 1.5)
    yield 3
