"""Failures that pass, and that every channel reports in the same way."""


class TryAgain(Exception):
    """The turn was not taken, or not yet. Sending the same message again is always safe."""

    def __init__(self, message: str, after_seconds: int) -> None:
        super().__init__(message)
        self.after_seconds = after_seconds
