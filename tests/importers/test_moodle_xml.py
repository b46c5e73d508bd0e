import base64

import pytest

from tests.importers.xml_banks import (
    SVG,
    answer,
    field,
    only,
    pairs,
    question,
    quiz,
    read,
    reason,
    right_options,
    write,
)
from tutor_core.course import load_course
from tutor_core.grading import mark
from tutor_core.importers import import_course
from tutor_core.importers.pictures import Pictures
from tutor_core.questions import draw

YES_OR_NO = answer("Yes") + answer("No", 0)


@pytest.fixture
def bank(tmp_path):
    return lambda *questions: read(write(tmp_path / "bank.xml", quiz(*questions)), tmp_path)


@pytest.fixture
def problems(tmp_path, out):
    """Draws of the question, from the course that it is imported into."""

    def drawn(written):
        import_course([write(tmp_path / "bank.xml", quiz(written))], out)
        (imported,) = load_course(out).questions.values()
        return {problem.prompt: problem for problem in (draw(imported, seed) for seed in range(20))}

    return drawn


def embedded(name, content=SVG, path="/"):
    return f'<file name="{name}" path="{path}" encoding="base64">{base64.b64encode(content).decode()}</file>'


def datasets(**values):
    def items(column):
        return "".join(
            f"<dataset_item><number>{position}</number><value>{value}</value></dataset_item>"
            for position, value in enumerate(column, 1)
        )

    definitions = (
        f"<dataset_definition>{field('name', name)}<dataset_items>{items(column)}</dataset_items></dataset_definition>"
        for name, column in values.items()
    )
    return f"<dataset_definitions>{''.join(definitions)}</dataset_definitions>"


def within(tolerance, kind=2):
    return f"<tolerance>{tolerance}</tolerance><tolerancetype>{kind}</tolerancetype>"


def verdicts(problem, *answers):
    return [mark(problem.key, typed, problem.prompt).verdict for typed in answers]


def test_questions_take_the_last_category_and_their_own_id(bank):
    def category(path):
        return f'<question type="category">{field("category", path)}</question>'

    contents = bank(
        question("multichoice", "Is it?", YES_OR_NO, name="Loose"),
        category("$course$/top/Default for Physics/Motion/km//h"),
        question("multichoice", "Is it fast?", YES_OR_NO, "<idnumber>speed-1</idnumber>"),
    )

    assert [(each.draft.id, each.category) for each in contents.questions] == [
        ("Loose", ()),
        ("speed-1", ("Motion", "km/h")),
    ]


def test_a_choice_keeps_its_credit_feedback_hints_and_order(bank):
    parts = (
        answer("Oak", 100, "It is."),
        answer("Holly", 50, "A shrub, mostly."),
        answer("Moss", -25),
        "<shuffleanswers>0</shuffleanswers>",
        field("correctfeedback", "<p>Your answer is correct.</p>"),
        field("partiallycorrectfeedback", "Nearly."),
        field("incorrectfeedback", "Think of bark."),
        field("generalfeedback", "Trees have trunks."),
        field("hint", "It is tall."),
    )

    draft = only(bank(question("multichoice", "Which is a tree?", *parts)))

    key = draft.task.key
    assert [(option.correct, option.credit, option.feedback) for option in key.options] == [
        (True, 0, "It is."),
        (False, 0.5, "A shrub, mostly.\n\nNearly."),
        (False, 0, ""),
    ]
    assert (key.if_right, key.if_wrong, draft.task.shuffle) == ("", "Think of bark.", False)
    assert (draft.hints, draft.solution) == (("It is tall.",), "Trees have trunks.")


def test_several_ticks(bank):
    options = answer("2", 50) + answer("4", -100) + answer("5", 50)

    key = only(bank(question("multichoice", "Primes?", "<single>false</single>", options))).task.key

    assert (key.type, right_options(key)) == ("multiple", ["2", "5"])


@pytest.mark.parametrize(
    "answers",
    [answer("False") + answer("True", 0, "No."), answer("Vrai", 0, "No.") + answer("Faux")],
    ids=["by name", "by position"],
)
def test_true_or_false(bank, answers):
    key = only(bank(question("truefalse", "Ice is warm.", answers))).task.key

    assert (right_options(key), key.options[0].feedback) == (["False"], "No.")


def test_a_short_answer_keeps_its_case_and_wildcards(problems):
    answers = answer("Na*") + answer("salt", 50) + answer("*", 0, "Look at the table.")

    (problem,) = problems(question("shortanswer", "Name it.", "<usecase>1</usecase>", answers)).values()

    assert verdicts(problem, "NaCl", "salt", "KCl") == ["correct", "partial", "incorrect"]
    assert (problem.key.case_sensitive, problem.key.if_wrong) == (True, "Look at the table.")


