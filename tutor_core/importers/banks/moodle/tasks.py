"""The prompt and key of each type of Moodle question."""

import html
import re
from collections.abc import Iterator

from tutor_core.grading import Key
from tutor_core.importers.banks import keys
from tutor_core.importers.banks.cloze import cloze_task, gap_marker, gaps_task
from tutor_core.importers.banks.keys import ANY, Answer
from tutor_core.importers.banks.moodle.question import Question, weight, written
from tutor_core.importers.banks.ordering import ordering_task
from tutor_core.importers.banks.wording import check_parts
from tutor_core.importers.draft import TaskDraft
from tutor_core.importers.safe_xml import Element, text_of
from tutor_core.importers.sources import Unreadable

_SLOT = re.compile(r"\[\[(\d{1,4})\]\]")


def choice(question: Question) -> TaskDraft:
    key = keys.choice_key(_options(question), several=not question.setting("single", default=True))
    return _task(question, key)


def several_choices(question: Question) -> TaskDraft:
    return _task(question, keys.choice_key(_options(question), several=True))


def true_false(question: Question) -> TaskDraft:
    answers = question.element.findall("answer")
    # Old exports name the two in the site's language, true first.
    sides = {
        {"true": True, "false": False}.get(written(answer).lower(), position == 0): answer
        for position, answer in enumerate(answers)
    }
    right = [side for side, answer in sides.items() if weight(answer) >= 1]
    if len(right) != 1:
        raise Unreadable("both true and false are marked right" if right else "neither true nor false is marked right")
    feedback = {side: feedback_on(question, answer) for side, answer in sides.items()}
    key = keys.true_false_key(right[0], if_true=feedback.get(True, ""), if_false=feedback.get(False, ""))
    return keys.task(question.prompt(), key)


def short_answer(question: Question) -> TaskDraft:
    answers = (
        Answer(written(answer), weight(answer), feedback_on(question, answer))
        for answer in question.element.findall("answer")
    )
    return _task(question, keys.text_key(answers, case_sensitive=question.setting("usecase", default=False)))


def numerical(question: Question) -> TaskDraft:
    answers = (_number(question, answer) for answer in question.element.findall("answer"))
    return _task(question, keys.number_key(answers, unit=unit_of(question)))


def matching(question: Question) -> TaskDraft:
    pairs = (
        (question.option(part), _label(question, part.find("answer")))
        for part in question.element.findall("subquestion")
    )
    return keys.task(question.prompt(), keys.matching_key(pairs))


def ordering(question: Question) -> TaskDraft:
    """The file lists the items in their right order."""
    return ordering_task(question.prompt(), [question.option(item) for item in question.element.findall("answer")])


def cloze(question: Question) -> TaskDraft:
    def to_markdown(text: str) -> str:
        return question.prompt(text) if gap_marker(1) in text else question.part_of_prompt(text)

    return cloze_task(question.written_prompt, to_markdown)


def missing_words(question: Question) -> TaskDraft:
    """[[3]] is a gap for the third choice, which is offered with the others of its group."""
    choices = [
        (_label(question, each), text_of(each.find("group")))
        for each in question.element.iterchildren("selectoption", "dragbox")
    ]
    check_parts(len(choices), len(_SLOT.findall(question.written_prompt)))
    gaps: list[Key] = []

    def as_gap(slot: re.Match[str]) -> str:
        if not 1 <= int(slot[1]) <= len(choices):
            raise Unreadable(f"its gap {slot[0]} has no choice of that number")
        right, group = choices[int(slot[1]) - 1]
        gaps.append(keys.choice_key(Answer(text, float(text == right)) for text, its in choices if its == group))
        return gap_marker(len(gaps))

    marked = _SLOT.sub(as_gap, question.written_prompt)
    if not gaps:
        raise Unreadable("its text has no gap, such as [[1]]")
    # Always shuffled: authors list the choices in the order of the gaps.
    return gaps_task(question.prompt(marked), gaps)


def feedback_on(question: Question, answer: Element) -> str:
    return question.aside(answer.find("feedback"))


def unit_of(question: Question) -> str:
    """The unit that the answers are in. The tutor converts no others."""
    units = {
        text_of(unit.find("unit_name")): keys.number(text_of(unit.find("multiplier")) or "1")
        for unit in question.element.findall("units/unit")
        if text_of(unit.find("unit_name"))
    }
    main = next((name for name, multiplier in units.items() if multiplier == 1), "")
    if others := [name for name, multiplier in units.items() if multiplier != 1]:
        question.wording.remarks.append(f"answers in {', '.join(others)} are not converted")
    return main


def _task(question: Question, key: Key) -> TaskDraft:
    shuffle = not key.options or question.setting("shuffleanswers", default=True)
    return keys.task(question.prompt(), key, shuffle=shuffle, solution=question.solution())


def _options(question: Question) -> Iterator[Answer]:
    for answer in question.element.findall("answer"):
        yield Answer(question.option(answer), weight(answer), feedback_on(question, answer))


def _number(question: Question, answer: Element) -> Answer:
    value, share, feedback = written(answer) or ANY, weight(answer), feedback_on(question, answer)
    if value == ANY:
        return Answer(ANY, share, feedback)
    return keys.near(value, text_of(answer.find("tolerance")), share, feedback)


def _label(question: Question, field: Element | None) -> str:
    """An entry of a menu, which has no format of its own. "<ul>" there is text, and "H<sub>2</sub>O" is markup."""
    text = written(field)
    is_markup = re.search(r"\w\s*</\w+>|<img\s[^<>]*src=", text)
    return question.as_html(text if is_markup else html.escape(html.unescape(text), quote=False), field)
