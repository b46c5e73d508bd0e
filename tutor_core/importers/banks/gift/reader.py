"""Telling a GIFT file from notes, and reading it."""

import re

from tutor_core.importers.banks.categories import category_path
from tutor_core.importers.banks.gathering import Gathering
from tutor_core.importers.banks.gift.entries import Entry, entries, is_sure
from tutor_core.importers.banks.gift.masking import unescaped
from tutor_core.importers.banks.gift.questions import description, question
from tutor_core.importers.banks.introductions import Introductions
from tutor_core.importers.contents import BankQuestion, Contents
from tutor_core.importers.pictures import Pictures
from tutor_core.importers.sources import SourceFile, Unreadable

_SUFFIXES_OF_ANY_TEXT = ("", ".txt", ".text", ".md")
_CODE = re.compile(r"^(```|~~~).*?(?:^\1|\Z)|`[^`\n]+`", re.MULTILINE | re.DOTALL)
# Pandoc's {#anchor} and {=html}, and a template's {#if}.
_NO_ANSWERS = re.compile(r"\{(?:#\s*[^\s\d=~%.+-]|=(?:html|latex|tex|openxml)\})")
_ENDS_AS_A_QUESTION = re.compile(r"\?(?:</\w+>|\s){0,10}\Z")


def recognises(source: SourceFile) -> bool:
    if source.suffix == ".gift" or source.path.name.lower().endswith(".gift.txt"):
        return True
    if source.suffix not in _SUFFIXES_OF_ANY_TEXT:
        return False
    found = entries(_CODE.sub("", source.head) if source.suffix == ".md" else source.head)
    asked = sum(map(_is_surely_a_question, found))
    prose = sum(not (entry.blocks or entry.title or entry.fault) and entry.category is None for entry in found)
    # A title or a reading passage may stand above the questions, but notes are mostly prose.
    is_marked = any(entry.category is not None or (entry.title and entry.blocks) for entry in found)
    return (is_marked and asked * 10 >= prose) or (asked > 0 and prose <= 2 * asked)


def read(source: SourceFile, pictures: Pictures) -> Contents:
    found = entries(source.text())
    if not found:
        raise Unreadable("it holds no questions")
    gathering = Gathering(source, pictures)
    introductions = Introductions(gathering.left_out, gathering.changed)
    category: tuple[str, ...] = ()
    for entry in found:
        place = f"line {entry.line}"
        if entry.category is not None:
            category = category_path(unescaped(entry.category))
            continue
        with gathering.at(place):
            if not entry.blocks and not entry.fault and not _lacks_answers(entry):
                introductions.describe(description(entry, gathering), place, entry.title, category)
                continue
            introductions.meet(entry.title, category)
            if not entry.blocks or entry.fault:
                raise Unreadable(entry.fault or "it has no answers between { and }")
            read = BankQuestion(question(entry, gathering), place, category)
            gathering.questions.append(introductions.introduced(read))
    introductions.close()
    return gathering.contents()


def _is_surely_a_question(entry: Entry) -> bool:
    mask = entry.text.mask
    return any(is_sure(mask, start) and not _NO_ANSWERS.match(mask, start) for start, _ in entry.blocks)


def _lacks_answers(entry: Entry) -> bool:
    """A lone question, or one with lettered options, introduces nothing."""
    text = entry.text.raw
    is_lone = len(text) < 200 and not re.search(r"[.!] ", text) and _ENDS_AS_A_QUESTION.search(text)
    return bool(is_lone or re.search(r"^ANSWER: ", text, re.MULTILINE))
