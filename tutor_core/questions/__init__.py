"""Questions as an instructor writes them, and the problems that are drawn from them."""

from tutor_core.questions.drawing import draw
from tutor_core.questions.formulas import FormulaError
from tutor_core.questions.problem import Hint, Problem
from tutor_core.questions.question import Question

__all__ = ["FormulaError", "Hint", "Problem", "Question", "draw"]
