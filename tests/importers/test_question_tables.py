import pytest
from PIL import Image

from tests.importers.bank_files import contents_of, format_of, gists, prompts, verdicts, written
from tutor_core.importers.sources import Unreadable

ABCD = "question,a,b,c,d,answer\n"


@pytest.fixture
def read(tmp_path):
    return lambda text, name="bank.csv", encoding="utf-8": contents_of(written(tmp_path, name, text, encoding))


def rights(contents):
    return ["+".join(text[1:] for text in gist if text.startswith("*")) for gist in gists(contents)]


@pytest.mark.parametrize(
    "text",
    [
        "question,choice_a,choice_b,choice_c,correct\nWhich?,iron,cork,lead,B",
        "Prompt;ans_1;ans_2;ans_3;ans_correct\nWhich?;iron;cork;lead;2",
        "stem\tanswer1\tanswer2\tanswer3\tcorrectAnswer\nWhich?\tiron\tcork\tlead\tCork",
        "Text|A|B|C|Key\nWhich?|iron|cork|lead|b)",
        "Right answer,Question Text,Option A,Option B,Option C\nOption B,Which?,iron,cork,lead",
        "question,option0,option1,option2,solution\nWhich?,iron,cork,lead,1",
        "question,option1,option2,option3,answer\nWhich?,iron,cork,lead,option2",
        "question,option1,option2,option3,answer\nWhich?,iron,cork,lead,2.0",
        "question,A,B,C,answer\nWhich?,A) iron,B) cork,C) lead,B) cork",
        "question,A,B,C\nWhich?,iron,*cork,lead",
        "question,option,option,option,answer\nWhich?,iron,cork,lead,B",
        "question,options,,,answer\nWhich?,iron,cork,lead,B",
        "question,options,answer\nWhich?,iron|cork|lead,cork",
        "question,choices,answer\nWhich?,\"['iron', 'cork', 'lead']\",B",
        "question,options,answer\nWhich?,a) iron b) cork c) lead,b",
        "question,option1,correct1,option2,correct2,option3,correct3\nWhich?,iron,0,cork,1,lead,0",
        "question,answer,is_correct\nWhich?,iron,FALSE\nWhich?,cork,TRUE\n,lead,FALSE",
        "Énoncé;Réponse A;Réponse B;Réponse C;Bonne réponse\nWhich?;iron;cork;lead;B",
        "Pregunta;Opción 1;Opción 2;Opción 3;Respuesta correcta\nWhich?;iron;cork;lead;2",
        "Frage;Antwort A;Antwort B;Antwort C;Lösung\nWhich?;iron;cork;lead;B",
        'question, a, b, c, answer\n"Which?", "iron", "cork", lead, B',
        "sep=;\nWeek 1, floating\n;;\n;question;a;b;;c;answer;\n\n;Which?;iron;cork;;lead;B;\n;question;a;b;;c;answer;",
        ",Question - max 120 characters,Answer 1 - max 75 characters,Answer 2 - max 75 characters,Answer 3 - max 75"
        " characters,Time limit (sec),Correct answer(s) - choose at least one\n1,Which?,iron,cork,lead,20,2\n2,,,,,20,",
        '"Import\nTemplate",,\nQuestion #,Question Text,Answer 1,Answer 2,"Answer 3\n(Optional)","Correct Answer(s)\n'
        '(Only include Answer #)"\n1,Which?,iron,cork,lead,2\n2,,,,,',
    ],
)
def test_a_table_as_people_lay_it_out(read, text):
    contents = read(text)
    assert (prompts(contents), gists(contents), contents.left_out) == (["Which?"], [["iron", "*cork", "lead"]], ())


