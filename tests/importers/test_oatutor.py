from pathlib import Path
from typing import Any

import pytest

from tests.importers.pool import PNG, PoolWriter, hint, step
from tutor_core.course.check import check_course
from tutor_core.course.model import Course
from tutor_core.grading import mark, typed_key
from tutor_core.importers import ImportReport, import_course
from tutor_core.importers.oatutor.text import markdown
from tutor_core.questions import Question, draw

ARCHIVE = Path(__file__).parents[3] / "shared" / "data" / "oatutor.tar.xz"


def imported(source: Path, out: Path, select: str | None = None) -> tuple[ImportReport, Course, dict[str, Question]]:
    report = import_course([source], out, select)
    checked = check_course(out)
    assert checked.errors == []
    questions = {question.id: question for topic in checked.course.topics.values() for question in topic.questions}
    assert len(questions) == report.questions == report.source_steps - len(report.left_out)
    return report, checked.course, questions


def test_lessons_become_topics_that_suggest_the_one_before(pool: PoolWriter, out: Path) -> None:
    pool.add(
        "pears", step("Share $$6$$ by $$2$$.", "3"), skills=("count", "share", "spare"), lessonId="Orchard Sums/share"
    )
    report, course, questions = imported(pool.folder, out)
    first, second = course.topics.values()
    assert (first.id, first.title, first.skills, first.suggests) == ("lesson-1.1", "Counting", ("count",), ())
    assert (second.suggests, second.requires, second.materials) == (("lesson-1.1",), (), ())
    assert (questions["pearsa"].topic, questions["pearsa"].also_tests) == ("lesson-1.2", ("lesson-1.1",))
    assert report.notes == ['The lesson "Spare" has no questions, and is left out.']


def test_attribution_is_kept(pool: PoolWriter, out: Path) -> None:
    pool.add("pears", step("One?", "1"), oer="https://example.org/pears <Pears_2>")
    _, course, questions = imported(pool.folder, out)
    assert course.header.attribution.startswith("From [The Orchard Book](https://example.org/orchard)")
    assert questions["pearsa"].attribution == (
        r"From [Pears\_2](https://example.org/pears), adapted by [OATutor](https://oatutor.io), "
        "[CC BY 4.0](https://creativecommons.org/licenses/by/4.0/)."
    )


def test_hints_follow_their_dependencies_and_scaffolds_stay_questions(pool: PoolWriter, out: Path) -> None:
    hints = [
        hint("h3", "Last.", "h2"),
        hint("h2", "Half of 8?", "h1", hintAnswer=["$$4$$"], subHints=[hint("s1", "Inner.")]),
        hint("h1", "First.", "nowhere", title="Start"),
        hint("h4", "Pick.", "h3", hintAnswer=["z"], problemType="MultipleChoice", choices=["x", "y"]),
        hint("h5", "See ##gone.gif##", "h6"),
        hint("h6", "Round and round.", "h5"),
    ]
    pool.add("pears", step("How many?", "4", hints=hints))
    report, _, questions = imported(pool.folder, out)
    ladder = draw(questions["pearsa"], 0).hints
    assert [rung.text for rung in ladder] == [
        "**Start**\n\nFirst.", "Half of 8?", "Inner.", "Last.", "Pick.", "Round and round.",
    ]  # fmt: skip
    assert [rung.key and typed_key(rung.key) for rung in ladder] == [None, "4", None, None, None, None]
    assert [note.split(":")[0] for note in report.notes[:2]] == [
        "The scaffold step h4 became a plain hint",
        "The hint h5 is left out",
    ]


def test_figures_get_their_true_extension(pool: PoolWriter, out: Path) -> None:
    pool.add("pears", step("How many?", "4"), title="Pears", body=r"Look.\n##figure1.gif")
    _, _, questions = imported(pool.folder, out)
    assert "![Figure for the problem: Pears](../media/pears-figure1.png)" in questions["pearsa"].prompt
    assert {file.name: file.read_bytes() for file in (out / "media").iterdir()} == {"pears-figure1.png": PNG}


def test_a_step_carries_what_it_needs_from_earlier_steps(pool: PoolWriter, out: Path) -> None:
    pool.add(
        "pears",
        step("A crate holds $$12$$ ripe pears. How many are in two?", "24"),
        step("How many are in three?", "36"),
        step("Halve the number that you found.", "18"),
    )
    _, _, questions = imported(pool.folder, out)
    assert questions["pearsb"].prompt == "A crate holds $12$ ripe pears.\n\nHow many are in three?"
    assert "How many are in three? *Its answer:* $36$" in questions["pearsc"].prompt


