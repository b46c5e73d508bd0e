import io
import zipfile

import pytest
from lxml import etree

from tests.importers.notes_files import outline, png, read_with
from tutor_core.importers.notes import omml, word
from tutor_core.importers.sources import Unreadable

SCHEMAS = "http://schemas.openxmlformats.org"
RELATIONS = f"{SCHEMAS}/officeDocument/2006/relationships"
MATH = f"{SCHEMAS}/officeDocument/2006/math"
MAIN = f"{SCHEMAS}/wordprocessingml/2006/main"
# The reader goes by names alone, so the tests leave the prefixes out.
STYLES = """
<style styleId="berschrift1"><name val="heading 1"/></style>
<style styleId="Mine"><name val="Mine"/><basedOn val="berschrift1"/></style>
<style styleId="Titel"><name val="Title"/></style>
<style styleId="Verzeichnis1"><name val="toc 1"/></style>
<style styleId="Term"><name val="Term"/><rPr><b/></rPr></style>
<style styleId="Aside"><name val="Instructor Note"/></style>
"""
NUMBERING = """
<abstractNum abstractNumId="1">
  <lvl ilvl="0"><numFmt val="decimal"/><lvlText val="%1."/></lvl>
  <lvl ilvl="1"><numFmt val="bullet"/><lvlText val="o"/></lvl>
</abstractNum>
<abstractNum abstractNumId="2"><lvl ilvl="0"><numFmt val="upperLetter"/><lvlText val="%1."/></lvl></abstractNum>
<num numId="1"><abstractNumId val="1"/></num>
<num numId="2"><abstractNumId val="2"/></num>
<num numId="3"><abstractNumId val="1"/><lvlOverride ilvl="0"><startOverride val="1"/></lvlOverride></num>
"""


def relationships(*links):
    each = (f'<Relationship Id="{name}" Type="{RELATIONS}/{kind}" Target={target}/>' for name, kind, target in links)
    return f'<Relationships xmlns="{SCHEMAS}/package/2006/relationships">{"".join(each)}</Relationships>'


def docx(body):
    parts = {"document": f"<body>{body}</body>", "styles": STYLES, "numbering": NUMBERING}
    parts["footnotes"] = f'<footnote id="2">{p(" In 1665.")}</footnote>'
    types = "".join(f'<Default Extension="{kind}" ContentType="application/{kind}"/>' for kind in ("xml", "png"))
    links = [(name, name, f'"{name}.xml"') for name in list(parts)[1:]]
    links += [("picture", "image", '"media/image1.png"'), ("lost", "image", '"../NULL"')]
    links += [("site", "hyperlink", '"https://example.org" TargetMode="External"')]
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as package:
        package.writestr("[Content_Types].xml", f'<Types xmlns="{SCHEMAS}/package/2006/content-types">{types}</Types>')
        package.writestr("_rels/.rels", relationships(("main", "officeDocument", '"word/document.xml"')))
        package.writestr("word/_rels/document.xml.rels", relationships(*links))
        package.writestr("word/media/image1.png", png())
        for name, xml in parts.items():
            package.writestr(f"word/{name}.xml", f'<{name} xmlns="{MAIN}">{xml}</{name}>')
    return content.getvalue()


def r(text, look=""):
    return f"<r><rPr>{look}</rPr><t>{text}</t></r>"


def p(*runs, style="", settings=""):
    content = "".join(run if run.startswith("<") else r(run) for run in runs)
    return f'<p><pPr><pStyle val="{style}"/>{settings}</pPr>{content}</p>'


def item(text, numbering=1, depth=0):
    return p(text, settings=f'<numPr><ilvl val="{depth}"/><numId val="{numbering}"/></numPr>')


def field(instruction, result):
    begin, separate, end = (f'<r><fldChar fldCharType="{kind}"/></r>' for kind in ("begin", "separate", "end"))
    return f"{begin}<r><instrText>{instruction}</instrText></r>{separate}{r(result)}{end}"


