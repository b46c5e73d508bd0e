"""Failures that pass, and that every channel reports in the same way."""


class TryAgain(Exception):
    """The turn was not taken, or not yet. Sending the same message again is always safe."""

    cause = "unanswered"
    """One of a few words, under which it is counted."""

    def __init__(self, message: str, after_seconds: int) -> None:
        super().__init__(message)
        self.after_seconds = after_seconds


class TooFast(TryAgain):
    """This one sender is past a limit."""

    cause = "too_fast"


class Busy(TryAgain):
    """Everyone together is past what the server can do."""

    cause = "busy"

    def __init__(self) -> None:
        super().__init__("The tutor is very busy just now. Try again in a moment.", after_seconds=2)
