"""A GIFT entry as a question."""

import re

from tutor_core.grading import Key
from tutor_core.importers.banks import keys
from tutor_core.importers.banks.cloze import EMBEDDED_START, embedded_key, gap_marker, gaps_task
from tutor_core.importers.banks.gathering import Gathering
from tutor_core.importers.banks.gift.answers import Answers, Item, answers_in
from tutor_core.importers.banks.gift.entries import Entry
from tutor_core.importers.banks.gift.masking import unescaped
from tutor_core.importers.banks.keys import ANY, Answer
from tutor_core.importers.draft import QuestionDraft
from tutor_core.importers.sources import Unreadable

_MARKUP = re.compile(r"\s*\[(html|markdown|moodle|plain)\]", re.IGNORECASE)
_ID = re.compile(r"\[id:((?:\\\]|[^\]\n]){1,200})\]")
_PLUGIN = re.compile(r"\{\d{0,4}:([A-Za-z_]{2,20}):")
_OWN_BLANK = re.compile(r"_{3}|\.{4}|…{2}")


def question(entry: Entry, gathering: Gathering) -> QuestionDraft:
    """Raises `Unreadable`."""
    writer = _Writer(entry, gathering)
    found, remarks = [], []
    for start, end in entry.blocks:
        block = entry.text[start:end]
        if EMBEDDED_START.match(block.raw):
            found.append(embedded_key(block.raw, writer.aside))
        elif plugin := _PLUGIN.match(block.mask):
            raise Unreadable(f"it has a gap of the type {plugin[1]}, which the tutor cannot mark")
        else:
            answers = answers_in(block[1:-1])
            found.append(writer.key(answers))
            remarks.append(writer.aside(answers.general_feedback.raw))
    if len(found) > 1 and any(key.type in ("matching", "true_false") for key in found):
        raise Unreadable("it has several sets of answers; part its questions with a blank line")
    solution = "\n\n".join(filter(None, remarks))
    stem, has_gaps = _stem(entry, found[0])
    prompt = writer.prompt(stem)
    if has_gaps:
        task = gaps_task(prompt, found, solution=solution)
    else:
        task = keys.task(prompt or writer.prompt(entry.title), found[0], solution=solution)
    return QuestionDraft(_name_of(entry), task, solution=solution)


def description(entry: Entry, gathering: Gathering) -> str:
    return _Writer(entry, gathering).aside(entry.text.raw)


def _name_of(entry: Entry) -> str:
    given = _ID.search(entry.comments)
    return given[1].replace(r"\]", "]").strip() if given else " ".join(unescaped(entry.title).split())


def _stem(entry: Entry, first: Key) -> tuple[str, bool]:
    """The text without its answers, and whether markers stand in their places."""
    raw = entry.text.raw
    edges = [0, *(edge for block in entry.blocks for edge in block), len(raw)]
    pieces = [raw[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
    if len(pieces) == 2:
        before, after = pieces[0].rstrip(), pieces[1].strip()
        wording = re.sub(r"</?\w+>|&nbsp;", "", _MARKUP.sub("", before)).strip()
        if first.type in ("true_false", "matching"):
            return f"{before} {after.removeprefix('.')}", False
        # Moodle shows a blank only if text follows it. "Two and two make {=4}." needs one; a question does not.
        if not after or (after == "." and (wording.endswith(("?", ".", "!")) or _OWN_BLANK.search(wording))):
            return before, False
    return "".join(piece + gap_marker(n) for n, piece in enumerate(pieces[:-1], start=1)) + pieces[-1], True


class _Writer:
    """The answers and feedback have the question's markup, unless they name their own."""

    def __init__(self, entry: Entry, gathering: Gathering) -> None:
        self._gathering = gathering
        named = _MARKUP.match(entry.text.raw)
        self._markup = named[1].lower() if named else "moodle"

    def prompt(self, raw: str) -> str:
        return self._gathering.prompt(*self._text_and_markup(raw))

    def option(self, raw: str) -> str:
        return self._gathering.option(*self._text_and_markup(raw))

    def aside(self, raw: str) -> str:
        return self._gathering.aside(*self._text_and_markup(raw))

    def _text_and_markup(self, raw: str) -> tuple[str, str]:
        named = _MARKUP.match(raw)
        return _typed(raw), named[1].lower() if named else self._markup

    def key(self, answers: Answers) -> Key:
        items = answers.items
        match answers.kind:
            case "essay":
                raise Unreadable("it is an essay question, which has no key to mark by")
            case "true_false":
                is_true = items[0].text.raw[0] in "Tt"
                if_wrong, if_right = (self.aside(part.raw) for part in items[0].feedback.partition("#"))
                if_true, if_false = (if_right, if_wrong) if is_true else (if_wrong, if_right)
                return keys.true_false_key(is_true, if_true=if_true, if_false=if_false)
            case "choice":
                options = [Answer(self.option(item.text.raw), item.share, self._feedback(item)) for item in items]
                return keys.choice_key(options, several=_are_several(items))
            case "number":
                return keys.number_key(self._number(item) for item in items)
            case "matching":
                return keys.matching_key(self._pair(item) for item in items)
            case "text":
                return keys.text_key(Answer(_typed(item.text.raw), item.share, self._feedback(item)) for item in items)

    def _feedback(self, item: Item) -> str:
        return self.aside(item.feedback.raw)

    def _number(self, item: Item) -> Answer:
        written, feedback = _typed(item.text.raw), self._feedback(item)
        if written in ("", ANY):
            return Answer(ANY, item.share, feedback)
        if unclear := re.search(r"(?<![\d,])[1-9]\d{0,2},\d{3}(?!\d)", written):
            raise Unreadable(
                f'"{unclear[0]}" may have a decimal or a thousands mark; write it with a point, or with none'
            )
        if ".." in written:
            low, _, high = written.partition("..")
            return keys.between(low, high, item.share, feedback)
        value, _, tolerance = written.partition(":")
        return keys.near(value, tolerance, item.share, feedback)

    def _pair(self, item: Item) -> tuple[str, str]:
        if "->" not in item.text.mask:
            raise Unreadable(f'"{_typed(item.text.raw)[:60]}" has no -> to say what it matches')
        left, right = item.text.partition("->")
        if item.feedback:
            self._gathering.remark("the feedback on its pairs is left out")
        # Moodle shows the right-hand sides in a menu, as plain text.
        return self.option(left.raw), self._gathering.option(_typed(right.raw))


def _typed(raw: str) -> str:
    named = _MARKUP.match(raw)
    return unescaped(raw[named.end() if named else 0 :]).strip()


def _are_several(items: tuple[Item, ...]) -> bool:
    """Moodle gives tick boxes wherever there is no =, but a lone 100% with no penalties is a plain choice."""
    if any(item.is_marked_right and item.weight is None for item in items):
        return False
    return not any(item.share >= 1 for item in items) or (
        sum(item.share > 0 for item in items) == 1 and any(item.share <= -1 for item in items)
    )
