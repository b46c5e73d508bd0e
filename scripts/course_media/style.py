"""The shared look of the course's media, and the decorators that register a picture or an animation.

Everything is 4 inches wide, so 11-point text is still 13 px high on a 340 px phone screen.
"""

import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import matplotlib as mpl
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler

# The Okabe-Ito palette, which colour-blind readers can tell apart.
BLUE = "#0072B2"
SKY = "#56B4E9"
ORANGE = "#E69F00"
RED = "#D55E00"
GREEN = "#009E73"
PURPLE = "#CC79A7"
INK = "#222222"
GREY = "#767676"
PALE = "#DDDDDD"

WIDTH = 4.0
DPI = 160
FPS = 20

_LOOK: dict[Any, Any] = {
    "axes.edgecolor": GREY,
    "axes.labelcolor": INK,
    "axes.prop_cycle": cycler(color=[BLUE, ORANGE, GREEN, RED, PURPLE, SKY]),
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlesize": 11,
    "axes.titleweight": "bold",
    "figure.facecolor": "white",
    "font.family": "DejaVu Sans",
    "font.size": 11,
    "legend.fontsize": 10,
    "legend.frameon": False,
    "svg.hashsalt": "tutorloop",  # the same bytes on every run
    "text.color": INK,
    "xtick.color": INK,
    "xtick.labelsize": 10,
    "ytick.color": INK,
    "ytick.labelsize": 10,
}

Picture = Callable[[], Figure]
Animation = Callable[[Figure], Iterator[float]]

# name -> render(folder, force_png), which returns the file written
RENDERERS: dict[str, Callable[[Path, bool], Path]] = {}


def figure(height: float = 2.8) -> Figure:
    """An empty figure of the standard width, with constrained layout. `height` is in inches."""
    return Figure(figsize=(WIDTH, height), dpi=DPI, layout="constrained")


def caption(fig: Figure, text: str) -> None:
    """Set an animation's caption: up to two lines of about 40 characters, in the top fifth of the frame."""
    for old in [label for label in fig.texts if label.get_gid() == "caption"]:
        old.remove()
    fig.text(0.5, 0.91, text, ha="center", va="center", gid="caption")


def picture(name: str, *, png: bool = False) -> Callable[[Picture], Picture]:
    """Register a function that returns a figure, to be saved as `name`.svg (or .png)."""

    def register(draw: Picture) -> Picture:
        def render(folder: Path, force_png: bool) -> Path:
            path = folder / f"{name}.{'png' if png or force_png else 'svg'}"
            metadata = {"Software": None} if path.suffix == ".png" else {"Date": None, "Creator": None}
            with mpl.rc_context(_LOOK):
                draw().savefig(path, dpi=DPI, metadata=metadata)
            return path

        _add(name, render)
        return draw

    return register


def animation(name: str) -> Callable[[Animation], Animation]:
    """Register a generator, to be saved as `name`.mp4.

    It draws on the 640 x 480 figure that it is given, and yields how many seconds to show each frame (`1 / FPS` for
    motion). The figure has no layout engine, so that nothing shifts between frames: place axes with `fig.add_axes`.
    """

    def register(play: Animation) -> Animation:
        def render(folder: Path, _force_png: bool) -> Path:
            path = folder / f"{name}.mp4"
            with mpl.rc_context(_LOOK):
                _encode(play, path)
            return path

        _add(name, render)
        return play

    return register


def _add(name: str, render: Callable[[Path, bool], Path]) -> None:
    if name in RENDERERS:
        raise ValueError(f"two media files are named {name!r}")
    RENDERERS[name] = render


def _encode(play: Animation, path: Path) -> None:
    fig = Figure(figsize=(WIDTH, 3), dpi=DPI)
    canvas = FigureCanvasAgg(fig)
    width, height = canvas.get_width_height()
    source = f"-f rawvideo -pix_fmt rgba -s {width}x{height} -r {FPS} -i -"
    target = "-an -c:v libx264 -crf 27 -tune animation -pix_fmt yuv420p -movflags +faststart -fflags +bitexact"
    command = ["ffmpeg", "-y", "-loglevel", "error", *source.split(), *target.split(), str(path)]
    with subprocess.Popen(command, stdin=subprocess.PIPE) as ffmpeg:
        assert ffmpeg.stdin is not None
        for seconds in play(fig):
            canvas.draw()  # type: ignore[no-untyped-call]
            frame = bytes(canvas.buffer_rgba())  # type: ignore[no-untyped-call]
            for _ in range(max(1, round(seconds * FPS))):
                ffmpeg.stdin.write(frame)
    if ffmpeg.returncode:
        raise subprocess.CalledProcessError(ffmpeg.returncode, command)
