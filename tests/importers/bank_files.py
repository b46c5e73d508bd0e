"""Writing and reading question banks in tests."""

import tarfile

import pytest

from tests.conftest import OATUTOR_POOL
from tests.importers.notes_files import saved
from tutor_core.grading import mark
from tutor_core.importers.formats import FORMATS
from tutor_core.importers.pictures import Pictures
from tutor_core.importers.sources import SourceFile

BANKS = OATUTOR_POOL.with_name("question-banks.tar.xz")


def written(folder, name, text, encoding="utf-8"):
    return saved(folder, name, text.encode(encoding)).path


def format_of(path):
    return next((each for each in FORMATS if each.recognises(SourceFile(path, path.parent, path.name))), None)


def contents_of(path):
    return format_of(path).read(SourceFile(path, path.parent, path.name), Pictures(path.parent / "scratch"))


def gist(question):
    """Its options, with a star before each right one, or else its accepted answers."""
    key = question.draft.task.key
    return ["*" * option.correct + option.text for option in key.options] or list(key.accepted)


def gists(contents):
    return [gist(question) for question in contents.questions]


def prompts(contents):
    return [question.draft.task.prompt for question in contents.questions]


def verdicts(question, *answers):
    return [mark(question.draft.task.key, answer, question.draft.task.prompt).verdict for answer in answers]


def real_banks(folder):
    if not BANKS.exists():
        pytest.skip("the question banks are not at ../shared/data/question-banks.tar.xz")
    with tarfile.open(BANKS) as archive:
        archive.extractall(folder, filter="data")
    return folder / "question-banks"
