"""pgmpy without torch. Wherever torch is installed, pgmpy would load it for a backend that is never used here."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any
from unittest.mock import patch

from skbase.utils import dependencies

__all__ = ["DiscreteBayesianNetwork", "TabularCPD"]


class _OnFirstUse:
    def __init__(self, load: Callable[..., Any], *arguments: object, **options: object) -> None:
        self._loaded = cache(partial(load, *arguments, **options))

    def __getattr__(self, name: str) -> Any:
        return getattr(self._loaded(), name)


with patch.object(dependencies, "_safe_import", partial(_OnFirstUse, dependencies._safe_import)):
    from pgmpy.factors.discrete import TabularCPD
    from pgmpy.models import DiscreteBayesianNetwork
