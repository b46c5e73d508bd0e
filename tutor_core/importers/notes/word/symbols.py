"""Characters of the Symbol and Wingdings fonts, which Word stores by their place in the font."""

import string

_FONTS = {
    "symbol": {
        **dict(zip(string.ascii_lowercase, "αβχδεφγηιϕκλμνοπθρστυϖωξψζ", strict=True)),
        **dict(zip(string.ascii_uppercase, "ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ", strict=True)),
        **dict(zip('"$@\\^-', "∀∃≅∴⊥−", strict=True)),
        **dict(zip(map(chr, range(0xA2, 0xBD)), "′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…", strict=True)),
        **dict(zip(map(chr, range(0xC4, 0xE0)), "⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓", strict=True)),
        **{"\xe5": "∑", "\xf2": "∫"},
    },
    "wingdings": dict(zip("\xdf\xe0\xe1\xe2\xe7\xe8\xf0\xf3\xfb\xfc\xfe\xa8JL", "←→↑↓←→⇨⇔✗✓☑☐☺☹", strict=True)),
}
# Word adds this to a character's place.
_OFFSET = 0xF000


def in_unicode(text: str, font: str) -> str:
    if (characters := _FONTS.get(font.lower())) is None:
        return text
    places = (chr(ord(letter) - _OFFSET) if 0 <= ord(letter) - _OFFSET < 0x100 else letter for letter in text)
    return "".join(
        characters.get(place, place if font.lower() == "symbol" or place == " " else "•") for place in places
    )
