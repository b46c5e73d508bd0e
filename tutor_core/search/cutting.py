"""Cuts Markdown into pieces that each hold one thought: a paragraph, a rule with its formula, a procedure."""

import re
import textwrap
from collections.abc import Iterator

from tutor_core.search.page_talk import ANNOUNCES, CAPTION, INLINE_CAPTION, POINTER
from tutor_core.search.prose import FENCES, LIST_MARKER, blocks, list_items, masked, sentences, size

_SHORT_WORDS, _USUAL_WORDS, _RULE_WORDS, _MOST_WORDS = 22, 60, 75, 120
HEADING = re.compile(r"#{1,6} .*|\*\*(?:(?!\*\*).)+\*\*(?: \$[^$]+\$)?")
GLOSSARY_ENTRY = re.compile(r"\*\*[^*]+\*\*(?: \(or \*\*[^()]+\*\*\))?: ")
LEANS_BACK = re.compile(
    r"[a-z]{2,}\b|\(|\W*(?:It|Its|He|She|They|Their|This(?! chapter| section)|That|These|Those|Such|So|Then|Thus"
    r"|Therefore|Hence|But|However|Otherwise|Likewise|Also|Here(?! is| are|.s)|Or|And|If not|In other words)\b"
)
_BLANK = r"\_\_"
_SUBHEADING = re.compile(r"^#{3,6} (.*)\n", re.MULTILINE)


def subsections(markdown: str) -> Iterator[tuple[str, str]]:
    """Each subheading, with the text from it to the next. What comes before the first has none."""
    subheading, start = "", 0
    for found in _SUBHEADING.finditer(masked(markdown)):
        yield subheading, markdown[start : found.start()]
        subheading, start = markdown[found.start(1) : found.end(1)], found.start()
    yield subheading, markdown[start:]


def pieces(markdown: str) -> list[str]:
    return [text for piece in _cut(markdown) if (text := _trimmed(piece))]


def _cut(markdown: str) -> Iterator[str]:
    held = ""
    for block in filter(None, map(_without_page_talk, blocks(markdown))):
        if block.startswith(FENCES):
            if held.endswith(FENCES) and size(held) > 2 * _MOST_WORDS:
                yield held
                held = ""
            held = f"{held}\n\n{block}".strip()
            continue
        if LIST_MARKER.match(block):
            introduction = held if introduces(held) or (block[0].isdigit() and size(held) < _SHORT_WORDS) else ""
            first, *rest = _cut_list(introduction, block)
            held = "" if introduction else held
        else:
            first, *rest = _cut_table(block) if block.startswith("|") else _cut_paragraph(block)
        start = [f"{held}\n\n{first}"] if held and _belong_together(held, first) else [held, first]
        *done, held = *start, *rest
        yield from filter(None, done)
    if held:
        yield held


def introduces(text: str) -> bool:
    last = text.rpartition("\n")[2]
    return bool(HEADING.fullmatch(last) or re.search(r"(?:[:,?]\**|\b(?:is|are|if|when|by|as|then))$", last))


def _without_page_talk(block: str) -> str:
    if any(fence in block for fence in FENCES):
        return block
    if re.fullmatch(r"\(?\w?[.)]?", block) or CAPTION.match(block):
        return ""
    block = POINTER.sub("", block)
    if block.startswith("|"):
        return block
    block = INLINE_CAPTION.sub("", block)
    if _BLANK in block and block.startswith("$$"):
        return ""
    lines = [line for line in block.split("\n") if line.strip() != "-" and _BLANK not in line]
    return re.sub(r"\n\s*\n", "\n\n", "\n".join(lines)).strip()


