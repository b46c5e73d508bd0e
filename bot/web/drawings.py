"""Plots as pictures, of which the latest are kept."""

from bot.gateway.lanes import DRAWINGS
from bot.plot_process import PlotProcess
from tutor_core.plots import Plot
from tutor_core.setbacks import TryAgain

_KEPT = 512

_process = PlotProcess()
_kept: dict[Plot, bytes] = {}


async def picture_of(plot: Plot, address: str) -> bytes:
    return _kept.get(plot) or await DRAWINGS.run(address, _draw, plot)


def _draw(plot: Plot) -> bytes:
    """On the lane's one thread. Another may have asked for the same plot while this one waited."""
    if plot not in _kept:
        if (png := _process.png(plot)) is None:
            raise TryAgain("The plot could not be drawn just now.", after_seconds=3)
        if len(_kept) >= _KEPT:
            del _kept[next(iter(_kept))]
        _kept[plot] = png
    return _kept[plot]