@pytest.mark.parametrize(
    "text",
    [
        "question,correct,wrong1,wrong2\nWhich?,2,1,None of the above",
        "question,distractor 1,distractor 2,answer\nWhich?,None of the above,1,2",
        "question,correct_answer,incorrect_answers\nWhich?,2,1|None of the above",
    ],
)
def test_beside_wrong_answers_the_key_is_the_right_one(read, text):
    assert gists(read(text)) == [["1", "*2", "None of the above"]]


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (["w,x,y,z,4", "4,3,2,1,2"], ["z", "3"]),
        (["w,x,y,z,y", "4,3,2,1,2"], ["y", "2"]),
        (["10,20,30,40,30", "4,3,2,1,1"], ["30", "1"]),
        (["w,x,y,z,0", "4,3,2,1,2"], ["w", "2"]),
        (["1,2,3,4,2"], ["2"]),
        (["0,1,2,3,0", "w,x,y,z,x"], ["0", "x"]),
        (["w,x,y,z,C", "O,AB,B,A,A"], ["y", "O"]),
        (["w,x,y,z,y", "O,AB,B,A,A"], ["y", "A"]),
        (["4,3,2,1,option B"], ["3"]),
        (['w,x,y,z,"A, C"', "w,x,y,z,BD", "w,x,y,z,w|z", "w,x,y,z,1.4"], ["w+y", "x+z", "w+z", "w+z"]),
        (["True,False,,,F", "True,False,,,TRUE"], ["False", "True"]),
        (['"0,5","0,25",,,0.50'], ["0,5"]),
        (["w,,y,z,C"], ["y"]),
    ],
)
def test_the_whole_column_decides_how_a_key_is_read(read, rows, expected):
    contents = read(ABCD + "".join(f"Which {n}?,{row}\n" for n, row in enumerate(rows)))
    assert (rights(contents), contents.left_out) == (expected, ())


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (ABCD + "One?,4,3,2,1,2", "may be a position or the text of an option"),
        (ABCD + "One?,O,AB,B,A,A", "may be a letter or the text of an option"),
        (ABCD + "One?,w,x,y,z,0\nTwo?,w,x,y,z,4", "count from 0 or from 1"),
        ("question,a,b,c,answer_index\nOne?,x,y,z,1", "count from 0 or from 1"),
        (ABCD + "One?,True,False,,,0\nTwo?,True,False,,,1", "count from 0 or from 1"),
        ("question,option a,opton b,option c,option d,answer\nOne?,w,x,y,z,B", "an option that it does not have"),
        (ABCD + "One?,w,x,y,z,E", "not among its options"),
        (ABCD + "One?,w,,y,z,B", "an option that it does not have"),
        (ABCD + "One?,w,x,y,z,B) y", "not among its options"),
        (ABCD + "One?,,,,,B", "it has no options"),
        (ABCD + "One?,w,x,y,z,", "it has no answer"),
        (ABCD + "One, or two?,w,x,y,z,B", "more cells than the header"),
        (ABCD + "Half?,2-Jan,3-Jan,1,2,A", "what a spreadsheet makes of 1/2"),
        (ABCD + "Slope?,#NAME?,x,y,z,B", "the error #NAME?"),
        ("question;answer\nHow far?;1,500", "a decimal or a thousands mark"),
        ("question,type,answer\nDiscuss.,Essay,", 'its type, "Essay"'),
        ("question,type,answer\nHow many?,numeric,lots", "is not a number"),
        ("question,answer,image\nWhat does the diagram show?,a cell,cell.png", "cell.png is missing"),
    ],
)
def test_a_doubtful_key_is_never_guessed(read, text, reason):
    contents = read(text)
    assert not contents.questions
    assert reason in contents.left_out[0].reason


def test_a_number_that_is_no_option_is_not_a_position_among_texts(read):
    contents = read(ABCD + "One?,w,x,y,z,x\n" * 5 + "Two?,10,20,30,40,2")
    assert contents.left_out == (("line 7", 'its answer, "2", is not among its options'),)


def test_rows_without_options(read):
    contents = read(
        "question;answer;tolerance;unit\nHow far?;1,500;0,1;m\nHow fast?;200;5%;\nShare?;25 %;;\nThird?;1/3;;\n"
        "Ice floats.;VRAI;;\nSymbol of fluorine?;F;;\nColour?;grey|gray;;\nExpand 2(x+1).;2x+2;;\nIs ice cold?;yes;;\n"
        "Why?;Because ice is less dense than the water around it.;;\nA hen has ___ legs and ___ wings.;2, two;;"
    )
    far, fast, share, third, floats, symbol, colour, expand, *_ = contents.questions
    assert [each.draft.task.key.type for each in contents.questions] == [
        *["number"] * 4,
        *("true_false", "text", "text", "expression", "choice", "explain", "gaps"),
    ]
    assert verdicts(far, "1.55 m", "1500") == verdicts(fast, "209", "211") == ["correct", "incorrect"]
    for question, answer in [(share, "25%"), (third, "2/6"), (floats, "true"), (symbol, "F"), (colour, "gray")]:
        assert verdicts(question, answer) == ["correct"]
    assert verdicts(expand, "2 + 2x") == ["correct"]


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ('question,answer\nHow many?,"1,500"', "1500"),
        ("question;answer\nHow many?;1.234,5", "1234.5"),
        ("question;answer\nHow many?;1 500", "1500"),
        ("question;answer\nHow many?;3.142", "3.142"),
        ("question,answer\nHow many?,−2.5 ± 0.1", "-2.5"),
    ],
)
def test_numbers_are_read_as_their_table_writes_them(read, text, number):
    assert gists(read(text)) == [[number]]


