import pytest

from tests.importers.notes_files import outline, png, read_with, saved
from tutor_core.importers.notes import markdown
from tutor_core.importers.sources import Unreadable

LESSON = """---
title: 'Tides: an introduction'
---

::::::: objectives
- Read a tide table.
:::::::

## The Moon {#moon .unnumbered}

It pulls.

```sh
# not a heading
:::
```

::: callout
## Spring tides
They come twice a month.
:::

It pulls on land too.

::: instructor
Bring a bucket.
:::

:::::: challenge
## Next high tide
When is it?

::: {.callout-tip}
Add half a day.
:::

::: solution
## Solution
At noon.
:::
::::::

::: keypoints
- The Moon makes tides.
:::
"""


@pytest.fixture
def read(tmp_path):
    return lambda content, name="notes.md": read_with(markdown, tmp_path, name, content)


def test_a_lesson_is_cut_at_its_headings_and_boxes(read):
    contents = read(LESSON)

    assert contents.title == "Tides: an introduction"
    assert outline(contents) == [
        (2, "Objectives", "- Read a tide table."),
        (1, "The Moon", "It pulls.\n\n```sh\n# not a heading\n:::\n```"),
        (2, "Spring tides", "They come twice a month."),
        (1, "The Moon", "It pulls on land too."),
        (2, "Exercise: Next high tide", "When is it?\n\n> **Tip**\n>\n> Add half a day."),
        (3, "Solution: Next high tide", "At noon."),
        (2, "Key points", "- The Moon makes tides."),
    ]
    assert contents.changed == (("line 25", "a note for instructors is left out: “Bring a bucket.”"),)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_it_reads_the_same_as_windows_saves_it(read, encoding):
    text = LESSON.replace("It pulls.", "It pulls – “gently”, as they say at the café.")

    assert read(text.replace("\n", "\r\n").encode(encoding)) == read(text)


@pytest.mark.parametrize(
    ("line", "title"),
    [("1.10", "1.10"), ("no", "no"), ("Week 1: tides", "Week 1: tides"), (">\n  Two\n  lines", "Two lines")],
)
def test_a_title_stays_as_typed(read, line, title):
    assert read(f"---\nauthor: A\ntitle: {line}\n---\nText").title == title


@pytest.mark.parametrize(
    "box",
    [
        '!!! warning "Thin ice"\n    Keep off.',
        "> [!WARNING] Thin ice\n> Keep off.",
        '::: {.callout-warning title="Thin ice"}\nKeep off.\n:::',
        ":::warning[Thin ice]\nKeep off.\n:::",
        "```{admonition} Thin ice\n:class: warning\nKeep off.\n```",
        "> ## Thin ice\n> Keep off.\n{: .callout}",
        "<details>\n<summary>Thin ice</summary>\nKeep off.\n</details>",
    ],
)
def test_each_dialect_has_its_callout(read, box):
    assert outline(read(f"Lakes\n=====\nBefore.\n\n{box}\n\nAfter.")) == [
        (1, "Lakes", "Before."),
        (2, "Thin ice", "Keep off."),
        (1, "Lakes", "After."),
    ]


@pytest.mark.parametrize(
    "note",
    [
        "::: notes\nSecret.\n:::",
        "::: instructor\n::: callout\nA\n:::\nSecret.\n:::",
        "!!! instructor\n    Secret.",
        '!!! note "For teachers"\n    Secret.',
        "## Instructor notes\nSecret.\n### Timing\nSecret.",
        "**Note to instructors:** Secret.",
        "- **Instructor note:** Secret.",
        "> **Instructor note**\n>\n> Secret.",
    ],
)
def test_notes_for_instructors_do_not_reach_students(read, note):
    contents = read(f"## A\nOne.\n\n{note}\n\n## B\nTwo.")

    assert outline(contents) == [(1, "A", "One."), (1, "B", "Two.")]
    assert [reason.partition(":")[0] for _, reason in contents.changed] == ["a note for instructors is left out"]


def test_text_about_teachers_stays(read):
    text = "- For teachers: more pay\n- Staff only\n\nTeacher notes were kept in ink."

    assert read(text).sections[0].text == text


def test_stray_codes_and_split_accents_are_cleaned(read):
    assert read("\x1b[32mcafe\u0301\x1b[0m au\0 lait").sections[0].text == "café au lait"


def test_a_solution_beside_its_exercise_takes_its_name(read):
    contents = read("::: {#exr-one}\n## Sums\nAdd.\n:::\n::: {#sol-one}\nFour.\n:::")

    assert [section.title for section in contents.sections] == ["Exercise: Sums", "Solution: Sums"]


def test_headings_called_solution_show_which_sections_are_exercises(read):
    def titles(*headings):
        return [section.title for section in read("".join(f"## {each}\nText.\n" for each in headings)).sections]

    assert titles("Sums", "Solution", "Example 2", "Answer") == [
        "Exercise: Sums",
        "Solution: Sums",
        "Example 2",
        "Solution: Example 2",
    ]
    assert titles("Solvent", "Solution") == ["Solvent", "Solution"]


def test_hyphens_make_dashes_in_prose_only(read):
    assert read("One --- two, 3--4, --help, `a -- b`").sections[0].text == "One — two, 3–4, --help, `a -- b`"


def test_code_chunks_lose_their_settings_and_hidden_ones_are_named(read):
    contents = read(
        "```{r setup, include=FALSE}\nload()\n```\n```{r}\n#| label: a\nmean(x)\n```\n<!-- draft -->", "a.Rmd"
    )

    assert outline(contents) == [(1, "", "```r\nmean(x)\n```")]
    assert [place for place, _ in contents.changed] == ["line 1"]


def test_a_table_of_contents_goes(read):
    contents = read("## Contents\n- [One](#one)\n- [Two](#two)\n## One\na\n## Two\nb")

    assert outline(contents) == [(1, "One", "a"), (1, "Two", "b")]


def test_pictures_come_only_from_inside_the_source(tmp_path):
    (tmp_path / "source").mkdir()
    saved(tmp_path, "private.png", png())
    saved(tmp_path / "source", "fig/a b.png", png())
    text = "![A](../fig/a%20b.png) ![B](/fig/a%20b.png) ![C](../../private.png)"

    contents = read_with(markdown, tmp_path / "source", "week/notes.md", text)

    assert contents.sections[0].text.count("](../media/a-b-") == 2
    assert contents.sections[0].text.endswith("(Picture: C)")


def test_plain_text_keeps_its_signs_and_gains_headings(read):
    text = "CELLS\n\n\tAll life is made of one or more cells.\n\n1.1 Sizes\n\na*b*c <b>\n__init__\n\n• one\n• two"

    assert outline(read(text, "notes.txt")) == [
        (1, "CELLS", "All life is made of one or more cells."),
        (2, "1.1 Sizes", "a\\*b\\*c \\<b>\\\n\\_\\_init\\_\\_\n\n- one\n- two"),
    ]


@pytest.mark.parametrize("lines", ["for a in b:\n    go(a)\nstop()", "Name     Size\nYeast    5"])
def test_programs_and_columns_in_plain_text_keep_their_spaces(read, lines):
    assert read(f"See this.\n\n{lines}\n", "notes.txt").sections[0].text == f"See this.\n\n```\n{lines}\n```"


def test_a_guide_for_instructors_is_left_out_whole(read):
    with pytest.raises(Unreadable, match="for instructors"):
        read("---\ntitle: Instructor Notes\n---\nThe answer is four.")


def test_a_file_without_text_says_so(read):
    with pytest.raises(Unreadable, match="no text"):
        read("---\ntitle: Soon\n---\n<!-- to write -->")
