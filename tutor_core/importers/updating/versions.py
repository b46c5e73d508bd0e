"""Lines up each item's three versions: as last imported, as in the course now, and as in the source now."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from tutor_core.importers.draft import LeftOut, Names
from tutor_core.importers.updating.items import Item
from tutor_core.importers.updating.likeness import Pairs, alike, is_identical, same_by
from tutor_core.importers.updating.record import CHOSEN_TITLE
from tutor_core.importers.updating.rewriting import with_values
from tutor_core.importers.updating.scope import Scope

# In pairing topics, an item in common counts for this much more under the same name.
_NAME_WEIGHT = 3


@dataclass(eq=False)
class Versions:
    """All three go by the course's ids. `source` is `earlier` itself where this import has no say."""

    earlier: Item | None = None
    mine: Item | None = None
    source: Item | None = None
    # In the order of the last import.
    earlier_place: int = 0

    @property
    def item(self) -> Item:
        found = self.mine or self.earlier or self.source
        assert found is not None
        return found


def lined_up(
    earlier: Sequence[Item], mine: Sequence[Item], source: Sequence[Item], left_out: Sequence[LeftOut]
) -> list[Versions]:
    """In the source's order, and then the rest."""
    return _Lining(_known(earlier, mine), source, left_out).versions


def _content(items: Iterable[Item | None]) -> list[Item]:
    return [item for item in items if item and item.is_content]


def _known(earlier: Sequence[Item], mine: Sequence[Item]) -> list[Versions]:
    """Follows what was imported into the course, where the instructor may have moved it or changed its id."""
    pairs: Pairs = {}
    current = [item for item in earlier if not item.is_retired]
    same_by(lambda item: (item.topic, item.id, item.text), current, mine, pairs)
    same_by(lambda item: (item.topic if item.kind == "material" else "", item.id), current, mine, pairs)
    taken = set(pairs.values())
    lost = {(item.kind, item.id): item for item in current if item not in taken}
    for item in mine:
        if item not in pairs and (old := next((i for i in item.listed("formerly") if (item.kind, i) in lost), None)):
            pairs[item] = lost.pop((item.kind, old))
    taken = set(pairs.values())
    rest, strangers = [item for item in earlier if item not in taken], [item for item in mine if item not in pairs]
    pairs |= alike(_content(rest), _content(strangers))
    pairs |= _topic_pairs(rest, strangers, _votes(pairs), _sizes(earlier), _sizes(mine))
    now = {was: item for item, was in pairs.items()}
    topics = {was.id: item.id for was, item in now.items() if was.kind == "topic"}
    known = [
        Versions(_renamed(was, now.get(was, was).id, topics), now.get(was), earlier_place=place)
        for place, was in enumerate(earlier)
    ]
    return known + [Versions(mine=item) for item in mine if item not in pairs]


