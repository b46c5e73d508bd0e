"""The key of one response: a choice, a typed text or a number."""

import re
from collections.abc import Iterator
from decimal import Decimal

from tutor_core.grading import Key
from tutor_core.importers.banks import keys
from tutor_core.importers.banks.keys import Answer
from tutor_core.importers.banks.qti.item import Item, ident_of, is_typed
from tutor_core.importers.banks.qti.material import html_of, plain_of
from tutor_core.importers.banks.qti.scoring import Rule, Test
from tutor_core.importers.safe_xml import Element
from tutor_core.importers.sources import Unreadable

_LOWER, _UPPER = ("vargte", "vargt"), ("varlte", "varlt")
_NUMERIC = ("decimal", "integer", "scientific")
_PATTERN_SIGNS = re.compile(r"[\\^$.|?*+()\[\]{}]")
# Blackboard's Either/Or, such as yes_no.true
_EITHER_OR = re.compile(r"([a-z]+)_([a-z]+)\.(true|false)")


class Response:
    def __init__(self, item: Item, element: Element) -> None:
        self.element = element
        self.labels = {label.get("ident", ""): label for label in element.iter("response_label")}
        self._item = item
        ident = ident_of(element)
        # Each rule with its tests of this response. Brightspace tests a blank under the name of its label.
        names = {ident, *self.labels} - {ident_of(other) for other in item.responses if other is not element}
        is_alone = len(item.responses) == 1
        found = ((rule, [t for t in rule.tests if is_alone or t.response in names]) for rule in item.rules)
        self.rules = [(rule, tests) for rule, tests in found if tests]

    @property
    def cardinality(self) -> str:
        return self.element.get("rcardinality", "single").lower()

    def key(self) -> Key:
        if is_typed(self.element):
            return keys.number_key(self._numbers()) if self._is_numeric() else self._text_key()
        if self._is_written_in():
            return self._listed_text_key()
        weights = self.weights()
        answers = (
            Answer(self.text_of(ident), weights.get(ident, 0), self._feedback_on(ident)) for ident in self.labels
        )
        return keys.choice_key(answers, several=self.cardinality == "multiple")

    def text_of(self, ident: str) -> str:
        markup = html_of(self.labels[ident])
        if either := _EITHER_OR.fullmatch(markup or ident):
            return either[1 if either[3] == "true" else 2].capitalize()
        return self._item.option(markup)

    def weights(self) -> dict[str, float]:
        """The share of the marks of each choice that earns any."""
        scoring = [(rule, tests) for rule, tests in self.rules if rule.score > 0 and any(t.value for t in tests)]
        best = max((rule.score for rule, _ in scoring), default=0)
        # Beside a rule for all the right ticks, the lesser ones give part marks for some of them.
        if self.cardinality != "single" and any(len(tests) > 1 for _, tests in scoring):
            scoring = [(rule, tests) for rule, tests in scoring if rule.score == best]
        ranked = sorted(scoring, key=lambda each: each[0].score)
        return {test.value: rule.score / best for rule, tests in ranked for test in tests if test.value in self.labels}

    def _feedback_on(self, ident: str) -> str:
        # Blackboard names the choice where the response belongs.
        return self._item.feedback_of(
            rule for rule, tests in self.rules if any(ident == (test.value or test.response) for test in tests)
        )

    def _is_written_in(self) -> bool:
        """Canvas lists a blank's accepted answers as if they were choices."""
        kinds = {label.get("answer_type") for label in self.labels.values()} - {None}
        return kinds == {"openEntry"} if kinds else self._item.kind == "fill_in_multiple_blanks_question"

    def _listed_text_key(self) -> Key:
        labels = self.labels.values()
        for label in labels:
            _check_literal(plain_of(label), is_pattern=label.get("scoring_algorithm") == "TextRegex")
        answers = [Answer(plain_of(label), 1, self._feedback_on(ident)) for ident, label in self.labels.items()]
        is_cased = any(label.get("case_sensitive") == "true" for label in labels)
        return keys.text_key(answers, case_sensitive=is_cased, wildcards=False)

    def _text_key(self) -> Key:
        best = max((rule.score for rule, _ in self.rules), default=0)
        by_text: dict[str, list[Rule]] = {}
        for rule, tests in self.rules:
            for test in tests:
                _check_literal(test.value, is_pattern=test.is_pattern)
                by_text.setdefault(test.value, []).append(rule)
        answers = [
            Answer(text, _share(max(rule.score for rule in rules), best), self._item.feedback_of(rules))
            for text, rules in by_text.items()
        ]
        is_cased = any(test.is_case_sensitive for rule, tests in self.rules for test in tests if rule.score > 0)
        return keys.text_key(answers, case_sensitive=is_cased, wildcards=False)

    def _is_numeric(self) -> bool:
        return (
            self.element.tag == "response_num"
            or any(box.get("fibtype", "").lower() in _NUMERIC for box in self.element.iter("render_fib"))
            or any(test.kind in _LOWER + _UPPER for _, tests in self.rules for test in tests)
        )

    def _numbers(self) -> Iterator[Answer]:
        best = max((rule.score for rule, _ in self.rules), default=0)
        for rule, tests in self.rules:
            yield from _stated_numbers(tests, _share(rule.score, best), self._item.feedback_of([rule]))


def _share(score: float, best: float) -> float:
    return score / best if best > 0 else 0


def _check_literal(text: str, *, is_pattern: bool) -> None:
    if is_pattern and _PATTERN_SIGNS.search(text):
        raise Unreadable(f"its answer is a regular expression, {text[:60]}")


def _stated_numbers(tests: list[Test], weight: float, feedback: str) -> Iterator[Answer]:
    """A margin or a precision is written as a value and the range round it."""
    lows, highs, exact = (
        [keys.number(test.value) for test in tests if test.kind in kinds and test.value]
        for kinds in (_LOWER, _UPPER, ("varequal",))
    )
    if len(lows) != len(highs):
        if weight > 0:
            raise Unreadable("its answer is a range with only one end")
        return
    for low, high in zip(lows, highs, strict=True):
        inside = [value for value in exact if low <= value <= high]
        exact = [value for value in exact if value not in inside]
        if inside and abs(low + high - 2 * inside[0]) <= (high - low) / 1000:
            yield keys.near(_plain(inside[0]), _plain(Decimal(f"{(high - low) / 2:.10g}")), weight, feedback)
        else:
            yield keys.between(_plain(low), _plain(high), weight, feedback)
    for value in exact:
        yield keys.near(_plain(value), "", weight, feedback)


def _plain(value: Decimal) -> str:
    """Canvas writes 42 as 42.0."""
    return f"{value.normalize():f}"
