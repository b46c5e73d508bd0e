"""A table's records as questions."""

import html
import re
from collections.abc import Sequence

from tutor_core.grading import Key
from tutor_core.importers.banks import keys
from tutor_core.importers.banks.cloze import EMBEDDED_START, cloze_task, gap_marker, gaps_task
from tutor_core.importers.banks.gathering import Gathering
from tutor_core.importers.banks.keys import Answer
from tutor_core.importers.banks.tables.cells import Numerals, listed, refuse_mangled, truth
from tutor_core.importers.banks.tables.columns import Columns
from tutor_core.importers.banks.tables.key_column import KeyColumn
from tutor_core.importers.banks.tables.records import Record, with_key_as_option
from tutor_core.importers.banks.tables.typed import typed_key
from tutor_core.importers.draft import QuestionDraft, TaskDraft
from tutor_core.importers.option_order import keeps_order
from tutor_core.importers.sources import Unreadable

# Matched against the start of the row's type, without its spaces and punctuation.
_KINDS = {
    "unmarked": "essay|poll|survey|draw|upload|fileupload|wordcloud|slide|order|reorder|sequenc|rank|hotspot",
    "true_false": "tf$|trueo?r?false|bool|vf$|vrai|verdadero|wahr|richtigfalsch",
    "several": "m[ars]q?$|check|multi(?:ple)?(?:select|answer|response)|selectall",
    "one": "single|radio",
    "choice": "mcq?$|multi|choice|qcm|choix|opci",
    "number": "num|nm$|integer|decimal|float|zahl",
    "matching": "match|appari|zuordn|empareja",
    "blank": "fill|fib$|fitb$|blank|gap|cloze|short|sa$|typ",
    "text": "text$|string|word",
}
_BLANK = re.compile(r"_{3,}")
_BETWEEN_SIDES = ("->", "→", "=>", "::", "=", " - ", ":")


