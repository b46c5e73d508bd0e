"""Works out the PHP formulas of calculated questions, with the bounded grammar of a course's templates."""

import ast
import math
import re
from collections.abc import Callable, Mapping
from decimal import Decimal
from typing import Any

from tutor_core.importers.sources import Unreadable
from tutor_core.questions.formulas import FormulaError, Formulas
from tutor_core.questions.functions import PURE

VARIABLE = re.compile(r"\{([^{}<>=\"']{1,100})\}")

_AS_IN_PYTHON = "acos acosh asin asinh atan atan2 atanh ceil cos cosh exp expm1 floor fmod log log10 log1p log2 pow"
_FUNCTIONS: dict[str, Callable[..., Any]] = {
    **{name: getattr(math, name) for name in f"{_AS_IN_PYTHON} sin sinh sqrt tan tanh".split()},
    **{name: PURE[name] for name in ("abs", "min", "max")},
    "round": lambda value, places=0: PURE["round"](value, int(places)),
    "pi": lambda: math.pi,
    "deg2rad": math.radians,
    "rad2deg": math.degrees,
    "decbin": lambda value: int(f"{int(value):b}"),
    "decoct": lambda value: int(f"{int(value):o}"),
    "bindec": lambda value: int(str(int(value)), 2),
    "octdec": lambda value: int(str(int(value)), 8),
}


def value_of(formula: str, values: Mapping[str, Decimal]) -> Decimal:
    def substituted(variable: re.Match[str]) -> str:
        if variable[1] not in values:
            raise Unreadable(f"the export lists no values for {variable[0]}")
        return f"({float(values[variable[1]])!r})"

    formulas = Formulas({}, _FUNCTIONS)
    formulas.operators[ast.Mod] = lambda dividend, divisor: math.fmod(int(dividend), int(divisor))
    try:
        result = formulas.value(VARIABLE.sub(substituted, formula).lower())
        # Twelve digits leave out floating-point dust.
        return Decimal(f"{result:.12g}")
    except (FormulaError, ArithmeticError, TypeError, ValueError) as error:
        cause = str(error).rpartition("': ")[2]
        raise Unreadable(f"its formula {formula[:80]} cannot be worked out: {cause}") from error
