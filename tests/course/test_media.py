import pytest

from tutor_core.course.media import without_media

IMAGE = "![a](a.png)"


@pytest.mark.parametrize(
    "code",
    ["`@`", "``a ` @``", "```\n@\n```", "~~~\n@\n~~~", "````md\n```\n@\n```\n````", "- a\n\n  ~~~\n  @\n  ~~~~", "\\@"],
)
def test_an_image_in_code_is_text_and_the_next_is_not(code):
    code = code.replace("@", IMAGE)
    assert without_media(f"{code}\n\n{IMAGE} `b`") == f"{code}\n\n `b`"


@pytest.mark.parametrize("text", ["\\` @ \\`", "a ` b\n\n@ `c`", "`` @ `", "`a\\` @ `b`", "\\\\@", "```a``` @"])
def test_backticks_that_open_no_code_hide_no_image(text):
    assert without_media(text.replace("@", IMAGE)) == text.replace("@", "")
