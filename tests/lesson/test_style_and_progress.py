"""A student's style and mastery in words, and their say in the style."""

import pytest

from tests.scripted import Scripted
from tests.small_courses import classroom_in, doubling, write_topic
from tutor_core.learner.replay import replay
from tutor_core.lesson.progress import progress_of
from tutor_core.mastery.fit import Fit
from tutor_core.style import StyleParameters
from tutor_core.style.words import LABELS, styles_named_in


def style(student):
    return progress_of("", student.standing).style


@pytest.fixture
def forked(tmp_path):
    """Three threads of three topics, listed neither thread by thread nor level by level."""
    for place, name in enumerate(["a1", "b1", "a2", "c1", "b2", "a3", "c2", "b3", "c3"]):
        before = [f"{name[0]}{int(name[1]) - 1}"] if name[1] != "1" else []
        write_topic(tmp_path, name, [doubling(name)], requires=before)
        for file in (tmp_path / "topics").glob(f"{name}.*"):
            file.rename(file.with_stem(f"{place}-{name}"))
    return Scripted(classroom_in(tmp_path))


@pytest.mark.parametrize(
    ("stated", "order"),
    [("sequential", "a1 a2 a3 b1 b2 b3 c1 c2 c3"), ("global", "a1 b1 c1 a2 b2 c2 a3 b3 c3")],
)
def test_topics_come_depth_first_or_breadth_first(forked, stated, order):
    forked.do("set_style", style=stated)
    forked.until(lambda: "finished the course" in forked.said)
    assert [event.topic for event in forked.events("topic_opened")] == order.split()
    assert style(forked)[stated] == 1


def test_following_reads_as_sequential_and_jumping_as_global(forked):
    jumper = Scripted(forked.classroom)
    forked.until(lambda: len(forked.standing.having("mastered")) == 6)
    for topic in ("c1", "b1", "c2"):
        jumper.do("choose_topic", topic=topic)
        jumper.until(lambda: jumper.learner.lesson is None)
    forked.classroom.adopt(Fit(style=StyleParameters(stay=0.98, smoothing=0.6)))
    assert style(forked)["sequential"] > 0.9 < style(jumper)["global"]


def test_a_correction_outlasts_later_picks_and_requests(student):
    student.do("set_style", "i'm not a visual learner")
    for topic in ("sampling", "histograms"):
        student.until(lambda topic=topic: student.learner.record(topic).explained)
        student.press("Video")
    assert ".mp4" in student.do("prefer_format", "show me a video").replies[0].text
    student.until(lambda: student.learner.record("mean-median").explained)
    assert "/media/" not in student.said
    student.do("set_style", "reset my style")
    assert style(student)["visual"] > 0.9
    assert replay(student.events()) == student.learner


@pytest.mark.parametrize(("intent", "words"), [("deny", "undo that"), ("set_style", "change my style back")])
def test_a_correction_can_be_undone(student, intent, words):
    student.do("prefer_format", "I prefer videos")
    student.do("progress", "what's my learning style")
    assert "pictures and videos before text (you told me so)" in student.said
    student.press("Text first")
    student.do("set_style", style="verbal")
    assert student.learner.preferred_format is None
    student.do(intent, words)
    assert (student.learner.stated_style, student.learner.preferred_format) == (("visual",), "video")


@pytest.mark.parametrize(
    ("words", "styles"),
    [
        *((label, [name]) for name, label in LABELS.items()),
        ("im a big picture person", ["global"]),
        ("i'm not visual, i'm verbal", ["verbal"]),
        ("you think I'm visual", ["verbal"]),
        ("i perfer exampels to puzzles", ["reflector"]),
        ("i prefer theory over exercises", ["theorist"]),
        ("stop jumping around", ["sequential"]),
        ("i am a sequental and visaul learner", ["sequential", "visual"]),
        ("I don't like puzzles, and I like the theory", ["reflector", "theorist"]),
        ("that's not my style", []),
    ],
)
def test_the_styles_in_a_students_words(words, styles):
    assert sorted(styles_named_in(words)) == sorted(styles)


def test_progress_reads_well_without_the_map(student):
    student.until(lambda: student.status("sampling") == "mastered")
    student.until(lambda: student.learner.record("histograms").answered, right=False)
    text = student.do("progress", "how well do I know sampling").replies[0].text
    assert "% sure that you know it): review in 4 days." in text
    assert "early days" in text
    student.wait(5)
    text = student.do("progress").replies[0].text
    assert "You've mastered 1 of 15" in text
    assert "Due for review: **" in text


@pytest.mark.parametrize(
    ("words", "stated"),
    [
        ("forget the videos, i like reading", ("verbal",)),
        ("remove the pictures", ("verbal",)),
        ("i prefer clear diagrams", ("visual",)),
        ("reset my visual preference", ()),
        ("clear the visual setting", ()),
        ("forget that i told you i'm visual", ()),
    ],
)
def test_taking_a_style_away_does_not_state_it(student, words, stated):
    student.do("set_style", style="visual")
    student.do("set_style", words)
    assert student.learner.stated_style == stated


def test_progress_on_a_topic_with_style_in_its_title(tmp_path):
    write_topic(tmp_path, "main", [doubling("twice")], title="Consumer preferences")
    student = Scripted(classroom_in(tmp_path))
    student.do("progress", "how am i doing on consumer preferences")
    assert "You haven't started **Consumer preferences**" in student.said