def row(*cells, settings=""):
    return f"<tr><trPr>{settings}</trPr>{''.join(f'<tc>{p(cell)}</tc>' for cell in cells)}</tr>"


@pytest.fixture
def read(tmp_path):
    return lambda *blocks: read_with(word, tmp_path, "notes.docx", docx("".join(blocks)))


def test_headings_by_style_and_by_outline_level(read):
    contents = read(
        p("Cells", style="Titel"),
        p("Walls 1", style="Verzeichnis1"),
        p(field(r"TOC \o", "Walls 1")),
        p("Walls", style="berschrift1"),
        p("Stiff."),
        p("Pores", settings='<outlineLvl val="1"/>'),
        p("Small."),
        p("Nucleus", style="Mine"),
        p(r("Remember", "<b/>")),
        p("Round."),
    )

    assert contents.title == "Cells"
    assert outline(contents) == [
        (1, "Walls", "Stiff."),
        (2, "Pores", "Small."),
        (1, "Nucleus", "**Remember**\n\nRound."),
    ]


def test_headings_made_with_large_or_bold_type(read):
    text = "Plants have them, and animals do not."
    contents = read(
        p(r("Cells", '<sz val="48"/>')),
        p(r("Walls", '<b/><sz val="28"/>')),
        p(text),
        p(r("Pores:", "<b/>")),
        p(r("Never touch the lens.", "<b/>")),
        p(text),
    )

    assert contents.title == "Cells"
    assert outline(contents) == [(1, "Walls", text), (2, "Pores", f"**Never touch the lens.**\n\n{text}")]


MONO = '<rFonts ascii="Consolas"/>'
TEXT_BOX = f"<txbxContent>{p('Boxed.')}</txbxContent>"


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (p("A ", r("ce", '<rStyle val="Term"/>'), r("ll", "<b/>"), r(" is", '<b val="0"/>')), "A **cell** is"),
        (p("m", r("2", '<vertAlign val="superscript"/>'), '<r><sym font="Symbol" char="F0A3"/></r>'), "m²≤"),
        (p("Seen", '<r><footnoteReference id="2"/></r>'), "Seen (In 1665.)"),
        (p(f'<hyperlink id="site">{r("a")}</hyperlink>'), "[a](https://example.org)"),
        (p(field('HYPERLINK "https://example.org"', "a"), field("PAGE", " 3")), "[a](https://example.org) 3"),
        (p("a", f"<del>{r('b')}</del><ins>{r('c')}</ins>", r("d", "<vanish/>")), "ac"),
        (p("Run", settings="<rPr><del/></rPr>") + p(" on"), "Run on"),
        (p("Seen.") + p("Secret.", style="Aside"), "Seen."),
        (item("a") + item("b", depth=1) + p("Then") + item("c"), "1. a\n   - b\n\nThen\n\n2. c"),
        (item("a") + p("Again") + item("b", numbering=3), "1. a\n\nAgain\n\n1. b"),
        (item("a", numbering=2) + item("b", numbering=2), "A. a\n\nB. b"),
        (
            p("Use ", r("if", MONO)) + p(r("if a:", MONO)) + p() + p(r("    b &lt; $x$", MONO)),
            "Use `if`\n\n```\nif a:\n\n    b < $x$\n```",
        ),
        (p(r("All typed.", MONO)), "All typed."),
        (
            f"<tbl>{row('x', 'y', settings='<tblHeader/>')}{row('0', '0', settings='<del/>')}{row('1', '2')}</tbl>",
            "| x | y |\n|---|---|\n| 1 | 2 |",
        ),
        (
            p(
                "Beside.",
                f"<r><AlternateContent><Choice><drawing>{TEXT_BOX}</drawing></Choice>"
                f"<Fallback><pict>{TEXT_BOX}</pict></Fallback></AlternateContent></r>",
            ),
            "Beside.\n\nBoxed.",
        ),
        (p(f"<oMathPara><oMath>{r('a=b')}</oMath></oMathPara>"), "$$a=b$$"),
    ],
)
def test_text(read, body, expected):
    assert outline(read(body)) == [(1, "", expected)]


