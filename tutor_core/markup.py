"""Putting plain text into Markdown so that it stays text."""

import re

_ACTIVE = re.compile(r"([\\`*_\[\]<>$|~&#!])")
_ADDRESS = re.compile(r"(https?://[^\s<>]*[\w/=])")
_STARTS_A_BLOCK = re.compile(r"^(?:\d+(?=[.)])|(?=[-+=]))")


def escape(text: str) -> str:
    """`text` on one line, with every character that Markdown or maths would act on escaped."""
    return _ACTIVE.sub(r"\\\1", " ".join(text.split()))


def escape_lines(text: str) -> str:
    """Keeps its lines and paragraphs, and makes links of web addresses."""
    return re.sub(r"(?<=.)\n(?=.)", "  \n", "\n".join(map(_escaped_line, text.strip().splitlines())))


def _escaped_line(line: str) -> str:
    pieces = _ADDRESS.split(" ".join(line.split()))
    written = "".join(f"<{piece}>" if index % 2 else _ACTIVE.sub(r"\\\1", piece) for index, piece in enumerate(pieces))
    return _STARTS_A_BLOCK.sub(r"\g<0>\\", written)
