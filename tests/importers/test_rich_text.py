import html
import re

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from tutor_core.course.media import media_faults
from tutor_core.importers.rich_text import from_html, from_markdown, from_plain
from tutor_core.importers.sources import Unreadable

PAGE = MarkdownIt("js-default")
JOINER = "\u2060"


def relocate(address):
    if address != "cell.png":
        raise Unreadable("it is not among the files")
    return "../media/cell.png"


def convert(text, reader=from_html):
    return reader(text, relocate, lambda _: None)


def remarks_on(text, reader=from_html):
    remarks = []
    reader(text, relocate, remarks.append)
    return remarks


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("A <b>gene </b>is <em>one</em> unit!", "A **gene** is *one* unit!"),
        ("<b>mito</b><strong>sis</strong>", "**mitosis**"),
        ('<b style="font-weight:normal"><span style="font-weight:700">A</span> b</b>', "**A** b"),
        ("<style>.c1{font-style:italic}@media print{.c1{display:none}}</style><span class=c1>a</span>", "*a*"),
        ("one<br>two<br><br>three<br>", "one\\\ntwo\n\nthree"),
        ("<h2>Part 1</h2><p>Text</p>", "**Part 1**\n\nText"),
        ("x<sup>2</sup> + H<sub>2</sub>O, 10<sup>-3</sup>, the 2<sup>nd</sup>", "x² + H₂O, 10⁻³, the 2nd"),
        ("e<sup>x<sup>2</sup></sup> and V<sub>avg</sub>", r"$e^{x^{2}}$ and $V_{\text{avg}}$"),
        ("2<sup>1.5</sup>", "$2^{1.5}$"),
        ("She <u>runs</u> <s>run</s>", r"She $\underline{\text{runs}}$ ~~run~~"),
        ("It is <u>&nbsp; &nbsp; &nbsp;</u>.", r"It is \_\_\_\_\_."),
        ('<a href="https://example.org/a (b)">site</a>', "[site](https://example.org/a%20%28b%29)"),
        ('<a href="javascript:go()">a</a> <a href="b.html">b</a>', "a b"),
        ("It costs $5, or $5-$10.", r"It costs \$5, or \$5-\$10."),
        ("$a=$b; $x^2$", r"\$a=\$b; $x^2$"),
        (r"\(a <span>&lt;</span><br> <b>b_1</b>\) or $$ c $$", "$a < b_1$ or $c$"),
        (r"\[ x = 50% \]", r"$$x = 50\%$$"),
        (r"\begin{align*}a&amp;=b\end{align*}", r"$$\begin{aligned}a&=b\end{aligned}$$"),
        (r"<code>\(a\) *b*</code>", r"`\(a\) *b*`"),
        ("<m:math><m:mfrac><m:mn>1</m:mn><m:mi>x</m:mi></m:mfrac></m:math>", r"$\frac{1}{x}$"),
        (
            '<span class="katex"><span class="katex-mathml"><math><semantics><mi>y</mi><annotation '
            'encoding="application/x-tex">y_0</annotation></semantics></math></span><span>y0</span></span>',
            "$y_0$",
        ),
        (
            '<span class="MathJax_Preview">x2</span><span class="MathJax">x2</span>'
            '<script type="math/tex">x^2</script>',
            "$x^2$",
        ),
        ('<span class="math inline">x^2</span> <span class="math inline">\\(y^2\\)</span>', "$x^2$ $y^2$"),
        ("<mjx-container><svg></svg><mjx-assistive-mml><math><mi>z</mi></math></mjx-container>", "$z$"),
        (
            '<img src="/equation_images/%255Csqrt%257B2%257D?scale=1"><span class="hidden-readable"><math><mn>2',
            r"$\sqrt{2}$",
        ),
        ('<img src="cell.png" alt="A [cell]">', r"![A \[cell\]](../media/cell.png)"),
        ('<video><source src="cell.png">No video</video>', "![](../media/cell.png)"),
        ("<script>x()</script><style>p{}</style><p hidden>a</p><i style='display: none'>b</i>c<!-- d -->", "c"),
        ("<p>1. one</p><p>- two</p><p>&gt; 3</p><p># 4</p>a < b", "1\\. one\n\n\\- two\n\n\\> 3\n\n\\# 4\n\na < b"),
        ("<p>-5</p><p>1.5</p>snake_case", "-5\n\n1.5\n\nsnake_case"),
        ('<ol start="3"><li>a<ul><li>b</li></ul></li><li><p>c</p></li></ol>', "3. a\n   - b\n4. c"),
        ('<ol type="I"><li>a<li>b</ol>', "I. a\n\nII. b"),
        ("<pre>if a:<br>    b(```)\n</pre>", "````\nif a:\n    b(```)\n````"),
        ("<p>if a:<br>&nbsp;&nbsp;b</p>", "if a:\\\n&nbsp;&nbsp;b"),
        ("<table><tr><td>a<td>b|c<tr><td colspan=2>d</table>", "|  |  |\n|---|---|\n| a | b\\|c |\n| d |  |"),
        (
            "<table><tr><th>x<th>y<tr><td rowspan=2>1<td>a<br>b<tr><td>c</table>",
            "| x | y |\n|---|---|\n| 1 | a; b |\n|  | c |",
        ),
        ("<table><tr><td><p>Only a frame</p></table>", "Only a frame"),
        ("<p>a</p></body></html><p>b</p>", "a\n\nb"),
        ("", ""),
    ],
)
def test_html(source, expected):
    assert convert(source) == expected


