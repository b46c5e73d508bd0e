import pytest

from tests.importers.qti_items import (
    assessment,
    box,
    choices,
    document,
    equal,
    feedback,
    item,
    material,
    object_bank,
    rule,
)
from tests.importers.xml_banks import SVG, only, pairs, read, reason, right_options, write
from tutor_core.course import load_course
from tutor_core.importers import import_course
from tutor_core.importers.contents import Contents
from tutor_core.importers.sources import Unreadable

ASK = material("Which bird?")
BIRDS = choices("Owl", "Hen", "Emu")
GOES_ON = 'continue="Yes"'


@pytest.fixture
def bank(tmp_path):
    return lambda *items: read(write(tmp_path / "bank.xml", assessment(*items)), tmp_path)


def asking(text, **fields):
    return item(material(text) + BIRDS, rule(equal("a")), **fields)


def bounds(low, high):
    return equal(low, test="vargte") + equal(high, test="varlte")


def test_a_choice_keeps_each_kind_of_feedback(bank):
    rules = (
        rule("<other/>", None, "always", attributes=GOES_ON),
        rule(equal("b"), None, "hen", attributes=GOES_ON),
        rule(equal("c"), 2),
        rule(equal("a"), 8, "correct_fb"),
        rule("<other/>", None, "otherwise"),
    )
    texts = feedback(always="Owls hunt.", hen="It sleeps.", correct_fb="Good.", otherwise="Think.")
    hint = f'<itemfeedback ident="h"><hint><hintmaterial>{material("At night.")}</hintmaterial></hint></itemfeedback>'

    draft = only(bank(item(ASK + BIRDS, *rules, after=texts + hint)))

    key = draft.task.key
    assert [(option.correct, option.credit, option.feedback) for option in key.options] == [
        (True, 0, ""),
        (False, 0, "It sleeps."),
        (False, 0.25, ""),
    ]
    assert (key.if_right, key.if_wrong, draft.solution, draft.hints) == (
        "Good.",
        "Think.",
        "Owls hunt.",
        ("At night.",),
    )


@pytest.mark.parametrize(
    "rules",
    [
        [rule(f"<and>{equal('a')}<not>{equal('b')}</not>{equal('c')}</and>")],
        [rule(equal("a"), 5), rule(equal("b"), -5), rule(equal("c"), 5)],
        [rule(equal(each), 1, variable="D2L_Incorrect" if each == "b" else "D2L_Correct") for each in "abc"],
        [rule(equal("a") + equal("c"), "SCORE.max"), rule(equal("", "b"), 100)],
        [rule(equal("a") + equal("c")), rule(equal("a") + equal("b"), 40)],
    ],
    ids=["Canvas", "Respondus", "Brightspace", "Blackboard", "part marks"],
)
def test_several_ticks(bank, rules):
    key = only(bank(item(ASK + choices("Owl", "Hen", "Emu", cardinality="Multiple"), *rules))).task.key

    assert (key.type, right_options(key)) == ("multiple", ["Owl", "Emu"])


def test_true_or_false_is_told_from_its_options(bank):
    key = only(bank(item(material("Emus fly.") + choices("true", "false"), rule(equal("b"))))).task.key

    assert (key.type, right_options(key)) == ("true_false", ["False"])


def test_a_short_answer_is_literal(bank):
    rules = rule(equal("hen"), None, "no", attributes=GOES_ON), rule(equal("owl*") + equal("barn owl"))

    key = only(bank(item(ASK + box(), *rules, after=feedback(no="It sleeps.")))).task.key

    assert (key.accepted, key.wildcards, key.case_sensitive) == (("owl*", "barn owl"), False, False)
    assert [(each.answer, each.feedback) for each in key.mistakes] == [("hen", "It sleeps.")]


@pytest.mark.parametrize(
    ("tests", "accepted", "tolerance"),
    [
        (equal("12.0") + bounds("12.0", "12.0"), "12", None),
        (equal("0.3") + bounds("0.19999999999999998", "0.4"), "0.3", 0.1),
        (bounds("-1", "4"), "1.5", 2.5),
        (equal("1200.0") + equal("1150.0", test="vargt") + equal("1250.0", test="varlte"), "1200", 50),
    ],
    ids=["exact", "margin", "range", "precision"],
)
def test_numbers(bank, tests, accepted, tolerance):
    key = only(bank(item(material("How many?") + box(kind="Decimal"), rule(f"<or>{tests}</or>")))).task.key

    assert (key.type, key.accepted, key.tolerance) == ("number", (accepted,), tolerance)


def test_named_gaps_follow_the_text(bank):
    shown = material("The [bird] eats a[0] [food].") + "".join(
        choices(*words, ident=f"response_{name}", caption=name)
        for name, words in {"food": ("mice", "voles"), "deleted": ("x", "y"), "bird": ("owl", "hawk")}.items()
    )
    rules = rule(equal("b", "response_food"), 50), rule(equal("a", "response_bird"), 50)

    typed, picked = (
        only(bank(item(shown, *rules, question_type=kind))).task
        for kind in ("fill_in_multiple_blanks_question", "multiple_dropdowns_question")
    )

    assert typed.prompt == r"The [[1]] eats a\[0\] [[2]]."
    assert [gap.accepted for gap in typed.key.gaps] == [("owl", "hawk"), ("mice", "voles")]
    assert [right_options(gap) for gap in picked.key.gaps] == [["owl"], ["voles"]]


