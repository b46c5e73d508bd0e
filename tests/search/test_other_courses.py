"""Courses unlike the bundled one: with code, with a textbook's habits, in another script."""

import pytest

from tests.scripted import Scripted
from tests.small_courses import write_topic
from tutor_core.course import load_course
from tutor_core.lesson.classroom import Classroom
from tutor_core.search.glosses import glossed
from tutor_core.search.passages import passages_of

LONG_CODE = "\n\n".join(f"# Step {step}. Go on.\ntotal = total + price_{step}" for step in range(40))
PROGRAMMING = f"""## Objectives

- Write a loop over a list.

## Loops

A `for` loop runs its body once for each item of a list:

```python
for pet in pets:

    print(pet)
```

```output
cat
```

## Sums

Adding by hand is long-winded.

~~~python
{LONG_CODE}
~~~

## Tidying up {{type=exercise}}

The method `strip` returns a string without the spaces at its two ends. Use it to tidy the name below.
"""


def reply_to(course, question):
    return Scripted(Classroom(course, "key")).do("ask_question", question).replies[0]


def test_code_is_quoted_whole_with_its_introduction_and_its_output(course_of):
    text = reply_to(course_of("Python", PROGRAMMING), "how do i loop over a list").text
    assert text.startswith("A `for` loop runs")
    assert "```python\nfor pet in pets:\n\n    print(pet)\n```\n\n```output\ncat\n```" in text


def test_long_code_is_never_cut(course_of):
    texts = [passage.text for passage in passages_of(course_of("Python", PROGRAMMING))]
    assert f"Adding by hand is long-winded.\n\n~~~python\n{LONG_CODE}\n~~~" in texts


def test_what_an_unmarked_exercise_teaches_is_found(course_of):
    assert "`strip`" in reply_to(course_of("Python", PROGRAMMING), "how do i remove spaces from a string").text


def test_a_rule_stays_whole_and_loses_the_book_s_talk_of_itself(course_of):
    rule = "**Area of a square**\n\nIf $s$ is a side,\n\n$$A=s^2$$\n\nTo find the area, square the side."
    text = f"## Squares\n\n{rule}\n\n*Figure:* A square.\n\nWe will try this in the next example."
    assert [passage.text for passage in passages_of(course_of("Shapes", text))] == [rule]


@pytest.mark.parametrize(
    ("wanted", "other", "question", "uncovered"),
    [
        (
            "Медиана — это середина упорядоченного ряда.",
            "Мода — самое частое значение.",
            "что такое медиана",
            "кто Пушкин",
        ),
        ("中位数是排序后位于中间的数值。", "众数是出现次数最多的数值。", "什么是中位数", "今天天气怎么样"),
        ("माध्यिका क्रम में बीच का मान है।", "बहुलक सबसे अधिक आने वाला मान है।", "माध्यिका क्या है", "आज मौसम कैसा है"),
    ],
)
def test_a_course_in_another_script_is_searched_by_its_keywords(course_of, wanted, other, question, uncovered):
    course = course_of("1", f"## 1\n\n{other}\n\n## 2\n\n{wanted}")
    assert reply_to(course, question).text.startswith(wanted)
    assert reply_to(course, uncovered).kind == "no_answer"


def test_an_everyday_word_is_glossed_only_with_a_term_that_the_course_uses():
    assert glossed("what goes on the bottom of 1/2", {"denominator"}.__contains__).endswith("1/2, denominator")
    assert glossed("the bottom of the sea", lambda _: False) == "the bottom of the sea"


def test_another_topics_formula_does_not_pass_for_part_of_the_same_answer(tmp_path):
    for name, rest in (
        ("first", "the ratio of two sample variances"),
        ("second", "a gap between means over its error"),
    ):
        write_topic(tmp_path, name, body=f"## Testing\n\nThe test statistic is {rest}.\n")
    text = reply_to(load_course(tmp_path), "what is the test statistic").text
    first, source, second = text.split("\n\n")
    assert source == ("From **First**:" if "variances" in second else "From **Second**:")
    assert first != second


@pytest.mark.parametrize("intent", ["off_topic", "help", "nlu_fallback"])
def test_a_covered_question_is_answered_though_its_intent_was_misread(course_of, intent):
    student = Scripted(Classroom(course_of("Python", PROGRAMMING), "key"))
    assert "`for` loop" in student.do(intent, "how do i loop over each item of a list").replies[0].text
    assert student.do(intent, "how do i use this chat thing").replies[0].kind == "notice"
