"""LaTeX as a student would type it. This shares no code with the marker, so that their faults cannot cancel."""

import re
from random import Random

_GROUP = r"\{([^{}]*)\}"
_SPELLINGS = {
    "$$": "", r"\left": "", r"\right": "", r"\times": "*", r"\cdot": "*", r"\div": "/", r"\pm": "±", r"\leq": "<=",
    r"\geq": ">=", r"\neq": "!=", r"\%": "%", r"\$": "$", r"\pi": "pi", "−": "-", "**": "^",
}  # fmt: skip
_OPENING, _CLOSING = "([", ")]"


def plain_text(latex: str, *, roots_as_powers: bool = False) -> str:
    text = latex
    for written, typed in _SPELLINGS.items():
        text = text.replace(written, typed)
    text = re.sub(r"\\sqrt\[(\w+)\]", r"\\root{\1}", text)
    while (simpler := _without_one_group(text, roots_as_powers)) != text:
        text = simpler
    return " ".join(text.split())


def _without_one_group(text: str, roots_as_powers: bool) -> str:
    if found := re.search(rf"\\frac{_GROUP}{_GROUP}", text):
        typed = f"{_bracketed(found[1], signed=True)}/{_bracketed(found[2])}"
        is_a_factor = re.match(r" ?[\w(\\{^/|]", text[found.end() :]) or re.search(r"[\w)/] ?$", text[: found.start()])
        typed = f"({typed})" if is_a_factor else typed
    elif found := re.search(rf"\\root{_GROUP}{_GROUP}", text):
        typed = f"cbrt({found[2]})" if found[1] == "3" else f"sqrt[{found[1]}]({found[2]})"
        if roots_as_powers:
            typed = f"({_bracketed(found[2])}^(1/{found[1]}))"
    elif found := re.search(rf"\\sqrt{_GROUP}", text):
        typed = f"sqrt({found[1]})"
    elif found := re.search(rf"(?<=\^){_GROUP}", text):
        typed = _bracketed(found[1])
    elif found := re.search(rf"(?<!\\frac)(?<!\\root)(?<!\}}){_GROUP}", text):
        # Braces that only group are invisible: {mn}^5 is read off the page as mn^5.
        typed = found[1]
    else:
        return text
    return text[: found.start()] + typed + text[found.end() :]


def _bracketed(text: str, *, signed: bool = False) -> str:
    is_one_piece = re.fullmatch(rf"{'-?' * signed}(?:[\d.]+|[a-zA-Z]|\([^()]*\))", text)
    return text if is_one_piece else f"({text})"


def reordered(text: str) -> str:
    """`text` with the terms of every sum, and the items of a list outside brackets, in reverse order."""
    if re.fullmatch(r"\$?\d{1,3}(?:,\d{3})+(?:\.\d+)?", text):
        return text
    return ", ".join(_reordered_sides(item.strip()) for item in reversed(_cut(text, ",", keep=False)))


def _reordered_sides(text: str) -> str:
    return " = ".join(_reordered_sum(side.strip()) for side in _cut(text, "=", keep=False))


def _reordered_sum(text: str) -> str:
    terms = [_reordered_inside(term.strip()) for term in _cut(text, "+-±", keep=True)]
    return "".join(term if term[:1] in "+-±" else f"+{term}" for term in reversed(terms)).removeprefix("+")


def _reordered_inside(term: str) -> str:
    result, inside, depth = "", "", 0
    for character in term:
        depth -= character in _CLOSING
        if depth > 0:
            inside += character
        else:
            result += ", ".join(_reordered_sides(item) for item in _cut(inside, ",", keep=False)) + character
            inside = ""
        depth += character in _OPENING
    return result + inside


def _cut(text: str, separators: str, *, keep: bool) -> list[str]:
    """The pieces between the separators that lie outside brackets and bars, and are not the sign of an operand."""
    pieces, depth = [""], 0
    for index, character in enumerate(text):
        depth += (character in _OPENING) - (character in _CLOSING)
        follows_an_operand = pieces[-1].rstrip()[-1:] not in "+-*/^<>="
        if character in separators and not depth and follows_an_operand and text[:index].count("|") % 2 == 0:
            pieces.append(character * keep)
        else:
            pieces[-1] += character
    return pieces


def with_a_sign_changed(text: str, random: Random) -> str | None:
    """None where there is no sign to change: in a word, or on zero."""
    if signs := [found.start() for found in re.finditer(r"[-+]", text)]:
        index = random.choice(signs)
        return text[:index] + ("+" if text[index] == "-" else "-") + text[index + 1 :]
    start = re.match(r"(?:[a-zA-Z] = |\((?=[^()]*,))?", text)
    index = start.end() if start else 0
    if re.fullmatch(r"[a-zA-Z]{3,}", text) or re.match(r"0(?:\.0*)?(?![\d.])", text[index:]):
        return None
    return f"{text[:index]}-{text[index:]}"


def with_a_digit_changed(text: str, random: Random) -> str | None:
    digits = [found.start() for found in re.finditer(r"\d", text)]
    if not digits:
        return None
    index = random.choice(digits)
    return text[:index] + str((int(text[index]) + 1) % 10) + text[index + 1 :]
