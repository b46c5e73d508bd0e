"""Turns a sentence's likeness to the references into a verdict."""

from tutor_core.grading.explanations.conflicts import denies, reverses, swaps_roles
from tutor_core.grading.explanations.sentences import read_sentence
from tutor_core.grading.explanations.vectors import vector_of
from tutor_core.grading.key import Key, Marking


def judge(key: Key, answer: str, prompt: str) -> Marking:
    likeness, nearest = max((float(vector_of(answer) @ vector_of(text)), text) for text in key.accepted)
    given, reference = read_sentence(answer), read_sentence(nearest)
    if likeness >= 0.85 and not any(conflict(given, reference) for conflict in (denies, reverses, swaps_roles)):
        return Marking(verdict="correct")
    return Marking(verdict="incorrect" if likeness < 0.4 else "unsure")
