"""Matching, gaps, partial credit and keys of every sort."""

from random import Random

import pytest

from tests.grading.keys import cases, choice, gaps, matching, number, text
from tutor_core.grading import Alternative, Key, Mistake, Option, answer_fit, guess_chance, key_faults, mark, typed_key
from tutor_core.grading.parts.blanks import with_blanks
from tutor_core.grading.parts.keys import right_side
from tutor_core.grading.picks import under_their_own_letters
from tutor_core.markup import escape

CAPITALS = matching(("Canada", "Ottawa"), ("Italy", "Rome"), ("New Zealand", "Wellington"), distractors=("Oslo",))
LETTERS = {option.text[:2].lower(): letter for letter, option in zip("abcd", right_side(CAPITALS), strict=True)}


@pytest.mark.parametrize(
    "typed",
    [
        *("1{ot} 2{ro} 3{we}", "1-{ot}, 2-{ro}, 3-{we}", "3{we}1{ot}2{ro}", "{ot}1 {ro}2 {we}3", "{ot}{ro}{we}"),
        *("{ot} {ro} {we}", "{ot},{ro},{we}", "{ot}\n{ro}\n{we}", "{ot}, {ro} and {we}", "I think {ot} {ro} {we}?"),
        *("1. {ot}\n2. {ro}\n3. {we}", "1 is {ot}, 2 goes with {ro} and 3 = {we}", "(1) {ot}; (2) {ro}; (3) {we}."),
        *("Ottawa, Rome, Wellington", "1 ottawa 2 rome 3 wellington", "ottawa rome wellington"),
        "Italy = Rome, Canada - Ottawa, New Zealand: Wellington",
        "- canada → ottawa\n- italy->rome\n- new zealand wellington",
        "Ottawa - Canada; Rome - Italy; Wellington - New Zealand",
        "1. Canada - {ot}\n2. Itlay - {ro}\n3. New Zealand - Welington",
        "Canada is Ottawa, Italy is Rome and New Zealand is Wellington",
        "Canada-Ottawa Italy-Rome New Zealand-Wellington",
    ],
)
def test_matching_as_people_type_it(typed):
    for case in (str, str.upper):
        right, wrong = typed.format(**LETTERS), typed.replace("Rome", "Oslo").replace("rome", "oslo")
        wrong = wrong.format(**LETTERS | {"ro": LETTERS["os"]})
        assert mark(CAPITALS, case(right)).verdict == "correct"
        assert mark(CAPITALS, case(wrong)).credit == pytest.approx(2 / 3)
        assert answer_fit(CAPITALS, case(right)) == answer_fit(CAPITALS, case(wrong)) == "certain"