class _Lining:
    def __init__(self, known: list[Versions], source: Sequence[Item], left_out: Sequence[LeftOut]) -> None:
        self._known, self._source = known, source
        self._owners = {item: each for each in known for item in (each.earlier, each.mine) if item}
        self._earlier = _content(each.earlier for each in known)
        self._pairs = alike(self._earlier, _content(source))
        self._scope = Scope(self._earlier, _content(source), self._pairs, left_out)
        self._pairs = {now: was for now, was in self._pairs.items() if self._has_say(was) or is_identical(now, was)}
        self._pair_with_own_items()
        own = _content(each.mine for each in known if not each.earlier)
        was_imported = any(each.earlier and each.earlier.kind == "course" for each in known)
        is_mostly_own = not was_imported and (bool(self._earlier) or 2 * len(self._pairs) <= len(own))
        self._is_partial = self._scope.is_partial or is_mostly_own
        # Topics that also hold what this import knows nothing of.
        self._mixed = {item.topic for item in self._earlier if not self._has_say(item)}
        self._mixed |= {item.topic for item in own if self._is_partial}
        self._topics = self._pair_topics()
        self.versions = self._line_up()

    def _has_say(self, earlier: Item) -> bool:
        return earlier.is_retired or self._scope.covers(earlier)

    def _unpaired(self) -> list[Versions]:
        paired = {self._owners[was] for was in self._pairs.values()}
        return [each for each in self._known if each not in paired]

    def _pair_with_own_items(self) -> None:
        """The instructor may have made the same change, or added the same question, on both sides."""
        free = (each.mine for each in self._unpaired() if not each.earlier or self._has_say(each.earlier))
        self._pairs |= alike(_content(free), [item for item in _content(self._source) if item not in self._pairs])

    def _pair_topics(self) -> dict[str, str]:
        """The course's id for each topic of the source."""
        known = [each.earlier or each.item for each in self._known]
        votes = _votes({now: self._owners[was].earlier or was for now, was in self._pairs.items()})
        found = _topic_pairs(known, self._source, votes, _sizes(known), _sizes(self._source))
        self._pairs |= found
        # The source may use the title that the instructor has given a topic since.
        retitled = (each.mine for each in self._unpaired() if each.mine and each.mine.kind == "topic")
        headers = [item for item in self._source if item.kind == "topic"]
        same_by(lambda item: item.fields["title"].casefold(), retitled, headers, self._pairs)
        topics = {item.id: self._pairs[item].id for item in headers if item in self._pairs}
        if self._is_partial:
            # Alone, a file is cut into other topics than it was among the rest. Its items stay where they are.
            with_text = {item.topic for item in known if item.kind == "material"}
            for (new, old), _ in votes.most_common():
                if old in self._mixed or old in with_text:
                    topics.setdefault(new, old)
        ids = self._names(item for item in self._owners if item.kind == "topic")
        topics |= {i.id: ids.claim(i.id) for i in self._source if i.kind == "topic" and i.id not in topics}
        # What is left in one topic under one heading is the same material, rewritten.
        free = (
            each.earlier or each.mine for each in self._unpaired() if not each.earlier or self._has_say(each.earlier)
        )
        sources, materials = set(self._source), [item for item in free if item and item.kind == "material"]
        same_by(
            lambda item: (topics[item.topic] if item in sources else item.topic, item.source_id or item.id),
            materials,
            [item for item in self._source if item.kind == "material"],
            self._pairs,
        )
        same_by(lambda item: "", [item for item in known if item.kind == "course"], self._source, self._pairs)
        return topics

    @staticmethod
    def _names(items: Iterable[Item]) -> Names:
        return Names(name for item in items for name in (item.id, *item.listed("formerly")))

    def _line_up(self) -> list[Versions]:
        groups = defaultdict(list)
        for item in self._owners:
            groups[item.kind, item.topic if item.kind == "material" else ""].append(item)
        ids = defaultdict(Names, {group: self._names(items) for group, items in groups.items()})
        spread = Counter(self._topics.values())
        self._mixed |= {topic for topic, count in spread.items() if count > 1}
        known_topics = {item.id for item in groups["topic", ""]}
        rest, lined = self._unpaired(), []
        for item in self._source:
            if item in self._pairs:
                versions = self._owners[self._pairs[item]]
                versions.source = self._as_far_as_it_counts(_renamed(item, versions.item.id, self._topics), versions)
                lined.append(versions)
            elif item.kind != "topic":
                name = ids[item.kind, self._topics[item.topic] if item.kind == "material" else ""].claim(item.id)
                lined.append(Versions(source=self._scope.stamped(_renamed(item, name, self._topics))))
            elif self._topics[item.id] not in known_topics:
                lined.append(Versions(source=_renamed(item, self._topics[item.id], self._topics)))
        emptied = {item.topic for item in self._earlier if self._scope.was_named(item)} - self._mixed
        for versions in rest:
            if was := versions.earlier:
                has_gone = self._scope.was_named(was) if was.is_content else was.id in emptied or not self._is_partial
                versions.source = None if has_gone or was.is_retired else was
        return lined + rest

    def _as_far_as_it_counts(self, item: Item, versions: Versions) -> Item | None:
        """An import of some of the files is no judge of the course's title, its order or a shared topic."""
        was = versions.earlier if versions.earlier and not versions.earlier.is_retired else None
        if item.is_content:
            if was and not self._scope.covers(was):
                return was
            stays = was and self._is_partial and (item.kind == "material" or self._mixed & {was.topic, item.topic})
            return self._scope.stamped(replace(item, topic=was.topic) if was and stays else item)
        settled = was or versions.mine
        if settled is None:
            return item
        if item.source_id == CHOSEN_TITLE:
            titled = with_values(settled, title=item.fields["title"]) if self._is_partial else item
            return replace(titled, source_id=CHOSEN_TITLE)
        if not self._is_partial:
            is_chosen = settled.source_id == CHOSEN_TITLE
            return (
                replace(with_values(item, title=settled.fields["title"]), source_id=CHOSEN_TITLE) if is_chosen else item
            )
        if was and item.kind == "topic" and item.id not in self._mixed:
            return replace(with_values(was, title=item.fields["title"]), source_id=item.source_id, disputed=())
        return was


def _renamed(item: Item, name: str, topics: Mapping[str, str]) -> Item:
    references = {
        field: [topics.get(topic, topic) for topic in item.listed(field)]
        for field in ("requires", "suggests", "also_tests")
        if field in item.text and any(topics.get(topic, topic) != topic for topic in item.listed(field))
    }
    topic = topics.get(item.topic, item.topic)
    if not references and (name, topic) == (item.id, item.topic):
        return item
    return replace(with_values(item, **references), id=name, topic=topic)


def _sizes(items: Iterable[Item]) -> Counter[str]:
    return Counter(item.topic for item in _content(items) if not item.is_retired)


def _votes(pairs: Pairs) -> Counter[tuple[str, str]]:
    return Counter((now.topic, was.topic) for now, was in pairs.items() if now.is_content)


def _topic_pairs(
    old: Iterable[Item],
    new: Iterable[Item],
    votes: Counter[tuple[str, str]],
    old_sizes: Counter[str],
    new_sizes: Counter[str],
) -> Pairs:
    """A topic is the one that holds its items; failing that, the one with its name."""
    before, after = ({item.id: item for item in items if item.kind == "topic"} for items in (old, new))
    scored = []
    for (now, was), count in votes.items():
        if now in after and was in before:
            has_its_name = after[now].fields["title"] == before[was].fields["title"]
            if has_its_name or (2 * count > min(old_sizes[was], new_sizes[now]) and 3 * count >= old_sizes[was]):
                scored.append((count * (_NAME_WEIGHT if has_its_name else 1), after[now], before[was]))
    pairs: Pairs = {}
    taken = set()
    for _, item, earlier in sorted(scored, key=lambda each: -each[0]):
        if item not in pairs and earlier not in taken:
            pairs[item] = earlier
            taken.add(earlier)
    same_by(lambda item: item.fields["title"].casefold(), before.values(), after.values(), pairs)
    same_by(lambda item: item.source_id or item.id, before.values(), after.values(), pairs)
    return pairs
