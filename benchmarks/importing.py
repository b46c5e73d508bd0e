"""How the time of an import grows with its input, for each format. The files are made up here."""

import csv
import re
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

import click
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from pptx import Presentation

from tutor_core.importers import import_course

_WORDS = re.findall(
    r"\w+",
    """cell wall root leaf water light energy sugar protein enzyme gene blood nerve muscle bone plate crust lava rock
    river cloud storm star orbit moon force mass speed wave charge metal acid salt carbon oxygen heat grows holds""",
)
_PER_TOPIC = 10


class _Item(NamedTuple):
    topic: str
    title: str
    sentences: list[str]


def _items(count: int) -> Iterator[_Item]:
    rng = Random(0)
    for number in range(count):
        sentences = [" ".join(rng.choices(_WORDS, k=10)).capitalize() + "." for _ in range(8)]
        yield _Item(f"Topic {number // _PER_TOPIC}", f"{rng.choice(_WORDS).capitalize()} {number}", sentences)


def _gift(folder: Path, count: int) -> None:
    questions = ("$CATEGORY: {}\n\n{} {{={} ~{} ~{}}}".format(each.topic, *each.sentences) for each in _items(count))
    (folder / "bank.gift").write_text("\n\n".join(questions))


def _table(folder: Path, count: int) -> None:
    with (folder / "bank.csv").open("w", newline="") as file:
        rows = ([each.topic, *each.sentences[:4], "B"] for each in _items(count))
        csv.writer(file).writerows([["topic", "question", "choice_a", "choice_b", "choice_c", "correct"], *rows])


def _moodle(folder: Path, count: int) -> None:
    question = (
        '<question type="category"><category><text>{}</text></category></question><question type="multichoice">'
        '<questiontext format="html"><text>{}</text></questiontext><single>true</single>'
        '<answer fraction="100"><text>{}</text></answer><answer fraction="0"><text>{}</text></answer></question>'
    )
    questions = "\n".join(question.format(each.topic, *each.sentences) for each in _items(count))
    (folder / "bank.xml").write_text(f"<quiz>{questions}</quiz>")


def _sections(count: int, topic: str, section: str) -> str:
    return "".join(
        (topic.format(each.topic) if number % _PER_TOPIC == 0 else "")
        + section.format(each.title, " ".join(each.sentences))
        for number, each in enumerate(_items(count))
    )


def _markdown(folder: Path, count: int) -> None:
    (folder / "notes.md").write_text(_sections(count, "# {}\n\n", "## {}\n\n{}\n\n"))


def _html(folder: Path, count: int) -> None:
    (folder / "notes.html").write_text(f"<html><body>{_sections(count, '<h1>{}</h1>', '<h2>{}</h2><p>{}</p>')}")


def _slides(folder: Path, count: int) -> None:
    deck = Presentation()
    for each in _items(count):
        title, body = deck.slides.add_slide(deck.slide_layouts[1]).placeholders
        title.text, body.text = each.title, "\n".join(each.sentences)
    deck.save(str(folder / "slides.pptx"))


def _pdf(folder: Path, count: int) -> None:
    with PdfPages(folder / "notes.pdf") as pages:
        for each in _items(count):
            page = Figure(figsize=(8.3, 11.7))
            page.text(0.1, 0.85, each.title, size=18)
            page.text(0.1, 0.8, "\n".join(each.sentences), size=10, va="top")
            pages.savefig(page)


def _notes_and_loose_questions(folder: Path, count: int) -> None:
    _markdown(folder, count)
    (folder / "exam.gift").write_text("\n\n".join(f"{each.sentences[0]} {{T}}" for each in _items(count)))


_CASES: dict[str, tuple[Callable[[Path, int], None], int]] = {
    "GIFT questions": (_gift, 500),
    "CSV questions": (_table, 500),
    "Moodle XML questions": (_moodle, 500),
    "Markdown sections": (_markdown, 500),
    "HTML sections": (_html, 500),
    "Slides": (_slides, 50),
    "PDF pages": (_pdf, 30),
    "Sections, each with a question to place": (_notes_and_loose_questions, 50),
}


def _cpu_seconds(make: Callable[[Path, int], None], count: int) -> float:
    with tempfile.TemporaryDirectory() as scratch:
        files = Path(scratch, "files")
        files.mkdir()
        make(files, count)
        started = time.process_time()
        report = import_course([files], Path(scratch, "course"))
        seconds = time.process_time() - started
    if max(report.questions, report.materials) < count:
        raise click.ClickException(f"Only {report.summary} came of {count} items.")
    return seconds


@click.command()
def main() -> None:
    click.echo(f"{'':<42}{'n':>5}{'CPU s':>8}{'10n':>8}{'ratio':>8}")
    for name, (make, count) in _CASES.items():
        # The first run pays for loading libraries and models.
        _cpu_seconds(make, _PER_TOPIC)
        small, large = _cpu_seconds(make, count), _cpu_seconds(make, 10 * count)
        click.echo(f"{name:<42}{count:>5}{small:>8.2f}{large:>8.2f}{large / small:>8.1f}")


if __name__ == "__main__":
    main()