def test_a_number_keeps_its_tolerances_and_unit(bank):
    units = "".join(
        f"<unit><multiplier>{multiplier}</multiplier><unit_name>{name}</unit_name></unit>"
        for name, multiplier in (("m", 1), ("cm", 100))
    )
    answers = answer("2,5", 100, extra=within(0.1)) + answer("2.5", 50, extra=within(1))

    contents = bank(question("numerical", "How long?", answers, f"<units>{units}</units>"))

    key = only(contents).task.key
    assert (key.accepted, key.tolerance, key.unit) == (("2.5",), 0.1, "m")
    assert [(each.credit, each.tolerance) for each in key.alternatives] == [(0.5, 1)]
    assert contents.changed[0].reason == "answers in cm are not converted"


def test_matching_keeps_distractors_and_tags_that_are_answers(bank):
    sides = (("A list", "<ul>"), ("<b>Bold</b>", "a < b"), ("", "spare"))
    parts = (field("subquestion", left, field("answer", right)) for left, right in sides)

    key = only(bank(question("matching", "Match.", *parts))).task.key

    assert [(left, right.replace("\\", "")) for left, right in pairs(key)] == [
        ("A list", "<ul>"),
        ("**Bold**", "a < b"),
    ]
    assert key.distractors == ("spare",)


def test_ordering_is_matching_to_positions(bank):
    key = only(bank(question("ordering", "Order.", answer("Sow", 1), answer("Reap", 2)))).task.key

    assert pairs(key) == [("Position 1", "Sow"), ("Position 2", "Reap")]


def test_embedded_answers(bank):
    task = only(bank(question("cloze", "<p>A {1:SA:=hen} has {1:NM:=2:0} legs.</p>"))).task

    assert task.prompt == "A [[1]] has [[2]] legs."
    assert [gap.accepted for gap in task.key.gaps] == [("hen",), ("2",)]


@pytest.mark.parametrize(("kind", "tag"), [("gapselect", "selectoption"), ("ddwtos", "dragbox")])
def test_missing_words_are_offered_by_group(bank, kind, tag):
    words = (("hen", 1), ("lays", 2), ("fox", 1), ("hunts", 2))
    choices = (field(tag, word, f"<group>{group}</group>") for word, group in words)

    task = only(bank(question(kind, "The [[3]] [[4]] the [[1]].", *choices))).task

    assert task.prompt == "The [[1]] [[2]] the [[3]]."
    assert [right_options(gap) for gap in task.key.gaps] == [["fox"], ["hunts"], ["hen"]]
    assert [option.text for option in task.key.gaps[1].options] == ["lays", "hunts"]


@pytest.mark.parametrize(
    ("text_format", "text", "shown"),
    [
        ("html", r"<p>Is <b>this</b> \(x_1 &lt; 2\)?</p>", "Is **this** $x_1 < 2$?"),
        ("markdown", "Is **this** $$x_1 * y_1$$ `a<b`?", "`a<b`?"),
        ("plain_text", "Is <b>this</b> so?", r"Is \<b"),
        ("moodle_auto_format", "Is <b>this</b>\nso?", "Is **this**\\\nso?"),
    ],
)
def test_text_formats(bank, text_format, text, shown):
    assert shown in only(bank(question("multichoice", text, YES_OR_NO, text_format=text_format))).task.prompt


def test_each_field_shows_its_own_embedded_picture(tmp_path):
    other = SVG.replace(b"4", b"5")
    tag = '<img src="@@PLUGINFILE@@/week%201/caf%C3%A9%20%231.svg?time=1">'
    feedback = field("generalfeedback", tag, embedded("café #1.svg", other, "/week 1/"))
    written = question("multichoice", tag, YES_OR_NO, feedback, files=embedded("café #1.svg", SVG, "/week 1/"))
    pictures = Pictures(tmp_path / "media")

    draft = only(read(write(tmp_path / "bank.xml", quiz(written)), tmp_path, pictures))

    names = (text.removeprefix("![](../media/").removesuffix(")") for text in (draft.task.prompt, draft.solution))
    assert [pictures.files[name].read_bytes() for name in names] == [SVG, other]


def test_the_old_picture_tag(bank):
    picture = f"<image>maps/a.svg</image><image_base64>{base64.b64encode(SVG).decode()}</image_base64>"

    assert "![](../media/a-" in only(bank(question("multichoice", "Is it?", picture, YES_OR_NO))).task.prompt


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ('Is the bar chart skewed? <img src="@@PLUGINFILE@@/a.png">', YES_OR_NO),
        ('<img src="@@PLUGINFILE@@/a.png">', YES_OR_NO),
        ("Which one is round?", answer('<img src="@@PLUGINFILE@@/a.png" alt="a.png">') + answer("None", 0)),
        ('Is the mean in <a href="@@PLUGINFILE@@/a.csv">this file</a> positive?', YES_OR_NO),
    ],
)
def test_a_question_that_needs_a_missing_file_is_left_out(bank, text, options):
    assert "it cannot be answered, as the" in reason(bank(question("multichoice", text, options)))


