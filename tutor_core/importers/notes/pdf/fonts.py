"""What a PDF's fonts look like, from their names, their flags and the widths of their letters."""

import re
from dataclasses import dataclass, field
from functools import cached_property

from tutor_core.importers.notes.typefaces import is_monospace

_BOLD = re.compile(r"bold|black|heavy|demi|-medi(?!um)|[-,]bd|^(?:cm|sf|ec)(?:ss)?(?:bx|b\d|sx|bi)", re.IGNORECASE)
_ITALIC = re.compile(r"ital|obli|slant|[-,](?:bold)?it$|^(?:cm|sf|ec)(?:bx)?(?:ti|sl|ssi|si|bi)\d", re.IGNORECASE)
_MATHS = re.compile(r"math|symbol|^cm(?:mi|sy|ex|bsy)|^ms[ab]m|^r?[tp]x(?:mi|sy|ex)|mt-?extra|^stix", re.IGNORECASE)
_TALL_SIGNS = re.compile(r"^(?:cm|tx|px)ex|mathextension", re.IGNORECASE)
_ITALIC_FLAG, _BOLD_FLAG = 1 << 6, 1 << 18
_NARROW, _WIDE = "iljtfr.,:;()[]'", "abcdeghkmnopquwABCDEGHMNOPRSTUW=_"


@dataclass(eq=False)
class Font:
    """One for each font of a file. Ask about it only once every page is read, when its widths are known."""

    name: str
    flags: int = 0
    # Other means than the font make it bold or italic: an outline round its letters, or a slant.
    is_thickened: bool = False
    is_slanted: bool = False
    # In ems, of the letters seen so far.
    widths: dict[str, float] = field(default_factory=dict)
    # The text is typed in it throughout, so it does not mark code.
    is_for_prose: bool = False

    @cached_property
    def is_bold(self) -> bool:
        return self.is_thickened or bool(self.flags & _BOLD_FLAG or _BOLD.search(self.name))

    @cached_property
    def is_italic(self) -> bool:
        return not self.is_maths and (self.is_slanted or bool(self.flags & _ITALIC_FLAG or _ITALIC.search(self.name)))

    @cached_property
    def is_maths(self) -> bool:
        return bool(_MATHS.search(self.name))

    @cached_property
    def has_tall_signs(self) -> bool:
        """TeX's font of large brackets and operators, whose codes are not those of what it shows."""
        return bool(_TALL_SIGNS.search(self.name))

    @property
    def is_monospace(self) -> bool:
        return self._has_even_widths and not self.is_for_prose

    @cached_property
    def _has_even_widths(self) -> bool:
        # Chinese and Japanese fonts give every Latin letter half an em, in prose too.
        if any(letter >= "\u2e80" and letter.isalpha() for letter in self.widths):
            return False
        narrow, wide = ([self.widths[each] for each in letters if each in self.widths] for letters in (_NARROW, _WIDE))
        is_even = len(narrow) > 1 and len(wide) > 1 and min(narrow + wide) > 0.9 * max(narrow + wide) > 0
        return is_even or is_monospace(self.name)
