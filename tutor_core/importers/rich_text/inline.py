"""Writes a paragraph's runs as Markdown that reads back the same."""

import re
import string
import unicodedata
from collections.abc import Iterable
from itertools import groupby
from urllib.parse import quote

from pylatexenc.latex2text import LatexNodes2Text

from tutor_core.course.media import without_media
from tutor_core.importers.rich_text.formulas import tidied
from tutor_core.importers.rich_text.runs import Run

# It has no width, and keeps apart marks that Markdown would read as one, or not as marks.
_JOINER = "\u2060"
# Only what would act where it stands is escaped, as instructors read and edit the result.
_ACTIVE = re.compile(r"[\\`*\[\]$~]|<(?!\s)|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w{0,40}(?:;|$))")
_BLOCK_START = re.compile(r"^(?:[0-9]{1,9}(?=[.)](?: |$))|(?=[>|]|#+(?: |$)|[-+](?: |$)|[-=:][-=:| ]*$))")
_SPACES = re.compile(r"\s+")
_LATEX_AS_TEXT = LatexNodes2Text()


def escaped(text: str) -> str:
    return _ACTIVE.sub(r"\\\g<0>", text)


def link_to(address: str, label: str) -> str:
    return f"[{label}]({quote(address, safe=':/?#@!&+,;=%~', errors='replace')})"


def code_span(code: str) -> str:
    fence, padding = backticks_around(code, 1), " " * ("`" in code)
    return without_pictures(f"{fence}{padding}{code}{padding}{fence}")


def without_pictures(code: str) -> str:
    """A course's search for pictures loses its way in code that holds backticks, as a lesson on Markdown has."""
    return code.replace("![", f"!{_JOINER}[") if "![" in code and without_media(code) != code else code


def backticks_around(code: str, least: int) -> str:
    return "`" * max([least, *(len(ticks) + 1 for ticks in re.findall("`+", code))])


def as_line(runs: Iterable[Run]) -> str:
    """`runs` hold no break. The line starts no list, heading or other block."""
    pieces: list[str] = []
    for address, group in groupby(_single_spaced(runs), lambda run: run.look.link):
        text = _emphasised(list(group))
        if address and text.strip():
            left, core, right = _parted(text)
            if pieces and pieces[-1].endswith("!"):
                pieces[-1] = pieces[-1][:-1] + r"\!"
            text = left + link_to(address, core) + right
        pieces.append(text)
    return _BLOCK_START.sub(r"\g<0>\\", "".join(pieces).strip())


def as_plain_text(runs: Iterable[Run]) -> str:
    pieces = (
        _spelled(run.text) if run.kind in ("maths", "display") else run.text for run in runs if run.kind != "markdown"
    )
    return " ".join("".join(pieces).split())


def _spelled(formula: str) -> str:
    try:
        return str(_LATEX_AS_TEXT.latex_to_text(formula[:200]))
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return formula


def _single_spaced(runs: Iterable[Run]) -> Iterable[Run]:
    is_after_space = True
    for run in runs:
        if run.kind in ("maths", "display"):
            text = tidied(run.text)
        else:
            text = run.text.replace("\n", " ") if run.look.code else _SPACES.sub(" ", run.text)
            text = text.lstrip() if is_after_space and not (run.look.code and text.strip()) else text
        if text:
            is_after_space = text[-1] == " "
            yield Run(text, run.look, run.kind)


def _emphasised(runs: list[Run]) -> str:
    groups = [(marks, _written(group)) for marks, group in groupby(runs, _marks_of)]
    pieces = [""]
    for index, (marks, text) in enumerate(groups):
        following_marks, following = groups[index + 1] if index + 1 < len(groups) else ((), "")
        left, core, right = _parted(text)
        if marks and core:
            is_touching = not right and bool(following_marks) and not following[0].isspace()
            before, after = (left or pieces[-1])[-1:], _JOINER if is_touching else (right or following)[:1]
            for mark in marks:
                core = f"{mark}{_joiner(before, core[0])}{core}{_joiner(after, core[-1])}{mark}"
            text = f"{left}{core}{right}{_JOINER * is_touching}"
        pieces.append(text)
    return "".join(pieces)


def _marks_of(run: Run) -> tuple[str, ...]:
    stars = "**" * run.look.bold + "*" * run.look.italic
    return tuple(filter(None, (stars, "~~" * run.look.struck))) if run.kind != "display" else ()


def _joiner(outside: str, inside: str) -> str:
    """Between a letter and punctuation, a mark is shown rather than obeyed."""
    is_free = not outside.strip() or outside in string.punctuation or unicodedata.category(outside)[0] == "P"
    return "" if is_free or unicodedata.category(inside)[0] not in "PS" else _JOINER


def _written(runs: Iterable[Run]) -> str:
    pieces = [""]
    previous = ""
    for kind, group in groupby(runs, lambda run: ("code" if run.look.code else "text") if run.is_words else run.kind):
        text = (" " if kind in ("maths", "display") else "").join(run.text for run in group)
        if kind == "code":
            left, core, right = _parted(text)
            text = left[:1] + code_span(core) + right[:1] if core else text
        elif kind != "markdown":
            text = {"maths": f"${text}$", "display": f"$${text}$$"}.get(kind) or escaped(text)
        # A dollar before a digit closes no formula, and "!" before a link makes a picture.
        if previous in ("maths", "display") and (text[0].isdigit() or text[0] == "$"):
            pieces.append(_JOINER)
        elif pieces[-1].endswith("!") and text[0] == "[":
            pieces.append(" ")
        pieces.append(text)
        previous = kind
    return "".join(pieces)


def _parted(text: str) -> tuple[str, str, str]:
    core = text.strip()
    start = len(text) - len(text.lstrip())
    return text[:start], core, text[start + len(core) :]