class Questions:
    """Reads each record of one table in the light of them all."""

    def __init__(self, records: Sequence[Record], columns: Columns, delimiter: str, gathering: Gathering) -> None:
        self._columns, self._gathering = columns, gathering
        first_label = next((each.label for each in columns.series["option"]), "")
        keyed = [(record.key, record.options) for record in records if not record.marked]
        self.key_column = KeyColumn(keyed, columns.title("key"), first_label)
        typed = [record.key for record in records if record.key and not any(record.options)]
        values = [text for record in records for text in (*record.options, self._cell(record, "tolerance"))]
        self._numerals = Numerals.of([*typed, *values], delimiter)
        # "F" is false beside other such keys, and otherwise fluorine.
        initials = {key.upper() for key in typed if len(key) == 1 and key.isalpha()}
        self._has_truth_initials = initials in ({"T", "F"}, {"V", "F"}, {"W", "F"}) or (
            initials <= {"T", "F"} and all(truth(key, short=True) is not None for key in typed)
        )

    def draft(self, record: Record) -> QuestionDraft:
        """Raises `Unreadable`."""
        prompt, aside = self._cell(record, "prompt"), self._gathering.aside
        if not prompt:
            raise Unreadable("it has no question text")
        refuse_mangled(prompt, [record.key, *record.options])
        written = self._cell(record, "solution")
        solution = "" if written and written in record.feedbacks else aside(written)
        task = self._task(record, prompt, solution)
        key = task.key.but(**{x: aside(text) for x in ("if_right", "if_wrong") if (text := self._cell(record, x))})
        above = [self._gathering.prompt(self._cell(record, "passage"))]
        if "term" in self._columns.single:
            above.append("Which term is this?")
        whole = "\n\n".join(filter(None, [*above, task.prompt, self._picture(self._cell(record, "image"), prompt)]))
        hints = tuple(aside(text) for text in self._columns.cells(record.row.cells, "hints") if text)
        return QuestionDraft(self._cell(record, "id"), TaskDraft(whole, key, task.shuffle), hints, solution)

    def _picture(self, address: str, prompt: str) -> str:
        if not address:
            return ""
        tag = f'<img src="{html.escape(address)}">'
        # Refuses a question that speaks of a picture that is missing.
        self._gathering.prompt(html.escape(prompt) + tag, "html")
        shown = self._gathering.aside(tag, "html")
        return shown if "](" in shown else ""

    def _cell(self, record: Record, role: str) -> str:
        return self._columns.cell(record.row.cells, role)

    def _task(self, record: Record, prompt: str, solution: str) -> TaskDraft:
        markdown, stated = self._gathering.prompt, self._cell(record, "type")
        kind = next((x for x, start in _KINDS.items() if re.match(start, re.sub(r"[\W_]", "", stated.lower()))), "")
        offered = [text for text in record.options if text]
        if kind == "unmarked":
            raise Unreadable(f'its type, "{stated}", cannot be marked in a chat')
        if EMBEDDED_START.search(prompt):
            return cloze_task(prompt, markdown)
        if kind == "matching" and (not record.key or not offered):
            return keys.task(markdown(prompt), self._matching(offered or listed(record.key)))
        if kind in ("blank", "text", "number") and not record.key and not record.marked:
            # Quiz sites put the accepted answers in the options' columns.
            return self._typed(record, prompt, " | ".join(offered), kind)
        if not record.key and not record.marked:
            raise Unreadable("it has no answer")
        if len(offered) > 1:
            return keys.task(markdown(prompt), self._choice(record, kind), solution=solution)
        if offered and record.key.casefold() not in ("", "1", "a", offered[0].casefold()):
            raise Unreadable("it has only one option")
        if not offered:
            self._refuse_position(record, kind)
        return self._typed(record, prompt, offered[0] if offered else record.key, kind)

    def _choice(self, record: Record, kind: str) -> Key:
        if not record.marked and self.key_column.names_no_option:
            record = with_key_as_option(record, [record.key], record.options)
        right = record.marked or self.key_column.picks(record.key, record.options)
        feedbacks = dict(enumerate(record.feedbacks))
        answers = [
            Answer(self._gathering.option(text), at in right, self._gathering.aside(feedbacks.get(at, "")))
            for at, text in enumerate(record.options)
        ]
        if record.key and record.marked:
            # The right one is first only because it has its own column, which is no order to keep.
            answers.sort(key=lambda answer: (keeps_order([answer.text]), answer.text))
        several = kind == "several" or (len({record.options[at] for at in right}) > 1 and kind != "one")
        return keys.choice_key(answers, several=several)

    def _refuse_position(self, record: Record, kind: str) -> None:
        votes, key = self.key_column.votes, record.key
        if truth(key, short=kind == "true_false" or (self._has_truth_initials and key.isalpha())) is not None:
            return
        is_letter = re.fullmatch(r"[A-Ea-e]", key) and (votes["letter"] or self._columns.series["option"])
        if kind in ("choice", "one", "several") or (not kind and is_letter):
            raise Unreadable("it has no options")
        if not kind and votes["number"] and re.fullmatch(r"[0-4]", key):
            raise Unreadable(
                f'it has no options, so "{key}" may be a position or the answer; add them, or give it the type "number"'
            )

    def _typed(self, record: Record, prompt: str, written: str, kind: str) -> TaskDraft:
        markdown = self._gathering.prompt
        is_true = truth(
            written,
            short=kind == "true_false" or (self._has_truth_initials and written.isalpha() and len(written) == 1),
        )
        if is_true is not None and kind not in ("text", "number"):
            return keys.task(markdown(prompt), keys.true_false_key(is_true))
        if kind == "true_false":
            raise Unreadable(f'its answer, "{written[:60]}", is neither true nor false')
        if written.casefold() in ("yes", "no") and not kind and prompt.endswith("?") and not _BLANK.search(prompt):
            options = [Answer(text, text.casefold() == written.casefold()) for text in ("Yes", "No")]
            if re.match(r"(?:is|are|was|were|do|does|did|can|could|will|would|should|has|have)\b", prompt.lower()):
                return keys.task(markdown(prompt), keys.choice_key(options))
        pieces = _BLANK.split(prompt)
        parts = listed(written, (";", ",", "|"))
        if len(pieces) > 2 and len(parts) == len(pieces) - 1:
            gaps = [typed_key(part, prompt, self._numerals, kind=kind) for part in parts]
            gaps = [gap if gap.type == "number" else Key(type="text", accepted=gap.accepted) for gap in gaps]
            marked = "".join(piece + gap_marker(n) for n, piece in enumerate(pieces[:-1], start=1)) + pieces[-1]
            return gaps_task(markdown(marked), gaps)
        tolerance, unit = self._cell(record, "tolerance"), self._cell(record, "unit")
        key = typed_key(written, prompt, self._numerals, kind=kind, tolerance=tolerance, unit=unit)
        return keys.task(markdown(prompt), key)

    def _matching(self, written: Sequence[str]) -> Key:
        marks = [mark for mark in _BETWEEN_SIDES if all(mark in pair for pair in written)]
        if not written or not marks:
            raise Unreadable('its pairs are not written as "left -> right"')
        sides = (pair.partition(marks[0]) for pair in written)
        return keys.matching_key((self._gathering.option(a), self._gathering.option(b)) for a, _, b in sides)