@pytest.mark.parametrize(
    ("key", "typed"), [("6.02 x 10^23", "6.02e23"), ("2x", "x*2"), ("12 km", "12"), ("C++", "c++")]
)
def test_a_typed_key_takes_its_other_spellings(read, key, typed):
    assert verdicts(read(f"question,answer\nWhat is it?,{key}").questions[0], typed) == ["correct"]


def test_what_looks_the_same_is_the_same(read):
    contents = read("topic,question,a,b,answer\nCafé,One?,thé,eau,the\u0301\nCAFE\u0301.,Two?,x,y,Ｂ\u200b")
    assert (rights(contents), [each.category for each in contents.questions]) == (["thé", "y"], [("Café",)] * 2)


def test_flashcards_ask_for_the_term(read):
    contents = read("Term\tDefinition\n浮力\tThe upward push of a fluid", "cards.txt")
    assert (prompts(contents), gists(contents)) == (["Which term is this?\n\nThe upward push of a fluid"], [["浮力"]])


def test_the_other_columns(read, tmp_path):
    Image.new("RGB", (2, 2)).save(tmp_path / "cork.png")
    contents = read(
        "id,Unit,topic,question,a,b,answer,feedback a,explanation,hint 1,hint 2,image,timer\n"
        "q-1,Fluids,1.9,One?,x,y,B,Not x.,As y.,Think.,Again.,cork.png,30\n"
        ",,1.1,Two?,x,y,A\n,,,Three?,x,y,A\n,Heat\n,,no,Four?,x,y,A"
    )
    draft = contents.questions[0].draft
    assert (draft.id, draft.solution, draft.hints) == ("q-1", "As y.", ("Think.", "Again."))
    assert draft.task.key.options[0].feedback == "Not x."
    assert "](../media/cork-" in draft.task.prompt
    assert [each.category for each in contents.questions] == [
        *[("Fluids", "1.9"), ("Fluids", "1.10"), ("Fluids", "1.10"), ("Heat", "no")]
    ]
    assert (contents.left_out, contents.changed) == ((), (("line 1", 'the column "timer" is not used'),))


def test_a_stated_type_is_followed(read):
    contents = read(
        "question,type,option 1,option 2,answer\nOne?,Checkbox,x,y,1\nTwo ___.,Fill-in-the-Blank,x,y,\n"
        "Three?,TF,,,0\nFour?,matching,cow -> calf,hen -> chick,"
    )
    assert [each.draft.task.key.type for each in contents.questions] == ["multiple", "text", "true_false", "matching"]
    assert gists(contents)[1:3] == [["x", "y"], ["True", "*False"]]


def test_a_stray_quote_costs_at_most_its_row(read):
    contents = read('question,answer\n"Hola" means?,hello\n"Open?,x\nThree?,"a, b"\nFour?,y')
    assert prompts(contents) == ['"Hola" means?', "Three?", "Four?"]
    assert [place for place, _ in contents.left_out] == ["line 3"]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("country,year,gdp\nPeru,2020,5", 'its columns are "country", "year", "gdp"'),
        ("question,answer\n", "no questions"),
        ("", "no questions"),
        ("student,question,correct\ns1,q1,1\ns1,q2,0", "a table of results"),
        ("question,a,b\nWhich?,x,y", "no column says which option is right"),
    ],
)
def test_a_table_that_is_no_bank_says_why(read, text, reason):
    with pytest.raises(Unreadable, match=reason):
        read(text)


def test_notes_that_name_the_columns_stay_notes(tmp_path):
    notes = "Question, answer\n\nA tutor asks.\nThen it listens.\nThen, at last, it marks."
    assert format_of(written(tmp_path, "notes.txt", notes)).name != "Table"
