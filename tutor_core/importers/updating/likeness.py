"""Finds the same question or material in two versions of a course, however it was reworded, renumbered or moved."""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cached_property

from rapidfuzz import fuzz

from tutor_core.importers.updating.items import Item
from tutor_core.search.words import stems

Pairs = dict[Item, Item]

# Each item is compared with a few others that share its rare words, which keeps the whole about linear.
_RARE_UP_TO, _RARE_WORDS, _CANDIDATES = 30, 12, 5
# Shares of words in common.
_SAME_TEXT, _SAME_ANSWER, _REWORDED, _REWORDED_STATEMENT = 0.5, 0.5, 0.4, 0.75
_RETYPED = 90
_NUMBERING = re.compile(r"\A\W{0,3}(?:q(?:uestion)?\s?)?\d{1,4}\\?[.):]\W{0,2}\s", re.IGNORECASE)
_PICTURE = re.compile(r"\.\./media/[\w.-]+")
_NUMBER = re.compile(r"\d+(?:\.\d+)?")
# Scripts without spaces are compared by the character.
_UNSPACED = re.compile(r"[\u0e00-\u0eff\u3040-\u9fff]")
_SAYS_LITTLE = ("true", "false", "yes", "no")


def same_by(key: Callable[[Item], Hashable], old: Iterable[Item], new: Iterable[Item], pairs: Pairs) -> None:
    """Adds to `pairs`, from new to old, those not yet paired that have the same key. Equals pair off in order."""
    taken, waiting = set(pairs.values()), defaultdict[Hashable, deque[Item]](deque)
    for item in old:
        if item not in taken:
            waiting[item.kind, key(item)].append(item)
    for item in new:
        if waiting and item not in pairs and (equals := waiting.get((item.kind, key(item)))):
            pairs[item] = equals.popleft()


def is_identical(one: Item, other: Item) -> bool:
    return _Gist(one).content == _Gist(other).content


def alike(old: Sequence[Item], new: Sequence[Item]) -> Pairs:
    """From new to old. Content outranks ids, since a source that renumbers hands its ids to other questions."""
    pairs: Pairs = {}
    gists = {item: _Gist(item) for item in (*old, *new)}
    same_by(lambda item: (gists[item].file, item.source_id, item.text), old, new, pairs)
    same_by(lambda item: (gists[item].file, gists[item].content, repr(item.fields)), old, new, pairs)
    same_by(lambda item: (gists[item].file, gists[item].content), old, new, pairs)
    same_by(lambda item: (item.source_id, gists[item].content), old, new, pairs)
    same_by(lambda item: gists[item].content, old, new, pairs)
    series = Counter(gists[item].series for item in old)
    is_renumbered = {gists[item].series for item, was in pairs.items() if item.source_id != was.source_id}
    taken = set(pairs.values())
    scored = []
    for was, now in _candidates([gists[i] for i in old if i not in taken], [gists[i] for i in new if i not in pairs]):
        has_its_id = was.id == now.id and now.series not in is_renumbered
        if score := _score(was, now, has_its_id, is_named=has_its_id and series[was.series] == 1):
            scored.append((score + (was.file == now.file) / 4, now.item, was.item))
    for _, item, earlier in sorted(scored, key=lambda each: -each[0]):
        if item not in pairs and earlier not in taken:
            pairs[item] = earlier
            taken.add(earlier)
    return pairs


