"""Reads Block Kit as strictly as Slack does. It knows the blocks that the tutor may use, and refuses all else."""

import json
import re

from tests.channels.stand_in import require

_PARTS = ("rich_text_section", "rich_text_quote", "rich_text_preformatted")


def _has(thing, needed, optional=""):
    fields = set(needed.split())
    require(fields <= thing.keys() <= fields | set(optional.split()), f"wrong fields for {thing.get('type')}")


def _plain(text, longest):
    _has(text, "type text", "emoji")
    require(
        text["type"] == "plain_text" and 1 <= len(text["text"]) <= longest, f"plain text has 1 to {longest} characters"
    )
    return text["text"]


def read_blocks(blocks):
    """The text, the buttons and boxes by label, the files' ids and the links."""
    require(1 <= len(blocks) <= 50, "a message has 1 to 50 blocks")
    require(len(json.dumps(blocks, ensure_ascii=False, separators=(",", ":"))) <= 13_000, "msg_blocks_too_long")
    lines, buttons, files, links = [], {}, [], []
    for block in blocks:
        if block["type"] == "rich_text":
            _has(block, "type elements", "block_id")
            require(block["elements"], "rich text is empty")
            lines += [_part(part, links) for part in block["elements"]]
        elif block["type"] == "image":
            _has(block, "type slack_file alt_text", "title block_id")
            require(1 <= len(block["alt_text"]) <= 2000, "alt_text has 1 to 2,000 characters")
            require(re.fullmatch("F[A-Z0-9]{8,}", block["slack_file"]["id"]), "not a file's id")
            files.append(block["slack_file"]["id"])
        else:
            require(block["type"] == "actions", f"unsupported block {block['type']}")
            ids = [element["action_id"] for element in block["elements"]]
            require(1 <= len(ids) <= 25, "an actions block has 1 to 25 elements")
            require(len(set(ids)) == len(ids) and max(map(len, ids)) <= 255, "action_id is repeated or too long")
            for element in block["elements"]:
                buttons |= _control(element)
    return "\n".join(lines), buttons, files, links


def _part(part, links):
    _has(part, "type elements")
    require(part["type"] in _PARTS and part["elements"], "not a part of rich text")
    for element in part["elements"]:
        require(element["type"] in ("text", "link"), "a mention or an emoji")
        _has(element, "type text url" if element["type"] == "link" else "type text", "style")
        require(element["text"], "text must be more than 0 characters")
        require(element.get("style", {}).keys() <= {"bold", "italic", "strike", "code"}, "unknown style")
        links += [element["url"]] if element["type"] == "link" else []
    return "".join(element["text"] for element in part["elements"])


def _control(element):
    if element["type"] == "checkboxes":
        _has(element, "type action_id options")
        require(1 <= len(element["options"]) <= 10, "there are 1 to 10 checkboxes in a group")
        return {f"☐ {_plain(option['text'], 75)}": element["action_id"] for option in element["options"]}
    _has(element, "type text action_id value", "style")
    require(element["type"] == "button" and 1 <= len(element["value"]) <= 2000, "not a button")
    return {_plain(element["text"], 75): element["value"]}
