"""The [[1]], [[2]], ... in a prompt, and what is shown in their place."""

import re
from collections.abc import Sequence

from tutor_core.grading.literals import as_shown, as_typed

_GAP = re.compile(r"\[\[([0-9]{1,3})\]\]")
# Markdown does not act inside code or maths, so a gap there is drawn in their own notation.
_SPAN = re.compile(
    r"\\[$`]|(?P<code>```.*?(?:```|\Z)|`[^`\n]+`)|(?P<maths>\$\$[^$]+\$\$|\$(?!\s)[^$\n]+(?<!\s)\$(?!\d))|"
    + _GAP.pattern,
    re.DOTALL,
)
_SHORT_PROMPT = 300
_FEWEST_LETTERS = 5


def gap_numbers(prompt: str) -> set[int]:
    return set(map(int, _GAP.findall(prompt)))


def with_blanks(prompt: str, answers: Sequence[str]) -> str:
    """The prompt with each gap numbered, and filled where `answers` has Markdown for it."""

    def drawn(gap: re.Match[str], within: str | None) -> str:
        number = int(gap[1])
        if not 1 <= number <= len(answers):
            return gap[0]
        if within:
            return f"___({number})___" if within == "code" else rf"\boxed{{\;({number})\;}}"
        answer = " ".join(answers[number - 1].split())
        return f"({number})\u00a0" + (f"**{answer}**" if answer else r"\_" * 5)

    return _SPAN.sub(lambda span: _GAP.sub(lambda gap: drawn(gap, span.lastgroup), span[0]), prompt)


def from_the_sentence(prompt: str, text: str) -> dict[int, str] | None:
    """What stands in each gap, by index, where the student has typed out the whole sentence."""
    pieces = _GAP.split(as_shown(" ".join(line for line in prompt.splitlines() if _GAP.search(line))))
    between, rest = [piece.strip(" .") for piece in pieces[::2]], as_typed(text).rstrip(".")
    if not all(between[1:-1]):
        return None
    found = []
    for position, words in enumerate(between):
        edge = "^" if position == 0 else ""
        pattern = rf"{edge}(?<![^\W\d]){re.escape(words)}(?![^\W\d])" if words else edge or "$"
        pattern += "$" if position == len(between) - 1 else ""
        if not (match := re.search(pattern, rest, re.IGNORECASE)):
            return None
        found.append(rest[: match.start()].strip())
        rest = rest[match.end() :]
    answers = {int(number) - 1: answer for number, answer in zip(pieces[1::2], found[1:], strict=True)}
    return answers if all(answers.values()) and sum(map(len, between)) >= _FEWEST_LETTERS else None


def around_gap(prompt: str, number: int) -> str:
    """As much of a long prompt as a student needs to fill one gap: its paragraph, or its line of a list."""
    if len(prompt) <= _SHORT_PROMPT or "```" in prompt or "$$" in prompt:
        return prompt
    blocks = re.split(r"\n\n|\n(?=(?:[-*]|\d+\.) )", prompt)
    return next((block.strip() for block in blocks if number in gap_numbers(block)), prompt)
