"""The parameters that a course is taught with."""

from tutor_core.values import Value


class Fit(Value):
    version: str = "defaults-1"


DEFAULTS = Fit()
