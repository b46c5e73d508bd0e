"""An item's response processing: which answers earn marks, and which feedback follows them."""

from collections.abc import Iterator
from dataclasses import dataclass

from tutor_core.importers.banks.keys import number
from tutor_core.importers.safe_xml import Element, name_of, text_of
from tutor_core.importers.sources import Unreadable

_FULL = 100.0


@dataclass(frozen=True)
class Test:
    # The element's name, such as varequal or vargte.
    kind: str
    response: str
    value: str
    is_case_sensitive: bool
    is_pattern: bool


@dataclass(frozen=True)
class Rule:
    # What an answer must meet. What it must not meet is in `excluded`.
    tests: tuple[Test, ...]
    excluded: tuple[Test, ...]
    score: float
    feedback: tuple[str, ...]
    is_final: bool


def rules_of(item: Element) -> list[Rule]:
    """Of several ways of scoring, the first."""
    processing = item.find("resprocessing")
    return [] if processing is None else [_rule(condition) for condition in processing.iter("respcondition")]


def _rule(condition: Element) -> Rule:
    tests = [each for part in condition.findall("conditionvar") for each in _tests(part, is_met=True)]
    feedback = tuple(shown.get("linkrefid", "") for shown in condition.findall("displayfeedback"))
    settings = condition.findall("setvar")
    # Blackboard often says that an answer is right only by a title, or by the feedback that it gets.
    is_right = condition.get("title") == "correct" or "correct" in feedback
    score = max(map(_score, settings)) if settings else _FULL * is_right
    return Rule(
        tests=tuple(test for test, is_met in tests if is_met),
        excluded=tuple(test for test, is_met in tests if not is_met),
        score=score,
        feedback=feedback,
        is_final=condition.get("continue", "no").lower() == "no",
    )


def _tests(element: Element, *, is_met: bool) -> Iterator[tuple[Test, bool]]:
    for child in element:
        kind = name_of(child)
        if kind.startswith("var"):
            is_pattern = child.get("setmatch") == "Matches" or text_of(element.find(".//answer_is_regexp")) == "yes"
            is_cased = child.get("case", "").lower() in ("yes", "yescase")
            if kind != "var_extension":
                yield Test(kind, child.get("respident", ""), text_of(child), is_cased, is_pattern), is_met
        else:
            yield from _tests(child, is_met=is_met != (kind == "not"))


def _score(setting: Element) -> float:
    variable, value = setting.get("varname", "").lower(), text_of(setting)
    if "incorrect" in variable or "NegativeCreditPercent" in setting.attrib:
        return 0
    if value.endswith(".max") or variable == "d2l_correct":
        return _FULL
    try:
        return float(number(value)) * (-1 if setting.get("action", "").lower() == "subtract" else 1)
    except Unreadable:
        return 0
