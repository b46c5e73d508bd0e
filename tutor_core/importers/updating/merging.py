"""Decides what becomes of each item. Where only one side has changed it, that side wins."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace

from tutor_core.importers.updating.differences import Action, Difference
from tutor_core.importers.updating.items import Item
from tutor_core.importers.updating.record import CHOSEN_TITLE
from tutor_core.importers.updating.rewriting import updated, with_its_id
from tutor_core.importers.updating.versions import Versions
from tutor_core.importers.yaml_text import as_yaml

_WHOLE = ""


class Merge:
    """`yielded` holds the conflicts, of an earlier merge of the same versions, in which the source is to win."""

    def __init__(self, versions: Sequence[Versions], yielded: Collection[Difference] = ()) -> None:
        self._yielded = set(yielded)
        self.differences: list[Difference] = []
        # What the course is to hold, and what the next import is to take for this one's.
        self.results: dict[Versions, Item | None] = {}
        self._disputed: dict[Versions, list[str]] = defaultdict(list)
        topics = [each for each in versions if each.item.kind == "topic"]
        self._deleted = {each.item.id for each in topics if _earlier(each) and not each.mine}
        self._attached = {
            each.mine.fields.get("question") for each in versions if each.mine and each.mine.kind == "material"
        }
        for each in versions:
            if each.item.is_content:
                self.results[each] = self._content(each)
        kept = [item for item in self.results.values() if item]
        self._filled = {item.topic for item in kept}
        self._needed = {topic for item in kept for topic in item.listed("also_tests")}
        self._needed |= {topic for each in topics if each.mine for topic in each.mine.listed("requires")}
        self._fed = {each.source.topic for each in versions if each.source and each.source.is_content}
        for each in versions:
            if not each.item.is_content:
                self.results[each] = self._header(each)
        self.record = [item for each in versions if (item := self._recorded(each))]

    def _note(self, action: Action, versions: Versions, part: str = _WHOLE) -> None:
        self.differences.append(Difference(action, versions.item.kind, _name(versions, part)))

    def _source_wins(self, versions: Versions, cause: str, part: str = _WHOLE) -> bool:
        was, now = _earlier(versions), versions.source
        mine, source = (_shown(item, part) for item in (versions.mine, now))
        is_unchanged = now is None or (was is not None and _shown(was, part) == source)
        is_standing = was is not None and part in was.disputed and is_unchanged
        conflict = Difference("conflict", versions.item.kind, _name(versions, part), cause, mine, source, is_standing)
        if conflict in self._yielded:
            return True
        self.differences.append(conflict)
        self._disputed[versions].append(part)
        return False

    def _content(self, versions: Versions) -> Item | None:
        was, mine, source = _earlier(versions), versions.mine, versions.source
        if source is was:
            return mine
        if source is None:
            return mine and was and self._removed(versions, was, mine)
        is_news = was is None or bool(was.disputed) or _substance(source) != _substance(was)
        if mine is None:
            if was or source.topic in self._deleted:
                cause = "you deleted it, and the source changed it" if was else "you deleted its topic"
                if not (is_news and self._source_wins(versions, cause)):
                    return None
            self._note("add", versions)
            return with_its_id(source)
        if mine.fields != source.fields:
            is_untouched = was is not None and _substance(mine) == _substance(was)
            if (was and is_untouched and source.fields != was.fields) or (
                is_news and not is_untouched and self._source_wins(versions, _both_changed(was))
            ):
                self._note("change", versions)
                mine = updated(mine, source)
        is_movable = mine.id not in self._attached and "question" not in mine.fields
        if was and mine.topic == was.topic != source.topic and source.topic not in self._deleted and is_movable:
            self._note("move", versions)
            return replace(mine, topic=source.topic)
        return mine

    def _removed(self, versions: Versions, was: Item, mine: Item) -> Item | None:
        is_used = mine.kind == "question" and mine.id in self._attached
        is_edited = is_used or mine.fields != was.fields or mine.topic != was.topic
        if is_edited and not self._source_wins(versions, "you changed it, and the source no longer has it"):
            return mine
        self._note("remove", versions)
        return None

    def _header(self, versions: Versions) -> Item | None:
        was, mine, source = _earlier(versions), versions.mine, versions.source
        if mine is None:
            # A topic comes into being for its items, unless the source has it without any.
            header = source or versions.item
            if header.id not in self._filled and (was or source is None or header.id in self._fed):
                return None
            self._note("add", versions)
            return with_its_id(replace(header, before="---\n", after="---\n"))
        if source is None:
            has_own_text = bool(mine.after.strip("- \t\n"))
            is_wanted = has_own_text or mine.id in self._filled or mine.id in self._needed
            return mine if is_wanted or was is None else self._removed(versions, was, mine)
        if source is was:
            return mine
        taken = [name for name in (was.fields if was else {}) | source.fields if self._takes_field(versions, name)]
        for name in taken:
            self._note("change", versions, name)
        return updated(mine, source, taken) if taken else mine

    def _takes_field(self, versions: Versions, name: str) -> bool:
        was = _earlier(versions)
        before, mine, source = (item and item.fields.get(name) for item in (was, versions.mine, versions.source))
        if mine == source or (was and source == before and name not in was.disputed):
            return False
        is_chosen = name == "title" and versions.source is not None and versions.source.source_id == CHOSEN_TITLE
        if (was and mine == before) or is_chosen:
            return True
        return self._source_wins(versions, _both_changed(was), name)

    def _recorded(self, versions: Versions) -> Item | None:
        was, source, result = versions.earlier, versions.source, self.results[versions]
        disputed = tuple(self._disputed[versions])
        if source is None:
            return was and replace(was, is_retired=was.is_retired or result is None, disputed=disputed)
        if source is was:
            return was
        # A topic that was never written must not pass for one that the instructor deleted.
        is_unwritten = source.kind == "topic" and result is None and not _earlier(versions)
        return was if is_unwritten else replace(source, disputed=disputed)


def _earlier(versions: Versions) -> Item | None:
    return versions.earlier if versions.earlier and not versions.earlier.is_retired else None


def _substance(item: Item) -> dict[str, object]:
    """A page put in front shifts every later page number, which is no reason for a conflict."""
    return {name: value for name, value in item.fields.items() if name != "source"}


def _both_changed(was: Item | None) -> str:
    return "yours differs from the source's" + ("" if was else ", and no record says which was changed")


def _name(versions: Versions, part: str) -> str:
    item = versions.item
    name = f"{item.topic}#{item.id}" if item.kind == "material" else item.id
    return f"{name} ({part})" if name and part else name or part


def _shown(item: Item | None, part: str) -> str:
    if item and part:
        return as_yaml({part: item.fields[part]}) if part in item.fields else ""
    return with_its_id(item).text if item else ""