CENTRES = gaps(text("mean"), text("standard deviation"))
HALF = Alternative(answer="1820", credit=0.5, tolerance=5)
# fmt: off
VERDICTS = cases(
    (CENTRES, "", {
        "correct": ["mean, standard deviation", "Mean;standard deviation;", "mean\nstandard deviation",
                    "2) standard deviation 1) mean", "1. mean 2. standard deviation", "1 mean 2 standard deviation",
                    "gap 1: the mean, gap 2: standard devation", "mean and standard deviation",
                    "mean standard deviation"],
        "partial": ["mean, variance", "mode / standard deviation"], "incorrect": ["standard deviation, mean"],
        "unreadable": ["mean", "mean, mode, standard deviation", "mean or mode, standard deviation", "2. variance"],
    }),
    (gaps(number("1000"), number("2.5")), "", {
        "correct": ["1,000, 2.5", "1000,2.5", "1000; 2,5", "1000 2.5", "1. 1000 2. 2.5", "1000, 2,5"],
        "partial": ["1, 2.5"], "unreadable": ["1,000", "1000, many"],
    }),
    (gaps(text("boils"), number("100")), "Fill in:\n\nAt sea level, water [[1]] at [[2]] °C.", {
        "correct": ["at sea level, water boils at 100°C"], "partial": ["At sea level, water heats at 100 °C."],
    }),
    (gaps(number("1"), number("2")), "", {"correct": ["1, 2", "1 2", "1,2", "1) 1 2) 2"], "incorrect": ["2, 1"]}),
    (gaps(text("Paris, France"), choice("is", "are")), "", {
        "correct": ["Paris, France, is", "paris france; a"], "partial": ["Paris, France, are"],
    }),
    (matching(("2", "4"), ("3", "9"), ("1", "1")), "", {"correct": ["2 - 4, 3 - 9, 1 - 1", "4, 9, 1"]}),
    (matching(("cat", "mammal"), ("frog", "amphibian"), ("dog", "mammal")), "", {
        "correct": ["mammal, amphibian, mammal"], "partial": ["mammal, mammal, mammal"],
    }),
    (matching(("pet", "cat"), ("pet", "dog"), ("pest", "rat")), "", {
        "correct": ["dog, cat, rat", "cat, dog, rat"], "partial": ["cat, cat, rat"],
    }),
    (number("1822", alternatives=(HALF,)), "", {"correct": ["1822"], "partial": ["1824"], "incorrect": ["1826"]}),
    (number("3.14159", alternatives=(Alternative(answer="3.14", credit=0.5),)), "", {
        "correct": ["3.1416"], "partial": ["3.14"],
    }),
    (text("Ulysses Grant", alternatives=(Alternative(answer="Grant", credit=0.5),)), "", {"partial": ["grant"]}),
    (choice("x", "y", "z", right="AB").but(type="choice"), "", {
        "correct": ["a", "y"], "incorrect": ["z"], "unreadable": ["a, b"],
    }),
    (text("CO", case_sensitive=True), "", {"correct": ["CO", "it's CO."], "incorrect": ["Co", "co"]}),
    (text("pH", case_sensitive=True), "", {"wrong_form": ["PH"], "incorrect": ["ph"]}),
    (text("*photo*sis", r"2\*3", wildcards=True, mistakes=(Mistake(answer="*", feedback="No."),)), "", {
        "correct": ["Photosynthesis", "by photolysis.", "2*3"], "incorrect": ["photo", "223"],
        "unreadable": ["not photosynthesis", "respiration or photosynthesis"],
    }),
    (text("a && b"), "", {"correct": ["a&&b"], "incorrect": ["a b", "a & b"]}),
    (text('print("hi")'), "", {"correct": ["print( “hi” )"], "incorrect": ["print hi", "print(hi)"]}),
    (text("[]"), "", {"incorrect": ["{}", "()"]}),
    (text("its", mistakes=(Mistake(answer="it's", feedback="No."),)), "", {"incorrect": ["it’s"]}),
    (text("either or"), "", {"incorrect": ["this or nothing"]}),
    (text("काम"), "", {"incorrect": ["कम", "कीम"]}),
    (text("かぎ"), "", {"correct": ["かぎ。"], "incorrect": ["かき"]}),
    (text("мой"), "", {"incorrect": ["мои"]}),
    (text("ёж"), "", {"correct": ["еж"]}),
)
# fmt: on


@pytest.mark.parametrize(("key", "prompt", "answer", "verdict"), VERDICTS)
def test_verdict(key, prompt, answer, verdict):
    assert mark(key, answer, prompt).verdict == verdict


def test_a_list_of_wrong_terms_is_still_an_answer():
    assert answer_fit(CENTRES, "zebra, giraffe") == "certain"


@pytest.mark.parametrize("key", [CAPITALS, CENTRES, text("*p*", wildcards=True)])
@pytest.mark.parametrize(
    "said", ["a hint please", "skip", "what is a capital?", "ok, thanks a lot", "hmm, tricky", "no, too hard"]
)
def test_a_request_is_not_certain_to_be_an_answer(key, said):
    assert answer_fit(key, said) != "certain"


def test_general_feedback_stands_in_for_an_answers_own():
    key = text("x", mistakes=(Mistake(answer="y", feedback="Own."),), if_right="Good.", if_wrong="Bad.")
    assert [mark(key, answer).feedback for answer in "xyz"] == ["Good.", "Own.", "Bad."]