def test_gaps_between_pieces_of_text(bank):
    shown = material("An ") + box("one") + material(" eats ") + box("two") + material(".")

    task = only(bank(item(shown, rule(equal("owl", "one_ANS")), rule(equal("mice", "two_ANS"))))).task

    assert task.prompt == "An [[1]] eats [[2]]."
    assert [gap.accepted for gap in task.key.gaps] == [("owl",), ("mice",)]


def test_matching_is_told_from_its_structure(bank):
    sides = "".join(choices("hoots", "clucks", "barks", ident=bird, caption=bird) for bird in ("Hen", "Owl"))

    key = only(bank(item(ASK + sides, rule(equal("b", "Hen"), 50), rule(equal("a", "Owl"), 50)))).task.key

    assert (pairs(key), key.distractors) == ([("Hen", "clucks"), ("Owl", "hoots")], ("barks",))


def test_blackboard_lists_the_right_hand_sides_apart(bank):
    lefts = "".join(
        f"<flow>{choices('', '', ident=bird)}<flow>{material(bird)}</flow></flow>" for bird in ("Hen", "Owl")
    )
    rights = "".join(f"<flow>{material(call)}</flow>" for call in ("hoots", "clucks"))
    shown = (
        f'<flow>{ASK}<flow class="RESPONSE_BLOCK">{lefts}</flow><flow class="RIGHT_MATCH_BLOCK">{rights}</flow></flow>'
    )

    task = only(
        bank(item(shown, rule(equal("b", "Hen"), None, "correct"), rule(equal("a", "Owl"), None, "correct")))
    ).task

    assert (task.prompt, pairs(task.key)) == ("Which bird?", [("Hen", "clucks"), ("Owl", "hoots")])


def test_things_are_matched_to_their_categories(bank):
    groups = "".join(
        choices("Owl", "Cod", "Hen", "Oak", ident=name, caption=name, cardinality="Multiple")
        for name in ("Bird", "Fish")
    )

    contents = bank(item(ASK + groups, rule(equal("a", "Bird") + equal("c", "Bird")), rule(equal("b", "Fish"))))

    assert pairs(only(contents).task.key) == [("Owl", "Bird"), ("Hen", "Bird"), ("Cod", "Fish")]
    assert "Oak" in contents.changed[0].reason


@pytest.mark.parametrize(
    "rules", [[rule(equal("b") + equal("a"))], [rule(equal(2, "a")), rule(equal(1, "b"))]], ids=["listed", "placed"]
)
def test_ordering(bank, rules):
    key = only(bank(item(ASK + choices("Hen", "Egg", cardinality="Ordered"), *rules))).task.key

    assert pairs(key) == [("Position 1", "Egg"), ("Position 2", "Hen")]


def test_a_formula_question_is_a_template(bank):
    sets = "".join(
        f'<var_set><var name="n">{count}</var><answer>{eggs}</answer></var_set>'
        for count, eggs in (("2.0", "24.0"), ("2.0", "24.0"), ("100", "1,200"), ("200", "2.4*10^3"))
    )
    formula = f"<calculated><answer_tolerance>0.5</answer_tolerance><var_sets>{sets}</var_sets></calculated>"
    after = f"<itemproc_extension>{formula}</itemproc_extension>{feedback(general_fb='Take 12 times [n].')}"

    draft = only(bank(item(material("Eggs in [n] dozen [sic]?") + box(), after=after)))

    assert (draft.task.prompt, draft.solution) == (r"Eggs in <<n>> dozen \[sic\]?", "Take 12 times <<n>>.")
    assert [tuple(case.values()) for case in draft.cases] == [("2", "24"), ("100", "1200"), ("200", "2400")]
    assert (draft.task.key.accepted, draft.task.key.tolerance) == (("<<answer>>",), 0.5)


def test_a_passage_leads_into_its_questions(bank):
    passage = item(material("<p>Owls wake at dusk.</p>"), ident="story")

    draft = only(bank(passage, asking("Who wakes?", parent_stimulus_item_ident="story")))

    assert draft.task.prompt == "Owls wake at dusk.\n\nWho wakes?"


def test_response_processing_may_lack_its_end_tag(bank):
    written = item(ASK + BIRDS, rule(equal("b")), after=feedback(general_fb="So.")).replace("</resprocessing>", "")

    draft = only(bank(written))

    assert (right_options(draft.task.key), draft.solution) == (["Hen"], "So.")


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        (item(ASK + box(), rule("<other/>", None)), "essay"),
        (item(ASK, question_type="file_upload_question"), "asks for a file"),
        (item(ASK), "asks nothing"),
        (item(ASK + BIRDS), "no right answer"),
        (item(ASK + box() * 201, rule(equal("owl"))), "limit of 200"),
        (item(ASK + BIRDS, rule(equal("z"))), "none of its options is marked right"),
        (item(ASK + box(), rule(equal(3, test="vargt"))), "only one end"),
        (item(ASK + box(), rule(equal("owls?", test="varsubset", attributes='setmatch="Matches"'))), "regular expr"),
        (asking('Which bird is shown? <img src="$IMS-CC-FILEBASE$/a.png">'), "the picture a.png is missing"),
    ],
)
def test_what_cannot_be_taught_is_named(bank, written, cause):
    contents = bank(written)

    assert cause in reason(contents)
    assert contents.left_out[0].place == 'line 2, "Sample"'


