"""Changes an item's text, and no more of it than has to change."""

import re
from collections.abc import Collection
from dataclasses import replace

from tutor_core.importers.question_fields import filled
from tutor_core.importers.updating.items import Item
from tutor_core.importers.yaml_text import as_yaml, with_fields

GUESS = re.compile(r"(?m)^ *# Guess: .*\n")
_ID_ATTRIBUTE = re.compile(r"\{#[^\s{}]+(?=[^{}]*\}\s*$)")


def with_values(item: Item, **values: object) -> Item:
    """A header or question with these fields. An empty one is taken out."""
    names = [name for name, value in values.items() if item.written.get(name) != value]
    if not names:
        return item
    return replace(item, text=with_fields(item.text, as_yaml(filled(item.written | values)), names))


def with_its_id(item: Item) -> Item:
    """Its text, too, gives the id that it has been assigned."""
    if item.written["id"] == item.id:
        return item
    if item.kind != "material":
        return with_values(item, id=item.id)
    heading, _, rest = item.text.partition("\n")
    heading, count = _ID_ATTRIBUTE.subn(f"{{#{item.id}", heading)
    return replace(item, text=f"{heading}{'' if count else f' {{#{item.id}}}'}\n{rest}")


def updated(mine: Item, source: Item, names: Collection[str] | None = None) -> Item:
    """The instructor's item, saying what the source's says: in the named fields, or in all."""
    if mine.kind == "material":
        return with_its_id(replace(mine, text=source.text))
    if names is None:
        names = [name for name in mine.fields | source.fields if mine.fields.get(name) != source.fields.get(name)]
    text = with_fields(mine.text, source.text, names)
    if "suggests" in names:
        text = GUESS.sub("", text) + "".join(GUESS.findall(source.text))
    return replace(mine, text=text)
