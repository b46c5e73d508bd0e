"""Plots of a problem's numbers: data in a turn, pixels only when a channel asks for them."""

from tutor_core.plots.kinds import TEXT_FIELDS, Plot
from tutor_core.plots.rendering import render_png, render_svg

__all__ = ["TEXT_FIELDS", "Plot", "render_png", "render_svg"]
