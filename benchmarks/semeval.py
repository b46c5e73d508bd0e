"""Reads the two-way sets of SemEval-2013 task 7 (Dzikovska, Nielsen et al., CC BY-SA) from their zip file."""

from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree
from zipfile import ZipFile

CORPORA = {"Beetle": "beetle", "SciEntsBank": "sciEntsBank"}
TRAINING = "training/2way/{}/"
UNSEEN_ANSWERS = "test/2way/{}/test-unseen-answers/"
UNSEEN_DOMAINS = "test/2way/{}/test-unseen-domains/"
UNSEEN_QUESTIONS = "test/2way/{}/test-unseen-questions/"


@dataclass(frozen=True)
class LabelledAnswer:
    corpus: str
    question: str
    prompt: str
    references: tuple[str, ...]
    text: str
    is_right: bool


def read_answers(archive: Path, *sets: str) -> list[LabelledAnswer]:
    """Both corpora's answers in the named sets."""
    with ZipFile(archive) as files:
        return [
            answer
            for corpus, folder in CORPORA.items()
            for name in sorted(files.namelist())
            if name.endswith(".xml") and name.startswith(tuple(pattern.format(folder) for pattern in sets))
            for answer in _answers_to(ElementTree.fromstring(files.read(name)), corpus)
        ]


def _answers_to(question: ElementTree.Element, corpus: str) -> list[LabelledAnswer]:
    prompt = _text_of(next(question.iter("questionText")))
    references = tuple(map(_text_of, question.iter("referenceAnswer")))
    return [
        LabelledAnswer(
            corpus, question.attrib["id"], prompt, references, _text_of(answer), answer.get("accuracy") == "correct"
        )
        for answer in question.iter("studentAnswer")
    ]


def _text_of(element: ElementTree.Element) -> str:
    return " ".join((element.text or "").split())
