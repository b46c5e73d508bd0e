"""Puts the merged items into the course's files, in the instructor's order and under the instructor's names."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import PurePosixPath

import networkx as nx
from natsort import natsort_key, natsorted

from tutor_core.importers.draft import Names, safe_name
from tutor_core.importers.updating.differences import Difference
from tutor_core.importers.updating.items import CourseFile, Item
from tutor_core.importers.updating.merging import Merge
from tutor_core.importers.updating.rewriting import GUESS, with_its_id, with_values
from tutor_core.importers.updating.versions import Versions
from tutor_core.importers.yaml_text import indented

_NUMBER = re.compile(r"topics/(\d{1,9}(?:\.\d{1,9})*)")


class Layout:
    def __init__(self, files: Mapping[str, CourseFile], versions: Sequence[Versions], merge: Merge) -> None:
        self.differences: list[Difference] = []
        self._files, self._results = files, dict(merge.results)
        self._owners = {each.mine: each for each in versions if each.mine}
        self._pages = {file.items[0].id: name for name, file in files.items() if name.lower().endswith(".md")}
        topics = [each for each in versions if each.item.kind == "topic"]
        self._mend_references(topics)
        self._name_new_pages(topics)
        self._banks = {_stem(name): name for name in files if not name.lower().endswith(".md")}
        bound: dict[str, list[Versions]] = defaultdict(list)
        for each in versions:
            if (result := self._results[each]) and result.kind != "course":
                bound[self._file_for(result)].append(each)
        gone = {_stem(self._pages[each.item.id]) for each in topics if each.mine and not self._results[each]}
        # The text of each file that changes; None for one that goes.
        self.texts: dict[str, str | None] = {}
        for name in dict.fromkeys([*files, *bound]):
            file = files.get(name, CourseFile([]))
            entries = self._entries(file, bound[name])
            if _stem(name) in gone:
                self.texts[name] = None
            elif entries != file.items:
                text = _text(file, entries)
                self.texts[name] = text if text.strip() else None

    def _file_for(self, item: Item) -> str:
        page = self._pages[item.topic]
        return self._banks.get(_stem(page), f"{_stem(page)}.yml") if item.kind == "question" else page

    def _mend_references(self, topics: Sequence[Versions]) -> None:
        """What the source suggests gives way where it names no topic of the course, or would close a circle."""
        headers = {each: result for each in topics if (result := self._results[each])}
        graph: nx.DiGraph[str] = nx.DiGraph()
        graph.add_nodes_from(header.id for header in headers.values())
        known = set(graph)
        for each, header in headers.items():
            settled = set(each.mine.listed("suggests")) & set(header.listed("suggests")) if each.mine else set()
            graph.add_edges_from((header.id, other) for other in (*header.listed("requires"), *settled))
        for each, header in headers.items():
            kept = []
            for other in header.listed("suggests"):
                if other in known and (graph.has_edge(header.id, other) or not nx.has_path(graph, other, header.id)):
                    graph.add_edge(header.id, other)
                    kept.append(other)
            if kept != header.listed("suggests"):
                self._results[each] = with_values(header, suggests=kept)
        for each, result in self._results.items():
            if result and result is not each.mine and not known.issuperset(tested := result.listed("also_tests")):
                self._results[each] = with_values(result, also_tests=[topic for topic in tested if topic in known])

    def _name_new_pages(self, topics: Sequence[Versions]) -> None:
        """A new topic follows the one that it follows in the source. No file is renamed to make room."""
        names = natsorted(self._pages.values())
        following: dict[str | None, str | None] = dict(pairwise([None, *names, None]))
        in_source = [each for each in topics if each.source and each.source is not each.earlier]
        previous = None if any(each.mine for each in in_source) else names[-1]
        for each in [*in_source, *(each for each in topics if each.source is each.earlier or not each.source)]:
            if (result := self._results[each]) and not each.mine:
                slug, limit = safe_name(result.fields["title"]).lower(), following[previous]
                fitting = (name for name in _names_after(previous, slug) if _is_between(previous, name, limit))
                if (name := next(fitting, None)) is None:
                    previous, limit = next(name for name, after in following.items() if after is None), None
                    name = next(name for name in _names_after(previous, slug) if _is_between(previous, name, None))
                following[previous], following[name], self._pages[result.id] = name, limit, name
            previous = self._pages.get(each.item.id, previous)

    def _entries(self, file: CourseFile, bound: Sequence[Versions]) -> list[Item | str]:
        """`bound` is what belongs in such a file, in the source's order."""
        here = [self._owners[item] for item in file.items]
        staying = {each for each in here if (result := self._results[each]) and result.topic == each.item.topic}
        arrivals: dict[Versions | None, list[Versions]] = defaultdict(list)
        anchor, first = None, None
        for each in bound:
            result = self._results[each]
            if each in staying and each.item.is_content and each.source and each.source is not each.earlier:
                anchor, first = each, first or each
            elif not each.mine or (result and result.topic != each.mine.topic):
                arrivals[anchor].append(each)
        entries: list[Item | str] = []
        for each in self._reordered(here, [each for each in bound if each in staying]):
            entries += self._arriving(arrivals.pop(None, []), file) if each is first else []
            if each in staying:
                entries += [self._results[each] or "", *self._arriving(arrivals[each], file)]
            elif self._results[each] is None and (comments := GUESS.sub("", each.item.before)).strip():
                entries.append(comments)
        last = sorted(arrivals[None], key=lambda each: each.item.is_content)
        return _with_distinct_ids([*entries, *self._arriving(last, file)], file)

    def _reordered(self, here: list[Versions], by_source: list[Versions]) -> list[Versions]:
        """The source's new order, unless the instructor has an order of their own."""
        ranks = {
            each: each.earlier_place
            for each in by_source
            if each.earlier and each.source and each.source is not each.earlier and each.item.is_content
        }
        as_imported = sorted(ranks, key=ranks.__getitem__)
        if list(ranks) == as_imported or [each for each in here if each in ranks] != as_imported:
            return here
        self.differences.append(Difference("reorder", "topic", here[0].item.topic))
        shuffled = iter(ranks)
        return [next(shuffled) if each in ranks else each for each in here]

    def _arriving(self, arrivals: Sequence[Versions], file: CourseFile) -> Iterator[Item]:
        margin = _margin(file.items[0]) if file.items else 0
        for item in filter(None, (self._results[each] for each in arrivals)):
            shift = margin - _margin(item) if item.kind == "question" else 0
            yield replace(item, text=indented(item.text, shift), before=indented(item.before, shift))


