"""The kinds of item, most urgent first."""

from typing import Literal, get_args

Kind = Literal["care", "human", "report", "no_answer", "stuck", "unsure", "racing"]
KINDS: tuple[Kind, ...] = get_args(Kind)
Outcome = Literal["answered", "done", "mastered", "corrected"]

STUCK_AFTER_ATTEMPTS = 10
RACING_AFTER_HINTS = 6
HASTY_SECONDS = 4
