"""Reading a course's Markdown: its blocks, its sentences, and its words without the markup."""

import re
import unicodedata
from collections.abc import Iterator

from tutor_core.search.words import words_in

FENCES = ("```", "~~~")
_VERBATIM = re.compile(
    r"\\.|(?P<fence>`{3,}+|~{3,}+).*?(?:(?P=fence)|\Z)|`[^`\n]+`"
    r"|\$\$(?:\\.|[^\\$])+\$\$|\$(?!\s)(?:\\.|[^\\$])+(?<!(?<!\\)\s)\$(?!\d)",
    re.DOTALL,
)
_SENTENCE_END = re.compile(r"[.?!][\"”’)*_§]*\s+(?=[\"“(*_]*[^\W\da-z_]|[\"“(*_]*§)|[。？！।]\s*(?=\w)")
_ABBREVIATION = re.compile(r"(?:\b(?:e\.g|i\.e|vs|Mrs?|Ms|Dr|St|Fig|U\.S)|[a-z] [A-HJ-W]|^\W*(?:Step )?\d+)\.$")
_LINK = re.compile(r"\[([^\[\]]*)\]\([^()\s]*\)")
_LAYOUT = re.compile(r"\\begin\{array\}\{\w*\}|\\(?:begin|end)\{\w+\*?\}|\\(?:left|right|q?quad|big)\b|\\[\\,;! ]|&")
_FRACTION = re.compile(r"\\[dt]?frac\{((?:[^{}]|\{[^{}]*\})*)\}\{((?:[^{}]|\{[^{}]*\})*)\}")
_STYLE = re.compile(r"\\(?:text\w*|math\w+|operatorname|overline|underline|displaystyle)")
_SIGNS = {"lt": "<", "gt": ">", "le": "≤", "ge": "≥", "ne": "≠", "cdot": "·", "times": "×", "div": "÷", "pm": "±"}


def masked(markdown: str) -> str:
    """The same length, with maths, code and escapes blanked. A full stop that ends a formula stays."""

    def blank(found: re.Match[str]) -> str:
        return "§" * (len(found[0]) - 2) + (".§" if found[0].endswith(".$") else "§§")

    return _VERBATIM.sub(blank, markdown)


def blocks(markdown: str) -> Iterator[str]:
    """What blank lines set apart. A list is one block, however it is spaced."""
    blanked, start = masked(markdown), 0
    for gap in re.finditer(r"\n(?:[ \t]*\n)+|\n(?=[-*+] |1\. )", blanked):
        goes_on = blanked.startswith((" ", "\t"), gap.end()) or LIST_MARKER.match(blanked, gap.end())
        if not (goes_on and LIST_MARKER.match(blanked[start : gap.start()].lstrip())):
            yield markdown[start : gap.start()].strip()
            start = gap.end()
    yield markdown[start:].strip()


LIST_MARKER = re.compile(r"(?:[-*+]|\d{1,3}[.)]) +")


def list_items(block: str) -> list[str]:
    starts = [found.start() for found in re.finditer(rf"^{LIST_MARKER.pattern}", masked(block), re.MULTILINE)]
    return [block[start:end].strip() for start, end in zip(starts, [*starts[1:], None], strict=True)]


def sentences(paragraph: str) -> list[str]:
    """Never cuts inside maths, code, emphasis or brackets, so each sentence is valid Markdown alone."""
    blanked, start, found = masked(paragraph), 0, []
    for end in _SENTENCE_END.finditer(blanked):
        if _is_closed(blanked[start : end.end()]) and not _ABBREVIATION.search(blanked[start : end.start() + 1]):
            found.append(paragraph[start : end.end()].strip())
            start = end.end()
    return [*found, paragraph[start:].strip()]


def _is_closed(text: str) -> bool:
    emphasis_is_closed = text.count("**") % 2 == 0 and text.count("*") % 2 == 0
    return emphasis_is_closed and text.count("(") <= text.count(")") and text.count("[") <= text.count("]")


def in_bold(markdown: str) -> list[str]:
    spans = re.finditer(r"\*\*(.+?)\*\*", masked(markdown))
    return [plain(markdown[span.start(1) : span.end(1)]) for span in spans]


def plain(markdown: str) -> str:
    """Roughly as a student would type it: `$\\frac{\\sigma}{2}$` is `sigma/2`."""
    text = _STYLE.sub("", _LAYOUT.sub(" ", _LINK.sub(r"\1", markdown)))
    text = re.sub(r"(?<=[a-z]{2})_(?=[a-z]{2})", " ", text)
    text = _FRACTION.sub(r" \1/\2 ", _FRACTION.sub(r" \1/\2 ", text))
    text = re.sub(r"\\([a-zA-Z]+)", lambda command: f" {_SIGNS.get(command[1], command[1])} ", text)
    text = re.sub(r"[α-ω]", lambda letter: f" {unicodedata.name(letter[0]).split()[-1].lower()} ", text)
    text = re.sub(r"(?<!\\)\||-{3,}", " ", text.replace("²", "^2").replace("^{^2}", "^2"))
    return " ".join(re.sub(r"[\\$*_`{}#]", "", text).replace("’", "'").replace("−", "-").split())


def size(markdown: str) -> int:
    return len(words_in(plain(markdown)))
