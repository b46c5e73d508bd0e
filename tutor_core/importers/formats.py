"""The formats that are read a file at a time, and how they are told apart."""

from collections.abc import Callable
from dataclasses import dataclass

from tutor_core.importers.contents import Contents
from tutor_core.importers.pictures import Pictures
from tutor_core.importers.sources import SourceFile


@dataclass(frozen=True)
class Format:
    name: str
    # Quick, and by content wherever people's suffixes cannot be trusted.
    recognises: Callable[[SourceFile], bool]
    # Raises `Unreadable` only if nothing in the file can be used.
    read: Callable[[SourceFile, Pictures], Contents]


# The first that recognises a file reads it, so those with a sure mark come first, and plain text comes last.
FORMATS: tuple[Format, ...] = ()
