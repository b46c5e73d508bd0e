"""Replies as text, formulas and files, and within each app's limits."""

import io
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from benchmarks.chat_rendering import every_reply
from bot.channels.rendering.document import Formulas, Media, Paragraph, Post
from bot.channels.rendering.files import upload_for, upload_of_file
from bot.channels.rendering.fitting import as_plain_text, fitted
from bot.channels.rendering.formula_pictures import NotDrawn, formulas_png
from bot.channels.rendering.formula_text import formula_text
from bot.channels.rendering.markdown import WORD_JOINER, Reader
from bot.channels.rendering.replies import posts_of
from bot.channels.slack import blocks
from tests.channels.block_kit import read_blocks
from tests.channels.telegram import check_keyboard, check_text
from tests.console.school import School
from tutor_core.grading import mark
from tutor_core.lesson.replies import Button, Reply, Source
from tutor_core.markup import escape_lines
from tutor_core.questions import draw

STUDENT = "0123456789abcdef" * 2


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (r"\frac{a+b}{c}", "(a + b)/c"),
        (r"\frac{a}{b+c}", "a/(b + c)"),
        (r"\frac{1}{2x}", "1/(2x)"),
        (r"\frac{1}{2}x", "(1/2)x"),
        (r"a\div\frac{1}{2}", "a ÷ (1/2)"),
        (r"\frac{1}{(x+1)(x-1)}", "1/((x + 1)(x − 1))"),
        (r"\left(\frac{a}{b}\right)^2", "(a/b)²"),
        (r"2\frac{1}{2}+4\cdot 3\frac{2}{7}", "2½ + 4 · (3\u00a02/7)"),
        (r"{x^2}^3", "(x²)³"),
        (r"x^{\frac{1}{2}}+e^{-x/2}", "x^(1/2) + e^(−x/2)"),
        (r"\sqrt{2}x+\sqrt{2x}+\sqrt{x^2}+\sqrt{x}^2", "(√2)x + √(2x) + √(x²) + (√x)²"),
        (r"2\sqrt[5]{x}-\frac{\sqrt{3}}{2}", "2(⁵√x) − (√3)/2"),
        (r"\frac{\bar{x}-\mu}{\sigma/\sqrt{n}}", "(x\u0304 − μ)/(σ/√n)"),
        (r"t_{\frac{\alpha}{2}}s_d x_1^2", "t_(α/2)s_d x₁²"),
        (r"|-3|+P(A|B)", "|−3| + P(A|B)"),
        (r"1,000 \ne 10, 200", "1,000 ≠ 10, 200"),
        (r"\sin^2 x+\log_2 8 \le 90^\circ", "sin² x + log₂ 8 ≤ 90°"),
        (r"5\% \text{ of \$20 \& <b>}", "5% of $20 & <b>"),
        (r"\boxed{\;(1)\;}", "[(1)]"),
    ],
)
def test_a_simple_formula_is_unicode_that_can_be_read_one_way(latex, text):
    assert formula_text(latex) == (text, True, True)


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (r"x^{2^3}", "x^(2³)"),
        (r"\frac{\frac{a}{b}}{c}", "(a/b)/c"),
        (r"\sqrt{\frac{p(1-p)}{n}}", "√(p(1 − p)/n)"),
        (r"\binom{n}{k}", "(n choose k)"),
        (r"\begin{bmatrix}1\\2\end{bmatrix}", "[1; 2]"),
        (r"\begin{aligned}a&=\hat{b}\\&<c\end{aligned}", "a = b\u0302\n< c"),
    ],
)
def test_a_nested_formula_is_drawn_and_has_text_to_fall_back_on(latex, text):
    assert formula_text(latex) == (text, False, True)
    picture = Image.open(io.BytesIO(formulas_png((("A.", latex),))))
    assert picture.convert("L").crop((90, 0, *picture.size)).getextrema() == (0, 255)


def expressions():
    """LaTeX, and the same in brackets that leave no doubt."""

    def grown(parts):
        two = st.tuples(parts, parts)
        return st.one_of(
            two.map(lambda p: (f"{p[0][0]}+{p[1][0]}", f"{p[0][1]}+{p[1][1]}")),
            two.map(lambda p: (rf"\frac{{{p[0][0]}}}{{{p[1][0]}}}", f"(({p[0][1]})/({p[1][1]}))")),
            two.map(lambda p: (rf"\frac{{{p[0][0]}}}{{{p[1][0]}}}y", f"((({p[0][1]})/({p[1][1]}))*y)")),
            two.map(lambda p: (rf"y\div\frac{{{p[0][0]}}}{{{p[1][0]}}}", f"(y/(({p[0][1]})/({p[1][1]})))")),
            parts.map(lambda p: (rf"\sqrt{{{p[0]}}}y", f"(sqrt({p[1]})*y)")),
            parts.map(lambda p: (rf"\left({p[0]}\right)^2", f"(({p[1]})^2)")),
        )

    return st.recursive(
        st.sampled_from([("x", "x"), ("3", "3"), ("2x", "(2*x)"), ("x^2", "(x^2)")]), grown, max_leaves=4
    )