def test_an_equation_picture_is_maths(bank):
    picture = '<img class="equation_image" src="/equation_images/x%255E2" data-equation-content="x^2">'

    assert only(bank(asking(f"Is {picture} even?"))).task.prompt == "Is $x^2$ even?"


@pytest.mark.parametrize(
    ("address", "stored"),
    [
        ("$IMS-CC-FILEBASE$/Uploaded%20Media/owl.svg?canvas_download=1", "web_resources/Uploaded Media/owl.svg"),
        ("%24IMS-CC-FILEBASE%24/images/owl.svg", "images/owl.svg"),
        ("media/owl.svg", "quiz/media/owl.svg"),
        ("deep/owl.svg", "files/deep/owl.svg"),
    ],
)
def test_pictures_are_found_in_the_export(tmp_path, address, stored):
    write(tmp_path / stored, SVG)
    write(tmp_path / "imsmanifest.xml", f'<manifest><resource><file href="{stored}"/></resource></manifest>')
    file = write(tmp_path / "quiz" / "quiz.xml", assessment(asking(f'<img src="{address}">')))

    assert only(read(file, tmp_path)).task.prompt.startswith("![](../media/owl-")


def test_a_picture_outside_the_export_is_not_read(tmp_path):
    write(tmp_path / "private.svg", SVG)
    file = write(tmp_path / "export" / "quiz.xml", assessment(asking('<img src="$IMS-CC-FILEBASE$/../private.svg">')))

    assert "not among the files" in reason(read(file, file.parent))


def test_a_cartridge_gives_each_question_once(tmp_path, out):
    def group(bank):
        selection = f"<sourcebank_ref>{bank}</sourcebank_ref><selection_number>1</selection_number>"
        ordering = f"<selection_ordering><selection>{selection}</selection></selection_ordering>"
        return f'<section title="From {bank}">{ordering}</section>'

    export = tmp_path / "export"
    asked = asking("Who hoots?", assessment_question_identifierref="hoots")
    files = {
        "imsmanifest.xml": "<manifest/>",
        "course_settings/canvas_export.txt": "A joke that Canvas adds.",
        "quiz/assessment_meta.xml": '<quiz xmlns="http://canvas.instructure.com/xsd/cccv1p0"/>',
        "quiz/assessment_qti.xml": assessment(asking("Who hoots, in brief?")),
        "non_cc_assessments/quiz.xml.qti": assessment(asked, group("bank"), group("elsewhere")),
        "non_cc_assessments/bank.xml.qti": object_bank(asking("Who hunts?", ident="hunts")),
        "non_cc_assessments/a.xml.qti": object_bank(asking("Who hoots?", ident="hoots"), title="Unfiled Questions"),
    }
    for name, content in files.items():
        write(export / name, content)

    report = import_course([export], out)

    course = load_course(out)
    assert {name: course.topics[each.topic].title for name, each in course.questions.items()} == {
        "hoots": "Birds",
        "hunts": "Spares",
    }
    assert [("From elsewhere" in place, "not in the export" in why) for place, why in report.left_out] == [(True, True)]


def test_the_cartridge_copy_serves_where_the_other_is_empty(tmp_path):
    write(tmp_path / "non_cc_assessments" / "quiz.xml.qti", assessment())
    file = write(tmp_path / "quiz" / "assessment_qti.xml", assessment(asking("Who hoots?")))

    assert only(read(file, tmp_path)).task.prompt == "Who hoots?"
    assert read(tmp_path / "non_cc_assessments" / "quiz.xml.qti", tmp_path) == Contents()


def test_named_sections_of_a_bank_are_categories(tmp_path):
    sections = f'<section title="Main"><section title="Night birds">{asking("Who hoots?")}</section></section>'
    file = write(tmp_path / "questiondb.xml", document(f"<objectbank>{sections}</objectbank>"))

    assert read(file, tmp_path).questions[0].category == ("Night birds",)


def test_a_later_version_says_what_to_export(tmp_path):
    with pytest.raises(Unreadable, match=r"export the questions as QTI 1\.2"):
        read(write(tmp_path / "item.xml", '<assessmentItem identifier="a"/>'), tmp_path)


def test_a_text_of_a_quiz_is_shown_above_the_questions_that_follow(bank):
    passage = item(material("Owls hunt at night."), ident="text", question_type="text_only_question")
    assert only(bank(passage, asking("Which hunts?"))).task.prompt == "Owls hunt at night.\n\nWhich hunts?"