def test_a_picture_is_copied_and_a_lost_one_is_named(read):
    contents = read(
        *(p(f'<r><drawing><docPr descr="A leaf"/><blip embed="{name}"/></drawing></r>') for name in ("picture", "lost"))
    )

    shown, lost = contents.sections[0].text.split("\n\n")
    assert shown.startswith("![A leaf](../media/notes-")
    assert lost == "(Picture: A leaf)"
    assert len(contents.changed) == 1


def test_pages_are_given_where_word_recorded_them(read):
    turn, typed = "<r><lastRenderedPageBreak/></r>", '<r><br type="page"/></r>'
    table = f"<tbl>{row(turn + r('d'), turn + r('e'))}</tbl>"

    sections = read(p("a"), p(typed), p(turn, "b"), p(turn, "c"), table, p("f")).sections

    assert [(each.place, each.text[-1]) for each in sections if "|" not in each.text] == [
        ("page 1", "a"),
        ("page 2", "b"),
        ("page 4", "f"),
    ]
    assert [each.place for each in read(p("a"), p(typed), p("b")).sections] == [""]


def test_a_quiz_becomes_questions_with_its_pictures_and_powers(read):
    contents = read(
        p("Quiz", style="Titel"),
        p("What is the area?", '<r><drawing><docPr descr="A square"/><blip embed="picture"/></drawing></r>'),
        item("2x", numbering=2),
        item(r("x") + r("2", '<vertAlign val="superscript"/>'), numbering=2),
        item('<r><drawing><docPr descr="A cube"/><blip embed="lost"/></drawing></r>', numbering=2),
        p(r("ANSWER: B", "<b/>")),
    )

    (question,) = contents.questions
    assert not contents.sections
    assert question.draft.task.prompt.startswith("What is the area?![A square](../media/notes-")
    assert [(option.text, option.correct) for option in question.draft.task.key.options] == [
        ("2x", False),
        ("x²", True),
        ("(Picture: A cube)", False),
    ]


def test_a_document_that_is_not_well_formed_gets_a_reason(read):
    with pytest.raises(Unreadable, match="not well-formed"):
        read("<p>")


@pytest.mark.parametrize(
    ("equation", "expected"),
    [
        (f"<f><num>{r('1')}</num><den><rad><deg/><e>{r('𝜋')}</e></rad></den></f>", r"\frac{1}{\sqrt{\pi }}"),
        (f"<f><fPr><type val='lin'/></fPr><num>{r('a+b')}</num><den>{r('2')}</den></f>", "(a+b)/2"),
        (f"<sSup><e><d><e>{r('a-b')}</e></d></e><sup>{r('2')}</sup></sSup>", r"{\left(a-b\right)}^{2}"),
        (f"<nary><naryPr><chr val='∑'/></naryPr><sub>{r('i')}</sub><sup/><e>{r('x')}</e></nary>", r"\sum _{i}x"),
        (
            f"<func><fName><limLow><e>{r('lim')}</e><lim>{r('n')}</lim></limLow></fName><e>{r('a')}</e></func>",
            r"\lim _{n}a",
        ),
        (
            f"<acc><accPr><chr val='\u0305'/></accPr><e>{r('x')}</e></acc>{r(' if ', '<nor/>')}",
            r"\overline{x}\text{ if }",
        ),
        (
            f"<d><dPr><begChr val='{{'/><endChr val=''/></dPr><e><m><mr><e>{r('1')}</e><e>{r('2')}</e></mr></m>"
            "</e></d>",
            r"\left\{\begin{matrix}1 & 2\end{matrix}\right.",
        ),
    ],
)
def test_equations(equation, expected):
    assert omml.latex(etree.fromstring(f'<oMath xmlns="{MATH}">{equation}</oMath>')) == expected
