from copy import deepcopy

import pytest
from PIL import Image

from bot.channels import leasing, pacing, sending, working
from tests.channels.campus import Campus
from tests.channels.stand_in import Background
from tests.console.conftest import quick_hashes  # noqa: F401
from tests.small_courses import doubling, four_choice, write_topic
from tutor_core.course import load_course

# Quick enough that no limit is reached, but in the test of the limits themselves.
SPEED = 1000

_LESSON = """## Shapes

First words.

![A red square](../media/square.png)

Then $$\\frac{\\frac{a}{b}}{c}$$ and a film.

![A film](../media/film.mp4)

Last words.
"""
_PRIMES = [{"text": "two", "correct": True}, "four", {"text": "$\\sqrt{\\frac{18}{2}}$", "correct": True}]
_QUESTIONS = {
    "choices": lambda n: four_choice(f"q{n}", shuffle=False, hints=["Think.", "Think again."]),
    "numbers": lambda n: doubling(f"q{n}"),
    "primes": lambda n: {
        "id": f"q{n}",
        "type": "multiple",
        "prompt": f"Prime {n}?",
        "options": deepcopy(_PRIMES),
        "shuffle": False,
    },
    "pairs": lambda n: {
        "id": f"q{n}",
        "type": "matching",
        "prompt": f"Match {n}.",
        "pairs": {"Italy": "Rome", "Peru": "Lima"},
    },
    "bounds": lambda n: {
        "id": f"q{n}",
        "type": "expression",
        "prompt": f"Solve $x + {n} < {n + 3}$.",
        "answer": "x < 3",
    },
}


@pytest.fixture(scope="session")
def small_courses(tmp_path_factory):
    """A course for each kind of question, which it asks at once, and one that is only read."""
    shelf = tmp_path_factory.mktemp("courses")
    for name, question in _QUESTIONS.items():
        write_topic(shelf / name, "first", map(question, range(8)))
    for index in range(18):
        write_topic(shelf / "reading", f"part{index:02}", body=_LESSON if index == 0 else f"## Part\n\nText {index}.")
    (shelf / "reading" / "media").mkdir()
    Image.new("RGB", (40, 40), "red").save(shelf / "reading" / "media" / "square.png")
    (shelf / "reading" / "media" / "film.mp4").write_bytes(b"\0\0\0\x18ftypmp42")
    for folder in shelf.iterdir():
        (folder / "course.yml").write_text(f"title: All about {folder.name}\n")
    return {folder.name: load_course(folder) for folder in shelf.iterdir()}


@pytest.fixture(scope="session")
def background():
    running = Background()
    yield running
    running.close()


@pytest.fixture(params=["slack", "telegram"])
def app(request):
    return request.param


@pytest.fixture
def new_campus(tmp_path, background, small_courses, monkeypatch, quick_hashes):  # noqa: F811
    """Checks at the end that no call broke a platform's rules."""
    from bot.channels.slack import web_api
    from bot.channels.slack.app import Slack

    for name in ("HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(pacing, "FIRST_PAUSE_SECONDS", 0.02)
    monkeypatch.setattr(pacing, "LONGEST_PAUSE_SECONDS", 0.05)
    monkeypatch.setattr(working, "LOOK_EVERY_SECONDS", 0.1)
    monkeypatch.setattr(leasing, "LEASE_SECONDS", 6)
    monkeypatch.setattr(web_api, "FILE_PAUSES", (0.01,) * 5)
    made = []

    def make(apps, *courses, speed=SPEED):
        apps = apps.split()
        monkeypatch.setattr(sending, "POSTS_A_SECOND_IN_A_CHAT", sending.POSTS_A_SECOND_IN_A_CHAT * speed)
        monkeypatch.setattr(Slack, "posts_a_second", Slack.posts_a_second * speed)
        if "telegram" in apps:
            from bot.channels.telegram.app import Telegram

            monkeypatch.setattr(Telegram, "posts_a_second", Telegram.posts_a_second * speed)
        taught = [small_courses[name] for name in courses or ["choices"]]
        # A stand-in with no limit at all, as a busy machine bunches calls that were a millisecond apart.
        made.append(Campus(tmp_path, taught, background, apps, speed if speed < SPEED else 10**9))
        return made[-1]

    yield make
    for campus in made:
        campus.close()
        assert [fault for stand_in in campus.apps.values() for fault in stand_in.faults] == []
