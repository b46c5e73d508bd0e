"""What is wrong with a course, and where."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True, order=True)
class Fault:
    file: str
    line: int
    message: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.message}"


class CourseError(Exception):
    def __init__(self, faults: Sequence[Fault]) -> None:
        super().__init__("\n".join(map(str, faults)))
        self.faults = tuple(faults)


class FileFault(Exception):
    """Raised by a reader, which knows the line but not the file."""

    def __init__(self, line: int, message: str) -> None:
        super().__init__(message)
        self.line = line
