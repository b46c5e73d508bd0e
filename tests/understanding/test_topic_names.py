import pytest

from tests.small_courses import doubling, write_topic
from tutor_core.course import load_course
from tutor_core.search.topic_names import TopicNames


@pytest.fixture(scope="module")
def names(statistics):
    return TopicNames(statistics)


def found(names, text):
    return [topic.id for topic in names.find(text)]


@pytest.mark.parametrize(
    ("text", "topic"),
    [
        ("teach me the mean", "mean-median"),
        ("an example of the mean", "mean-median"),
        ("what does the mean tell me", "mean-median"),
        ("I need regresion", "regression"),
        ("lets do probabilty", "probability"),
        ("condtional probabilty", "conditional-probability"),
        ("standrad deviaton pls", "standard-deviation"),
        ("hypotesis testing", "hypothesis-tests"),
        ("zscores", "normal"),
        ("the normal distribution", "normal"),
        ("go to sampling", "sampling"),
        ("switch to sampling distributions", "sampling-distributions"),
        ("test me on p-values", "hypothesis-tests"),
        ("give me a sample problem on the binomial", "binomial"),
        ("any chance of a video about box plots", "box-plots"),
        ("what does variance mean", "standard-deviation"),
        ("tree diagrams", "conditional-probability"),
        ("open lesson 3", "mean-median"),
    ],
)
def test_a_named_topic_is_found(names, text, topic):
    assert found(names, text) == [topic]


@pytest.mark.parametrize(
    "text",
    [
        "give me a sample problem",
        "im more of a visual person",
        "what do you mean",
        "what does that word mean",
        "I mean another example",
        "test me",
        "normal example",
        "show me a diagram",
        "check my level",
        "any chance of an example",
        "I probably need practice",
        "change topic",
        "a simple one",
        "something less formal",
        "give me two examples",
        "lesson 99",
        "",
    ],
)
def test_the_words_of_a_request_name_no_topic(names, text):
    assert found(names, text) == []
    assert not names.is_bare_name(text)
    assert not names.is_mentioned_in(text)


@pytest.mark.parametrize("text", ["Regression", "the median", "mean", "box plots.", "histogrms", "topic 2"])
def test_a_name_alone_is_bare(names, text):
    assert names.is_bare_name(text)


@pytest.mark.parametrize("text", ["regression?", "what is regression", "I need regression", "practise box plots"])
def test_a_name_within_a_request_is_only_mentioned(names, text):
    assert names.is_mentioned_in(text)
    assert not names.is_bare_name(text)


def test_a_course_with_its_own_numbers_is_addressed_by_them(tmp_path):
    for topic, number in (("cells", "1.1"), ("genes", "2.1"), ("traits", "2.10")):
        write_topic(tmp_path, topic, [doubling(f"{topic}-1")], aliases=[f"Lesson {number}"])
    names = TopicNames(load_course(tmp_path))
    assert found(names, "go to lesson 2.1") == found(names, "section 2.1") == found(names, "do 2.1") == ["genes"]
    assert found(names, "chapter 2") == ["genes", "traits"]
    assert found(names, "give me 2 examples") == []
    assert names.is_bare_name("Lesson 2.10")
