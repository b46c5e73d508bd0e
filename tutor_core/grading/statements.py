"""The ways in which solutions, points and ranges are put into words, brought to plain maths."""

import re

from tutor_core.grading.maths.notation import plain_characters, plain_maths

_IN_WORDS = {
    "nothing": r"(?:there (?:is|are) |it has )?no (?:real )?(?:solutions?|roots?)|dne|does ?n[o']t exist|none"
    r"|(?:the )?empty set|[∅ø]|\{ ?\}",
    "everything": r"all (?:the )?real(?:s| numbers)|any (?:real )?number|infinitely many(?: solutions)?"
    r"|(?:[a-z] ?∈ ?)?\\mathbb ?\{r\}|\( ?- ?inf(?:inity)? ?, ?\+? ?inf(?:inity)? ?\)",
    "undefined": r"undefined",
}
_INTRODUCTION = re.compile(
    r"^(?:(?:the )?(?:solutions?|roots?|zeros|point|vertex|interval|domain|range|equation)(?: is| are| ?:)? "
    r"|either |(?:(?:they|it|the \w+) \w+ )?at (?=\()|[fgh]\([a-z]\) ?="
    r"|(?:d[a-z] ?/ ?d[a-z]|[fgh]'{1,2} ?\([a-z]\)|y'{1,2}) ?=(?![^=]*=)"
    r"|H_?[01a] ?:|\([a-z], ?[a-z]\) ?=|[a-z] ?∈|(?-i:[A-Z])(?=\([^()]*,))",
    re.IGNORECASE,
)
_SET_BUILDER = re.compile(r"\{ ?[a-z] ?(?:∈ ?\S+ ?)?[|:](.+)\}")
_SO = re.compile(r",? (?:so|therefore|hence|thus) |⇒|→|∴|->", re.IGNORECASE)
# Between two statements "=>" is an arrow, and in "x => 3" it is a sign.
_ARROW = re.compile(r"^[^=<>]+(?:[<>]=?|=)[^=<>,;]+?==?>(?=[^=<>,;]+[=<>])")
_RESTRICTION = re.compile(
    r"(?<=\S)(?:[,;] ?(?:where |for |if )?| (?:where|for|if|when) | \()[a-zA-Z] ?!=[-\w ,./±!=]+\)?$"
)


def answer_in_words(text: str) -> str | None:
    """Which of the answers that have no formula `text` is."""
    text = plain_characters(text.replace("ℝ", r"\mathbb{R}")).lower()
    return next((name for name, pattern in _IN_WORDS.items() if re.fullmatch(pattern, text)), None)


def plain_statement(text: str) -> str:
    """The conclusion of `text`, without the words or set notation that introduce it."""
    text = re.sub(r"\b(?:is not equal to|not equal to|does not equal)\b", "≠", text).replace("&", ",")
    text = _SO.split(text)[-1]
    while not re.search(r"\b(?:or|and)\b.*=>", text) and (step := _ARROW.match(text)):
        text = text[step.end() :]
    text = plain_maths(text)
    if reversed_ends := re.fullmatch(r"([\[\]])([^\[\]]+[,;][^\[\]]+)([\[\]])", text):
        # As in France, where ]1, 4] leaves out 1.
        text = reversed_ends[1].replace("]", "(") + reversed_ends[2] + reversed_ends[3].replace("[", ")")
    text = re.sub(r"^([a-zA-Z]) (?:is )?between (\S+) and (\S+)$", r"\2 < \1 < \3", text)
    text = _INTRODUCTION.sub("", text).strip().removeprefix("between ")
    if built := _SET_BUILDER.fullmatch(text):
        text = built[1]
    # Where something else separates the items, a comma between digits is a decimal point.
    if re.search(r";| or ", text) and not re.search(r"\d,\d+,\d|[)\]] ?(?:;|or)", text):
        text = re.sub(r"(?<=\d),(?=\d)", ".", re.sub(r"\b([1-9]\d{0,2}),(\d{3})\b", r"\1\2", text))
    return text


def without_restriction(text: str) -> str:
    """For an answer that should be a formula: "x - 3" of the careful "x - 3, x != -3"."""
    return _RESTRICTION.sub("", text)


def with_bound_as_sign(text: str) -> str:
    """For an answer that should be an inequality: "5 or more" as ">= 5"."""
    text = re.sub(r"^(-?[\d./]+) (?:or|and) (?:more|greater|higher|above|up)$", r">= \1", text)
    return re.sub(r"^(-?[\d./]+) (?:or|and) (?:less|fewer|lower|below|under)$", r"<= \1", text)


def with_items_separated(text: str) -> str:
    """For an answer that should be several things: "x1=2 x2=5" and "2 5" as lists."""
    text = re.sub(r"\b([a-zA-Z])_?([12])(?= ?=)", r"\1", text) if _numbers_its_solutions(text) else text
    if re.fullmatch(r"-?[\d.]+(?: -?[\d.]+)+", text):
        return text.replace(" ", ", ")
    return re.sub(r"(?<=[\d)]) (?=[a-zA-Z] ?=)", ", ", text) if re.match(r"[a-zA-Z] ?=", text) else text


def _numbers_its_solutions(text: str) -> bool:
    return bool(re.match(r"([a-zA-Z])_?1 ?=.*\b\1_?2 ?=", text))
