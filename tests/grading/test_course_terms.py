from pathlib import Path

import pytest

from tests.scripted import Scripted
from tests.small_courses import classroom_in, write_topic

QUESTION = {"id": "group", "type": "text", "prompt": "Name the group.", "answer": "sulfonyl"}


def test_titles_aliases_bold_words_and_text_keys_are_terms(tmp_path: Path) -> None:
    write_topic(tmp_path, "groups", [QUESTION], "## Oxides\n\nA **sulfinyl** has one oxygen.", aliases=["moieties"])
    assert classroom_in(tmp_path).terms == {"Groups", "moieties", "sulfinyl", "sulfonyl"}


@pytest.mark.parametrize(("taught", "verdict"), [("**sulfinyl**", "incorrect"), ("group", "correct")])
def test_the_chat_never_corrects_one_term_into_another(tmp_path: Path, taught: str, verdict: str) -> None:
    write_topic(tmp_path, "groups", [QUESTION], f"## Oxides\n\nA {taught} has oxygen.")
    student = Scripted(classroom_in(tmp_path))
    student.until(lambda: student.learner.question is not None)
    assert student.do("answer", "sulfinyl").replies[0].verdict == verdict
