"""Putting plain text into Markdown so that it stays text."""

import re

_ACTIVE = re.compile(r"([\\`*_\[\]<>$|~&#!])")


def escape(text: str) -> str:
    """`text` on one line, with every character that Markdown or maths would act on escaped."""
    return _ACTIVE.sub(r"\\\1", " ".join(text.split()))
