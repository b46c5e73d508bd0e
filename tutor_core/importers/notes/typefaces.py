"""What the name of a typeface says about the text that is set in it."""

import re

_MONOSPACE = re.compile(
    r"mono(?!type)|courier|consol|menlo|monaco|typewriter|code(?![a-z0-9])|codepro|cascadia|cousine|nimbusmon"
    r"|^(?:cm|sf|ec|tx|t1x)(?:s?l|i)?tt",
    re.IGNORECASE,
)
# Office keeps the characters of symbol fonts in the private use area, at their code plus this.
_PRIVATE = 0xF000
_SYMBOL = dict(
    zip(
        'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ-"$@^¢£¥«¬\xad®¯°±³´µ¶·¸¹º»ÆÇÈÌÍÎÏÐÑÕÖ×ØÙÚÛÞåò',
        "αβχδεφγηιϕκλμνοπθρστυϖωξψζΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ−∀∃≅⊥′≤∞↔←↑→↓°±≥×∝∂•÷≠≡≈∅∩∪⊂⊆∈∉∠∇∏√⋅¬∧∨⇔⇒∑∫",
        strict=True,
    )
)
_WINGDINGS = dict(zip("ßàáâçèéêïðóûü", "←→↑↓←→↑↓⇐⇒⇔✗✓", strict=True))
_IN_SYMBOL_FONT = re.compile("[\uf020-\uf0ff]")


def is_monospace(typeface: str) -> bool:
    return bool(_MONOSPACE.search(typeface))


def with_symbols(text: str, typeface: str) -> str:
    """With the characters of Symbol and Wingdings as the Greek letters, signs and bullets that they show."""

    def shown(found: re.Match[str]) -> str:
        code = chr(ord(found[0]) - _PRIVATE)
        if "symbol" in typeface.lower():
            return _SYMBOL.get(code, code if code.isascii() else "•")
        return " " if code == " " else _WINGDINGS.get(code, "•")

    return _IN_SYMBOL_FONT.sub(shown, text)
