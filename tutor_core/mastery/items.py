"""A question as the student model sees it."""

from typing import NamedTuple

from tutor_core.grading import guess_chance
from tutor_core.mastery.rates import Kind
from tutor_core.questions import FormulaError, Problem, Question, draw


class Item(NamedTuple):
    question: str
    topics: tuple[str, ...]
    """All that it needs, its own first."""
    kind: Kind


def problem_item(problem: Problem, is_lead: bool = False) -> Item:
    kind = Kind(guess_chance(problem.key), is_lead or problem.depth != "basic", problem.key.type == "explain")
    return Item(problem.question, problem.topics, kind)


def question_item(question: Question) -> Item:
    """A template is judged by one draw."""
    is_lead = question.role == "lead"
    try:
        return problem_item(draw(question, 0), is_lead)
    except FormulaError:
        luck = 1 / len(question.options) if question.options else 0.0
        kind = Kind(luck, is_lead or question.depth != "basic", question.type == "explain")
        return Item(question.id, (question.topic, *question.also_tests), kind)
