"""A line of prose: emphasis, terms, formulas and references, as Markdown that reads back the same."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from itertools import groupby

from tutor_core.importers.openstax.mathml import latex, plain_text, words_and_formulas
from tutor_core.importers.openstax.symbols import in_maths, in_text, visible
from tutor_core.importers.safe_xml import Element, name_of, text_of
from tutor_core.markup import escape

_BOLD, _ITALIC = "**", "*"
_SCRIPT_BASE = re.compile(r"(?:(?<![^\W\d])[^\W\d_]{1,2}|\d{1,20}(?:\.\d{1,20})?)$")
_LEADING_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
_WORD = re.compile(r"(?!(?:st|nd|rd|th)\b)[A-Za-z]{2}")
_BLOCK_START = re.compile(r"^(\d+(?=[.)](?: |$))|(?=[-+=]))")
_CIRCLED_LETTER = re.compile("[ⓐ-ⓩ]")


@dataclass(frozen=True)
class _Run:
    text: str
    emphasis: str = ""
    is_maths: bool = False


class Line:
    def __init__(self, name_target: Callable[[Element], str]) -> None:
        self._name_target = name_target
        self._runs: list[_Run] = []

    def add_text(self, text: str | None, emphasis: str = "") -> None:
        # The circles are too small to read, and few fonts have them.
        text = _CIRCLED_LETTER.sub(lambda found: f" ({chr(ord(found[0]) - ord('ⓐ') + ord('a'))}) ", visible(text or ""))
        # A dollar sign before a digit does not close a formula.
        if self._runs and self._runs[-1].is_maths and (number := _LEADING_NUMBER.match(text)):
            self._add_maths(in_maths(number[0]), emphasis)
            text = text[number.end() :]
        elif self._runs and self._runs[-1].is_maths and _WORD.match(text):
            text = f" {text}"
        if text:
            self._runs.append(_Run(text, emphasis))

    def add(self, element: Element, emphasis: str = "") -> None:
        tag = name_of(element)
        if tag == "math":
            # The space between a word and a formula is often set inside the formula.
            if self._runs and not self._runs[-1].is_maths and re.search(r"[a-z]{2}$", self._runs[-1].text):
                self.add_text(" ", emphasis)
            self._add_maths(latex(element), emphasis)
        elif tag in ("sub", "sup"):
            self._add_script(element, emphasis)
        elif tag == "link" and not text_of(element):
            self.add_text(self._name_target(element), emphasis)
        elif tag in ("space", "newline"):
            self.add_text(" ", emphasis)
        elif tag == "footnote":
            self.add_text(f" ({plain_text(element)})", emphasis)
        else:
            inner = emphasis if emphasis == _BOLD else _emphasis_of(element) or emphasis
            self.add_text(element.text, inner)
            for child in element:
                self.add(child, inner)
                self.add_text(child.tail, inner)

    def add_formula(self, math: Element) -> None:
        """With its words as text, which wraps and can be searched."""
        for words, formula in words_and_formulas(math):
            self.add_text(words)
            self._add_maths(formula, "")

    def take(self) -> str:
        """The Markdown so far. The line is then empty."""
        groups = [(emphasis, _joined(runs)) for emphasis, runs in groupby(self._runs, lambda run: run.emphasis)]
        self._runs = []
        text = ""
        for index, (emphasis, part) in enumerate(groups):
            following = "".join(
                "*" if mark and later[:1] != " " else later[:1] for mark, later in groups[index + 1 : index + 2]
            )
            text += _emphasised(part, emphasis, text[-1:], following)
        return _BLOCK_START.sub(r"\1\\", " ".join(text.split()))

    def _add_maths(self, formula: str, emphasis: str) -> None:
        if not formula:
            return
        if self._runs and self._runs[-1].is_maths:
            earlier = self._runs.pop()
            formula, emphasis = f"{earlier.text} {formula}", earlier.emphasis
        self._runs.append(_Run(formula, emphasis if emphasis == _BOLD else "", is_maths=True))

    def _add_script(self, element: Element, emphasis: str) -> None:
        text = text_of(element)
        if text in ("", "st", "nd", "rd", "th", "®", "™"):
            self.add_text(text, emphasis)
            return
        formula = element.find(".//math")
        script = (
            latex(formula) if formula is not None else in_text(text) if re.search("[a-z]{3}", text) else in_maths(text)
        )
        base = "{}"
        if self._runs and not self._runs[-1].is_maths and (found := _SCRIPT_BASE.search(self._runs[-1].text)):
            earlier = self._runs.pop()
            self._runs += [replace(earlier, text=earlier.text[: found.start()])] if found.start() else []
            base = in_maths(found[0])
        self._add_maths(f"{base}{'^' if element.tag == 'sup' else '_'}{{{script}}}".strip(), emphasis)


def _emphasis_of(element: Element) -> str:
    if element.tag == "emphasis":
        effect = element.get("effect", "bold")
        return _BOLD if effect == "bold" else "" if effect == "normal" else _ITALIC
    return {"term": _BOLD, "title": _BOLD, "foreign": _ITALIC, "cite-title": _ITALIC}.get(name_of(element), "")


def _joined(runs: Iterable[_Run]) -> str:
    return "".join(f"${run.text}$" if run.is_maths else " ".join(map(escape, run.text.split(" "))) for run in runs)


def _emphasised(text: str, mark: str, before: str, after: str) -> str:
    """Markdown shows the stars themselves where they stand between punctuation and a letter, so there it goes plain."""
    core = text.strip()
    if not mark or not any(map(str.isalnum, core)):
        return text
    left, right = text[: text.index(core)], text[text.index(core) + len(core) :]
    opens = left or (before != "*" and (core[0].isalnum() or not before.isalnum()))
    closes = right or core[-1].isalnum() or not (after.isalnum() or after == "*")
    return f"{left}{mark}{core}{mark}{right}" if opens and closes else text
