"""An item's prompt and key. Its type is told from its structure, as few exporters name it, and none alike."""

import html
import re
from dataclasses import replace
from decimal import Context, Decimal

from tutor_core.importers.banks import keys
from tutor_core.importers.banks.cloze import gap_marker, gaps_task
from tutor_core.importers.banks.ordering import ordering_task
from tutor_core.importers.banks.qti.item import Item, caption_of, ident_of, is_typed
from tutor_core.importers.banks.qti.material import html_of
from tutor_core.importers.banks.qti.responses import Response
from tutor_core.importers.banks.templates import Calculated
from tutor_core.importers.banks.wording import check_parts, paragraphs
from tutor_core.importers.draft import TaskDraft
from tutor_core.importers.safe_xml import Element, text_of
from tutor_core.importers.sources import Unreadable

_NOT_TAUGHT = {
    r"essay|long answer|written response|short response": "it is an essay, which the tutor cannot mark",
    r"file.upload": "it asks for a file, which the tutor cannot mark",
    r"hot.?spot": "it is answered by pointing at a picture",
    r"likert|opinion": "it asks for an opinion, and has no right answer",
    r"multi-short": "it asks for several answers in any order",
}
_CANVAS_GAPS = ("fill_in_multiple_blanks_question", "multiple_dropdowns_question")
_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d*)?")


def task_of(item: Item) -> TaskDraft:
    task = _task(item)
    key = task.key
    return replace(task, key=key.but(if_right=paragraphs([key.if_right, item.if_right()]), if_wrong=item.if_wrong()))


def is_only_text(item: Item) -> bool:
    return item.kind == "text_only_question"


def _task(item: Item) -> TaskDraft:
    for kind, reason in _NOT_TAUGHT.items():
        if re.search(kind, item.kind):
            raise Unreadable(reason)
    if item.element.find(".//response_xy") is not None or item.element.find(".//render_hotspot") is not None:
        raise Unreadable(_NOT_TAUGHT[r"hot.?spot"])
    if (formula := item.element.find(".//itemproc_extension/calculated")) is not None:
        return _formula(item, formula)
    if not item.responses:
        raise Unreadable("it is a text, and asks nothing")
    if not any(rule.tests and rule.score > 0 for rule in item.rules) and item.kind != _CANVAS_GAPS[0]:
        is_open = all(map(is_typed, item.responses))
        raise Unreadable("it has no answer to mark against, as in an essay" if is_open else "it has no right answer")
    check_parts(len(item.responses), *(len(each.findall(".//response_label")) for each in item.responses))
    responses = [Response(item, element) for element in item.responses]
    if responses[0].cardinality == "ordered":
        return _ordering(item, responses[0])
    if "matching" not in item.kind and (gaps := _named_gaps(item, responses)):
        return gaps
    if "matching" in item.kind or (len(responses) > 1 and all(_left_side(each.element) for each in responses)):
        return _matching(item, responses)
    return _single(item, responses[0]) if len(responses) == 1 else _inline_gaps(item, responses)


def _single(item: Item, response: Response) -> TaskDraft:
    element = response.element
    if is_typed(element):
        before, _, after = item.stem({element: _in_its_box(element, gap_marker(1))}).partition(gap_marker(1))
        if re.search(r"\w", re.sub(r"<[^<>]*>", "", after)):
            return _inline_gaps(item, [response])
        stem = before + after
    else:
        stem = item.stem({element: f"<div>{caption_of(element)}</div>"})
    key = response.key()
    is_fixed = any(shown.get("shuffle", "").lower() == "no" for shown in element.iter("render_choice"))
    return keys.task(item.prompt(stem), key, shuffle=not is_fixed, solution=item.solution())


def _in_its_box(response: Element, marker: str) -> str:
    """A typed response may hold the words on both sides of its blank."""
    parts = [part for box in response.iter("render_fib") for part in box.iterchildren("material", "response_label")]
    blank = next((part for part in parts if part.tag == "response_label"), None)
    inside = "".join(marker if part is blank else html_of(part) for part in parts)
    return caption_of(response) + inside + (marker if blank is None else "")


def _inline_gaps(item: Item, responses: list[Response]) -> TaskDraft:
    markers = {
        each.element: f" {_in_its_box(each.element, gap_marker(position))} "
        for position, each in enumerate(responses, 1)
    }
    stem = re.sub(r"(?<=PAGLT) (?=[.,;:!?)])", "", item.stem(markers))
    return gaps_task(item.prompt(stem), [each.key() for each in responses])