def test_a_picture_that_cannot_be_copied_leaves_its_link_or_description():
    source = '<img src="https://example.org/a.png" alt="A map"> <img src="b.png" alt="A leaf">'

    assert convert(source) == "[A map](https://example.org/a.png) (Picture: A leaf)"
    assert remarks_on(source) == [
        "the picture https://example.org/a.png is on the web, so it became a link",
        "the picture b.png is missing: it is not among the files",
    ]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("2*3*4 <b> a_b _c_", r"2\*3\*4 \<b> a_b \_c\_"),
        ("Solve \\(x\n+ 1\\) for $5", r"Solve $x + 1$ for \$5"),
        ("Run:\nif a:\n  b", "Run:\n\nif a:\n\n&nbsp;&nbsp;b"),
    ],
)
def test_plain_text(source, expected):
    assert from_plain(source) == expected


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("# Title\n__a__ _b_\nc", "**Title**\n\n**a** *b* c"),
        ("```\nnever closed", "```\nnever closed\n```"),
        (r"$a_1 * b_2 * c$, \(x\), \$y\$, a\[0\], $5 and $6", r"$a_1 * b_2 * c$, $x$, \$y\$, a\[0\], \$5 and \$6"),
        ("$$\na\n- b\n$$ {#eq-one}", "$$a - b$$"),
        ("H~2~O, 2^10^, x^2+y^2, 2*3*4", r"H₂O, 2¹⁰, x^2+y^2, 2\*3\*4"),
        ("List<String> and <your name>, <kbd>R</kbd>, <script>", r"List\<String> and \<your name>, `R`, \<script>"),
        ("<div>\n**a**\n\n- b\n</div>", "**a**\n\n- b"),
        ("![](cell.png){alt='A cell's {wall}'\nwidth=50%}", "![A cell's {wall}](../media/cell.png)"),
        ("[a][b] and [c](d.md#e)\n\n[b]: https://example.org", "[a](https://example.org) and c"),
        ("A fact.[^1]\n\n[^1]: Its *source*.", "A fact. (Its *source*.)"),
        ("[term]{#id}\n:   Its sense, in {a, b}.", "**term**: Its sense, in {a, b}."),
        ("Which?\na) one\nb) two", "Which?\\\na) one\\\nb) two"),
        ("+---+---+\n| a | b |\n+===+===+\n| 1 | 2 |\n| 3 |   |\n+---+---+", "| a | b |\n|---|---|\n| 1 3 | 2 |"),
        ("  a  b\n---  ---\n 12  *c*\n\nd", "| a | b |\n|---|---|\n| 12 | *c* |\n\nd"),
        ("##Title\n#tag\n\n- [x] a", "**Title**\n\n#tag\n\n- ☑ a"),
        ("<!-- a -->\n<!-- b\n\nc", "\\<!-- b\n\nc"),
        ('::: content-hidden\na\n:::\n::: {.content-visible when-profile="key"}\nb\n:::\nc', "c"),
        ("> [!TIP]\n> Look.", "> **Tip**\n>\n> Look."),
        ("|a|b|\n|-|-|\n|`x\\|y`|$z$|", "| a | b |\n|---|---|\n| `x\\|y` | $z$ |"),
    ],
)
def test_markdown(source, expected):
    assert convert(source, from_markdown) == expected


@pytest.mark.parametrize(
    ("reader", "opening"),
    [(from_html, "<div>"), (from_html, "<ul><li>"), (from_markdown, "> "), (from_markdown, "::: a\n")],
)
def test_nesting_has_a_limit(reader, opening):
    assert convert(opening * 70 + "deep", reader).endswith("deep")
    with pytest.raises(Unreadable, match="nested deeper than the limit of 150"):
        convert(opening * 3000 + "deep", reader)


AWKWARD = st.lists(st.sampled_from([*"ab1 .*_`~[]()<>!#&;|-+=:語「", "amp", "1. ", "---"]), max_size=5).map("".join)
TAGS = st.lists(st.sampled_from(["b", "i", "s", "code", 'a href="https://example.org"']), max_size=3, unique=True)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.tuples(TAGS, AWKWARD, st.sampled_from(["", "", "<br>"])), max_size=5))
def test_the_page_shows_the_text_and_never_its_marks(pieces):
    source = "".join(
        "".join(f"<{tag}>" for tag in tags)
        + html.escape(text)
        + "".join(f"</{tag.split()[0]}>" for tag in tags[::-1])
        + end
        for tags, text, end in pieces
    )

    shown = html.unescape(re.sub(r"<[^>]*>", "", PAGE.render(convert(source))))

    assert re.sub(rf"[\s{JOINER}]", "", shown) == "".join(text for _, text, _ in pieces).replace(" ", "")


MARKUP = ["\n", "\n\n", "## ", "```", "~~~", "`", "> ", "- ", "    ", "a", "===", "![x](y.png)", "$", "$$", "\\", "|"]
MARKUP += ["::: note", ":::", "<h2>", "<pre>", "<td>", "<table>", "<li>", "<ol type=a>", "<sup>", "<u>", "<!--", "[^1]"]


@settings(max_examples=300, derandomize=True, deadline=None)
@example("<dl><dt><pre>a</pre><dd>b</dl>", from_html)
@example("````\n```\n![a](b.png)\n```\n````", from_markdown)
@given(st.lists(st.sampled_from(MARKUP), max_size=14).map("".join), st.sampled_from([from_html, from_markdown]))
def test_nothing_breaks_a_topic_file(tmp_path_factory, source, reader):
    markdown = convert(source, reader)

    tokens = PAGE.parse(f"{markdown}\n\n## Next")

    assert [token.type for token in tokens].count("heading_open") == 1
    assert tokens[-2].content == "Next"
    assert not list(media_faults(tmp_path_factory.getbasetemp(), markdown))
