"""Learning style, from the materials and topics that a student picks."""

from tutor_core.style.dimensions import DEFAULT_STYLE, PAIRS, PAPER_STYLE, Pick, Style, StyleParameters, Traits
from tutor_core.style.inference import CLEAR_STYLE, affinity, likeliest_path, route_beliefs, style_beliefs

__all__ = [
    "CLEAR_STYLE",
    "DEFAULT_STYLE",
    "PAIRS",
    "PAPER_STYLE",
    "Pick",
    "Style",
    "StyleParameters",
    "Traits",
    "affinity",
    "likeliest_path",
    "route_beliefs",
    "style_beliefs",
]
