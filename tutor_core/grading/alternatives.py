"""Typed answers that have their own share of the marks, feedback or tolerance."""

from dataclasses import dataclass

from tutor_core.grading.key import Alternative, AnswerFit, Key, Marking
from tutor_core.grading.marker import Marker, Task, Unreadable, credited


def with_an_answer(key: Key) -> Key:
    """A key whose right answers are all alternatives shows the first of them."""
    right = next((each for each in key.alternatives if each.credit >= 1), None)
    if key.accepted or right is None:
        return key
    others = tuple(each.but(tolerance=_alone(key, each).tolerance) for each in key.alternatives)
    return key.but(accepted=(right.answer,), tolerance=_alone(key, right).tolerance, alternatives=others)


@dataclass(frozen=True)
class WithAlternatives:
    marker: Marker

    def mark(self, key: Key, answer: str, task: Task) -> Marking:
        key = with_an_answer(key)
        marking = self.marker.mark(key, answer, task)
        # Words go to whichever listed answer is spelt most like them, so their marker weighs all at once.
        if key.type == "text":
            return marking
        for each in sorted(key.alternatives, key=lambda each: -each.credit):
            if each.credit < 1 and marking.verdict == "correct" and not self._names(key, each, answer, task):
                continue
            if self._is_right(_alone(key, each), answer, task):
                return credited(each.credit, each.feedback, marking.read_as)
        return marking

    def fit(self, key: Key, text: str) -> AnswerFit:
        return self.marker.fit(with_an_answer(key), text)

    def key_text(self, key: Key) -> str:
        return self.marker.key_text(with_an_answer(key))

    def typed_key(self, key: Key) -> str:
        return self.marker.typed_key(with_an_answer(key))

    def guess_chance(self, key: Key) -> float:
        return self.marker.guess_chance(key)

    def faults(self, key: Key, task: Task) -> list[str]:
        faults = self.marker.faults(with_an_answer(key), task)
        for each in key.alternatives:
            if not 0 <= each.credit <= 1:
                faults.append(f'The credit for "{each.answer}" must be from 0 to 100%.')
            elif key.type != "text" or each.credit == 1:
                faults += self.marker.faults(_alone(key, each), task)
        return list(dict.fromkeys(faults))

    def _names(self, key: Key, alternative: Alternative, answer: str, task: Task) -> bool:
        """Whether `answer` is exactly this lesser answer, and passes for the key only because rounding is forgiven."""
        is_exact = self._is_right(_alone(key, alternative).but(tolerance=0.0), answer, task)
        return is_exact and not self._is_right(key.but(tolerance=key.tolerance or 0.0), answer, task)

    def _is_right(self, key: Key, answer: str, task: Task) -> bool:
        try:
            return self.marker.mark(key, answer, task).verdict == "correct"
        except Unreadable:
            return False


def _alone(key: Key, alternative: Alternative) -> Key:
    tolerance = key.tolerance if alternative.tolerance is None else alternative.tolerance
    return key.but(accepted=(alternative.answer,), tolerance=tolerance, alternatives=(), mistakes=())
