"""The explain questions, against answers that are neither their references nor their listed mistakes."""

from functools import cache
from pathlib import Path

import pytest
import yaml

from tests.statistics_course.checking import assert_accepts, assert_sound, course, problems, verdict

ANSWERS = yaml.safe_load(Path(__file__).with_name("explanations.yml").read_text())


@cache
def verdicts(question_id: str, kind: str) -> dict[str, str]:
    return {text: verdict(problems(question_id)[0], text) for text in ANSWERS[question_id][kind]}


def test_every_topic_has_one_explain_question_and_it_is_checked() -> None:
    assert [len(topic.reflections()) for topic in course().topics.values()] == [1] * len(course().topics)
    assert set(ANSWERS) == {question.id for question in course().questions.values() if question.type == "explain"}


@pytest.mark.parametrize("question_id", ANSWERS)
def test_no_answer_is_marked_the_opposite_way(question_id: str) -> None:
    right, wrong = verdicts(question_id, "right"), verdicts(question_id, "wrong")
    assert set(right.values()) <= {"correct", "unsure"}, right
    assert set(wrong.values()) <= {"incorrect", "unsure"}, wrong


@pytest.mark.parametrize(("kind", "expected", "share"), [("right", "correct", 0.45), ("wrong", "incorrect", 0.6)])
def test_enough_answers_are_marked(kind: str, expected: str, share: float) -> None:
    given = [found for question_id in ANSWERS for found in verdicts(question_id, kind).values()]
    assert given.count(expected) >= share * len(given)


@pytest.mark.parametrize("question_id", ANSWERS)
def test_references_pass_while_mistakes_and_the_prompt_do_not(question_id: str) -> None:
    problem = problems(question_id)[0]
    assert_accepts(problem, *problem.key.accepted)
    assert_sound(problem)
    assert verdict(problem, problem.prompt) == "wrong_form"
