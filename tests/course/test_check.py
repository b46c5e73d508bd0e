import json

import pytest
from click.testing import CliRunner

from bot.cli import main
from tutor_core.course import CourseError, load_course
from tutor_core.course.check import check_course

PAGE, BANK = "topics/1-percentages.md", "topics/1-percentages.yml"


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


@pytest.fixture
def starter(tmp_path):
    assert run("course", "new", tmp_path / "mine").exit_code == 0
    return tmp_path / "mine"


def edit(file, old, new):
    """Returns the line on which the new text ends."""
    before, found, after = file.read_text().partition(old)
    assert found
    file.write_text(before + new + after)
    return (before + new).count("\n") + 1


def test_the_starter_passes_its_check(starter):
    result = run("course", "check", starter, "--json")
    assert json.loads(result.stdout) == {"topics": 2, "questions": 4, "materials": 5, "errors": [], "warnings": []}
    assert result.exit_code == 0


def test_new_never_overwrites(starter):
    (starter / "course.yml").write_text("title: Mine")
    assert "not empty" in run("course", "new", starter).output
    assert (starter / "course.yml").read_text() == "title: Mine"


def test_the_bundled_course_is_faultless_and_complete(statistics):
    report = check_course(statistics.folder)
    assert report.errors == report.warnings == []
    assert len(statistics.topics) == 15
    for topic in statistics.topics.values():
        assert len({material.depth for material in topic.materials}) == 4
        assert {"example", "puzzle"} <= {material.type for material in topic.materials}
        assert "picture" in {material.format for material in topic.materials}
        full = [q for q in topic.practice() if q.is_template and q.hints and (q.mistakes or q.options)]
        assert len(full) >= 6, topic.id
    assert sum(any(m.format == "video" for m in topic.materials) for topic in statistics.topics.values()) >= 4


@pytest.mark.parametrize(
    ("file", "old", "new", "cause"),
    [
        ("topics/2-discounts.md", "[percentages]", "[percentage]", "unknown prerequisite.*did you mean 'percentages'"),
        ("topics/2-discounts.md", "[percentages]", "[discounts]", "cycle: discounts needs discounts"),
        ("topics/2-discounts.md", "id: discounts", "id: percentages", "already used at topics/1-percentages.md:2"),
        (PAGE, "hundred.svg", "thousand.svg", "missing picture.*media/thousand.svg"),
        (PAGE, "../media/", "media/", r"write \.\./media/hundred.svg"),
        (PAGE, "../media/hundred.svg", "../../secret.png", "outside the course"),
        (PAGE, "../media/hundred.svg", "https://example.org/a.png", "outside the course"),
        (PAGE, "depth=sub", "depth=deep", "'basic', 'sub'"),
        (PAGE, "depth=sub", "question=nope", "no question 'nope'"),
        (PAGE, "aliases", "aliasses", "did you mean 'aliases'"),
        (BANK, "answer: <<percent * amount / 100>>", "answer: twenty-ish", "percent-of"),
        (BANK, "answer: <<amount / 10>>", "answer: <<amuont / 10>>", "'amuont' is not defined"),
        (BANK, "amount != 100", "amount < 0", "'where'"),
        (BANK, "10 * integer(2, 9)", "10 ^ 2", r"\*\*"),
        (BANK, "type: true_false", "type: essay", "'true_false'"),
        (BANK, "answer: true", "answer: perhaps", "true or false"),
        (BANK, "prompt: 150%", "prompt: Say: 150%", "single quotes"),
        (BANK, "prompt: 150%", "prompt: Rule #1 is that 150%", "drops what follows"),
        (BANK, "answer: true", "answer: true\n  answer: false", "given twice"),
        (
            BANK,
            "solution: 100% is the whole amount, so 150% is one and a half times it.",
            'solution: "$1 \\times 2$"',
            "backslash",
        ),
        (BANK, "What is 10% of <<amount>>", "What is 10% of {{amount}}", "write <<amount>>"),
        (BANK, "answer: true", "answer: *other", "aliases"),
        (BANK, "answer: true", "answer: " + "[" * 50 + "]" * 50, "nested deeper"),
    ],
)
def test_each_fault_has_its_file_line_and_cause(starter, file, old, new, cause):
    line = edit(starter / file, old, new)
    (fault,) = check_course(starter).errors
    assert (fault.file, fault.line) == (file, line)
    with pytest.raises(CourseError, match=cause):
        load_course(starter)