@settings(max_examples=60)
@given(expressions())
def test_the_marker_reads_a_formulas_text_as_the_same_expression(small_courses, expression):
    latex, meant = expression
    (topic,) = small_courses["bounds"].topics.values()
    key = draw(topic.questions[0].but(answer=(meant,)), 0).key
    assert mark(key, formula_text(latex).text).verdict in ("correct", "wrong_form")


@pytest.mark.parametrize("latex", [r"\unknown{x}", r"\frac{1}", r"\newcommand{\a}{x}\a", "{" * 900 + "x" + "}" * 900])
def test_a_formula_that_is_not_understood_stays_as_it_was_written(latex):
    (paragraph,) = Reader().pieces(f"So ${latex}$.")
    assert (paragraph.spans[1].text, paragraph.spans[1].styles) == (latex, {"code"})


@pytest.mark.parametrize("latex", [r"\frac{\frac{1}{2}}{\text{日本}}", r"\frac{\frac{1}{2}}{a\hspace{9999em}b}"])
def test_a_formula_that_cannot_be_drawn_whole_is_not_drawn(latex):
    with pytest.raises(NotDrawn):
        formulas_png((("", latex),))
    assert as_plain_text(Post(tuple(Reader().pieces(f"$${latex}$$")))).pieces[0].text.startswith("(1/2)/")


def texts(markdown):
    return [piece.text for piece in Reader().pieces(markdown) if isinstance(piece, Paragraph)]


def test_markdown_becomes_styled_paragraphs():
    source = "## Title\n\nA *b* `c*` costs $5 and $10.\n\n3. one\n   - two\n\n"
    source += "> said\n\n```\nif x:\n\ty\n```\n\n$$\na\n- b\n$$"
    assert texts(source) == [
        "Title",
        "A b c* costs $5 and $10.",
        "3. one",
        "\u2003◦ two",
        "said",
        "if x:\n    y",
        "a − b",
    ]
    assert [piece.kind for piece in Reader().pieces(source)][-3:] == ["quote", "code", "text"]
    assert texts(r"$\frac{a+b}{2}$") == [f"(a + b)/{WORD_JOINER}2"]


def test_a_table_is_a_grid_that_fits_a_phone_or_else_goes_row_by_row():
    assert texts("| $x$ | 名前 |\n|-|-|\n| $\\frac12$ | b |") == ["x    名前\n───  ────\n1/2  b"]
    numbers = " | ".join(str(1000 + number) for number in range(12))
    grids = texts(f"| Year | {numbers} |\n|{'-|' * 13}\n| Count | {numbers} |")
    assert (len(grids), {grid[:4] for grid in grids}) == (3, {"Year"})
    assert max(len(line) for grid in grids for line in grid.splitlines()) <= 36
    assert texts(f"| Term | Meaning |\n|-|-|\n| Mean | {'long ' * 9}words |") == [
        f"Term: Mean\nMeaning: {'long ' * 9}words"
    ]


@pytest.mark.parametrize(("public_url", "url"), [(None, None), ("https://t.example", "https://t.example/read/k/t#m")])
def test_only_addresses_that_students_can_reach_are_links(public_url, url):
    text = "[here](/read/k/t#m) [bad](mailto:a@b.org) ![far](https://other.example/a.png)"
    reply = Reply(kind="lesson", text=text, sources=(Source(title="Topic: Section", url="/read/k/t#m"),))
    (post,) = posts_of([reply], Reader(public_url), STUDENT)
    links = {span.text.strip(): span.url for piece in post.pieces for span in piece.spans}
    assert (links["Topic: Section"], links.get("here"), links.get("bad")) == (url, url, None)
    assert links["[Picture: far]"] == "https://other.example/a.png"


def with_options(*labels, several=False):
    options = (Button(id=f"1.{n}", label=f"{chr(65 + n)}. {text}", option=chr(65 + n)) for n, text in enumerate(labels))
    return Reply(kind="question", text="Which?", buttons=tuple(options), several=several)


@pytest.mark.parametrize(
    ("labels", "keys", "figures"),
    [
        (["$x^2$", "1."], ["A. x²", "B. 1."], []),
        (["short", "long " * 20], ["A", "B"], []),
        (["`a  b`", "`a b`"], ["A", "B"], []),
        ([r"$\frac{\frac12}{3}$", r"$\frac{1}{\frac23}$"], ["A", "B"], [Formulas]),
        (["![one](/media/k/1.png)", "![two](/media/k/2.png)"], ["A", "B"], [Media, Media]),
        (["\n\n```\nx = 1\n```", "none"], ["A", "B"], []),
    ],
)
def test_options_are_on_their_buttons_only_if_nothing_is_lost(labels, keys, figures):
    (post,) = posts_of([with_options(*labels)], Reader(), STUDENT)
    assert [key.label for key in post.keyboard.keys] == keys
    assert [type(piece) for piece in post.pieces if not isinstance(piece, Paragraph)] == figures
    listed = [piece.text[:2] for piece in post.pieces if isinstance(piece, Paragraph) and piece.text[1:2] == "."]
    assert listed == (["A.", "B."] if keys == ["A", "B"] else [])


