"""What Markdown becomes, and that text from students and courses never becomes markup."""

import pytest
from playwright.sync_api import expect

HOSTILE = '<img src=x onerror="window.injected=1"> **bold** $x$'
SMUGGLED_MARKUP = """() => [...document.querySelectorAll('#tutorloop *')].filter(node =>
    node.matches('script, iframe, b, u, #injected, img[src$="x"], button a, a:not([href^="http"], [href^="#"])')
    || node.getAttributeNames().some(name => name.startsWith('on'))
).map(node => node.outerHTML)"""


def assert_nothing_injected(page):
    assert page.evaluate(SMUGGLED_MARKUP) == []
    assert page.evaluate("window.injected") is None


def test_course_and_student_text_stays_text(student, server):
    page = student.page
    page.goto(server.link("markup"))
    expect(page.get_by_role("heading", level=1)).to_contain_text("<b>Markup</b>")
    assert_nothing_injected(page)

    student.join("markup", name=HOSTILE).reach_question()
    student.press(student.chip("hint"))
    student.press(student.live_options.filter(has_text="option link"))
    student.say("show me the solution")
    student.say(HOSTILE)
    student.open_topic("tags")

    for _ in ("as it arrived", "from history"):
        expect(page.locator(".header-name")).to_have_text(HOSTILE)
        expect(page.locator(".typed").last).to_have_text(HOSTILE)
        expect(student.latest.locator(".said")).to_contain_text("Tags </button><img")
        expect(student.topic("tags")).to_contain_text("Tags </button><img")
        for field in ("hint", "feedback", "solution"):
            expect(page.locator(".reply", has_text=f'onerror="window.injected=1"> {field}').first).to_be_visible()
        expect(page.locator(".reply img").first).to_have_attribute("alt", '" onload="window.injected=1" <b>alt</b>')
        expect(page.get_by_role("link", name="a real one")).to_have_attribute("rel", "noopener noreferrer")
        assert_nothing_injected(page)
        page.reload()

    page.goto(page.locator(".sources a").first.get_attribute("href"))
    expect(page.locator("section")).to_contain_text("<script>window.injected=1</script>")
    assert_nothing_injected(page)


@pytest.fixture
def render(student, server):
    student.page.goto(server.link("markup"))
    expect(student.page.get_by_label("Your name")).to_be_visible()

    def show(markdown):
        student.page.evaluate(
            """async text => {
                const { renderMarkdown } = await import('/static/js/markdown.js');
                document.getElementById('tutorloop').replaceChildren(renderMarkdown(text, ''));
            }""",
            markdown,
        )
        return student.page.locator(".prose")

    return show


FORMULAS_IN = {
    "It costs $5 and $10.": [],
    "From $5-$10, or $ 3 $.": [],
    r"\$x\$ and `$y$`": [],
    "Pay $5 and $10 for $x$.": ["x"],
    r"The $n$th costs $\$5$.": ["n", r"\$5"],
    "$a_1 * b_1$ and $a_2 * b_2$": ["a_1 * b_1", "a_2 * b_2"],
    "So $$x^2$$ follows.": ["x^2"],
    "Then\n$$\na\n- b\n$$\nfollows.": ["\na\n- b\n"],
    "$$a$$ and $$b$$": ["a", "b"],
    "$$ never closed": [],
}


def test_dollars_follow_pandocs_rules(render):
    found = {markdown: render(markdown).locator("annotation").all_text_contents() for markdown in FORMULAS_IN}
    assert found == FORMULAS_IN


def test_a_bad_or_endless_formula_is_shown_as_text(render):
    formulas = [r"\frac{1", r"\def\a{\a\a}\a"]
    expect(render(" and ".join(f"${formula}$" for formula in formulas)).locator("code")).to_have_text(formulas)


def test_a_picture_on_another_host_is_only_linked_to(render):
    prose = render("![A chart](https://example.org/chart.png) ![A film](//example.org/film.mp4)")
    expect(prose.get_by_role("link")).to_have_text(["A chart", "A film"])
    expect(prose.locator("img, video")).to_have_count(0)