def test_guessing():
    assert guess_chance(matching(("a", "x"), ("b", "y"), ("c", "z"))) == 1 / 6
    assert guess_chance(gaps(choice("x", "y"), choice("x", "y"))) == 1 / 4
    assert guess_chance(choice("w", "x", "y", "z", right="AB").but(type="choice")) == 1 / 2


def test_the_right_side_is_never_in_the_written_order():
    for seed in range(60):
        key = matching(*((f"left {item}", f"right {item} {seed}") for item in range(3)))
        assert typed_key(key) != "1A 2B 3C"


def test_a_gap_in_code_or_maths_is_drawn_in_their_notation():
    drawn = with_blanks(r"\$[[1]] `f([[2]])` $x^[[3]]$", ["5", "", ""])
    assert drawn == "\\$(1)\u00a0**5** `f(___(2)___)` $x^\\boxed{\\;(3)\\;}$"


# fmt: off
AWKWARD = [
    "no", "yes", "not sure", "either or", "skip", "help", "next", "back", "check", "I think", "maybe", "/restart",
    "I don't know", "give up", "why?", "A", "a", "B", "b", "C", "I", "ii", "1", "2", "3", "1.10", "1.1", "-1", "1,000",
    "1b", "2) x", "1. e4", "its", "it's", "Its", "CO", "Co", "C++", "C#", "a, b", "a; b", "a and b", "x - y", "x = y",
    "==", "!=", "?", ",", ";", "*", "-", "()", "[]", "{ }", "<br>", "$x", "$5", "__init__", "a_b", "`ls`", "\\n", "a|b",
    'print("hi")', "x[0]", "all", "all of the above", "the first one", "true", "rock 'n' roll", "Let's eat, Grandma",
    "Let's eat Grandma", "東京", "Москва", "القاهرة", "ירושלים", "काम", "कम", "กรุงเทพ", "서울", "naïve", "naive",
    "🙂", "½", "the rate at which the speed of a body changes, because a force acts on it, or else does not, " * 3,
]
# fmt: on


def is_taken_and_right(key, typed):
    return mark(key, typed).verdict == "correct" and answer_fit(key, typed) == "certain"


def test_any_text_key_is_right_as_it_is_typed():
    for answer in AWKWARD:
        for key in (text(answer), text(answer, case_sensitive=True)):
            assert key_faults(key) == [], answer
            assert is_taken_and_right(key, answer), answer


@pytest.mark.parametrize("seed", range(4))
def test_any_option_is_picked_by_its_letter_and_by_its_text(seed):
    rng = Random(seed)
    for _ in range(60):
        start = rng.randrange(len(AWKWARD))
        texts = list(dict.fromkeys([*AWKWARD[start : start + 3], *rng.sample(AWKWARD, 2)]))
        typed = {escape(each): each for each in texts} | {"![](../media/1.png)": None}
        options = under_their_own_letters([Option(text=each) for each in rng.sample(list(typed), len(typed))])
        for letter, right in zip("ABCDEF", options, strict=False):
            key = Key(type="choice", options=tuple(each.but(correct=each == right) for each in options))
            assert is_taken_and_right(key, letter), key
            # A letter that is an option's text stands under its own label, so that it has one meaning.
            assert is_taken_and_right(key, typed[right.text] or letter), key


@pytest.mark.parametrize("seed", range(4))
def test_any_pairs_and_gaps_are_right_as_they_are_typed(seed):
    rng = Random(seed)
    for _ in range(25):
        lefts, rights = rng.sample(AWKWARD, 3), rng.sample(AWKWARD, 3)
        pairs = matching(*zip(map(escape, lefts), map(escape, rights), strict=True))
        by_name = "\n".join(f"{left} → {right}" for left, right in zip(lefts, rights, strict=True))
        assert is_taken_and_right(pairs, by_name), by_name
        for key in (pairs, gaps(*map(text, rights))):
            assert key_faults(key) == []
            for typed in (typed_key(key), "\n".join(rights), "; ".join(rights), ", ".join(rights)):
                assert is_taken_and_right(key, typed), (key.type, typed)
