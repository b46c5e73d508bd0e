"""Learning style, from the materials that a student picks."""

from tutor_core.style.dimensions import DEFAULT_STYLE, PAPER_STYLE, Pick, StyleParameters, Traits
from tutor_core.style.inference import CLEAR_STYLE, affinity, likeliest_path, style_beliefs

__all__ = [
    "CLEAR_STYLE",
    "DEFAULT_STYLE",
    "PAPER_STYLE",
    "Pick",
    "StyleParameters",
    "Traits",
    "affinity",
    "likeliest_path",
    "style_beliefs",
]
