"""Which format a student's words ask for."""

import re

from tutor_core.vocabulary import Format

_FORMAT_WORDS: dict[Format, str] = {
    "video": r"vid|watch|clip|animat|movie|film",
    "picture": r"pic(?!k)|imag|diagram|graph|visual|draw|chart|figure|illustrat|plot|photo(?:s|graphs?)?\b|sketch",
    "text": r"text|read(?!y)|words|writ",
}
_ANY = rf"(?:{'|'.join(_FORMAT_WORDS.values())})\w*"
_REFUSAL = r"no|not|don'?t|hate|stop|less|instead of|than|without|can'?t|enough|too much"
# A refusal covers a whole list, as in "no pictures, clips or videos".
_REFUSED = re.compile(rf"\b({_REFUSAL})\b( \w+){{0,3}}? {_ANY}((, {_ANY}){{0,3}},? (n?or|and) (any |the )?{_ANY})?")


def format_named_in(text: str) -> Format | None:
    """The format asked for. Turning one down, as in "no more videos", asks for its opposite."""
    text = text.casefold().replace("’", "'")
    for words, is_request in ((_REFUSED.sub(" ", text), True), (text, False)):
        for name, pattern in _FORMAT_WORDS.items():
            if re.search(rf"\b({pattern})", words):
                return name if is_request else "picture" if name == "text" else "text"
    return None
