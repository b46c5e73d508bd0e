"""What a cross-reference says, as the book leaves that to its printer."""

from collections import Counter
from collections.abc import Sequence

from tutor_core.importers.openstax.book import Module
from tutor_core.importers.openstax.documents import classes_of
from tutor_core.importers.openstax.mathml import plain_text
from tutor_core.importers.openstax.omissions import kind_to_skip
from tutor_core.importers.safe_xml import Element, name_of

_NUMBERED = ("example", "figure", "table")


class References:
    """Examples, figures and tables are numbered through each chapter."""

    def __init__(self, modules: Sequence[Module]) -> None:
        self._modules = {module.id: module for module in modules}
        self._targets = {
            (module.id, element.get("id", "")): element
            for module in modules
            for element in module.root.iterfind(".//*[@id]")
        }
        self._labels: dict[Element, str] = {}
        counts: Counter[tuple[int | None, str]] = Counter()
        for module in modules:
            for element in module.root.iter(*_NUMBERED):
                if "unnumbered" not in classes_of(element) and not any(map(kind_to_skip, element.iterancestors())):
                    kind = name_of(element).capitalize()
                    counts[module.chapter, kind] += 1
                    chapter = f"{module.chapter}." if module.chapter else ""
                    self._labels[element] = f"{kind} {chapter}{counts[module.chapter, kind]}"

    def label(self, element: Element) -> str:
        return self._labels.get(element, "")

    def name_target(self, link: Element, here: Module) -> str:
        module = self._modules.get(link.get("document") or here.id)
        if module is None or link.get("url"):
            return link.get("url") or "another part of the book"
        target = self._targets.get((module.id, link.get("target-id", "")))
        if target is None:
            return f"“{module.title}”"
        title = plain_text(target.find("title"))
        example = next(target.iterancestors("example"), target)
        kind = name_of(target) if target.tag in (*_NUMBERED, "equation", "exercise", "note") else "passage"
        name = self.label(target) or self.label(example) or (f"“{title}”" if title else f"the {kind}")
        return name if module is here else f"{name} in “{module.title}”"