def _trimmed(piece: str) -> str:
    """Without first and last sentences that talk of the book, or lead up to something that is not there."""
    paragraphs = list(blocks(piece))
    while paragraphs and _is_prose(paragraphs[-1]):
        *said, last = sentences(paragraphs[-1])
        if not (_is_page_talk(last) or last.endswith(":")):
            break
        paragraphs[-1:] = [" ".join(said)] if said else []
    while paragraphs and _is_prose(paragraphs[0]):
        first, *said = sentences(paragraphs[0])
        following = [*said, *paragraphs[1:]][:1]
        if not (following and _is_page_talk(first) and _is_prose(following[0])) or LEANS_BACK.match(following[0]):
            break
        paragraphs[:1] = [" ".join(said)] if said else []
    return "\n\n".join(paragraphs)


def _is_prose(block: str) -> bool:
    return not (block.startswith(("$$", "|", *FENCES)) or LIST_MARKER.match(block))


def _is_page_talk(sentence: str) -> bool:
    return bool(ANNOUNCES.search(sentence)) and "**" not in sentence and "$" not in sentence


def _belong_together(before: str, after: str) -> bool:
    words = size(before) + size(after)
    if HEADING.fullmatch(after.partition("\n")[0]) or words > _MOST_WORDS:
        return False
    if after.startswith(("$", "|")) or introduces(before):
        return True
    if after.endswith(":") and before.startswith("**") and size(before) < _USUAL_WORDS / 2:
        return not GLOSSARY_ENTRY.match(before)
    if GLOSSARY_ENTRY.match(before) or after.startswith("**") or introduces(after):
        return False
    # What follows a title in bold is a boxed rule or definition, though nothing marks where the box ends.
    is_rule = before.startswith("**") and size(before) < _USUAL_WORDS / 2 and words <= _RULE_WORDS
    is_scrap = min(size(before), size(after)) < _SHORT_WORDS and not LEANS_BACK.match(before)
    return is_rule or ((is_scrap or bool(LEANS_BACK.match(after))) and words <= _USUAL_WORDS)


def _cut_paragraph(paragraph: str) -> list[str]:
    if size(paragraph) <= (_MOST_WORDS if GLOSSARY_ENTRY.match(paragraph) else _RULE_WORDS):
        return [paragraph]
    thoughts: list[str] = []
    for sentence in sentences(paragraph):
        leans = thoughts and (LEANS_BACK.match(sentence) or thoughts[-1].endswith("?"))
        if leans and size(thoughts[-1]) + size(sentence) <= _MOST_WORDS:
            thoughts[-1] += f" {sentence}"
        else:
            thoughts.append(sentence)
    return _packed(thoughts, " ")


def _cut_list(introduction: str, block: str) -> list[str]:
    """A list that is introduced or numbered stays whole. A long one gives its outline, and then each item."""
    items = list_items(block)
    is_one_thought = bool(introduction) or block[0].isdigit()
    if is_one_thought and size(introduction) + size(block) <= _MOST_WORDS:
        return [f"{introduction}\n\n{block}".strip()]
    if not is_one_thought and all(size(item) < _SHORT_WORDS / 2 and "**" not in item for item in items):
        return _packed(items, "\n")
    bodies = [_without_marker(item) for item in items]
    singly = [text for body in bodies for text in ([body] if size(body) <= _MOST_WORDS else _cut(body))]
    if not is_one_thought:
        return singly or [""]
    outline = "\n".join(sentences(item)[0] for item in items)
    return [f"{introduction}\n\n{outline}".strip() if size(outline) <= _MOST_WORDS else introduction, *singly]


def _without_marker(item: str) -> str:
    first, _, rest = item.partition("\n")
    return f"{LIST_MARKER.sub('', first, count=1)}\n{textwrap.dedent(rest)}".strip()


def _cut_table(table: str) -> list[str]:
    lines = table.splitlines()
    if size(table) <= _MOST_WORDS or len(lines) < 3:
        return [table]
    return ["\n".join([*lines[:2], rows]) for rows in _packed(lines[2:], "\n")]


def _packed(parts: list[str], separator: str) -> list[str]:
    packs = parts[:1]
    for part in parts[1:]:
        if size(packs[-1]) + size(part) <= _USUAL_WORDS:
            packs[-1] += separator + part
        else:
            packs.append(part)
    return packs
