"""What becomes of each kind of CNXML and MathML."""

from pathlib import Path

import pytest
from lxml import etree

from tests.importers.book import EXPLANATION, BookWriter, example
from tests.importers.pool import PNG
from tutor_core.course import Material
from tutor_core.course.check import check_course
from tutor_core.importers import import_course
from tutor_core.importers.openstax.figures import description_of
from tutor_core.importers.openstax.mathml import latex
from tutor_core.importers.safe_xml import parse_xml

X = "<m:math><m:mi>x</m:mi></m:math>"
TREE = '<media alt="{}"><image src="../../media/tree.jpg"/></media>'


def materials(folder: Path, content: str, after: str = "") -> tuple[Material, ...]:
    BookWriter(folder / "book").add("m1", "Counting", content, after)
    import_course([folder / "book"], folder / "course")
    report = check_course(folder / "course")
    assert report.errors == []
    return report.course.topics["m1"].materials


def table(*rows: tuple[str, ...], attributes: str = "") -> str:
    body = "".join(f"<row>{''.join(f'<entry>{cell}</entry>' for cell in row)}</row>" for row in rows)
    return f"<table {attributes}><tgroup><tbody>{body}</tbody></tgroup></table>"


@pytest.mark.parametrize(
    ("mathml", "expected"),
    [
        ("<mfrac><mn>1</mn><mrow><mi>μ</mi><mo>−</mo><mn>2</mn></mrow></mfrac>", r"\frac{1}{\mu -2}"),
        ("<msup><mrow><mo>(</mo><mi>a</mi><mo>)</mo></mrow><mn>2</mn></msup>", "{(a)}^{2}"),
        ("<msubsup><mi>s</mi><mn>1</mn><mn>2</mn></msubsup>", "s_{1}^{2}"),
        ("<mroot><mi>x</mi><mn>3</mn></mroot>", r"\sqrt[3]{x}"),
        ("<mover><mi>x</mi><mo>–</mo></mover>", r"\bar{x}"),
        ("<mover><mo>=</mo><mo>?</mo></mover>", r"\overset{?}{=}"),
        ("<munder><mn>12</mn><mtext>____</mtext></munder>", r"\underline{12}"),
        ('<menclose notation="updiagonalstrike"><mn>3</mn></menclose>', r"\cancel{3}"),
        ('<mfenced open="|" close="|"><mi>x</mi></mfenced>', r"\left\vert x\right\vert"),
        ("<mtext>$5 &amp; 10% ≤ cost</mtext>", r"\text{\$5 \& 10\% }\le \text{ cost}"),
        ("<mi>total</mi><mi>cost</mi>", r"\text{total}\;\text{cost}"),
        ('<mspace width="4em"/><mn>1,500</mn><mspace width="1em"/>', "1{,}500"),
        ("<apply><lt/><ci>a</ci><cn>3</cn></apply>", r"a\lt 3"),
        ("<mfrac><mn>1</mn></mfrac>", r"\frac{1}{}"),
        (
            "<mo>{</mo><mtable><mtr><mtd/><mtd><mi>x</mi></mtd></mtr><mtr><mtd/><mtd><mi>y</mi></mtd></mtr></mtable>",
            r"\left\{\begin{array}{l}x \\ y\end{array}\right.",
        ),
    ],
)
def test_mathml_becomes_latex(mathml: str, expected: str) -> None:
    assert latex(etree.fromstring(f"<math>{mathml}</math>")) == expected


