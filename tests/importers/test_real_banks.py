"""Files that other people wrote. Each GIFT file comes with its parse by another program."""

import html
import json
import re

import pytest

from tests.importers.bank_files import contents_of, real_banks, verdicts
from tutor_core.grading import mark, typed_key

TYPES = {"TF": {"true_false"}, "MC": {"choice", "multiple"}, "Short": {"text"}, "Numerical": {"number"}}


@pytest.fixture(scope="module")
def banks(tmp_path_factory):
    return real_banks(tmp_path_factory.mktemp("banks"))


def bare(text):
    """Without what markup and layout change."""
    return re.sub(r"[\s\\*_]", "", text)


def ours(markdown):
    return bare(re.sub(r"\[([^\]]*)\]\(http[^)]*\)", r"\1", markdown.replace("(picture missing)", "")))


def theirs(field):
    text = field["text"] if field else ""
    return bare(html.unescape(re.sub(r"<!--.*?-->|</?[a-z][^<>]*>", "", text)))


def share(choice):
    return choice["isCorrect"] if choice["weight"] is None else choice["weight"] / 100


def check_choice(key, expected):
    shares = [share(choice) for choice in expected["choices"]]
    assert key.type == ("choice" if max(shares) == 1 else "multiple")
    assert [(ours(x.text), x.correct, x.credit, ours(x.feedback)) for x in key.options] == [
        (theirs(choice["text"]), is_right, 0 if is_right else max(weight, 0), theirs(choice["feedback"]))
        for choice, weight in zip(expected["choices"], shares, strict=True)
        for is_right in [weight == 1 or (key.type == "multiple" and weight > 0)]
    ]


def check_true_or_false(key, expected):
    # The parses call the first feedback "true" and the second "false". In Moodle they are for wrong and for right.
    wrong, right = sorted(key.options, key=lambda option: option.correct)
    assert right.text == str(expected["isTrue"])
    assert ours(wrong.feedback) == theirs(expected["trueFeedback"])
    assert ours(right.feedback) == theirs(expected["falseFeedback"])


def check_typed(key, expected):
    choices = expected["choices"]
    if isinstance(choices, dict):
        choices = [{"text": choices, "isCorrect": True, "weight": None, "feedback": None}]
    found = [(text, key.tolerance, 1, key.if_right) for text in key.accepted]
    found += [(each.answer, each.tolerance, each.credit, each.feedback) for each in key.alternatives]
    found += [(each.answer, None, 0, each.feedback) for each in key.mistakes]
    found += [("*", None, 0, key.if_wrong)] if key.if_wrong else []
    assert {(span(key, text, margin or 0), credit, ours(feedback)) for text, margin, credit, feedback in found} == {
        (expected_span(key, choice["text"]), share(choice), theirs(choice["feedback"])) for choice in choices
    }


def span(key, text, margin):
    is_number = key.type == "number" and text != "*"
    return (round(float(text) - margin, 9), round(float(text) + margin, 9)) if is_number else " ".join(text.split())


def expected_span(key, answer):
    if "numberLow" in answer:
        return answer["numberLow"], answer["numberHigh"]
    return span(key, answer.get("text", answer.get("number")), answer.get("range", 0))


def check_matching(key, expected):
    found = [(ours(pair.left), ours(pair.right)) for pair in key.pairs] + [("", ours(x)) for x in key.distractors]
    assert found == [(theirs(pair["subquestion"]), bare(pair["subanswer"])) for pair in expected["matchPairs"]]


CHECKS = {
    "MC": check_choice,
    "TF": check_true_or_false,
    "Short": check_typed,
    "Numerical": check_typed,
    "Matching": check_matching,
}


def test_the_gift_files_agree_with_their_expected_parses(banks):
    files = sorted((banks / "gift").glob("*.gift"))
    assert len(files) == 51
    for file in files:
        contents = contents_of(file)
        parse = json.loads(file.with_suffix(".json").read_text(encoding="utf-8"))
        asked = [each for each in parse if each["type"] in CHECKS]
        descriptions = [each["stem"] for each in parse if each["type"] == "Description"]
        essays = sum(each["type"] == "Essay" for each in parse)
        assert len(contents.left_out) == essays + (0 if asked else len(descriptions)), file.name
        for question, expected in zip(contents.questions, asked, strict=True):
            draft = question.draft
            stem = "".join(map(theirs, [*descriptions, expected["stem"]]))
            assert ours(draft.task.prompt).rstrip(".") == stem.rstrip("."), file.name
            assert draft.id == (expected["id"] or expected["title"] or ""), file.name
            assert ours(draft.solution) == theirs(expected["globalFeedback"]), file.name
            assert draft.task.key.type in TYPES.get(expected["type"], {"matching"}), file.name
            CHECKS[expected["type"]](draft.task.key, expected)
            assert mark(draft.task.key, typed_key(draft.task.key), draft.task.prompt).verdict == "correct", file.name


def test_teachers_files(banks):
    read = [contents_of(file) for file in sorted((banks / "teachers").iterdir())]
    counts = [(len(contents.questions), len(contents.left_out)) for contents in read]
    assert counts == [(16, 0), (5, 0), (7, 0), (136, 0), (79, 3)]
    for question in (question for contents in read for question in contents.questions):
        assert verdicts(question, typed_key(question.draft.task.key)) == ["correct"], question.place
