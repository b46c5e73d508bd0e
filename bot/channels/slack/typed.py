"""Undoes what Slack does to a message, so that the tutor marks what the student typed."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

# Only what Slack itself puts in brackets, as a command's text need not be escaped.
_BRACKETED = re.compile(r"<((?:[@#!]|[A-Za-z][\w+.-]{1,30}:)[^<>|]*)(?:\|([^<>]*))?>")
_ENTITIES = {"&lt;": "<", "&gt;": ">", "&amp;": "&"}
# Slack leaves the name of an emoji in the text, which is right where it was never meant as one, as in "1:100:3".
_EMOJI = re.compile(r"(?<![^\W_]):([a-z0-9_+'-]{1,60}):(?::skin-tone-\d:)?(?![^\W_])")
# Its apps also turn "<3" and "8)" into emoji.
_HEART = re.compile(r"(?<![^\W\d]{2} )(?<=[\w)|] ):heart:")
_SUNGLASSES = re.compile(r"([(\[][^()]{0,200}):sunglasses:")
_AS_CODE = re.compile(r"```(.+)```|`([^`]+)`", re.DOTALL)

Element = Mapping[str, Any]


def as_typed(text: str, blocks: Sequence[Element], bot_user: str) -> str:
    elements = list(_leaves(blocks))
    emoji = {each["name"]: each["unicode"] for each in elements if each.get("type") == "emoji" and each.get("unicode")}

    def bracketed(found: re.Match[str]) -> str:
        return "" if found[1] == f"@{bot_user}" else _written_out(found[1], found[2])

    def character(found: re.Match[str]) -> str:
        codes = emoji.get(found[1])
        return "".join(chr(int(code, 16)) for code in codes.split("-")) if codes else found[0]

    text = re.sub("&(?:lt|gt|amp);", lambda found: _ENTITIES[found[0]], _BRACKETED.sub(bracketed, text)).strip()
    if code := _AS_CODE.fullmatch(text):
        return (code[1] or code[2]).strip("\n")
    # Stars within a message are left alone, as "2*3*4" is a product however Slack shows it.
    if len(elements) == 1 and elements[0].get("style", {}).get("bold") and text == f"*{elements[0].get('text')}*":
        text = text[1:-1]
    # A minus and a space begin a list.
    if text.startswith("• ") and "\n" not in text:
        text = f"-{text[1:]}"
    return _EMOJI.sub(character, _SUNGLASSES.sub(r"\g<1>8)", _HEART.sub("<3", text)))


def _written_out(target: str, label: str | None) -> str:
    if target[:1] in ("@", "#"):
        return target[0] + (label or ("someone" if target[0] == "@" else "channel"))
    if target[:1] == "!":
        return label or f"@{target[1:].partition('^')[0]}"
    # Slack makes a link of whatever looks like one, such as "df.mean", and keeps what was typed as its label.
    if label and (label in target or target.startswith("tel:")):
        return label
    return f"{label} {target}" if label else target


def _leaves(elements: Sequence[Element]) -> Iterator[Element]:
    for element in elements:
        yield from _leaves(element["elements"]) if "elements" in element else [element]