def test_a_missing_ornament_is_only_reported(bank):
    contents = bank(question("multichoice", 'Do owls hunt at night? <img src="@@PLUGINFILE@@/owl.png">', YES_OR_NO))

    assert only(contents).task.prompt.startswith("Do owls hunt at night?")
    assert "the picture owl.png is missing" in contents.changed[0].reason


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        (question("essay", "Discuss."), "essay"),
        (question("description", "Read on."), "introduces no question"),
        (question("ddimageortext", "Label it."), "dragging"),
        (question("stack", "Integrate."), '"stack"'),
        (question("multichoice", "Is it?", YES_OR_NO, "<hidden>1</hidden>"), "hidden"),
        (question("multichoice", "Is it?", answer("Yes", "all"), answer("No", 0)), '"all" is not a number'),
        (question("gapselect", "[[1]]" * 201, field("selectoption", "hen")), "limit of 200"),
        (question("truefalse", "It is."), "neither true nor false"),
        (question("gapselect", "A [[2]].", field("selectoption", "hen")), "[[2]] has no choice"),
        (question("calculated", "{x}?", answer("{x}"), datasets(x=[])), "lists no values"),
        (question("calculated", "{x}?", answer("{y}"), datasets(x=[1])), "no values for {y}"),
        (question("calculated", "{x}?", answer("open({x})"), datasets(x=[1])), "'open' is not defined"),
        (question("calculated", "{x}?", answer("9**9**9**{x}"), datasets(x=[9])), "cannot be worked out"),
    ],
)
def test_what_cannot_be_taught_is_named(bank, written, cause):
    contents = bank(written)

    assert cause in reason(contents)
    assert contents.left_out[0].place == 'line 3, "Sample"'


def test_a_calculated_question_is_a_template(problems):
    answers = answer("{a} * sin(deg2rad({if})) + POW(2, 2)", extra=within(0.1)) + answer("-{a}", 50, extra=within(0.1))
    values = datasets(**{"a": ["2.0", "-6"], "if": [30, 90]})

    drawn = problems(question("calculatedsimple", r"With {a} at \({if}^{\circ}\), or {={a}*2}?", answers, values))

    assert set(drawn) == {r"With 2 at $30^{\circ}$, or 4?", r"With -6 at $90^{\circ}$, or -12?"}
    assert verdicts(drawn[r"With 2 at $30^{\circ}$, or 4?"], "5.05", "-2", "5.3") == ["correct", "partial", "incorrect"]
    assert verdicts(drawn[r"With -6 at $90^{\circ}$, or -12?"], "-2") == ["correct"]


def test_a_template_shows_every_digit_of_its_values(problems):
    values = datasets(q=["1.6E-19"], r=["0.123456"])

    drawn = problems(question("calculated", "Is it {q} times {r}?", answer("{q}*{r}", extra=within(0.01, 1)), values))

    assert verdicts(drawn["Is it 1.6e-19 times 0.123456?"], "1.98e-20", "0", "2.1e-20") == [
        "correct",
        "incorrect",
        "incorrect",
    ]


def test_a_relative_tolerance_follows_the_case(problems):
    drawn = problems(
        question("calculated", "Double {x}.", answer("2*{x}", extra=within(0.01, 1)), datasets(x=[50, 500]))
    )

    assert verdicts(drawn["Double 50."], "100.9", "102.1") == ["correct", "incorrect"]
    assert verdicts(drawn["Double 500."], "1009", "1011") == ["correct", "incorrect"]


def test_calculated_options_are_rounded_and_distinct(problems):
    rounding = "<correctanswerformat>1</correctanswerformat><correctanswerlength>1</correctanswerlength>"
    options = answer("{={x}/3} kg", extra=rounding) + answer("{={x}*3} kg", 0, extra=rounding)

    drawn = problems(question("calculatedmulti", "A third of {x} kg?", options, datasets(x=[0, 10])))

    assert list(drawn) == ["A third of 10 kg?"]
    assert {option.text: option.correct for option in drawn["A third of 10 kg?"].key.options} == {
        "3.3 kg": True,
        "30 kg": False,
    }


def test_a_description_is_shown_above_the_questions_that_it_introduces(bank):
    passage = "Owls hunt at night. Use this for the next two questions."
    asked = [question(kind, text, YES_OR_NO) for kind, text in [("multichoice", "One?"), ("essay", "Two?")]]
    contents = bank(question("description", passage), *asked, question("multichoice", "Three?", YES_OR_NO))
    assert [each.draft.task.prompt for each in contents.questions] == [f"{passage}\n\nOne?", "Three?"]
    assert [reason for _, reason in contents.changed] == ["this description is shown above the next question"]
