"""A quiz that was typed in Word, which must not reach students as notes with its answers."""

import dataclasses
import re
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from tutor_core.importers.banks import aiken, gift
from tutor_core.importers.contents import Contents
from tutor_core.importers.draft import LeftOut
from tutor_core.importers.pictures import Pictures
from tutor_core.importers.rich_text import Relocate, from_html
from tutor_core.importers.rich_text.runs import Run, with_scripts, with_underlines
from tutor_core.importers.sources import SourceFile

# Stands for a picture while the text is read, as those formats have none.
_STAND_IN = re.compile("\ue000([0-9]+)\ue001")


def read_quiz(lines: list[list[Run]], relocate: Relocate, pictures: Pictures) -> Contents | None:
    """None unless it is in the Aiken or GIFT format. In `lines`, a picture is a `markdown` run that holds its HTML."""
    images: list[str] = []
    changed: list[LeftOut] = []
    speaks_of_underlining = any("underline" in run.text.lower() for line in lines for run in line)

    def typed(run: Run) -> str:
        if run.kind == "markdown":
            images.append(run.text)
            return f"\ue000{len(images) - 1}\ue001"
        return run.text if run.is_words else rf"\({run.text}\)"

    def shown(stand_in: re.Match[str]) -> str:
        image = "".join(images[int(stand_in[1]) :][:1])
        return from_html(image, relocate, lambda reason: changed.append(LeftOut("", reason)))

    lines = [with_scripts(line) for line in lines]
    text = "\n".join(
        "".join(map(typed, with_underlines(line, True) if speaks_of_underlining else line)) for line in lines
    )
    with tempfile.TemporaryDirectory() as folder:
        source = SourceFile(Path(folder, "quiz.txt"), Path(folder), "quiz.txt")
        source.path.write_text(text, "utf-8-sig")
        for reader in (gift, aiken):
            if reader.recognises(source):
                quiz: Contents = _with_texts(reader.read(source, pictures), lambda each: _STAND_IN.sub(shown, each))
                return dataclasses.replace(quiz, changed=(*quiz.changed, *changed))
    return None


def _with_texts(value: Any, change: Callable[[str], str]) -> Any:
    """`value` with `change` applied to each text in it, however deep."""
    if isinstance(value, str):
        return change(value)
    if type(value) is tuple:
        return tuple(_with_texts(each, change) for each in value)
    if isinstance(value, BaseModel):
        return value.model_copy(
            update={name: _with_texts(getattr(value, name), change) for name in value.model_fields_set}
        )
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        names = (field.name for field in dataclasses.fields(value))
        return dataclasses.replace(value, **{name: _with_texts(getattr(value, name), change) for name in names})
    return value