def as_shown(app, replies):
    """The text that arrives, once the app's rules have been checked."""
    from bot.channels.telegram import messages

    shown = []
    for post in fitted(
        posts_of(replies, Reader("https://t.example"), STUDENT), (blocks if app == "slack" else messages).LIMITS
    ):
        figures = [piece for piece in post.pieces if not isinstance(piece, Paragraph)]
        if app == "slack":
            shown.append(read_blocks(blocks.blocks_of(post, dict.fromkeys(figures, "F12345678")))[0])
            continue
        text, entities = messages.text_and_entities(post)
        check_text(text, [each.model_dump(exclude_none=True) for each in entities], 1024 if figures else 4096)
        assert (len(figures) == 1) if figures else text.strip()
        if markup := messages.inline_keyboard(post.keyboard):
            check_keyboard(markup.model_dump(exclude_none=True))
        shown.append(text)
    return "\n".join(shown)


def test_every_reply_of_the_bundled_course_is_within_the_limits(app, statistics):
    for reply in every_reply(statistics):
        assert "\\" not in as_shown(app, [reply])


@pytest.mark.parametrize(
    "markdown",
    [
        "😀" * 5000,
        "**b** *i* " * 900,
        "[a](https://t.example/" + "x" * 900 + ") " * 60,
        "```\n" + "x = 😀\n" * 2000 + "```",
    ],
    ids=["emoji", "styles", "links", "code"],
)
def test_a_long_reply_is_split_with_nothing_lost(app, markdown):
    options = with_options(*["x"] * 26, several=True)
    said = as_shown(app, [Reply(kind="lesson", text=markdown), options])
    assert "".join(said.split()).startswith("".join("".join(texts(markdown)).split()))


@settings(max_examples=60)
@given(st.text("ab1 \n*_`~$<>&#![]()|\\:@-.+=😀", min_size=1, max_size=40))
def test_peoples_words_stay_as_they_were_typed(words):
    for app in ("slack", "telegram"):
        said = as_shown(app, [Reply(kind="notice", text=f"Said\n\n{escape_lines(words)}")])
        assert said.split() == ["Said", *words.split()]


def test_pictures_of_every_kind_come_out_as_the_apps_take_them(tmp_path):
    def uploaded(name):
        upload = upload_of_file(tmp_path / name, 0)
        return upload.kind, Image.open(upload.content if upload.kind == "animation" else io.BytesIO(upload.content))

    Image.new("RGBA", (30, 30)).save(tmp_path / "clear.webp", lossless=True)
    assert uploaded("clear.webp")[1].getpixel((5, 5)) == (255, 255, 255)
    Image.new("L", (12_000, 40)).save(tmp_path / "banner.png")
    assert uploaded("banner.png")[1].size == (2000, 200)
    frames = [Image.new("RGB", (9, 9), colour) for colour in ("red", "blue")]
    frames[0].save(tmp_path / "moving.gif", save_all=True, append_images=frames[1:])
    assert uploaded("moving.gif")[0] == "animation"

    frames[0].save(tmp_path / "private.png")
    (tmp_path / "drawn.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 20"><rect width="10" height="20" fill="blue"/>'
        '<text x="11" y="15" font-size="9">W</text>'
        f'<image href="{tmp_path}/private.png" x="20" width="20" height="20"/></svg>'
    )
    drawn = uploaded("drawn.svg")[1]
    assert (drawn.size, drawn.getpixel((9, 9)), drawn.getpixel((1000, 300))) == ((1400, 700), (0, 0, 255), (255,) * 3)
    assert drawn.crop((380, 0, 700, 700)).convert("L").getextrema()[0] == 0, "its text is drawn"


def test_plots_are_uploaded_and_nothing_outside_a_course_is(tmp_path, statistics):
    school = School(tmp_path, [statistics])
    key, pupil = school.tutor.classrooms["statistics"].access_key, school.pupil()

    def upload(address):
        return upload_for(Media(address, "", Paragraph(())), school.tutor)

    assert upload(f"/media/{key}/media/sampling-bias.mp4").kind == "video"
    for address in (
        f"/media/{key}/../../../docs/chat.png",
        f"/media/{key}/course.yml",
        "/media/x/media/sampling-bias.mp4",
    ):
        assert upload(address) is None
    assert upload("/plots/unknown.png") is None
    pupil.do("test_me", "test me on histograms")
    while not (found := re.search(r"/plots/\w+\.png", str(school.store.history(pupil.student, None, True, 1)))):
        pupil.step()
    assert upload(found[0]).content.startswith(b"\x89PNG")
