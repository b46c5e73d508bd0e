"""What stands on a page or slide, once its layout is understood, and how that is written as Markdown."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from html import escape
from itertools import groupby
from typing import Literal

from tutor_core.importers.rich_text import from_html

Script = Literal["", "sup", "sub"]

_DEEPEST_LIST = 8
_SMALL = {
    "sup": str.maketrans("0123456789+-−=()ni", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁿⁱ"),
    "sub": str.maketrans("0123456789+-−=()aeoxijkmnt", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₐₑₒₓᵢⱼₖₘₙₜ"),
}
_NO_POWERS = ("st", "nd", "rd", "th", "®", "™", "*", "†")


@dataclass(frozen=True, slots=True)
class Run:
    text: str
    is_bold: bool = False
    is_italic: bool = False
    is_code: bool = False
    script: Script = ""
    link: str = ""
    is_latex: bool = False
    is_struck: bool = False


Runs = tuple[Run, ...]


@dataclass(frozen=True)
class Paragraph:
    runs: Runs


@dataclass(frozen=True)
class ListItem:
    runs: Runs
    depth: int = 0
    # None for a bullet.
    number: int | None = None


@dataclass(frozen=True)
class Code:
    text: str


@dataclass(frozen=True)
class Table:
    # The first is the header.
    rows: tuple[tuple[Runs, ...], ...]


@dataclass(frozen=True)
class Picture:
    address: str
    description: str = ""


Block = Paragraph | ListItem | Code | Table | Picture


def merged(runs: Iterable[Run]) -> Runs:
    """With neighbours of one style as one run."""
    result: list[Run] = []
    for _, group in groupby((run for run in runs if run.text), _style):
        first, *rest = group
        result.append(replace(first, text=first.text + "".join(run.text for run in rest)) if rest else first)
    return tuple(result)


def plain(runs: Iterable[Run]) -> str:
    """For a title or a description, where there is no markup. A power stays a power."""
    return " ".join("".join(_small(run) if run.script else run.text for run in merged(runs)).split())


def markdown(blocks: Sequence[Block]) -> str:
    html: list[str] = []
    for is_list, group in groupby(blocks, lambda block: isinstance(block, ListItem)):
        same = list(group)
        html += _lists([item for item in same if isinstance(item, ListItem)]) if is_list else map(_html, same)
    return from_html("".join(html), relocate=lambda address: address, remark=lambda _: None)


def _style(run: Run) -> tuple[object, ...]:
    return run.is_bold, run.is_italic, run.is_code, run.script, run.link, run.is_latex, run.is_struck


def _small(run: Run) -> str:
    text = run.text.strip()
    if text in _NO_POWERS or not text:
        return run.text
    small = text.translate(_SMALL[run.script])
    if any(before == after for before, after in zip(text, small, strict=True)):
        small = ("^" if run.script == "sup" else "_") + (text if len(text) == 1 else f"({text})")
    return run.text.replace(text, small)


def _html(block: Block) -> str:
    match block:
        case Code(text):
            return f"<pre>{escape(text)}</pre>"
        case Picture(address, description):
            return f'<p><img src="{escape(address)}" alt="{escape(description)}"></p>'
        case Table((header, *body)):
            head = "".join(f"<th>{_inline(replace(run, is_bold=False) for run in cell)}</th>" for cell in header)
            rows = ("".join(f"<td>{_inline(cell)}</td>" for cell in row) for row in body)
            return f"<table>{''.join(f'<tr>{row}</tr>' for row in (head, *rows))}</table>"
        case Paragraph(runs) | ListItem(runs):
            return f"<p>{_inline(runs)}</p>"
    return ""


def _lists(items: Sequence[ListItem]) -> Iterator[str]:
    # The latest item of each list that is open, from the outermost.
    path: list[ListItem] = []
    for item in items:
        item = replace(item, depth=min(item.depth, _DEEPEST_LIST))
        while path and (path[-1].depth > item.depth or (path[-1].depth == item.depth and not _follows(item, path[-1]))):
            yield _closing(path.pop())
        if path and path[-1].depth == item.depth:
            path.pop()
            yield "</li>"
        else:
            yield "<ul>" if item.number is None else f'<ol start="{item.number}">'
        path.append(item)
        yield f"<li>{_inline(item.runs)}"
    yield from map(_closing, reversed(path))


def _follows(item: ListItem, before: ListItem) -> bool:
    return item.number == (None if before.number is None else before.number + 1)


def _closing(item: ListItem) -> str:
    return "</li></ul>" if item.number is None else "</li></ol>"


def _inline(runs: Iterable[Run]) -> str:
    return "".join(map(_tagged, merged(_without_needless_style(run) for run in runs)))


def _without_needless_style(run: Run) -> Run:
    """Code is coloured in with bold and italics, and a script belongs to its base whatever its face."""
    return replace(run, is_bold=False, is_italic=False) if run.is_code or run.script else run


def _tagged(run: Run) -> str:
    core = run.text.strip()
    if not core:
        return "<br>" if "\n" in run.text else " "
    tags = {
        "x-maths" if run.is_latex else "x-literal": True,
        run.script: bool(run.script),
        **{"code": run.is_code, "i": run.is_italic, "b": run.is_bold, "s": run.is_struck},
    }
    html = escape(core)
    for tag in (tag for tag, applies in tags.items() if applies):
        html = f"<{tag}>{html}</{tag}>"
    html = f'<a href="{escape(run.link)}">{html}</a>' if run.link else html
    before, _, after = run.text.partition(core)
    return f"{before}{html}{after}".replace("\n", "<br>")
