"""OATutor shows a problem's steps in order on one page. Here each is asked alone, so it must carry what it leans on."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

_PICTURE = re.compile(r"!\[.*\]\(.*\)")
_SENTENCE_END = re.compile(r"(?<=[.?]) (?=[A-Z])|\n\n")
_ASKS = re.compile(
    r"\?|\\_\\_|underline|^\W*(?:what|which|how|is|are|do|does|find|calculate|compute|determine|solve|simplify|evaluate"
    r"|round|write|state|enter|give|use|using|fill|graph|identify|convert|translate|construct|please|answer|put|input"
    r"|interpret|express|complete|select|choose|type)\b",
    re.IGNORECASE,
)
_REFERS_BACK = re.compile(
    r"\b(?:previous|preceding|last|earlier|prior) (?:step|part|question|answer|problem|result)|\bpart \(?[a-h1-9]\b"
    r"|\b(?:you|we) (?:just )?(?:found|calculated|computed|got)\b|\bfrom (?:above|before|your answer)\b"
    r"|\b(?:that|this) (?:answer|result|rate)\b|^\W*(?:now|so|knowing|(?:based on|using) (?:this|that))\b",
    re.IGNORECASE,
)
_MIN_WORDS_IN_A_STATEMENT = 4


@dataclass(frozen=True)
class EarlierStep:
    """Both are Markdown."""

    text: str
    answer: str


def carried_over(problem_text: str, step_text: str, earlier: Sequence[EarlierStep], answer: str) -> list[str]:
    """Paragraphs from earlier steps to put before this one, whose own answer they must not give away."""
    if not earlier:
        return []
    carried: list[str] = []
    stands_alone = _statements(step_text) or _PICTURE.search(step_text) or not _has_words(step_text)
    if not stands_alone:
        carried += next((found for step in reversed(earlier) if (found := _statements(step.text))), [])
        carried += next((found for step in reversed(earlier) if (found := _PICTURE.findall(step.text))), [])
    if _REFERS_BACK.search(step_text):
        previous = earlier[-1]
        asked = " ".join(part for part in _sentences(previous.text) if part not in carried)
        answered = f" *Its answer:* {previous.answer}" if previous.answer not in ("", answer) else ""
        carried.append(f"*An earlier step asked:* {asked}{answered}")
    return [paragraph for paragraph in carried if paragraph not in problem_text]


def _sentences(text: str) -> list[str]:
    return [part for paragraph in text.split("\n\n") for part in _split_outside_maths(paragraph)]


def _split_outside_maths(paragraph: str) -> list[str]:
    if _PICTURE.fullmatch(paragraph):
        return [paragraph]
    sentences: list[str] = []
    for part in _SENTENCE_END.split(paragraph):
        if sentences and len(re.findall(r"(?<!\\)\$", sentences[-1])) % 2:
            sentences[-1] += f" {part}"
        else:
            sentences.append(part)
    return sentences


def _statements(text: str) -> list[str]:
    """The sentences that give facts with numbers in them, rather than ask for something."""
    return [
        sentence
        for sentence in _sentences(text)
        if sentence.endswith(".") and re.search(r"\d", sentence) and not _ASKS.search(sentence)
        if _has_words(sentence, _MIN_WORDS_IN_A_STATEMENT)
    ]


def _has_words(text: str, count: int = 2) -> bool:
    return len(re.findall(r"(?<![\\\w])[A-Za-z]{2,}", re.sub(r"\$[^$]*\$", "", text))) >= count
