"""Every typed-answer key of an OATutor pool, answered rightly, wrongly and with the question itself."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from random import Random
from typing import Literal

from benchmarks.retyping import plain_text, reordered, with_a_digit_changed, with_a_sign_changed
from tutor_core.grading import Key, key_faults, mark
from tutor_core.grading.written_keys import maths_key
from tutor_core.importers.oatutor.pool import Pool, Unusable
from tutor_core.importers.oatutor.questions import Figures, ProblemReader

Route = Literal["import", "grade"]
Trial = Literal["retyped", "sign changed", "digit changed", "prompt typed back"]


@dataclass(frozen=True)
class TypedStep:
    name: str
    course: str
    written_prompt: str
    written_key: str
    # The prompt and key as `course import` makes them; None if it leaves the step out.
    imported: tuple[str, Key] | None

    def question(self, route: Route) -> tuple[str, Key] | None:
        """A step that the importer leaves out still counts: its key is read as `grade` reads it."""
        if route == "import" and self.imported:
            return self.imported
        key = maths_key(self.written_key, self.written_prompt)
        return None if key_faults(key) else (self.written_prompt, key)


@dataclass(frozen=True)
class Outcome:
    trial: Trial
    answer: str
    verdict: str

    @property
    def passed(self) -> bool:
        """A key that cannot be used fails on its own answer and on both changed ones."""
        if self.verdict == "unusable key":
            return self.trial == "prompt typed back"
        return (self.verdict == "correct") == (self.trial == "retyped")


def typed_steps(folder: Path) -> Iterator[TypedStep]:
    pool = Pool(folder)
    for problem_name in pool.problem_names():
        problem = pool.problem(problem_name)
        reader = ProblemReader(problem_name, problem, Figures(pool), [])
        for name in pool.step_names(problem_name):
            step, imported = pool.step(problem_name, name), None
            with suppress(Unusable):
                task = reader.task(step)
                imported = task.prompt, task.key
            if step.problem_type == "TextBox":
                prompt = "\n\n".join(filter(None, (problem.title, problem.body, step.step_title, step.step_body)))
                yield TypedStep(name, problem.course_name, prompt, "".join(step.step_answer[:1]), imported)


def outcomes(step: TypedStep, route: Route) -> Iterator[Outcome]:
    question = step.question(route)
    for trial, answer in _answers(step):
        if answer is not None:
            yield Outcome(trial, answer, mark(question[1], answer, question[0]).verdict if question else "unusable key")


def _answers(step: TypedStep) -> Iterator[tuple[Trial, str | None]]:
    key = plain_text(step.written_key, roots_as_powers="radical" not in step.written_prompt.lower())
    retyped, random = reordered(key), Random(step.name)
    yield "retyped", retyped
    yield "sign changed", with_a_sign_changed(retyped, random)
    yield "digit changed", with_a_digit_changed(retyped, random)
    for formula in dict.fromkeys(map(plain_text, re.findall(r"\$\$(.+?)\$\$", step.written_prompt))):
        spellings = dict.fromkeys((formula, reordered(formula)))
        if _bare(plain_text(step.written_key)) not in map(_bare, spellings):
            yield from (("prompt typed back", spelling) for spelling in spellings)


def _bare(text: str) -> str:
    """`text` without what makes no other answer of it: spaces, a currency sign, a name, a percent, idle brackets."""
    text = re.sub(r"(?<=[a-z])\(([a-z]\^\d+)\)(?!\^)", r"\1", text)
    text = re.sub(r"^[a-zA-Z]+(?:\([^()]*\))?=", "", re.sub(r"[ $]", "", text))
    return str(Decimal(text[:-1]) / 100) if re.fullmatch(r"\d+(?:\.\d+)?%", text) else text
