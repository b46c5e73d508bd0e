"""Questions that were typed into notes with their answers."""

import io

import docx
import pytest

from tests.importers.bank_files import gists, prompts
from tests.importers.files import CELLS, PLATES, imported
from tests.importers.notes_files import saved
from tutor_core.importers.pictures import Pictures
from tutor_core.importers.progress import untracked
from tutor_core.importers.reading import read_files


@pytest.fixture
def read(tmp_path):
    def read(content, name="week.md"):
        reading = read_files([saved(tmp_path, name, content)], (), Pictures(tmp_path / "media"), untracked)
        return reading.documents[0].contents

    return read


def word(*lines):
    """A line that starts with # is a heading, and one that starts with ! is bold."""
    document, file = docx.Document(), io.BytesIO()
    for line in lines:
        paragraph = document.add_paragraph(style="Heading 1" if line.startswith("#") else None)
        paragraph.add_run(line.lstrip("#!")).bold = line.startswith("!")
    document.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    "typed",
    [
        "Which floats?\n\n- [ ] iron\n- [x] cork",
        "1. Which floats?\n   * [ ] iron\n   * [X] cork",
        "### Q1. Which floats?\n1. [ ] iron\n1. [x] cork",
        "## Question 1\nWhich floats?\n- ( ) iron\n- (x) cork",
        "**Q1.** Which floats?\n[ ] iron\n[x] cork",
        "Which floats? ☐ iron ☒ cork",
        "Which floats?\n- [ ] a) iron\n- [x] b) cork",
        "Which floats?\na) iron\nb) cork ✓",
        "Which floats?\n\n- A. iron\n- B. cork (correct)",
        "Which floats?\n\nA. iron\n\n**B. cork**",
        "Which floats?\nA. iron\nB. cork\n**Answer:** B",
        "Which floats? A. iron B. cork Answer: B",
        "1. Which floats?\n   a) iron\n   b) cork\n\n## Answer key\n\n1. b",
        "1. Which floats?\n   a) iron\n   b) cork\n\nAnswers: 1-B",
    ],
)
def test_each_way_to_mark_the_answer(read, typed):
    contents = read(f"# Density\n\n{typed}\n")

    assert (prompts(contents), gists(contents)) == (["Which floats?"], [["iron", "*cork"]])
    assert (contents.title, contents.sections, contents.left_out) == ("Density", (), ())


def test_code_feedback_and_explanations_go_with_their_question(read):
    first, second = read(
        "## What is printed?\n\n```\nprint(1)\n- [x] no option\n```\n\n- [x] 1\n- [ ] 2\n\n  > Look again.\n\n"
        "It prints its argument.\n\n## Q2\n\nLists are\n\n- [x] ordered\n- [x] mutable\n- [ ] hashable\n\n"
        "<details><summary>Solution</summary>\n\nTry it.\n\n</details>\n"
    ).questions

    assert first.draft.task.prompt == "What is printed?\n\n```\nprint(1)\n- [x] no option\n```"
    assert (first.draft.solution, first.draft.task.key.options[1].feedback) == (
        "It prints its argument.",
        "Look again.",
    )
    assert (second.draft.task.key.type, second.draft.solution) == ("multiple", "Try it.")


def test_what_cannot_be_asked_is_named(read):
    contents = read(
        "# Quiz\n\n1. Which floats?\n   - [x] cork\n   - [ ] iron\n2. Describe buoyancy.\n"
        "3. Which sinks?\n   - [ ] cork\n   - [ ] iron\n4. Which melts?\n   - [x] ice\n   - [ ] sand\n\n   Answer: B\n"
    )

    assert prompts(contents) == ["Which floats?"]
    assert [reason for _, reason in contents.left_out] == [
        "none of its options is marked right",
        "its answer is B, but another option is ticked",
        "it stands in a quiz, and is no question with options",
    ]


def test_the_headings_of_a_quiz_are_its_categories(read):
    question = "Which?\n\n- [x] this\n- [ ] that\n\n"
    contents = read(f"# Final\n\n## Cells\n\n{question}## Rocks\n\n### {question}")

    assert [each.category for each in contents.questions] == [("Cells",), ("Rocks",)]


@pytest.mark.parametrize(
    "typed",
    [
        "Bring these:\n\n- [x] goggles\n- [ ] a coat",
        "Can you do these?\n\n- [ ] name the parts\n- [ ] draw a cell",
        "Rate depends on a) heat b) acidity.",
        "## Example\n\nWhich floats?\n\n- [x] cork\n- [ ] iron",
    ],
)
def test_checklists_and_examples_stay_notes(read, typed):
    contents = read(f"# Lab\n\n{typed}\n")

    assert contents.sections
    assert not contents.questions


def test_an_answer_that_stays_in_the_notes_is_pointed_out(read):
    assert (
        "such as “ANSWER: B”" in read("# Quiz\n\nWhich is it, the first or the second?\n\nANSWER: B").changed[0].reason
    )


def test_a_word_quiz_with_boxes_or_a_bold_answer(read):
    lines = ("1.\tWhich floats?", "a)\tiron", "!b)\tcork", "c)\tlead", "2. Ice is", "☒ cold", "☐ hot")

    assert gists(read(word(*lines), "quiz.docx")) == [["iron", "*cork", "lead"], ["*cold", "hot"]]


def test_a_word_quiz_that_marks_its_answers_in_several_ways(read):
    lines = ("1. Which floats?", "☐ iron", "☒ cork", "2. Which melts?", "A. ice", "B. sand", "Answer: A")

    assert gists(read(word(*lines), "quiz.docx")) == [["iron", "*cork"], ["*ice", "sand"]]


def test_short_word_notes_above_a_quiz_are_kept(read):
    notes = "Whatever is less dense than water floats on it, since the water that it pushes aside weighs more."
    contents = read(word("#Floating", notes, "#Quiz", "1. Which floats?", "A. iron", "B. cork", "Answer: B"), "a.docx")

    assert (contents.sections[0].text, gists(contents)) == (notes, [["iron", "*cork"]])


def test_a_lessons_questions_join_its_topic_and_leave_its_text(tmp_path):
    quiz = "\n## Check yourself\n\nWhere are the chromosomes?\n\n- [x] In the nucleus\n- [ ] In the wall\n"
    _, course = imported(tmp_path, {"cells.md": CELLS + quiz, "plates.md": PLATES, "more.md": "# More\n\nText."})

    cells = course.topics["cells"]
    assert [question.prompt for question in cells.questions] == ["Where are the chromosomes?"]
    assert cells.materials[-1].text.endswith("by respiration.")