def test_a_cycle_is_spelt_out(starter):
    edit(starter / PAGE, "aliases", "requires: [discounts]\naliases")
    result = run("course", "check", starter)
    assert (
        "2-discounts.md:4: error: the prerequisites form a cycle: discounts needs percentages needs discounts"
        in result.output
    )
    assert result.exit_code == 1


def test_a_mistake_that_is_sometimes_the_key_is_found(starter):
    edit(starter / BANK, "<<percent * amount>>", "<<(100 - percent) * amount / 100>>")
    assert "'percent': 50" in check_course(starter).errors[0].message


def test_all_faults_come_at_once(starter):
    edit(starter / PAGE, "hundred.svg", "thousand.svg")
    edit(starter / BANK, "      correct: true\n", "")
    (starter / "topics" / "stray.yml").write_text("[]")
    assert [fault.file for fault in check_course(starter).errors] == [PAGE, BANK, "topics/stray.yml"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "windows-1252"])
def test_files_as_windows_saves_them_give_the_same_course(starter, encoding):
    edit(starter / PAGE, "A hundred squares", "Café “squares” – 100")
    clean = load_course(starter).topics
    for file in [starter / "course.yml", *starter.glob("topics/*")]:
        file.write_bytes(file.read_text().replace("\n", "\r\n").encode(encoding))
    assert load_course(starter).topics == clean


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        (PAGE, "## Start from", "##\xa0Start\xa0from"),
        (PAGE, "ten percent {#tenths depth=sub}", "{#tenths, depth = Sub} ten percent"),
        (PAGE, "percent {#tenths", "percent{#tenths"),
        (BANK, "role: lead", "role:\xa0Lead"),
        (BANK, "type: number", "type: Number"),
    ],
)
def test_sloppy_typing_gives_the_same_course(starter, file, old, new):
    clean = load_course(starter).topics
    edit(starter / file, old, new)
    assert load_course(starter).topics == clean


@pytest.mark.parametrize("title", ["no", "1.10", "f(x)", "null"])
def test_a_title_stays_as_typed(starter, title):
    edit(starter / PAGE, "title: Percentages", f"title: {title}")
    assert load_course(starter).topics["percentages"].title == title


def test_text_above_the_first_section_leads_into_it(starter):
    edit(starter / PAGE, "## Out of a hundred", "# Percentages\n\nShops love them.\n\n## Out of a hundred")
    assert (
        load_course(starter).topics["percentages"].explanation("basic").text.startswith("Shops love them.\n\nA **per")
    )


def test_headings_and_pictures_inside_code_are_text(starter):
    edit(starter / PAGE, "The whole square", "```\n## not a section\n![x](none.png)\n```\nThe whole square")
    assert len(load_course(starter).topics["percentages"].materials) == 3


def test_a_link_out_of_the_folder_is_not_followed(starter, tmp_path):
    for name in (PAGE, "media/hundred.svg"):
        (starter / name).rename(tmp_path / "outside.svg")
        (starter / name).symlink_to(tmp_path / "outside.svg")
        assert PAGE in {fault.file for fault in check_course(starter).errors}
        (tmp_path / "outside.svg").replace(starter / name)


def test_a_folder_that_is_no_course_says_so(tmp_path):
    assert "course.yml:1: error: not found" in run("course", "check", tmp_path).output
