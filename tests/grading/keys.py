"""Short ways to write a key."""

from typing import Any

from tutor_core.grading import Key, Option, Pair


def number(*accepted: str, **fields: Any) -> Key:
    return Key(type="number", accepted=accepted, **fields)


def expression(*accepted: str, **fields: Any) -> Key:
    return Key(type="expression", accepted=accepted, **fields)


def text(*accepted: str, **fields: Any) -> Key:
    return Key(type="text", accepted=accepted, **fields)


def choice(*texts: str, right: str = "A") -> Key:
    options = tuple(
        Option(text=text, correct=letter in right, feedback=f"About {letter}.")
        for letter, text in zip("ABCDEFGHIJ", texts, strict=False)
    )
    return Key(type="multiple" if len(right) > 1 else "choice", options=options)


def true_false(answer: bool) -> Key:
    return Key(
        type="true_false", options=(Option(text="True", correct=answer), Option(text="False", correct=not answer))
    )


def matching(*pairs: tuple[str, str], **fields: Any) -> Key:
    return Key(type="matching", pairs=tuple(Pair(left=left, right=right) for left, right in pairs), **fields)


def gaps(*keys: Key, **fields: Any) -> Key:
    return Key(type="gaps", gaps=keys, **fields)


Row = tuple[Key, str, dict[str, list[str]]]


def cases(*rows: Row) -> list[tuple[Key, str, str, str]]:
    """(key, prompt, answer, verdict) for each answer in rows of (key, prompt, answers by verdict)."""
    return [
        (key, prompt, answer, verdict)
        for key, prompt, by_verdict in rows
        for verdict, answers in by_verdict.items()
        for answer in answers
    ]
