"""One QTI item: its text, the responses that it asks for, and its feedback."""

import html
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property

from tutor_core.importers.banks.qti.material import html_of
from tutor_core.importers.banks.qti.scoring import Rule, rules_of
from tutor_core.importers.banks.templates import Template
from tutor_core.importers.banks.wording import Wording, paragraphs
from tutor_core.importers.rich_text import Relocate
from tutor_core.importers.safe_xml import Element, name_of, text_of

_TYPED = ("response_str", "response_num")
_RESPONSES = (*_TYPED, "response_lid", "response_grp", "response_xy")
# As Canvas, Blackboard and Respondus name the feedback on any right answer, any wrong one and every answer.
_IF_RIGHT = re.compile(r"correct(?:_fb)?|QUE_\d+_C", re.IGNORECASE)
_IF_WRONG = re.compile(r"(?:general_)?incorrect(?:_fb)?|QUE_\d+_IC", re.IGNORECASE)
_GENERAL = re.compile(r"general_fb|QUE_\d+_ALL")


def metadata_of(element: Element) -> dict[str, str]:
    found = {name_of(field): text_of(field) for field in element.findall("itemmetadata/*") if not len(field)}
    for path in ("qtimetadata/*", "itemmetadata/qtimetadata/*"):
        for field in element.findall(path):
            found.setdefault(text_of(field.find("fieldlabel")), text_of(field.find("fieldentry")))
    return found


def ident_of(response: Element) -> str:
    return response.get("ident") or response.get("respident", "")


def is_typed(response: Element) -> bool:
    return name_of(response) in _TYPED or response.find("render_fib") is not None


def caption_of(response: Element) -> str:
    """The HTML that a response has beside its choices."""
    return "".join(map(html_of, response.iterchildren("material", "flow_mat")))


class Item:
    def __init__(self, element: Element, passage: Element | None, relocate: Relocate, wording: Wording) -> None:
        self.element = element
        self.wording = wording
        self.metadata = metadata_of(element)
        self.rules = rules_of(element)
        self.responses = [each for shown in element.findall("presentation") for each in shown.iter(*_RESPONSES)]
        self.template = Template()
        # What stands for each variable of a formula question, by how its texts write it.
        self.variables: dict[str, str] = {}
        self._passage = passage
        self._relocate = relocate
        self._feedback = {each.get("ident", ""): each for each in element.iter("itemfeedback")}

    @property
    def kind(self) -> str:
        """The type as its exporter names it, if it does."""
        names = ("question_type", "cc_profile", "bbmd_questiontype", "qmd_questiontype", "qmd_itemtype")
        return next((self.metadata[name].lower() for name in names if self.metadata.get(name)), "")

    def stem(self, in_place: Mapping[Element, str] | None = None) -> str:
        """The question's HTML, with the given text in the place of each response."""
        return "".join(
            piece for shown in self.element.findall("presentation") for piece in _stem(shown, in_place or {})
        )

    def prompt(self, markup: str) -> str:
        if self._passage is not None:
            instructions = html.escape(self._passage.get("instructions", ""))
            markup = f"<p>{instructions}</p><div>{html_of(self._passage.find('presentation'))}</div><div>{markup}</div>"
        return self._converted(self.wording.prompt, markup)

    def option(self, markup: str) -> str:
        return self._converted(self.wording.option, markup)

    def feedback_of(self, rules: Iterable[Rule]) -> str:
        """The feedback of these rules that is their own."""
        return self._shown(ident for rule in rules for ident in rule.feedback if self._roles.get(ident) == "own")

    def if_right(self) -> str:
        return self._in_role("right")

    def if_wrong(self) -> str:
        return self._in_role("wrong")

    def solution(self) -> str:
        return self._in_role("general")

    def hints(self) -> tuple[str, ...]:
        rungs = (rung for hint in self.element.iter("hint") for rung in hint.findall("hintmaterial") or [hint])
        return tuple(filter(None, (self._converted(self.wording.aside, html_of(rung)) for rung in rungs)))

    def give_to_solution(self, rules: Iterable[Rule]) -> None:
        """For feedback that the key has no place for."""
        for ident in (ident for rule in rules for ident in rule.feedback):
            if self._roles.get(ident) == "own":
                self._roles[ident] = "general"

    @cached_property
    def _roles(self) -> dict[str, str]:
        """When each feedback is shown: on a right or a wrong answer, in general, or on its own answer."""
        roles: dict[str, str] = {}
        is_past_the_key = False
        for rule in self.rules:
            if rule.tests:
                role = "own" if len(self.responses) > 1 or not self._is_whole_key(rule) else "right"
            elif rule.excluded:
                role = "general" if len(self.responses) > 1 else "wrong"
            else:
                role = "wrong" if is_past_the_key else "general"
            if rule.score > 0 and len({test.response for test in rule.tests}) > 1:
                role = "right"
            roles |= {ident: role for ident in rule.feedback if ident not in roles}
            is_past_the_key |= rule.score > 0 and rule.is_final
        for ident, element in self._feedback.items():
            named = (("right", _IF_RIGHT), ("wrong", _IF_WRONG), ("general", _GENERAL))
            role = next((role for role, name in named if name.fullmatch(ident)), roles.get(ident, "general"))
            roles[ident] = "hint" if element.find("hint") is not None else role
        return roles

    def _is_whole_key(self, rule: Rule) -> bool:
        """Whether the rule tests all the ticks of a question that asks for several."""
        is_single = all(each.get("rcardinality", "single").lower() == "single" for each in self.responses)
        return not is_single and rule.score > 0 and len(rule.tests + rule.excluded) > 1

    def _in_role(self, role: str) -> str:
        return self._shown(ident for ident in self._feedback if self._roles[ident] == role)

    def _shown(self, idents: Iterable[str]) -> str:
        return paragraphs(self._converted(self.wording.aside, html_of(self._feedback.get(each))) for each in idents)

    def _converted(self, convert: Callable[[str, Relocate], str], markup: str) -> str:
        if not self.variables:
            return convert(markup, self._relocate)
        for written, marker in self.variables.items():
            markup = markup.replace(written, marker)
        return self.template.filled(convert(markup, self._relocate))


def _stem(element: Element, in_place: Mapping[Element, str]) -> Iterator[str]:
    for child in element:
        tag = name_of(child)
        if tag in _RESPONSES:
            yield in_place.get(child, "")
        elif tag == "material":
            yield f"{html_of(child)} "
        elif tag.startswith("flow") and child.get("class") != "RIGHT_MATCH_BLOCK":
            # Blackboard writes the left-hand sides of a matching question beside its responses.
            if child.get("class") != "RESPONSE_BLOCK":
                yield from ("<div>", *_stem(child, in_place), "</div>")
            else:
                yield from (f" {in_place.get(response, '')}" for response in child.iter(*_RESPONSES))
