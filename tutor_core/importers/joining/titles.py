"""What the names of files, headings and categories say."""

import re
import unicodedata
from pathlib import PurePosixPath

from tutor_core.vocabulary import Depth, MaterialType

_UNITS = "week|wk|lecture|lec|lesson|chapter|ch|unit|module|topic|session|part|section|episode|day"
_NUMBERING = re.compile(
    rf"(?:(?P<unit>{_UNITS})\.?[ _-]*)?(?P<number>\d{{1,3}}(?:\.\d{{1,3}})*)(?:$|[ _.:)–—-]+(?=\D|$))", re.IGNORECASE
)
_SUFFIXES = re.compile(r"(?:\.[a-z][a-z0-9]{0,7}|\.\d[a-z])+$", re.IGNORECASE)
_SAYS_NOTHING = re.compile(r"readme|index|main|notes?|slides?|lecture|lesson|quiz|questions?|export", re.IGNORECASE)
_TYPES: dict[MaterialType, str] = {
    "exercise": r"exercises?|challenges?|practice(?: problems| questions)?|problem \d+|problem set|homework|activity"
    r"|quiz|try it(?: yourself)?|your turn|(?:review|discussion) questions|check your understanding|assignment",
    "example": r"(?:worked |an? |another |more )?examples?|solutions?|answers?|case study|demo(?:nstration)?",
    "puzzle": r"puzzle|riddle|brain ?teaser",
}
_DEPTHS: dict[Depth, str] = {
    "auxiliary": r"background|prerequisites?|preliminaries|refresher|reminder|before you (?:start|begin)",
    "supplementary": r"(?:chapter )?summary|key ?points|(?:key )?takeaways?|recap|in (?:short|plain words|a nutshell)"
    r"|tl;?dr|intuition",
    "sub": r"step by step|in (?:more )?detail|a closer look|deep dive",
}
_FRAME = re.compile(r"(?:learning )?(?:objectives|outcomes|goals)|questions|agenda|outline|contents", re.IGNORECASE)
_REFERENCE = re.compile(
    r"glossary|references?|bibliography|appendix\b.*|index|set ?up|installation|syllabus|faq|discussion"
    r"|further reading|acknowledge?ments",
    re.IGNORECASE,
)


def title_of_file(name: str) -> str:
    """`02-cell_walls.pdf` is "Cell walls". A file called `notes.md` takes its folder's name."""
    path = PurePosixPath(name)
    stem = _SUFFIXES.sub("", path.name) or path.name
    if _SAYS_NOTHING.fullmatch(stem) and path.parent.name:
        return title_of_file(str(path.parent))
    words = re.sub(r"_+|(?<=[^\W\d])-|-(?=[^\W\d])", " ", stem) if " " not in stem else stem.replace("_", " ")
    words = " ".join(re.sub(r"^\d{1,3}[ .)-]+(?=[^\W\d]{2})", "", words).split()) or stem
    words = re.sub(rf"^({_UNITS})(?=\d)", r"\1 ", words, flags=re.IGNORECASE)
    return words[0].upper() + words[1:] if words.partition(" ")[0].isalnum() else words


def without_number(title: str) -> str:
    found = _NUMBERING.match(title)
    return title[found.end() :] if found else title


def is_numbered(title: str) -> bool:
    return bool(_NUMBERING.match(title))


def name_keys(title: str) -> list[str]:
    """What two names for one topic have in common, surest first: "Week 3: Cells" is also "cells" and "week 3"."""
    found = _NUMBERING.match(title)
    unit = f"{found['unit']} {found['number'].lstrip('0')}" if found and found["unit"] else ""
    names = (unicodedata.normalize("NFKC", name).casefold() for name in (title, without_number(title), unit))
    return list(dict.fromkeys(filter(None, (" ".join(re.findall(r"[\w+#]+(?:\.\d+)*", name)) for name in names))))


def _announces(words: str, heading: str) -> bool:
    """As in "Example", "Example 2" or "Example: cells", but not "Solutions of equations"."""
    return bool(re.match(rf"(?:{words})(?:$|\s*[:.(]|\s+[\d–—-])", without_number(heading), re.I))


def type_of(heading: str) -> MaterialType:
    return next((name for name, words in _TYPES.items() if _announces(words, heading)), "theory")


def depth_of(heading: str) -> Depth:
    return next((name for name, words in _DEPTHS.items() if _announces(words, heading)), "basic")


def names_a_subject(heading: str) -> bool:
    """False for headings that any topic may have: "Objectives", "Example", "Summary"."""
    is_plain = type_of(heading) == "theory" and depth_of(heading) != "supplementary"
    return bool(heading) and is_plain and not _FRAME.fullmatch(without_number(heading))


def is_reference(title: str) -> bool:
    """Whether it is there to be looked up, and has no place in the order of teaching."""
    return bool(_REFERENCE.fullmatch(without_number(title)))
