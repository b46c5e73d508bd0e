"""A reply's Markdown for a channel that shows neither formulas nor pictures."""

import re
from pathlib import Path
from urllib.parse import unquote

from pylatexenc.latex2text import LatexNodes2Text, MacroTextSpec, get_default_latex_context_db
from pylatexenc.latexwalker import LatexMacroNode, LatexWalkerError

from tutor_core.markup import escape

_MATHS = re.compile(r"\\\$|\$\$(.+?)\$\$|\$(?!\s)((?:\\.|[^$\\])+?)(?<!\s)\$(?!\d)", re.DOTALL)
_PICTURE = re.compile(r"!\[((?:\\.|[^\]\\])*)\]\((?:/media/\w+/([^)]+)|[^)]+)\)")


def _fraction(node: LatexMacroNode, l2tobj: LatexNodes2Text) -> str:
    parts = (l2tobj.nodelist_to_text([part]).strip() for part in node.nodeargd.argnlist) if node.nodeargd else ()
    return "/".join(part if re.fullmatch(r"[\w.]+", part) else f"({part})" for part in parts)


_MACROS = get_default_latex_context_db()
_MACROS.add_context_category(
    "tutorloop",
    prepend=True,
    macros=[
        MacroTextSpec("frac", _fraction),
        *(MacroTextSpec(name, text) for name, text in {"mid": "|", "ne": "≠", "le": "≤", "ge": "≥"}.items()),
    ],
)
_LATEX = LatexNodes2Text(_MACROS, strict_latex_spaces={"between-latex-constructs": True})


def readable(markdown: str, course_folder: Path) -> str:
    def picture(found: re.Match[str]) -> str:
        file = f" ({escape(str(course_folder / unquote(found[2])))})" if found[2] else ""
        return f"*Picture: {found[1]}*{file}"

    return _MATHS.sub(_formula, _PICTURE.sub(picture, markdown))


def _formula(found: re.Match[str]) -> str:
    latex = found[1] or found[2]
    if latex is None:
        return found[0]
    latex = re.sub(r"\\[dt]frac", r"\\frac", latex)
    latex = re.sub(r"\\binom\{([^{}]*)\}\{([^{}]*)\}", r"C(\1, \2)", latex)
    latex = re.sub(r"([_^])\{([^{}]{2,})\}", r"\1(\2)", latex)
    try:
        return escape(_LATEX.latex_to_text(latex))
    except LatexWalkerError:
        return escape(latex)
