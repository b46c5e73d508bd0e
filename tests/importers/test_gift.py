import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.importers.bank_files import contents_of, format_of, gist, gists, prompts, verdicts, written
from tutor_core.importers.banks.keys import BLANK
from tutor_core.importers.sources import Unreadable


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("gift")
    return lambda text, encoding="utf-8": contents_of(written(folder, "bank.gift", text, encoding))


@pytest.fixture
def one(read):
    def only(text):
        contents = read(text)
        assert not contents.left_out
        (question,) = contents.questions
        return question

    return only


@pytest.mark.parametrize(
    ("text", "prompt", "answers"),
    [
        ("2+2=4 {T}", "2+2=4", ["*True", "False"]),
        (r"2+2\=4 {T}", "2+2=4", ["*True", "False"]),
        ("Ice sinks.{ false }", "Ice sinks.", ["True", "*False"]),
        ("Ice sinks. {F} // too easy", "Ice sinks.", ["True", "*False"]),
        ("::Ice sinks::{F}", "Ice sinks", ["True", "*False"]),
        ("Ratio 1:2, item #3? {=half}", "Ratio 1:2, item #3?", ["half"]),
        ("Bees make {~milk =honey} daily.", f"Bees make {BLANK} daily.", ["milk", "*honey"]),
        ("Bees make {~=honey~milk}.", f"Bees make {BLANK}.", ["*honey", "milk"]),
        ("Which?{~milk=honey~silk}", "Which?", ["milk", "*honey", "silk"]),
        ("Which?{milk ~silk =honey}", "Which?", ["milk", "silk", "*honey"]),
        ("Which?{ ~ milk = honey ~ silk }", "Which?", ["milk", "*honey", "silk"]),
        ("Which?{~%100%honey ~milk}", "Which?", ["*honey", "milk"]),
        ("Which?{=C# ~Go}", "Which?", ["*C#", "Go"]),
        ("Which?{=#fff ~#000}", "Which?", ["*#fff", "#000"]),
        ("Spell it.{=grey=gray}", "Spell it.", ["grey", "gray"]),
        ("Spell it.{ = grey = gray }", "Spell it.", ["grey", "gray"]),
        ("Solve.{=x=2 ~x=3}", "Solve.", ["*x=2", "x=3"]),
        ("Solve.{~x = 3 =x = 2}", "Solve.", ["x = 3", "*x = 2"]),
        ("Solve.{\n~ x = 3 # 3+1=4\n= x = 2\n}", "Solve.", ["x = 3", "*x = 2"]),
        ("Solve.{=x=2}", "Solve.", ["x=2"]),
        ("Sum?{#\n=5#as 2+3=5\n}", "Sum?", ["5"]),
        ("Which?{\n~a1 ~a2\n~a3 =a4\n}", "Which?", ["a1", "a2", "a3", "*a4"]),
        ("Which?{\n\n=honey\n\n~milk\n\n}", "Which?", ["*honey", "milk"]),
        ("Which?\n\n{\n=honey\n// ~silk\n~milk\n}", "Which?", ["*honey", "milk"]),
        ("::Bees::\n\nWhich?{=honey ~milk}", "Which?", ["*honey", "milk"]),
        (r"Is \(\frac{1}{2}\) small?{T}", r"Is $\frac{1}{2}$ small?", ["*True", "False"]),
        (r"Is \\(\\frac\{1\}\{2\} \= x\\)?{T}", r"Is $\frac{1}{2} = x$?", ["*True", "False"]),
        (r"Is \(\frac\{1\}\{2\} \neq \nu\)?{T}", r"Is $\frac{1}{2} \neq \nu$?", ["*True", "False"]),
        (r"Size of \(\{1, 2\}\)?{#2}", r"Size of $\{1, 2\}$?", ["2"]),
        (r"Is $A^{T}$ square?{F}", "Is $A^{T}$ square?", ["True", "*False"]),
        (r"Which?{=\(x=\frac{1}{2}\) ~\(\sum_{i=1}^n i\)}", "Which?", [r"*$x=\frac{1}{2}$", r"$\sum_{i=1}^n i$"]),
        ("Size of {1, 2, 3}?{#3}", "Size of {1, 2, 3}?", ["3"]),
        ("Is $5 more than $4?{=$5 ~$4}", r"Is \$5 more than \$4?", [r"*\$5", r"\$4"]),
        ("Price?{=$5~$4~5$}", "Price?", [r"*\$5", r"\$4", r"5\$"]),
        ("Is <b>this</b> bold?{=It&#39;s so ~No}", "Is **this** bold?", ["*It's so", "No"]),
        ("Which tag?{=<b> ~<i>}", "Which tag?", [r"*\<b>", r"\<i>"]),
        ("[plain]Is <b>a</b> *b*?{T}", r"Is \<b>a\</b> \*b\*?", ["*True", "False"]),
        ("[markdown]Is **a** `b`?{T}", "Is **a** `b`?", ["*True", "False"]),
        ("Half?{#0,5}", "Half?", ["0.5"]),
        ("Bees make {1:MC:milk~=honey} daily.", f"Bees make {BLANK} daily.", ["milk", "*honey"]),
    ],
)
def test_a_question_as_people_write_it(one, text, prompt, answers):
    question = one(text)
    assert (question.draft.task.prompt, gist(question)) == (prompt, answers)


