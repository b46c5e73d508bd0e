"""A reply's Markdown for a channel that shows neither formulas nor pictures."""

import re
from pathlib import Path
from urllib.parse import unquote

from bot.channels.rendering.formula_text import formula_text
from tutor_core.markup import escape

_MATHS = re.compile(r"\\\$|\$\$(.+?)\$\$|\$(?!\s)((?:\\.|[^$\\])+?)(?<!\s)\$(?!\d)", re.DOTALL)
_PICTURE = re.compile(r"!\[((?:\\.|[^\]\\])*)\]\((?:/media/\w+/([^)]+)|[^)]+)\)")


def readable(markdown: str, course_folder: Path) -> str:
    def picture(found: re.Match[str]) -> str:
        file = f" ({escape(str(course_folder / unquote(found[2])))})" if found[2] else ""
        return f"*Picture: {found[1]}*{file}"

    return _MATHS.sub(_formula, _PICTURE.sub(picture, markdown))


def _formula(found: re.Match[str]) -> str:
    latex = found[1] or found[2]
    return found[0] if latex is None else escape(formula_text(latex).text.replace("\n", "; "))
