"""Moodle's and Canvas's own sample files. Each key was read from the file, and is given here by position or value."""

import shutil
import tarfile

import pytest

from tests.conftest import OATUTOR_POOL
from tutor_core.importers.banks import moodle, qti
from tutor_core.importers.contents import Document
from tutor_core.importers.joining.vetting import vetted
from tutor_core.importers.pictures import Pictures
from tutor_core.importers.progress import untracked
from tutor_core.importers.sources import SourceFile

BANKS = OATUTOR_POOL.with_name("question-banks.tar.xz")
FORMAT = "moodle/question/format/xml/tests/fixtures/"
ITEMS = "canvas/items_1.2/"
CITIES = "gaps 1 | 2 | 1 | 2 | paris"
EVERY_KIND = [
    *("choice 3", "true_false 1", "text blank", "gaps multiple | blanks", "multiple 1 2 3", "choice 1"),
    *("matching 2+7", "number 0 42±0.5 42±0.005", "number 42"),
]

# The keys of the questions, and a word of the reason for each that is left out.
EXPECTED = {
    f"{FORMAT}categories_reverse_order.xml": (["text yes"], ["essay"]),
    f"{FORMAT}category_with_description.xml": (["true_false 1"], []),
    f"{FORMAT}export_category.xml": (["true_false 1"], []),
    f"{FORMAT}html_chars_in_idnumbers.xml": (["true_false 1"], []),
    f"{FORMAT}multianswer.xml": ([CITIES], []),
    f"{FORMAT}multichoice.xml": (["choice 2"], []),
    f"{FORMAT}nested_categories.xml": (["true_false 1"], []),
    f"{FORMAT}nested_categories_with_questions.xml": (["true_false 1"] * 4, ["essay"]),
    f"{FORMAT}old_format_file.xml": (["true_false 1"] * 2, []),
    f"{FORMAT}sample_questions_with_old_image_tag.xml": ([CITIES, "choice 3"], []),
    f"{FORMAT}truefalse.xml": (["true_false 2", "true_false 1"], []),
    "moodle/question/type/description": ([], ["description"]),
    "moodle/question/type/essay": ([], ["essay"]),
    "moodle/question/type/gapselect": (["gaps 1 | 2 | 3"], []),
    "moodle/question/type/match": (["matching 3+1"], []),
    "moodle/question/type/multichoice": (["multiple 3 5"], []),
    "moodle/question/type/numerical": (["number 6.25±0.05"], []),
    "moodle/question/type/shortanswer": (["text frog"], []),
    "moodle/question/type/truefalse": (["true_false 1"], []),
    f"{ITEMS}canvas_multiple_fib.xml": (["gaps red | blue"], []),
    f"{ITEMS}essay.xml": ([], ["essay"]),
    f"{ITEMS}fib_str.xml": (["gaps winter | summer | york"], []),
    f"{ITEMS}formula.xml": (["number 9 6 2 3"], []),
    f"{ITEMS}matching.xml": (["matching 2+1"], []),
    f"{ITEMS}mc_feedback.xml": (["choice 1"], []),
    f"{ITEMS}multiple_answer_canvas.xml": (["multiple 1 3 4"], []),
    f"{ITEMS}multiple_choice.xml": (["choice 4"], []),
    f"{ITEMS}numeric_exact_match.xml": (["number 1234", "number 4321 1234 1111"], []),
    f"{ITEMS}numeric_margin_error.xml": (["number 77±7"], []),
    f"{ITEMS}numeric_within_range.xml": (["number 11.5±10.5"], []),
    f"{ITEMS}question_group.xml": (["true_false 1"] * 10, ["not in the export"]),
    f"{ITEMS}true_false.xml": (["true_false 2"], []),
    # It holds a quiz, and a bank of the same questions.
    "canvas/canvas_cartridge": (EVERY_KIND * 2, ["essay", "file", "asks nothing", "essay", "file", "introduces no"]),
    "canvas/test_qti_1.2_canvas": (["true_false 1", "choice 1", "multiple 1 2"], ["essay"]),
    "canvas/test_qti_1.2": (["true_false 2", "choice 4", "multiple 1 3 4 7"], []),
    "canvas/with_banks": (
        ["multiple 1 2", "true_false 1", "choice 1", "true_false 1"],
        ["asks nothing", "essay", "essay"],
    ),
}


@pytest.fixture(scope="module")
def banks(tmp_path_factory):
    if not BANKS.exists():
        pytest.skip("the question banks are not at ../shared/data/question-banks.tar.xz")
    folder = tmp_path_factory.mktemp("banks")
    with tarfile.open(BANKS) as archive:
        archive.extractall(folder, filter="data")
    canvas = folder / "question-banks" / "canvas"
    shutil.unpack_archive(canvas / "test_qti_1.2.zip", canvas / "test_qti_1.2")
    return folder / "question-banks"


def brief(key, cases=()):
    if key.gaps:
        return " | ".join(map(brief, key.gaps))
    if key.pairs:
        return f"{len(key.pairs)}+{len(key.distractors)}"
    if key.options:
        return " ".join(str(position) for position, option in enumerate(key.options, 1) if option.correct)
    answers = [(case["answer"], None) for case in cases] or [(text, key.tolerance) for text in key.accepted]
    answers += [(each.answer, each.tolerance) for each in key.alternatives if each.credit == 1]
    return " ".join(dict.fromkeys(text.lower() + (f"±{margin:g}" if margin else "") for text, margin in answers))


@pytest.mark.parametrize("name", EXPECTED)
def test_keys_and_what_is_left_out(banks, tmp_path, name):
    top = banks / name
    files = [file for file in sorted(top.rglob("*")) if file.is_file()] if top.is_dir() else [top]
    sources = [SourceFile(file, top if top.is_dir() else top.parent, file.name) for file in files]

    found = [kind.read(each, Pictures(tmp_path)) for each in sources for kind in (moodle, qti) if kind.recognises(each)]

    keys, causes = EXPECTED[name]
    drafts = [question.draft for contents in found for question in contents.questions]
    reasons = [reason for contents in found for _, reason in contents.left_out]
    assert [f"{each.task.key.type} {brief(each.task.key, each.cases)}" for each in drafts] == keys
    assert all(cause in reason for cause, reason in zip(causes, reasons, strict=True))
    _, refused = vetted([Document(name, contents) for contents in found], (), untracked)
    assert [reason for _, reason in refused if not reason.startswith("it repeats")] == []
