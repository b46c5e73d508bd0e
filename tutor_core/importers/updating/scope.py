"""Which of the files that were imported before are being imported again. What came from the others is left alone."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from tutor_core.importers.draft import LeftOut
from tutor_core.importers.updating.items import Item
from tutor_core.importers.updating.likeness import Pairs

Origin = tuple[str, int]


def origin_of(item: Item) -> Origin:
    return item.origin, item.batch


class Scope:
    """A name alone proves nothing: each week's folder has its `quiz.gift`. The content has to agree too."""

    def __init__(self, earlier: Sequence[Item], source: Sequence[Item], pairs: Pairs, left_out: Sequence[LeftOut]):
        old = Counter(origin_of(item) for item in earlier if not item.is_retired)
        new = Counter(item.origin for item in source)
        shared = Counter((item.origin, origin_of(was)) for item, was in pairs.items() if not was.is_retired)
        self._batch = max((item.batch for item in earlier), default=-1) + 1
        self._known_as: dict[str, Origin] = {}
        # Most of it is here under another name, so it may be changed; but only what was named loses anything.
        self._copied: set[Origin] = set()
        for (name, origin), count in sorted(shared.items(), key=lambda each: (each[0][0] != each[0][1][0], -each[1])):
            is_namesake = PurePosixPath(name).name == PurePosixPath(origin[0]).name
            if is_namesake and 2 * count >= min(old[origin], new[name]):
                self._known_as.setdefault(name, origin)
            elif 2 * count > old[origin]:
                self._copied.add(origin)
        self._named = set(self._known_as.values())
        # In a folder that is named again, a file that is missing has been deleted. One that cannot be read has not.
        folders = {(_top(name), was[1]): was[1] for name, was in self._known_as.items() if _top(name) == _top(was[0])}
        self._batches = {top: batch for top, batch in folders if top}
        unread = {place.partition(", ")[0] for place, _ in left_out} | {place for place, _ in left_out}
        for name, batch in old:
            is_unread = name not in new and not unread.isdisjoint([name, *map(str, PurePosixPath(name).parents)])
            if _top(name) and (_top(name), batch) in folders and not is_unread:
                self._named.add((name, batch))
        self.is_partial = any(origin not in self._named and origin not in self._copied for origin in old)

    def was_named(self, item: Item) -> bool:
        return origin_of(item) in self._named

    def covers(self, item: Item) -> bool:
        return self.was_named(item) or origin_of(item) in self._copied

    def stamped(self, item: Item) -> Item:
        """An item of the source, with the origin under which the record knows its file."""
        name, batch = self._known_as.get(item.origin, (item.origin, self._batches.get(_top(item.origin), self._batch)))
        return replace(item, origin=name, batch=batch)


def _top(name: str) -> str:
    """The folder or archive that the user named, if the file was found in one."""
    return name.partition("/")[0] if "/" in name else ""
