"""Tells by their names the folders and files that an instructor keeps from students."""

import re
from collections.abc import Collection
from pathlib import Path, PurePosixPath

from tutor_core.importers.draft import safe_name
from tutor_core.importers.sources import SourceFile

_STAFF = r"(?:instructor|teacher|lecturer|tutor|staff|faculty|ta)(?: ?s)?"
_ANSWERS = (
    r"(?:(?:worked|sample|suggested|full) )?"
    r"(?:solutions?|solns?|sols?|answers?|keys?|corriges?|l(?:o|oe)sung(?:en)?|soluciones|respuestas)"
)
_WORK = (
    r"(?:hw|homework|assignment|exam|midterm|final|quiz|quizzes|test|pset|ps|problem|problem set|exercise|worksheet"
    r"|sheet|lab|tutorial|practice|paper)s?"
)
_UNIT = r"(?:week|wk|chapter|ch|unit|lecture|lesson|module|part)"
_WHOLE_NAME = re.compile(rf"(?:{_UNIT} )?(?!keys?$){_ANSWERS}(?: {_UNIT})?|answers? and solutions?")
_FOLDER = re.compile(rf"(?:for )?{_STAFF}(?: files)?|private|confidential")
_IN_A_NAME = re.compile(
    rf"\b(?:answer ?(?:key|sheet)s?|mark(?:ing)? ?schemes?|model (?:answers?|solutions)|solutions? manual"
    rf"|musterl(?:o|oe)sung(?:en)?|solucionario|gabarito|with (?:answers|solutions)$"
    rf"|{_STAFF} (?:only|notes?|guides?|manual|copy|version|edition|resources|materials?)"
    rf"|{_WORK}(?: [a-z])? {_ANSWERS}(?:$| v| final)|{_ANSWERS} (?:(?:to|for) (?:the )?)?{_WORK}$)\b"
)


def is_for_staff(file: SourceFile, named: Collection[Path]) -> bool:
    """By its name and those of its folders, up to the nearest that the user `named` as a source."""
    found_as = reversed(PurePosixPath(file.name).parts[1:])
    for path, name in zip((file.path, *file.path.parents), found_as, strict=False):
        if path.resolve() in named:
            break
        is_folder = path != file.path
        words = _words(name.removesuffix(".zip") if is_folder else PurePosixPath(name).stem)
        if _WHOLE_NAME.fullmatch(words) or _IN_A_NAME.search(words) or (is_folder and _FOLDER.fullmatch(words)):
            return True
    return False


def _words(name: str) -> str:
    """ "HW3_AnswerKey" is "hw answer key"."""
    parted = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", safe_name(name))
    return " ".join(re.findall(r"[^\W\d_]+", parted.lower()))