def _with_distinct_ids(entries: list[Item | str], file: CourseFile) -> list[Item | str]:
    """A material that moves may meet its own id in the other topic."""
    materials = [each for each in entries if isinstance(each, Item) and each.kind == "material"]
    ids, seen, own = Names(each.id for each in materials), set(), set(file.items)
    renamed: dict[Item | str, Item] = {}
    for each in sorted(materials, key=lambda each: each not in own):
        if each.id in seen:
            renamed[each] = with_its_id(replace(each, id=ids.claim(each.id)))
        seen.add(each.id)
    return [renamed.get(each, each) for each in entries]


def _text(file: CourseFile, entries: Sequence[Item | str]) -> str:
    """Where two items meet for the first time, a blank line parts them."""
    neighbours = {(one.id, other.id) for one, other in pairwise(file.items)}
    parts = [file.head if not file.head or file.head.endswith("\n") else f"{file.head}\n"]
    for entry, following in pairwise([*entries, ""]):
        part = entry if isinstance(entry, str) else entry.before + entry.text + entry.after
        if following and isinstance(entry, Item) and (entry.id, getattr(following, "id", "")) not in neighbours:
            part = part.rstrip("\n") + "\n\n"
        parts.append(part)
    return "".join(parts) + file.tail if file.tail else "".join(parts).rstrip("\n") + "\n"


def _margin(item: Item) -> int:
    return len(item.text) - len(item.text.lstrip())


def _stem(name: str) -> str:
    return str(PurePosixPath(name).with_suffix(""))


def _names_after(previous: str | None, slug: str) -> Iterator[str]:
    if previous is None:
        yield f"topics/00-{slug}.md"
    elif found := _NUMBER.match(previous):
        first, *rest = found[1].split(".")
        yield f"topics/{int(first) + 1:0{len(first)}}-{slug}.md"
        if rest:
            yield f"topics/{'.'.join([first, *rest[:-1], str(int(rest[-1]) + 1)])}-{slug}.md"
        yield f"topics/{found[1]}.1-{slug}.md"
        yield f"topics/{found[1]}.0.1-{slug}.md"
    else:
        yield f"topics/{slug}.md"
        yield f"{_stem(previous).partition('_then_')[0]}_then_{_count_in(previous) + 1}-{slug}.md"
    if previous:
        yield f"{_stem(previous)}_.md"


def _count_in(name: str) -> int:
    found = re.search(r"_then_(\d{1,9})", name)
    return int(found[1]) if found else 0


def _is_between(previous: str | None, name: str, limit: str | None) -> bool:
    """With a number of its own, so that the files read in order too."""
    numbers = [found[1] for each in (previous, name, limit) if each and (found := _NUMBER.match(each))]
    keys = [natsort_key(each) for each in (previous, name, limit) if each]
    is_distinct = name.endswith("_.md") or len(set(numbers)) == len(numbers)
    return is_distinct and all(one < other for one, other in pairwise(keys))
