import pytest

from tests.importers.bank_files import contents_of, format_of, gists, prompts, written

GOOD = "Which floats?\nA. iron\nB. cork\nANSWER: B\n"


@pytest.fixture
def read(tmp_path):
    return lambda text, encoding="utf-8": contents_of(written(tmp_path, "quiz.txt", text, encoding))


@pytest.mark.parametrize(
    "text",
    [
        GOOD,
        "Which floats?\nA) iron\nB) cork\nANSWER:B",
        "1. Which floats?\n  a) iron\n  b) cork\nAnswer: b\n",
        "Question 12: Which floats?\n\n(A) iron\n\n(B) cork\n\nCorrect answer: (B)\n",
        "Q3) Which floats?\nA.iron\nB.cork\nANSWER : B. cork\n",
        "Which floats?\nA: iron\nB: cork\nANSWER B\n",
        "Which floats?\nA. iron\nB. cork\nRéponse : cork\n",
    ],
)
def test_a_question_as_people_write_it(read, text):
    contents = read(text + "\n" + text)
    assert (prompts(contents), gists(contents)) == (["Which floats?"] * 2, [["iron", "*cork"]] * 2)
    assert not contents.left_out


def test_questions_and_options_may_take_several_lines(read):
    contents = read(
        "Physics quiz\n\nA. Volta made a pile.\nI. It was wet.\nII. It was tall.\n\nWhich holds?\n"
        "A. The first,\nand no more\nB. Neither\nC. The second\nANSWER: A, C\nExplanation: Brine.\n" + GOOD
    )
    first, second = contents.questions
    assert first.draft.task.prompt == "A. Volta made a pile.\n\nI. It was wet.\n\nII. It was tall.\n\nWhich holds?"
    assert gists(contents)[0] == ["*The first, and no more", "Neither", "*The second"]
    assert (first.draft.task.key.type, first.draft.solution) == ("multiple", "Brine.")
    assert (first.place, second.place, contents.left_out[0].place) == ("line 3", "line 14", "line 1")


@pytest.mark.parametrize("between", ["", "\n"])
@pytest.mark.parametrize(
    ("bad", "reason"),
    [
        ("Bad?\nA. x\nB. y\n", 'no line such as "ANSWER: B"'),
        ("Bad?\nA. x\nB. y\nANSWER: E\n", "there is no option E"),
        ("Bad?\nA. x\nB. y\nANSWER: 2\n", "is not the letter of an option"),
        ("Bad?\nA. x\nB. y\nANSWER: A. y\n", "is not the letter of an option"),
        ("Bad?\nA. x\nB. y\nB. z\nANSWER: B\n", "a second option B"),
        ("Bad?\nA. x\nB. y\nC Zinc\nANSWER: B\n", "after its letter"),
        ("Bad?\nA. x\nANSWER: A\n", "options lettered"),
    ],
)
def test_a_bad_question_costs_only_itself(read, bad, reason, between):
    contents = read(between.join([GOOD, bad, GOOD]))
    assert prompts(contents) == ["Which floats?"] * 2
    ((place, said),) = contents.left_out
    assert place == f"line {5 + len(between)}"
    assert reason in said


def test_true_and_false_make_a_true_or_false_question(read):
    assert read("Ice floats.\nA. False\nB. True\nANSWER: B").questions[0].draft.task.key.type == "true_false"


def test_notes_that_end_with_a_question_stay_notes(tmp_path):
    notes = "Cork is the bark of an oak, and is full of air.\n\n" * 8 + GOOD
    assert format_of(written(tmp_path, "notes.txt", notes)).name != "Aiken"
    assert format_of(written(tmp_path, "notes.md", "# Cork\n\n" + GOOD)).name != "Aiken"


def test_a_title_straight_above_question_1_is_no_part_of_it(tmp_path):
    contents = contents_of(written(tmp_path, "a.txt", "Quiz 1\n1. Which is hardest?\na) Talc\nb) Diamond\nAnswer: B"))
    assert prompts(contents) == ["Which is hardest?"]


def test_a_star_marks_the_right_option_where_there_are_no_answer_lines(read):
    contents = read("1. Which floats?\nA. iron\n*B. dry\ncork\n\n2. Which sink?\n*a) iron\nb) cork\n*c) lead\n")
    assert gists(contents) == [["iron", "*dry cork"], ["*iron", "cork", "*lead"]]
    assert prompts(contents) == ["Which floats?", "Which sink?"]
