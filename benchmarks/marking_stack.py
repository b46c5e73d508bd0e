"""The school-level rows of STACK's answer tests. Which rows count depends on their text alone, never on a verdict."""

import csv
import hashlib
import html
import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from tutor_core.grading import Verdict, mark
from tutor_core.grading.written_keys import maths_key

Half = Literal["development", "held-out"]

# Expanded and LowestTerms ignore the key, and EqualComAss asks for the key's very spelling, as no prompt of ours does.
PROMPTS = {
    "AlgEquiv": "",
    "FacForm": "Factor completely.",
    "SingleFrac": "Write it as a single fraction.",
    "NumAbsolute": "",
    "NumRelative": "",
}
_DEFAULT_RELATIVE_TOLERANCE = 0.05
_NUMBER = r"(?:\d+\.?\d*|\.\d+)(?:[eE]-?\d+)?"
_SCHOOL_TOKEN = re.compile(
    rf"{_NUMBER}|(?:sqrt|abs|exp|log|ln|sin|cos|tan)(?=\()|%?pi\b|%e\b|(?:noun)?(?:and|or)\b"
    r"|[a-hj-zA-Z](?![\w(\[])|#pm#|[-+*/^!=<>#(), ]"
)
_TRANSLATIONS = {"#pm#": "±", "#": "!=", "%": "", "noun": "", "log": "ln", "[": "(", "]": ")"}


@dataclass(frozen=True)
class Case:
    test: str
    key: str
    answer: str
    tolerance: float | None
    is_right: bool
    half: Half
    # Why STACK's mark is no standard for a tutor; empty for most rows.
    dispute: str

    def verdict(self, case_sensitive: bool = True) -> Verdict:
        """STACK tells x from X, which here is an option of the key."""
        prompt = PROMPTS[self.test]
        key = maths_key(self.key, prompt).but(tolerance=self.tolerance, case_sensitive=case_sensitive)
        return mark(key, self.answer, prompt).verdict


def school_cases(path: Path) -> tuple[list[Case], Counter[str]]:
    """The rows that count, and how many were set aside for each reason."""
    cases: list[Case] = []
    set_aside: Counter[str] = Counter()
    with path.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    simplified = [row for row in rows if row["mark"] == "1" and "radcan(" in row["answer"]]
    for row in rows:
        test, key, answer = row["test"], html.unescape(row["key"]), html.unescape(row["answer"])
        is_right = row["mark"] == "1"
        if reason := _reason_to_set_aside(test, key, answer, row["option"], is_right):
            set_aside[reason] += 1
            continue
        tolerance, dispute = _tolerance(test, key, row["option"]), _dispute(row, simplified)
        cases.append(Case(test, _translated(key), _translated(answer), tolerance, is_right, _half(row["key"]), dispute))
    return cases, set_aside


def _dispute(row: dict[str, str], simplified: list[dict[str, str]]) -> str:
    """`simplified` holds the rows that STACK passes once Maxima's `radcan` has simplified the answer."""
    sides = row["key"], row["answer"]
    if row["test"] == "AlgEquiv" and any("." in side for side in sides):
        return "decimals compared as binary floats"
    if any(re.fullmatch(rf"[a-z]={re.escape(one)}", other) for one, other in (sides, sides[::-1])):
        return "a value with and without its name"
    if any(f"({row['answer']})" in other["answer"] and row["key"] in other["key"] for other in simplified):
        return "passed by STACK itself once simplified"
    return ""


def _reason_to_set_aside(test: str, key: str, answer: str, option: str, is_right: bool) -> str:
    if test not in PROMPTS:
        return "no matching task"
    if not (_is_school_syntax(key) and _is_school_syntax(answer)):
        return "beyond school syntax"
    if test.startswith("Num") and _tolerance(test, key, option) is None:
        return "no single tolerance"
    return "the key fails its own test" if key == answer and not is_right else ""


def _is_school_syntax(maxima: str) -> bool:
    """One set or list at most, of numbers, one-letter variables and school functions, with powers below 100."""
    inner = maxima[1:-1] if re.fullmatch(r"\{.*\}|\[.*\]", maxima) else maxima
    if not inner.strip() or _SCHOOL_TOKEN.sub("", inner) or re.search(r"\^\(?-?\d{3}", inner):
        return False
    clauses = re.split(r"\b(?:noun)?(?:and|or)\b", inner)
    return len(clauses) == 1 or all(re.search(r"[=<>#]", clause) for clause in clauses)


def _tolerance(test: str, key: str, option: str) -> float | None:
    given = float(option) if re.fullmatch(_NUMBER, option) else None
    if test == "NumRelative" and re.fullmatch(rf"-?{_NUMBER}", key):
        return abs(float(key)) * (given or _DEFAULT_RELATIVE_TOLERANCE)
    return given if test == "NumAbsolute" else None


def _translated(maxima: str) -> str:
    for written, plain in _TRANSLATIONS.items():
        maxima = maxima.replace(written, plain)
    return maxima


def _half(key: str) -> Half:
    """Rows that share a key are near copies, so they stay together."""
    return "held-out" if hashlib.sha256(key.encode()).digest()[0] % 2 else "development"
