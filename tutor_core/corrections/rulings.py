"""The corrections in force on a course's questions, and the keys that they make."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from tutor_core.course.lineage import Ids
from tutor_core.grading import Alternative, Key, mark
from tutor_core.questions import Problem
from tutor_core.values import Value


class Acceptance(Value):
    answers: tuple[str, ...]
    """One typed answer, or the texts of options."""
    replaces: bool = False
    gap: int | None = None
    written: tuple[str, ...]
    """The right answers that it amends. Once the course gives others, the course is believed."""

    def holds_for(self, written: Key) -> bool:
        part = part_of(written, self.gap)
        if part is None or right_answers(part) != self.written:
            return False
        return not part.options or set(self.answers) <= {option.text for option in part.options}

    def applied_to(self, key: Key, prompt: str) -> Key:
        if self.gap is not None:
            gap = self.but(gap=None).applied_to(key.gaps[self.gap], prompt)
            return key.but(gaps=(*key.gaps[: self.gap], gap, *key.gaps[self.gap + 1 :]))
        if self.replaces:
            key = key.but(if_right="", if_wrong="")
        return self._with_options(key) if key.options else self._with_answer(key, prompt)

    def _with_options(self, key: Key) -> Key:
        options = []
        for option in key.options:
            is_right = option.text in self.answers or (option.correct and not self.replaces)
            options.append(
                option if is_right == option.correct else option.but(correct=is_right, feedback="", credit=0)
            )
        return key.but(options=tuple(options))

    def _with_answer(self, key: Key, prompt: str) -> Key:
        alone = key.but(accepted=self.answers, alternatives=(), mistakes=())
        if key.type == "explain":
            mistakes = tuple(each for each in key.mistakes if each.answer not in self.answers)
            return key.but(accepted=(*(() if self.replaces else key.accepted), *self.answers), mistakes=mistakes)

        def is_another(answer: str) -> bool:
            return mark(alone, answer, prompt).verdict != "correct"

        mistakes = tuple(each for each in key.mistakes if is_another(each.answer))
        if self.replaces:
            return alone.but(mistakes=mistakes)
        others = (each for each in key.alternatives if each.credit == 1 or is_another(each.answer))
        return key.but(alternatives=(*others, Alternative(answer=self.answers[0])), mistakes=mistakes)


def part_of(key: Key, gap: int | None) -> Key | None:
    if gap is None:
        return None if key.has_parts else key
    return key.gaps[gap] if 0 <= gap < len(key.gaps) else None


def right_answers(key: Key) -> tuple[str, ...]:
    options = (option.text for option in key.options if option.correct)
    return tuple(sorted([*options, *key.accepted, *(each.answer for each in key.alternatives if each.credit == 1)]))


@dataclass(frozen=True)
class Rulings:
    """By today's question ids. Acceptances are under their corrections' ids, oldest first."""

    ids: Ids = field(default_factory=Ids)
    retired: frozenset[str] = frozenset()
    accepted: Mapping[str, Mapping[int, Acceptance]] = field(default_factory=dict)

    def is_retired(self, question: str) -> bool:
        return self.ids.now(question) in self.retired

    def on(self, problem: Problem) -> dict[int, Acceptance]:
        accepted = self.accepted.get(self.ids.now(problem.question), {})
        return {number: each for number, each in accepted.items() if each.holds_for(problem.written_key)}

    def amended(self, problem: Problem, further: Sequence[Acceptance] = ()) -> Problem:
        acceptances = [*self.on(problem).values(), *further]
        if not acceptances and problem.as_written is None:
            return problem
        key = problem.written_key
        for acceptance in acceptances:
            key = acceptance.applied_to(key, problem.prompt)
        # The solution to a wrong key argues for the wrong answer.
        solution = "" if any(each.replaces for each in acceptances) else problem.solution
        return problem.but(key=key, as_written=problem.written_key if acceptances else None, solution=solution)


NO_RULINGS = Rulings()
