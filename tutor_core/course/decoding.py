"""Bytes as text, in the encodings that editors and spreadsheets save."""

import re
import unicodedata

import chardet

_WESTERN = "Windows-1252"
_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
_LATIN = ("cp1250", "cp1252", "cp1254", "cp1257")
_OTHER_SCRIPTS = ("cp1251", "cp1253", "cp1255", "cp1256", "cp874", "cp932", "cp949", "gb18030", "big5hkscs")
_ASCII = bytes(range(0x80))
_LONE_ACCENT = re.compile(rb"(?<![\x80-\xff])[\xa0-\xff](?![\x80-\xff])")
# Evidence is a code page's lead in confidence over Windows-1252, times the number of letters on which they differ.
SOME_EVIDENCE, STRONG_EVIDENCE = 0.025, 0.2


def encoding_of(content: bytes, evidence: float = SOME_EVIDENCE) -> str | None:
    """None if it is not text. A few accents fit many code pages, and are then taken for Western European."""
    if b"\0" not in content and _decodes(content, "utf-8"):
        return "utf-8"
    # Accents stand alone among ASCII letters, whereas another script fills whole words.
    has_whole_words = 2 * len(_LONE_ACCENT.findall(content)) < len(content.translate(None, _ASCII))
    candidates = (*_UNICODE, *_LATIN, *(_OTHER_SCRIPTS if has_whole_words else ()))
    ranking = chardet.detect_all(content, ignore_threshold=True, max_bytes=len(content), include_encodings=candidates)
    best = ranking[0]["encoding"]
    if best is None or best.lower().startswith("utf") or not _decodes(content, _WESTERN):
        return best
    western = next((each["confidence"] for each in ranking if each["encoding"] == _WESTERN), 0)
    letters = sum(map(str.isalpha, set(content.decode(best, "replace")) - set(content.decode(_WESTERN))))
    return best if (ranking[0]["confidence"] - western) * letters >= evidence else _WESTERN


def decoded(content: bytes, encoding: str) -> str:
    """With LF line ends, accents joined to their letters, and no byte-order mark."""
    text = content.decode(encoding, "replace").removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", text)


def _decodes(content: bytes, encoding: str) -> bool:
    try:
        content.decode(encoding)
    except UnicodeDecodeError:
        return False
    return True