def _named_gaps(item: Item, responses: list[Response]) -> TaskDraft | None:
    """Canvas and Blackboard write a gap as [name]. Canvas keeps the answers of a gap that has been deleted."""
    if len(responses) == 1 and not re.search("blank|dropdown|jumbled", item.kind):
        return None
    stem = item.stem()
    found = {}
    for response in responses:
        names = [ident_of(response.element).removeprefix("response_")]
        names += [html.unescape(caption_of(response.element))] if item.kind in _CANVAS_GAPS else []
        if name := next((f"[{name}]" for name in names if f"[{name}]" in stem), None):
            found[name] = response
    if item.kind in _CANVAS_GAPS and not found:
        raise Unreadable("its text has none of its gaps")
    if item.kind not in _CANVAS_GAPS and len(found) < len(responses):
        return None
    ordered = sorted(found, key=stem.index)
    for position, name in enumerate(ordered, 1):
        stem = stem.replace(name, gap_marker(position), 1).replace(name, f"(as in gap {position})")
    return gaps_task(item.prompt(stem), [found[name].key() for name in ordered])


def _left_side(response: Element) -> str:
    if is_typed(response):
        return ""
    is_blackboard = any(flow.get("class") == "RESPONSE_BLOCK" for flow in response.iterancestors("flow"))
    return caption_of(response) or (html_of(response.getnext()) if is_blackboard else "")


def _matching(item: Item, responses: list[Response]) -> TaskDraft:
    # Blackboard lists the right-hand sides once, in the order of each response's empty labels.
    listed = [item.option(html_of(side)) for side in item.element.findall(".//flow[@class='RIGHT_MATCH_BLOCK']/flow")]
    pairs: list[tuple[str, str]] = []
    offered: list[str] = []
    for response in responses:
        left = item.option(_left_side(response.element))
        sides = dict(zip(response.labels, listed or map(response.text_of, response.labels), strict=False))
        right = [sides.get(ident, "") for ident, weight in response.weights().items() if weight >= 1]
        if left or right:
            pairs += [(left, side) for side in right or [""]]
        offered += sides.values()
        item.give_to_solution(rule for rule, _ in response.rules)
    lefts = [left for left, _ in dict.fromkeys(pairs) if left]
    if any(response.cardinality == "multiple" for response in responses) or len(set(lefts)) < len(lefts):
        return _categories(item, pairs, offered)
    return keys.task(item.prompt(item.stem()), keys.matching_key(pairs, offered))


def _categories(item: Item, members: list[tuple[str, str]], offered: list[str]) -> TaskDraft:
    """Each thing is matched to its category."""
    if spare := sorted(set(offered) - {thing for _, thing in members}):
        item.wording.remarks.append(f"it no longer offers what belongs in no category: {', '.join(spare)}")
    return keys.task(item.prompt(item.stem()), keys.matching_key((thing, category) for category, thing in members))


def _ordering(item: Item, response: Response) -> TaskDraft:
    scoring = [(rule, tests) for rule, tests in response.rules if rule.score > 0]
    # Brightspace tests each label for its position; the others list the labels in order.
    placed = {t.response: t.value for _, tests in scoring for t in tests if t.response in response.labels}
    order = sorted(placed, key=lambda ident: keys.number(placed[ident])) or [
        test.value for test in max(scoring, key=lambda each: each[0].score)[1]
    ]
    if sorted(order) != sorted(response.labels):
        raise Unreadable("it does not give the place of each item")
    item.give_to_solution(rule for rule, _ in response.rules)
    ends = (
        f"<p>{name}: {text}</p>"
        for name, side in (("First", "top"), ("Last", "bottom"))
        if (text := html_of(response.element.find(f"render_extension/material[@position='{side}']")))
    )
    return ordering_task(item.prompt(item.stem() + "".join(ends)), [response.text_of(ident) for ident in order])


def _formula(item: Item, formula: Element) -> TaskDraft:
    """The export lists sets of values, each with its answer."""
    sets = formula.findall("var_sets/var_set")
    if not sets:
        raise Unreadable("the export lists no values for its variables")
    rows = [{each.get("name", ""): _formula_number(each) for each in row.findall("var")} for row in sets]
    if any(row.keys() != rows[0].keys() for row in rows):
        raise Unreadable("its sets of values do not all have the same variables")
    for name in rows[0]:
        marker = item.template.marker(name, [row[name] for row in rows])
        item.variables |= {f"[{name}]": marker, f"`{name}`": marker}
    answers = [_formula_number(row.find("answer")) for row in sets]
    stated = formula.find("answer_tolerance")
    written = text_of(stated)
    tolerance = keys.number(written.rstrip("%") or "0")
    is_relative = written.endswith("%") or (stated is not None and "percent" in stated.attrib.values())
    margins = [Context(prec=6).multiply(answer, tolerance / 100) if is_relative else tolerance for answer in answers]
    key = item.template.number_key([Calculated(answers, margins)])
    return replace(keys.task(item.prompt(item.stem()), key), tolerances=item.template.tolerances)


def _formula_number(element: Element | None) -> Decimal:
    """Canvas may write 1,250.5 or 1.25*10^3."""
    written = text_of(element).replace("*10^", "e")
    return keys.number(written.replace(",", "") if _THOUSANDS.fullmatch(written) else written)
