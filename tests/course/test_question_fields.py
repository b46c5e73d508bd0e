"""Every part of a key survives being written to a course and read back, and its faults are found."""

import pytest

from tests.grading.keys import choice, gaps, matching, number, text, true_false
from tests.small_courses import write_topic
from tutor_core.course import load_course
from tutor_core.course.check import check_course
from tutor_core.grading import Alternative, Key, Mistake, Option, mark, typed_key
from tutor_core.importers.draft import CourseDraft, QuestionDraft, TaskDraft, TopicDraft
from tutor_core.importers.writer import write_course
from tutor_core.questions import draw

CLOSE = Alternative(answer="1820", credit=1 / 3, feedback="Close.", tolerance=5)
KEYS = [
    Key(
        type="choice",
        options=(Option(text="no", correct=True), Option(text="1.10", correct=True), Option(text="~", credit=0.07)),
        if_right="Yes: *that*.",
        if_wrong="No.",
    ),
    true_false(False).but(if_right="Good.", if_wrong="Bad."),
    number("1822", tolerance=0, alternatives=(CLOSE,)),
    number(alternatives=(CLOSE, Alternative(answer="1822", feedback="Spot on."))),
    text("Na*", "<<", case_sensitive=True, wildcards=True, mistakes=(Mistake(answer="*", feedback="Salt."),)),
    matching(("left", "right"), ("no", "1.10"), ("a: b", "# c"), ("null", "right"), distractors=("true",)),
    matching(("one\n\ntwo", "x"), ("same", "y"), ("same", "z")),
    gaps(text("mean"), text("a", "b"), text("12"), number("12"), number("1/2"), choice("is", "are", right="B")),
]


@pytest.mark.parametrize("key", KEYS)
def test_a_key_is_read_back_as_it_was_written(key, tmp_path):
    prompt = "Well? " + " ".join(f"[[{number + 1}]]" for number in range(len(key.gaps)))
    question = QuestionDraft("q", TaskDraft(prompt, key, shuffle=False))
    write_course(CourseDraft("T", "", "", (TopicDraft("t", "T", questions=(question,)),), 1), tmp_path / "c")
    report = check_course(tmp_path / "c")
    assert report.errors == []
    assert draw(report.course.questions["q"], 0).key == key
    assert Key.model_validate_json(key.model_dump_json()) == key
    assert mark(key, typed_key(key), prompt).verdict == "correct"


def test_a_stored_key_holds_only_what_it_uses():
    assert number("4").model_dump(mode="json") == {"type": "number", "accepted": ["4"]}


def test_templates_fill_pairs_and_gaps(tmp_path):
    pairs = {"twice <<n>>": "<<2 * n>>", "thrice <<n>>": "<<3 * n>>"}
    questions = [
        {"id": "m", "type": "matching", "prompt": "Match.", "pairs": pairs, "distractors": "<<n>>"},
        {"id": "g", "type": "gaps", "prompt": "Half <<n>> is [[1]], a [[2]].", "gaps": ["<<n / 2>>", "half"]},
    ]
    write_topic(tmp_path, "t", [question | {"variables": {"n": "integer(3, 90)"}} for question in questions])
    course = load_course(tmp_path)
    problem = draw(course.questions["m"], 1)
    n = problem.values["n"]
    assert mark(problem.key, f"twice {n} = {2 * n}, thrice {n} = {3 * n}").verdict == "correct"
    assert len({draw(course.questions["m"], seed).fingerprint for seed in range(5)}) > 1
    problem = draw(course.questions["g"], 1)
    assert mark(problem.key, f"{problem.values['n'] / 2:.2f}; half").verdict == "correct"


TWO_RIGHT = [{"text": "x", "correct": True}, {"text": "y", "correct": True}, "z"]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"type": "choice", "options": TWO_RIGHT}, "any_correct"),
        ({"type": "choice", "options": [TWO_RIGHT[0], {"text": "y", "credit": 50}]}, "such as 50%"),
        ({"type": "matching"}, "needs 'pairs'"),
        ({"type": "matching", "pairs": {"x": "1", "y": "2", "z": ""}}, '"z" has nothing to match'),
        ({"type": "matching", "pairs": {"x": "1", "y": "1"}}, "different answers"),
        ({"type": "matching", "pairs": {"x": "1", "y": "![](gone.png)"}}, "gone.png"),
        ({"type": "gaps", "gaps": ["x", "y", "z"]}, "no [[3]]"),
        ({"type": "gaps", "gaps": ["x"]}, "no such gap"),
        ({"type": "gaps", "gaps": ["x", {"type": "number", "answer": "many"}]}, "Gap 2"),
        ({"type": "gaps", "gaps": ["x", {"options": ["y", "z"]}]}, "No option is marked correct"),
        ({"type": "number", "answer": "1", "wildcards": True}, "has no 'wildcards'"),
        ({"type": "number", "answer": "1", "alternatives": ["many"]}, "cannot be read"),
        ({"type": "text", "answer": "*", "wildcards": True}, "accept anything"),
        ({"type": "text", "answer": "x", "hints": [{"type": "gaps", "prompt": "[[1]]", "gaps": ["x"]}]}, "a step"),
    ],
)
def test_check_names_the_fault(fields, cause, tmp_path):
    write_topic(tmp_path, "t", [{"id": "q", "prompt": "[[1]] and [[2]]", **fields}])
    assert [error for error in check_course(tmp_path).errors if cause in str(error)]
