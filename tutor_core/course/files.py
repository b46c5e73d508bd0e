"""Reads a course's files, within its folder and within limits."""

from pathlib import Path

from bs4 import UnicodeDammit

from tutor_core.course.faults import FileFault

MAX_FILE_BYTES = 10_000_000


def read_text(path: Path, most_bytes: int = MAX_FILE_BYTES) -> str:
    if path.stat().st_size > most_bytes:
        raise FileFault(1, f"the file is larger than the limit of {most_bytes // 1_000_000} MB")
    text = UnicodeDammit(path.read_bytes(), user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    if "\0" in text:
        raise FileFault(1, "this is not a text file; save it as UTF-8")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def is_inside(path: Path, folder: Path) -> bool:
    """False also for a link that leads out of the folder."""
    return path.resolve().is_relative_to(folder.resolve())