class _Gist:
    def __init__(self, item: Item) -> None:
        self.item = item
        self.file = item.origin.rpartition("/")[2]
        self.id = item.source_id or item.id
        # `quiz-3` and `quiz-4` are places in one series, not names.
        self.series = (item.kind, re.sub(r"\d+", "", self.id))

    @cached_property
    def paragraphs(self) -> list[str]:
        text = self.item.fields.get("prompt" if self.item.kind == "question" else "text", "")
        return [" ".join(each.split()) for each in _NUMBERING.sub("", text).split("\n\n")]

    @cached_property
    def options(self) -> frozenset[str]:
        return frozenset(
            each if isinstance(each, str) else each["text"] for each in self.item.fields.get("options", ())
        )

    @cached_property
    def answer(self) -> str:
        fields = self.item.fields
        right = [each["text"] for each in fields.get("options", ()) if isinstance(each, dict) and "correct" in each]
        others = [str(fields[name]) for name in ("pairs", "gaps") if name in fields]
        return " ".join([*self.item.listed("answer")[:1], *sorted(right), *others]).casefold()

    @cached_property
    def content(self) -> Hashable:
        return tuple(self.paragraphs), self.answer, self.options, str(self.item.fields.get("cases"))

    @cached_property
    def clues(self) -> list[Hashable]:
        text = " ".join(self.paragraphs)
        whole = [("id", self.id), ("text", text), ("key", self.answer, *sorted(_numbers(text)))]
        return [(self.item.kind, clue) for clue in (*whole, *sorted(_words(f"{text} {self.answer}")))]


def _candidates(old: Sequence[_Gist], new: Sequence[_Gist]) -> Iterator[tuple[_Gist, _Gist]]:
    holders = defaultdict(list)
    for gist in old if new else ():
        for clue in gist.clues:
            holders[clue].append(gist)
    for gist in new if old else ():
        rare = sorted((holders[clue] for clue in gist.clues if 0 < len(holders[clue]) <= _RARE_UP_TO), key=len)
        shared: defaultdict[_Gist, float] = defaultdict(float)
        for others in rare[:_RARE_WORDS]:
            for other in others:
                shared[other] += 1 / len(others)
        yield from ((other, gist) for other in sorted(shared, key=lambda other: -shared[other])[:_CANDIDATES])


def _score(was: _Gist, now: _Gist, has_its_id: bool, is_named: bool) -> float:
    """0 for two different items. A question whose wording and answer have both changed is another question."""
    if now.item.kind == "material":
        overlap = _overlap(_words(" ".join(was.paragraphs)), _words(" ".join(now.paragraphs)))
        return overlap + has_its_id / 4 if overlap >= _SAME_TEXT else 0
    answers = _overlap(_words(was.answer), _words(now.answer)) if was.answer != now.answer else 1
    answer_stays = answers >= _SAME_ANSWER and _numbers(was.answer) == _numbers(now.answer)
    options_stay = _overlap(was.options, now.options) >= _SAME_ANSWER
    before, after = _what_differs(was.paragraphs, now.paragraphs)
    wording = _overlap(_words(before), _words(after))
    answer_tells = answer_stays and now.answer not in _SAYS_LITTLE
    if was.paragraphs == now.paragraphs:
        # "Which is true?" heads many questions.
        is_same = answer_stays or options_stay or (not was.options and not {"pairs", "gaps"} & set(was.item.fields))
    elif is_named:
        is_same = answer_tells or wording > _SAME_TEXT
    elif not answer_stays or not (_numbers(before) <= _numbers(after) or _numbers(before) > _numbers(after)):
        is_same = False
    elif answer_tells:
        is_vouched_for = has_its_id and (wording > 0 or options_stay)
        is_same = is_vouched_for or wording >= _REWORDED or fuzz.ratio(before[:1000], after[:1000]) >= _RETYPED
    else:
        is_same = wording >= (_SAME_TEXT if has_its_id else _REWORDED_STATEMENT)
    return is_same * (1 + wording + answers + has_its_id / 4)


def _what_differs(before: list[str], after: list[str]) -> tuple[str, str]:
    """The parts of one problem share a long opening, which says nothing about which part this is."""
    shared = set(before) & set(after)
    own = [[each for each in paragraphs if each not in shared] for paragraphs in (before, after)]
    first, second = own if all(own) else (before, after)
    return " ".join(first), " ".join(second)


def _words(text: str) -> frozenset[str]:
    return frozenset([*_PICTURE.findall(text), *stems(_UNSPACED.sub(r" \g<0> ", _PICTURE.sub(" ", text)))])


def _numbers(text: str) -> frozenset[str]:
    return frozenset(_NUMBER.findall(_PICTURE.sub(" ", text)))


def _overlap(one: frozenset[str], other: frozenset[str]) -> float:
    return 2 * len(one & other) / (len(one) + len(other) or 1)
