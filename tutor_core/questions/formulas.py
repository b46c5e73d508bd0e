"""Evaluates a template's formulas over a bounded subset of Python's grammar, without `eval`."""

import ast
import math
import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

import simpleeval

from tutor_core.questions.functions import MAX_ITEMS, show

MAX_FORMULA_LENGTH = 1000
_MAX_STEPS = 100_000
_MAX_TEXT_LENGTH = 20_000
_MAX_INTEGER_BITS = 10_000
_PLACEHOLDER = re.compile(r"<<(?!<)(.{1,1000}?)>>", re.DOTALL)
_UNSUPPORTED_NODES = (ast.Attribute, ast.JoinedStr, ast.FormattedValue, ast.Set, ast.Dict, ast.DictComp)
_UNSUPPORTED_OPERATORS = (ast.LShift, ast.RShift, ast.BitAnd, ast.BitOr, ast.Invert)


class FormulaError(ValueError):
    def __init__(self, formula: str, cause: str) -> None:
        super().__init__(f"'{formula[:80]}': {cause}")
        self.formula = formula


def _power(base: float, exponent: float) -> float:
    approximate = math.pow(base, exponent)  # overflows at once where an integer power would run for minutes
    exact = isinstance(base, int) and isinstance(exponent, int) and exponent >= 0
    return base**exponent if exact else approximate


def _remainder(dividend: float, divisor: float) -> float:
    if isinstance(dividend, str):
        raise TypeError("'%' takes numbers")
    return dividend % divisor


def _caret(*_: object) -> float:
    raise ValueError("write a power as '**', not '^'")


@lru_cache(maxsize=8192)
def _parse(formula: str) -> ast.expr:
    if len(formula) > MAX_FORMULA_LENGTH:
        raise ValueError(f"a formula has at most {MAX_FORMULA_LENGTH} characters")
    return ast.parse(f"({formula}\n)", mode="eval").body


class Formulas(simpleeval.EvalWithCompoundTypes):  # type: ignore[misc]
    """Formulas over `values`, which the caller may go on adding to."""

    def __init__(self, values: dict[str, Any], functions: Mapping[str, Callable[..., Any]]) -> None:
        super().__init__(names=values, functions={})
        self.functions = dict(functions)
        self.operators.update({ast.Pow: _power, ast.Mod: _remainder, ast.BitXor: _caret})
        for node in _UNSUPPORTED_NODES:
            del self.nodes[node]
        for operator in _UNSUPPORTED_OPERATORS:
            self.operators.pop(operator, None)
        self._steps = 0

    def value(self, formula: str) -> Any:
        self._steps = 0
        try:
            return self.eval(formula, _parse(formula))
        except (simpleeval.NameNotDefined, simpleeval.FunctionNotDefined) as error:
            name = getattr(error, "name", None) or error.func_name
            raise FormulaError(formula, f"'{name}' is not defined here") from error
        except SyntaxError as error:
            raise FormulaError(formula, error.msg) from error
        except (
            simpleeval.InvalidExpression,
            ArithmeticError,
            AttributeError,
            LookupError,
            RecursionError,
            TypeError,
            ValueError,
        ) as error:
            raise FormulaError(formula, str(error)) from error

    def fill(self, text: str, render: Callable[[object], str] = show) -> str:
        return _PLACEHOLDER.sub(lambda found: render(self.value(found[1])), text)

    def _eval(self, node: ast.AST) -> Any:
        result = super()._eval(node)
        self._charge(result)
        return result

    def _charge(self, value: object) -> None:
        self._steps += 1
        if self._steps > _MAX_STEPS:
            raise ValueError("it takes too many steps")
        match value:
            case list() | tuple() if len(value) <= MAX_ITEMS:
                for item in value:
                    self._charge(item)
            case list() | tuple():
                raise ValueError(f"a list has at most {MAX_ITEMS} items")
            case str() if len(value) > _MAX_TEXT_LENGTH:
                raise ValueError("the text is too long")
            case int() if value.bit_length() > _MAX_INTEGER_BITS:
                raise ValueError("the number is too large")
            case float() if not math.isfinite(value):
                raise ValueError("the number is too large")
            case _ if callable(value):
                raise ValueError("a function needs brackets after it, or a variable of that name is missing")