def test_a_displayed_formula_keeps_its_braces(one):
    assert r"\frac{a}{b}" in one(r"Is $$\frac{a}{b}$$ a ratio?{T}").draft.task.prompt


def test_the_first_feedback_of_true_or_false_is_for_the_wrong_answer(one):
    question = one("Ice floats.{TRUE#Think of a pond.#Well done.####It is less dense.}")
    assert [option.feedback for option in question.draft.task.key.options] == ["Well done.", "Think of a pond."]
    assert question.draft.solution == "It is less dense."


def test_weights_and_tolerances_reach_the_marks(one):
    year = one("Year?{#=1900:1 =%50%1900:10 =%25%1950 ~#Far off.}")
    assert verdicts(year, "1901", "1908", "1950", "1951") == ["correct", "partial", "partial", "incorrect"]
    assert year.draft.task.key.if_wrong == "Far off."
    assert verdicts(one("Pick.{#-1..0.5}"), "-1", "0.5", "0.6") == ["correct", "correct", "incorrect"]
    assert verdicts(one("Pet?{=dog =%50%wolf =pup*}"), "dog", "wolf", "puppy") == ["correct", "partial", "correct"]
    assert verdicts(one("Pet?{=dog ~%50%wolf ~oak}"), "dog", "wolf", "oak") == ["correct", "partial", "incorrect"]
    both = one("Pets?{~%50%dog ~%50%cat ~%-100%oak}")
    assert verdicts(both, "A, B", "A", "A, C") == ["correct", "partial", "incorrect"]


def test_matching_keeps_its_distractors(one):
    key = one("Match.{=cow -> calf =hen -> chick = -> foal}").draft.task.key
    assert [(pair.left, pair.right) for pair in key.pairs] == [("cow", "calf"), ("hen", "chick")]
    assert key.distractors == ("foal",)


@pytest.mark.parametrize(
    "text",
    [
        "A hen has {#2} legs and lays {=eggs ~seeds}.",
        "A hen has {1:NUMERICAL:=2:0} legs and lays {:MCS:%100%eggs#Yes~seeds}.",
    ],
)
def test_several_blocks_are_gaps(one, text):
    task = one(text).draft.task
    assert task.prompt == "A hen has [[1]] legs and lays [[2]]."
    assert [gap.type for gap in task.key.gaps] == ["number", "choice"]


