"""The files of a pool, read into typed records. Nothing outside the pool's folder is opened."""

import json
from pathlib import Path
from typing import Annotated, Any, TypeVar

import filetype
from natsort import natsorted
from pydantic import BaseModel, BeforeValidator, ConfigDict, TypeAdapter, ValidationError, model_validator
from pydantic.alias_generators import to_camel

from tutor_core.course.files import is_inside

PLANS_FILE = "coursePlans.json"
MAX_FILE_BYTES = 20_000_000

_PICTURE_TYPES = ("png", "jpg", "gif", "webp")

Parsed = TypeVar("Parsed")
Texts = Annotated[tuple[str, ...], BeforeValidator(lambda given: given if isinstance(given, list) else [given])]


class Unusable(Exception):
    """A part of the pool cannot be imported. The message is the reason."""


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, alias_generator=to_camel, coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _null_is_absent(cls, given: object) -> object:
        return {name: value for name, value in given.items() if value is not None} if isinstance(given, dict) else given


class Lesson(Record):
    id: str
    name: str = ""
    topics: str = ""
    learning_objectives: dict[str, Any] = {}


class Plan(Record):
    model_config = ConfigDict(alias_generator=lambda name: to_camel(name).replace("Oer", "OER"))

    course_name: str
    course_oer: str = ""
    course_license: str = ""
    lessons: tuple[Lesson, ...]


class Content(Record):
    variabilization: dict[str, Texts] = {}
    oer: str = ""
    license: str = ""


class Problem(Content):
    title: str = ""
    body: str = ""
    lesson_id: str = ""
    course_name: str = ""


class Answerable(Content):
    problem_type: str = "TextBox"
    answer_type: str = ""
    choices: Texts = ()


class Step(Answerable):
    step_title: str = ""
    step_body: str = ""
    step_answer: Texts = ()


class Hint(Answerable):
    id: str = ""
    type: str = "hint"
    dependencies: Texts = ()
    title: str = ""
    text: str = ""
    hint_answer: Texts = ()
    sub_hints: tuple["Hint", ...] = ()


_PLANS = TypeAdapter(tuple[Plan, ...])
_SKILLS = TypeAdapter(dict[str, Texts])
_PROBLEM = TypeAdapter(Problem)
_STEP = TypeAdapter(Step)
_HINTS = TypeAdapter(tuple[Hint, ...])


def _subfolders(folder: Path) -> list[Path]:
    if not folder.is_dir():
        return []
    return natsorted(child for child in folder.iterdir() if child.is_dir() and not child.name.startswith((".", "__")))


class Pool:
    """Problems and steps go by the names of their folders, as they do in OATutor."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._problems = folder / "content-pool"

    def plans(self) -> tuple[Plan, ...]:
        return self._read(self._folder / PLANS_FILE, _PLANS)

    def skills(self) -> dict[str, tuple[str, ...]]:
        return self._read(self._folder / "skillModel.json", _SKILLS)

    def problem_names(self) -> list[str]:
        return self._names_in(self._problems)

    def step_names(self, problem: str) -> list[str]:
        return self._names_in(self._problems / problem / "steps")

    def problem(self, problem: str) -> Problem:
        return self._read(self._problems / problem / f"{problem}.json", _PROBLEM)

    def step(self, problem: str, step: str) -> Step:
        return self._read(self._problems / problem / "steps" / step / f"{step}.json", _STEP)

    def hints(self, problem: str, step: str) -> tuple[Hint, ...]:
        pathway = self._problems / problem / "steps" / step / "tutoring" / f"{step}DefaultPathway.json"
        return self._read(pathway, _HINTS) if pathway.exists() else ()

    def figure(self, problem: str, name: str) -> tuple[Path, str]:
        """The file and its true extension, which is often not the one in its name."""
        path = self._problems / problem / "figures" / name
        self._check(path, f"the figure {name}")
        extension = filetype.guess_extension(path)
        if extension not in _PICTURE_TYPES:
            raise Unusable(f"the figure {name} is not a PNG, JPEG, GIF or WebP picture")
        return path, extension

    def _names_in(self, folder: Path) -> list[str]:
        return [child.name for child in _subfolders(folder)] if is_inside(folder, self._folder) else []

    def _check(self, path: Path, name: str) -> None:
        try:
            if not is_inside(path, self._folder):
                raise Unusable(f"{name} lies outside the pool")
            if not path.is_file():
                raise Unusable(f"{name} is missing")
            if path.stat().st_size > MAX_FILE_BYTES:
                raise Unusable(f"{name} is larger than the limit of {MAX_FILE_BYTES // 1_000_000} MB")
        except (OSError, RuntimeError, ValueError) as error:
            raise Unusable(f"{name} cannot be read") from error

    def _read(self, path: Path, record: TypeAdapter[Parsed]) -> Parsed:
        self._check(path, path.name)
        try:
            # Numbers stay as written: a key of 0.50 says how it was rounded.
            return record.validate_python(json.loads(path.read_bytes(), parse_float=str))
        except ValidationError as error:
            first = error.errors()[0]
            field = ".".join(map(str, first["loc"])) or "the top level"
            raise Unusable(f"{path.name} is not as OATutor writes it, at {field}: {first['msg'].lower()}") from error
        except UnicodeDecodeError as error:
            raise Unusable(f"{path.name} is not UTF-8 text; save it as UTF-8") from error
        except (ValueError, RecursionError) as error:
            raise Unusable(f"{path.name} is not valid JSON: {error}") from error
        except OSError as error:
            raise Unusable(f"{path.name} cannot be read: {error.strerror}") from error