@pytest.mark.parametrize(
    ("written", "kind", "right", "not_right"),
    [
        (step("Share?", r"$$\frac{3}{4}$$"), "number", "0.75", "0.7"),
        (step("Mean? Round to two decimal places.", "$$3.14$$"), "number", "3.14", "3.1416"),
        (step("Mean? Round to one decimal place.", "$$3.14$$"), "number", "3.1", "3.2"),
        (step("Round $$3.1416$$ to two decimal places.", "$$3.14$$"), "number", "3.14", "3.142"),
        (step("Mean?", "$$21.3$$"), "number", "21.33", "21.4"),
        (step("Cost?", "$1.79", answerType="string"), "number", "$1.79", "1.80"),
        (step("Expand.", "$$x^2+1$$"), "expression", "1+x^2", "x^2-1"),
        (step("Divide.", "x-7/4(x+3)", answerType="string"), "expression", "(x-7)/(4x+12)", "x-7/(4x+12)"),
        (step("Find pears and plums.", "615,195", answerType="string"), "expression", "195, 615", "615195"),
        (step(r"Simplify $$\sqrt{x^6}$$", "$$x^3$$"), "expression", "|x^3|", "x^2"),
        (step("Root?", "DNE", answerType="string"), "text", "does not exist", "0"),
        (step("So?", "FALSE", choices=["FALSE", "TRUE"]), "true_false", "false", "true"),
        (step("Which?", "2 oz", choices=["2 oz.", "2 oz", "3 oz", "3 oz"]), "choice", "2 oz", "3 oz"),
        (step("Which?", "P(A|B)", choices=["P(A", "B)", "P(B", "A)"]), "choice", "P(A|B)", "P(B|A)"),
        (step("Graph?", "B", choices=["B", "C", "A"]), "choice", "b", "a"),
        (step("@{n} twice?", "@{twice}", variabilization={"n": [4, 5], "twice": [8, 10]}), "number", "8", "10"),
    ],
)
def test_keys(pool: PoolWriter, out: Path, written: dict[str, Any], kind: str, right: str, not_right: str) -> None:
    pool.add("pears", written)
    problem = draw(imported(pool.folder, out)[2]["pearsa"], 1)
    assert problem.key.type == kind
    assert mark(problem.key, right, problem.prompt).verdict == "correct"
    assert mark(problem.key, not_right, problem.prompt).verdict in ("incorrect", "wrong_form")


def test_options_that_refer_to_others_keep_their_order(pool: PoolWriter, out: Path) -> None:
    pool.add("pears", *(step("Which?", "red", choices=["red", "green", last]) for last in ("All of the above", "blue")))
    _, _, questions = imported(pool.folder, out)
    assert (questions["pearsa"].shuffle, questions["pearsb"].shuffle) == (False, True)


@pytest.mark.parametrize(
    ("written", "reason"),
    [
        (step("Which?", "blue", choices=["red", "green"]), "not among its choices"),
        (step("Which?", "red", choices=["red", "red"]), "fewer than two"),
        (step("How many?", " "), "no answer"),
        (step("", "1"), "no text"),
        (step("See ##figure9.gif##", "1"), "figure9.gif is missing"),
        (step("See ##../pears.json##", "1"), "not a PNG"),
        (step("Fill in.", "1", problemType="GridInput"), "GridInput"),
        (step("Reduce.", r"$$\begin{bmatrix} 1 \end{bmatrix}$$"), "matrix"),
        (step("Simplify $$z^5/z^{11}$$", "$$z^6$$"), "is not equal to"),
        (step("@{n}?", "1"), "variable"),
        ({"stepTitle": ["a list"]}, "at stepTitle"),
    ],
)
def test_a_faulty_step_is_listed_and_the_rest_imported(
    pool: PoolWriter, out: Path, written: dict[str, Any], reason: str
) -> None:
    pool.add("pears", written, step("One?", "1"))
    report, _, questions = imported(pool.folder, out)
    [(place, found)] = report.left_out
    assert (place, list(questions)) == ("pears/pearsa", ["applesa", "pearsb"])
    assert reason in found
    assert "pears/pearsa" in (out / "import-report.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("content", [b"", b"{", b"[1]", b"\xe9", b"[" * 100_000], ids=lambda content: str(content[:3]))
def test_a_malformed_problem_file_costs_only_its_own_steps(pool: PoolWriter, out: Path, content: bytes) -> None:
    (pool.add("pears", step("One?", "1"), step("Two?", "2")) / "pears.json").write_bytes(content)
    report, _, _ = imported(pool.folder, out)
    assert [place for place, _ in report.left_out] == ["pears/pearsa", "pears/pearsb"]


def test_awkward_text_survives_the_trip_through_yaml(pool: PoolWriter, out: Path) -> None:
    pool.add("pears é", step("yes: no # 'x' \"y\" \x00\ud800 é", "null", choices=["null", "~", "1_000", "- a"]))
    question = imported(pool.folder, out)[2]["pears-ea"]
    assert question.prompt == "yes: no \\# 'x' \"y\" é"
    assert [option.text for option in question.options] == ["null", r"\~", r"1\_000", r"\- a"]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("Is $$ x<1 $$ true?", "Is $x<1$ true?"),
        (r"From $5 to $$\$6$$, 2*3*4 <b>", r"From \$5 to $\$6$, 2\*3\*4 \<b\>"),
        (r"One\nTwo $$a \neq b$$", "One\n\nTwo $a \\neq b$"),
        (r"the number of\npeople who came", "the number of people who came"),
        (r"1. Add\n- then", "1\\. Add\n\n\\- then"),
        ("$$x$$2", "$x$ 2"),
        ("$$___$$ and $$5%$$", r"$\underline{\qquad}$ and $5\%$"),
        ("$$X~N(x̄, 1)$$", r"$X\sim N(\bar{x}, 1)$"),
        (r"Is \alpha small if H_0 holds and x**2 is?", r"Is $\alpha$ small if $H_0$ holds and x^2 is?"),
        (r"$\sum $$x^2$$ - y**2$", r"$\sum x^2 - y^{2}$"),
        ("$${x$$ and $$y", "{x and y"),
        ("See ##a.gif## here", "See\n\n<a.gif>\n\nhere"),
    ],
)
def test_text(source: str, expected: str) -> None:
    assert markdown(source, lambda name: f"<{name}>") == expected


@pytest.mark.skipif(not ARCHIVE.exists(), reason="needs the OATutor archive in ../shared/data")
def test_the_real_statistics_course(out: Path) -> None:
    report, course, questions = imported(ARCHIVE, out, "OpenStax: Introductory Stats")
    assert (report.source_steps, len(course.topics)) == (1145, 62)
    assert len(questions) >= 0.98 * 1145
    problems = [draw(question, 0) for question in questions.values()]
    assert {mark(each.key, typed_key(each.key), each.prompt).verdict for each in problems} == {"correct"}