def test_a_titled_cloze_text_may_have_paragraphs(one):
    question = one("::Letter::Fill in.\n\nI {1:SA:=am} here.\n\nYou {1:SAC:=are} not.")
    assert (question.draft.id, question.draft.task.prompt) == ("Letter", "Fill in.\n\nI [[1]] here.\n\nYou [[2]] not.")
    assert [gap.case_sensitive for gap in question.draft.task.key.gaps] == [False, True]


@pytest.mark.parametrize(
    "text",
    [
        "One?{T}\nTwo?{=x ~y}\nThree?{#3}",
        "::a::One?{T}\n::b::Two?{\n=x\n~y\n}\n::c::Three?{#3}",
        "::a::One?{T} ::b::Two?{=x ~y} ::c::Three?{#3}",
        "$CATEGORY: Counting\nOne?{T}\n \t\nTwo?{=x ~y}\n// next\nThree?{#3}",
    ],
)
def test_questions_need_no_blank_line_between_them(read, text):
    assert prompts(read(text)) == ["One?", "Two?", "Three?"]


@pytest.mark.parametrize("between", ["\n", "\n\n"])
@pytest.mark.parametrize(
    ("bad", "reason"),
    [
        ("Bad?{=x ~y", "no closing }"),
        ("Bad?{\n=x\n\n~y", "no closing }"),
        ("Bad?{~x ~y}", "none of its options is marked right"),
        ("Bad?{#many}", '"many" is not a number'),
        ("Bad?{#1,000}", "a decimal or a thousands mark"),
        ("Bad?{=x -> y =z}", "has no ->"),
        ("Bad?{~x=1~x=2=x=3}", "which = marks the right option"),
        ("Bad?{=%50%half}", "full marks"),
        ("Bad?{1:RX:=a.*}", "type RX"),
        ("Discuss.{}", "essay"),
        ("Bad? =x ~y}", "no opening {"),
    ],
)
def test_a_bad_question_costs_only_itself(read, bad, reason, between):
    contents = read(between.join(["One?{T}", bad, "Two?{=x ~y}"]))
    assert prompts(contents) == ["One?", "Two?"]
    ((place, said),) = contents.left_out
    assert place == f"line {1 + len(between)}"
    assert reason in said


@settings(max_examples=150)
@given(st.lists(st.sampled_from([*"{}=~#%:\\$\n *[]<>/.T1a", "->", "::", r"\(", r"\)", "{1:MC:", "####"]), max_size=25))
def test_no_text_between_two_questions_harms_them(read, pieces):
    contents = read(f"::a::One?{{T}}\n\n::b::x{''.join(pieces)}\n\n$CATEGORY: C\n\n::c::Two?{{F}}")
    assert (prompts(contents)[0], prompts(contents)[-1]) == ("One?", "Two?")


def test_categories_names_and_places(read):
    contents = read(
        "$CATEGORY: $course$/top/Default for BIO1/Cells/In//out\n\n// [id:c-7] [tag:easy]\n::Wall::One?{T}\n\n"
        "$CATEGORY: $course$/top\n\n::Time\\: two::Two?{T}\n$CATEGORY: 1.10\nThree?{T}"
    )
    assert [(each.category, each.draft.id, each.place) for each in contents.questions] == [
        (("Cells", "In/out"), "c-7", "line 4"),
        ((), "Time: two", "line 8"),
        (("1.10",), "", "line 10"),
    ]


def test_a_description_stands_above_the_questions_that_it_introduces(read):
    contents = read(
        "Chapter 2\n\nOwls hunt at night.\n\nThey sleep by day.\n\nOne?{T}\n\nTwo?{T}\n\n$CATEGORY: B\n\nThree?{T}\n\n"
        "Use metres for the next 1 questions.\n\nFour?{T}\n\nFive?{T}\n\n"
        "::Ex 1.0::Be brief.\n\n::Ex 1.1::Six?{T}\n\n::Ex 2.1::Seven?{T}\n\nLost its answers?\n\nEight?{T}\n\nGoodbye."
    )
    owls = "Owls hunt at night.\n\nThey sleep by day.\n\n"
    assert prompts(contents) == [
        *(f"{owls}One?", f"{owls}Two?", "Three?", "Use metres for the next 1 questions.\n\nFour?", "Five?"),
        *("Be brief.\n\nSix?", "Seven?", "Eight?"),
    ]
    assert [place for place, _ in contents.left_out] == ["line 1", "line 27", "line 31"]
    assert contents.changed[0] == ("line 3", "this description is shown above each of the next 2 questions")


