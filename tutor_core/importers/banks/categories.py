"""Moodle's category paths, as GIFT and Moodle XML write them."""

import re

_CONTEXT = re.compile(r"\$\w+\$")
# The category that Moodle makes for a course or quiz, in its commonest languages.
_DEFAULT = re.compile(
    r"(?:Default for|Défaut pour|Par défaut pour|Por defecto en|Standard für|Default per|Padrão para|Standaard voor) ",
    re.IGNORECASE,
)


def category_path(written: str) -> tuple[str, ...]:
    """From the widest to the narrowest, without Moodle's own roots. A slash in a name is written twice."""
    names = [" ".join(name.replace("\0", "/").split()) for name in written.replace("//", "\0").split("/")]
    names = [name for name in names if name]
    for is_root in (_CONTEXT.fullmatch, "top".__eq__, _DEFAULT.match):
        if names and is_root(names[0]):
            del names[0]
    return tuple(names)