@pytest.mark.parametrize(
    ("cnxml", "expected"),
    [
        ("<para>A <term>crate </term>costs $5 * 2_[b]</para>", r"A **crate** costs \$5 \* 2\_\[b\]"),
        ("<para>1. is no list</para><para>- nor this</para>", "1\\. is no list\n\n\\- nor this"),
        ("<para>## no heading</para>", r"\#\# no heading"),
        ('<para><emphasis effect="italics">H</emphasis><sub>0</sub>, 49<sup>th</sup></para>', "$H_{0}$, 49th"),
        (f"<para>{X}{X}2 apples</para>", "$x x 2$ apples"),
        ("<para><emphasis>Hint:</emphasis>count</para>", "Hint:count"),
        (f"<para>no{X}here, the {X}th</para>", "no $x$ here, the $x$th"),
        (table(("Add the", X), ("two.", ""), attributes='class="unnumbered unstyled"'), "- Add the two. $x$"),
        (f"<equation><label/>{X}</equation>", "$$x$$"),
        ('<list list-type="enumerated"><item>Pick</item><item>Count</item></list>', "1. Pick\n2. Count"),
        ('<list list-type="enumerated" number-style="lower-alpha"><item>Pick</item></list>', "- (a) Pick"),
        ("<list><item>Pome<list><item>Pear</item></list></item></list>", "- Pome\n\n  - Pear"),
        ("<list><item>3</item><item>4.5</item></list>", "3; 4.5"),
        ('<note class="howto"><title>Count</title><para>Point.</para></note>', "**How to: Count**\n\nPoint."),
        (
            '<para>See <link target-id="t" document=""/>.</para>' + table(("A|B", "n"), ("1", X), attributes='id="t"'),
            "See Table 1.1.\n\n*Table 1.1*\n\n| A\\|B | n |\n|---|---|\n| 1 | $x$ |",
        ),
        ('<para>See <link document="m9"/>.</para>', "See another part of the book."),
        (table(("Simplify.", X), attributes='class="unnumbered unstyled"'), "- Simplify. $x$"),
        (
            "<para><m:math><m:mtable><m:mtr><m:mtd><m:mtext>Add the two.</m:mtext></m:mtd>"
            "<m:mtd><m:mn>5</m:mn></m:mtd></m:mtr></m:mtable></m:math></para>",
            "- Add the two. $5$",
        ),
        (f"<figure>{TREE.format('A tree.')}<caption>In May.</caption></figure>", "*Figure 1.1:* A tree.\n\nIn May."),
        (
            table(("Add.", TREE.format(".")), attributes='class="unnumbered unstyled" aria-label="Add to get 5."'),
            "*The working, in words:* Add to get 5.",
        ),
    ],
)
def test_cnxml_becomes_markdown(tmp_path: Path, cnxml: str, expected: str) -> None:
    assert [material.text for material in materials(tmp_path, cnxml)] == [expected]


def test_a_section_is_taught_from_its_explanation(tmp_path: Path) -> None:
    content = f"""
        <note class="be-prepared"><para>Readiness quiz</para></note>
        <para>We begin.</para>
        <section><title>One by one</title>{EXPLANATION}
          {example("Count two apples.", "One, two.")}
          <note class="try"><para>Try three.</para></note>
          <note class="statistics calculator"><para>Press ENTER.</para></note>
        </section>
        <section class="summary"><title>Chapter Review</title><para>Count once.</para></section>
        <section class="free-response"><para>Homework</para></section>"""
    glossary = (
        "<glossary><definition><term>Crate</term><meaning>a box<newline/>of fruit</meaning></definition></glossary>"
    )

    first, *rest = materials(tmp_path, content, glossary)

    assert (first.title, first.type) == ("One by one", "theory")
    assert first.text.startswith("We begin.\n\nEach apple")
    assert [(material.id, material.title, material.type, material.text) for material in rest] == [
        ("worked", "Example 1.1: One by one", "example", "Count two apples.\n\n**Solution**\n\nOne, two."),
        ("summary", "Summary", "theory", "Count once."),
        ("key-terms", "Key terms", "theory", "**Crate**: a box of fruit"),
    ]


def test_long_text_is_cut_between_paragraphs_and_none_is_lost(tmp_path: Path) -> None:
    parts = materials(tmp_path, f"<section><title>Long</title>{EXPLANATION * 10}</section>")

    assert [part.title for part in parts] == ["Long", "Long (part 2)", "Long (part 3)"]
    assert all(len(part.text.split()) <= 300 and part.text.endswith("once.") for part in parts)
    assert sum(part.text.count("Each apple") for part in parts) == 60


def test_a_long_table_repeats_its_header(tmp_path: Path) -> None:
    parts = materials(tmp_path, table(("Tree", "Apples"), *((str(n), "7") for n in range(250))))

    assert [part.text.count("| Tree | Apples |") for part in parts] == [1, 1]
    assert sum(f"{part.text}\n".count("| 7 |\n") for part in parts) == 250


def test_a_picture_is_copied_under_its_true_type(tmp_path: Path) -> None:
    (tmp_path / "book" / "media").mkdir(parents=True)
    (tmp_path / "book" / "media" / "tree.jpg").write_bytes(PNG)

    (material,) = materials(tmp_path, TREE.format("A [tall] tree"))

    assert material.text == r"![A \[tall\] tree](../media/book-tree.png)"
    assert (tmp_path / "course" / "media" / "book-tree.png").read_bytes() == PNG


def test_a_picture_outside_the_book_is_not_copied(tmp_path: Path) -> None:
    (tmp_path / "private.png").write_bytes(PNG)

    (material,) = materials(tmp_path, '<media alt="A tree."><image src="../../../private.png"/></media>')

    assert material.text == "*Figure:* A tree."
    assert not (tmp_path / "course" / "media").exists()


@pytest.mark.parametrize(
    ("alt", "description"),
    [("No Alt Text", ""), ("No description given.", ""), ("Table...", ""), (".", ""), ("Table of z", "Table of z")],
)
def test_words_that_stand_for_no_description_are_none(alt, description):
    assert description_of(parse_xml(f'<media alt="{alt}"/>'.encode())) == description