def test_a_blank_line_in_a_named_question_does_not_spill_into_the_next(read):
    contents = read("::a::A cork is dropped.\n\nOne?{T}\n\n::b::Two?{T}")
    assert prompts(contents) == ["A cork is dropped.\n\nOne?", "Two?"]


def test_a_question_about_a_missing_picture_is_left_out(read):
    contents = read('[html]What does the diagram show? <img src="@@PLUGINFILE@@/a.png">{=a cell ~a star}')
    assert "a.png is missing" in contents.left_out[0].reason


@pytest.mark.parametrize(
    ("options", "shuffled", "order"),
    [
        ("=red ~blue", True, ["*red", "blue"]),
        ("~red ~blue =All of the above", False, ["red", "blue", "*All of the above"]),
        ("~red ~blue =Both A and B are", False, ["red", "blue", "*Both A and B are"]),
        ("~red =blue ####B is correct.", False, ["red", "*blue"]),
        ("=O ~AB ~A ~B", False, ["A", "B", "*O", "AB"]),
    ],
)
def test_options_keep_their_order_where_it_matters(one, options, shuffled, order):
    question = one(f"Which?{{{options}}}")
    assert (question.draft.task.shuffle, gist(question)) == (shuffled, order)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_on_windows(read, encoding):
    text = "::Été::Où est l’église, près du café ?{\n=à côté\n~derrière\n}\n\nÇa coûte 5 € à Noël.{T}\n"
    assert read(text.replace("\n", "\r\n"), encoding) == read(text)
    assert gists(read(text))[0] == ["*à côté", "derrière"]


def test_an_empty_file_is_refused(read):
    with pytest.raises(Unreadable, match="no questions"):
        read("// nothing yet\n")


@pytest.mark.parametrize(
    ("name", "text", "is_gift"),
    [
        ("quiz.txt", "2+2=4 {T}", True),
        ("quiz.txt", "My quiz\n\nWhich?{=x ~y}\n\nDiscuss.{}", True),
        ("quiz.txt", "::Essay::Discuss.{}", True),
        ("notes.txt", "Loops\n\nfor (;;) { x = ~y; }\n\nA set {1, 2}, an empty one {} and A^{T}.", False),
        ("notes.txt", "Types\n\nA list.\n\nIts items.\n\nWe write List{T} for it.", False),
        ("notes.md", "# Sets {#sets}\n\n## More {#more}\n\nText.", False),
        ("notes.md", "# GIFT\n\n```\nWhich?{=x ~y}\n```\n\nOr `{T}`.", False),
    ],
)
def test_notes_with_braces_are_not_taken_for_gift(tmp_path, name, text, is_gift):
    assert (format_of(written(tmp_path, name, text)).name == "GIFT") == is_gift


def test_items_that_all_match_one_answer_get_another_to_choose(tmp_path):
    (question,) = contents_of(written(tmp_path, "a.gift", "Match. {=owl -> bird =hen -> bird}")).questions
    assert question.draft.task.key.distractors == ("None of these",)


def test_a_number_needs_no_mark_before_the_feedback_on_any_other(tmp_path):
    (question,) = contents_of(written(tmp_path, "a.gift", "How many legs? {#6:2~#Count again.}")).questions
    key = question.draft.task.key
    assert (key.accepted, key.tolerance, key.if_wrong) == (("6",), 2, "Count again.")
